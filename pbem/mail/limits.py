"""How much mail we read. Every limit is far above real use; docs/mail.md lists them."""

MAX_MESSAGE_BYTES = 20_000_000
MAX_MESSAGE_LINES = 500_000
MAX_HEADER_BYTES = 200_000
MAX_MIME_DEPTH = 20
MAX_MIME_PARTS = 200
MAX_TEXT_BYTES = 1_000_000
"""Of the plain text and of the HTML, each with all that it quotes."""
MAX_TEXT_LINES = 10_000
MAX_HTML_TAGS = 30_000
MAX_HTML_DEPTH = 200
MAX_TYPED_LINES = 500
MAX_LINE_CHARS = 4_000
MAX_SIGNED_BYTES = 1_000_000
MAX_PHRASES = 1_000
"""That the grammar is asked about, wherever in the mail they stand."""
MAX_PHRASE_CHARS = 250_000
"""Of all those phrases together."""
MAX_ASIDES = 100
MAX_ASIDE_CHARS = 1_000


class Unreadable(Exception):
    """A mail is past a limit. The message is for its sender."""


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Unreadable(
            f"I can't read your mail: it has more than {limit:,} {what}. "
            "Reply again with just your orders, as plain text and without attachments."
        )
