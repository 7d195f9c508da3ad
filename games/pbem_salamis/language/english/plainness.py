"""The shapes of clause that are played unasked. Any other is read back first, even if its every word was used.

It is the unusual sentence that is misread, and no list of unusual ones could be complete.
"""

import re

from pbem.kit.spotting import Spot, shape_of

# The words of these patterns are kinds of spot.
_SHIP = "(sail )?(with )?(ship |any_ship (nearest )?|him |he )?(sail )?"
_FALLBACKS = "((else |if_able else |if (him |target )is loss )+(attack )?target |target else )*(else (hold )?)?"
_TARGETS = f"(target |square |him |nearest )(square |nearest )?(order )?{_FALLBACKS}"
_WHICH = "(ship ((except|not) ship )?|(nearest )?any_ship (nearest )?|(nearest ){1,2})"
_SHAPES = (
    f"{_SHIP}(square )?(attack )*{_TARGETS}((with|sail) {_WHICH}{_FALLBACKS})?"
    "(attack (him )?(if_able )?|ditto |except target |if_able )?",
    "attack (target (any_ship |with square )|(any_ship|nearest) with ship |him ship )",
    f"{_SHIP}attack (him |they )?",
    f"{_SHIP}near target attack him ",
    "attack (with )?(nearest )?any_ship |attack with ship (target )?",
    f"{_SHIP}attack (target|square) from square (with ship )?|square square attack target ",
    f"{_SHIP}(way )?(from square |square )?square (hold |not attack (nearest )?|attack |except square )?",
    f"{_SHIP}((way ){{1,2}}number |number (way ){{1,2}})(not attack )?",
    # Move S2 toward S3
    f"(hold )?{_SHIP}(hold |way )?(number )?near (ship (near |order him )?|target |nearest )?(not attack (him )?)?",
    f"{_SHIP}(sail )?(number )?|sail sail ship ",  # Pull S2 back two squares
    "(him )?(sail |with )?ship ((except|not) ship )?|instead target ",  # Use S3 rather than S2
    "ship attack target instead target ",  # S2 attack P5, sorry, I mean P6
    f"{_SHIP}(attack )?target (target )+",  # S2: P4, P5 and P6, in that order
    "with (target else |ship (not|except) ship )|ship nearest number ",
    "(attack )?target (order |(except|not) target )|else (attack )?target |target else ",
    "(hold )?(ship )?(hold ){1,2}(number rounds )?|hold ship (order )?",
    "not (sail|attack) ((with )?ship |nearest |hold )?",
    "sail ship not (target |they |nearest )|ship sail from target |swap ",  # Get S2 away from P6
    "(fire |attack )+area ",
    "(duel )?(rank )+(attack )?order ",
    "(sail )?auto (number )?(rounds |auto )?|number rounds auto ",
)
_PLAIN = re.compile(f"(then |instead )?({'|'.join(_SHAPES)})")


def is_plain(clause: list[Spot]) -> bool:
    return bool(_PLAIN.fullmatch(shape_of(spot.kind for spot in clause if spot.typed != "instead")))
