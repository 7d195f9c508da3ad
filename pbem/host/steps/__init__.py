"""The steps of a tick, in order: fetching, handling, playing, sending, publishing."""
