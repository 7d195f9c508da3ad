"""What a game in progress is made of: its seats, people, drafts and open question. Nothing here writes a mail."""
