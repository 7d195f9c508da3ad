"""What players see: the story, the report, the pictures and the replay."""
