"""The standard rules, in files named for the rulebook's sections. What holds in only some battles is in `scenarios`."""
