"""What mail and archive both need to know of a picture."""

import hashlib

from pbem.engine import Picture, Stamp

BOARD = "board"


def fingerprint(stamp: Stamp) -> str:
    return hashlib.sha256(f"{stamp.width} {stamp.height} {stamp.svg}".encode()).hexdigest()[:24]


def in_view(picture: Picture) -> list[Stamp]:
    return [
        stamp
        for stamp in picture.stamps
        if -stamp.width < stamp.x - picture.x < picture.width and -stamp.height < stamp.y - picture.y < picture.height
    ]
