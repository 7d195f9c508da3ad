"""Orders about other orders: to cancel, leave out, pick, correct or reorder them. `taking` tries each in turn."""
