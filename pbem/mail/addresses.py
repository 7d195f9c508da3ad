"""Which mail addresses we deal with."""

import re

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(
    rf"(?=[^@]{{1,64}}@)\w[\w'+=&#$~-]*(?:\.[\w'+=&#$~-]+)*@(?:(?:{_LABEL}\.)+{_LABEL}|localhost)",
    re.ASCII | re.IGNORECASE,
)


def valid_address(text: str) -> bool:
    """A plain address, which is also safe in a header, in an SMTP command and as the name of a folder."""
    return len(text) <= 254 and bool(_ADDRESS.fullmatch(text))
