"""What moves a game on: its beginning, its turns, its deadlines, its pauses and its end."""
