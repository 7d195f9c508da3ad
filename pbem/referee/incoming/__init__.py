"""What a player's mail does: who wrote it, what its lines mean, and the one answer that it gets."""
