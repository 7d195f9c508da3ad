"""A house rule. With our factors the Greeks are much the stronger, so the Trojans may begin with Victory Points."""

HEAD_START = {1: 28, 2: 24, 4: 35, 5: 85, 6: 62, 7: 50, 8: 60, 9: 38, 10: 18}
"""By scenario: about what the Trojans fall short by between equal generals. Points don't decide the others."""
