"""What comes in the box, and its loading from the data files: the map, counters and tables. Play changes none of it."""
