"""What the rules work on: the saved state, a battle and its turn, the orders given and the events recorded."""
