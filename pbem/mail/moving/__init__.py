"""Moving mail: fetching it, composing it and sending it."""
