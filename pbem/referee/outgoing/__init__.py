"""What we tell people: reports, prompts and messages, put in the outbox under their reply codes."""
