"""The master: it takes the general's plan, and tries many changes to it on a sand table."""
