"""What the moderator can do to a game: steer it, mend its past, check it and move it."""
