"""The rules, in files named for the rulebook's sections. `sequence.py` is the place to start reading."""
