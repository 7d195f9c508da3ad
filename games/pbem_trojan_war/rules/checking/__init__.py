"""Looking without playing: what a draft of orders would do, and whether a position is possible."""
