"""What a mail address looks like. One that fits is safe in a header and as the name of a folder."""

import re

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
ADDRESS = re.compile(
    rf"(?=[^@ ]{{1,64}}@)\w[\w'+=&#$~-]*(?:\.[\w'+=&#$~-]+)*@(?:(?:{_LABEL}\.){{1,8}}{_LABEL}|localhost)",
    re.ASCII | re.IGNORECASE,
)


def valid_address(text: str) -> bool:
    return bool(ADDRESS.fullmatch(text))
