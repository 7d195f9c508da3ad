"""Games in progress. Its folders, from the bottom up: games, outgoing, play, incoming, moderating."""
