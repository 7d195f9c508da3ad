"""Mail as bytes and servers. It knows nothing of games."""
