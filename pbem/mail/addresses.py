"""Which mail addresses we deal with."""

from pbem.kit.addresses import ADDRESS


def valid_address(text: str) -> bool:
    """A plain address, which is also safe in a header, in an SMTP command and as the name of a folder."""
    return bool(ADDRESS.fullmatch(text))
