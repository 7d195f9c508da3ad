"""A house rule. With our factors some battles favour the Greeks, so the Trojans may begin with Victory Points."""

HEAD_START = {1: 0, 2: 0, 4: 12, 5: 30, 6: 42, 7: 13, 8: 0, 9: 0, 10: 0}
"""By scenario, from games between equal generals. Some are even enough already, and points don't decide the others."""
