"""An assertion that Python's -O can't switch off."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)
