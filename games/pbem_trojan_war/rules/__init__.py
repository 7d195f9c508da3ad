"""The rules. `sequence.py` is the place to start reading.

Imports point down: checking | game > sequence > scenarios > book > position > box.
"""
