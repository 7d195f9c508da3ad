"""A play-by-email referee."""
