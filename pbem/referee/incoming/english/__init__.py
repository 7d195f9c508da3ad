"""The plain English that is for the referee and not for a game. These read words alone, and know no position."""
