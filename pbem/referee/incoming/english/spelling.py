"""The form in which the host's patterns see a sentence."""

from pbem.kit.english import tokens


def spelt_out(text: str) -> str:
    """Its tokens with one space between them, so that "Don't!" is "do not"."""
    return " ".join(tokens(text))
