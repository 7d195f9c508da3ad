"""One host: its folder and config, the tick, and the moderator's tools that concern more than one game."""
