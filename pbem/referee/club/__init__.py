"""The club: its members, open seats, standings and tournaments."""
