"""Reply codes: 80 random bits in each mail's Message-ID and subject."""

import base64
import re
import secrets

from pbem.store.database import Store
from pbem.store.records import Mail

_LENGTH = 16
_CODE = re.compile(rf"(?:pbem\.|#)([a-z2-7]{{{_LENGTH}}})", re.IGNORECASE | re.ASCII)
_LONG_WORD = re.compile(rf"[a-z2-7]{{{_LENGTH},}}", re.IGNORECASE | re.ASCII)


def new_code() -> str:
    return base64.b32encode(secrets.token_bytes(_LENGTH * 5 // 8)).decode()


def message_id(code: str, host_address: str) -> str:
    return f"<pbem.{code}@{host_address.rpartition('@')[2]}>"


def subject_with(code: str, subject: str) -> str:
    return f"{subject} #{code}"


def mails_named(store: Store, *headers: str) -> list[Mail]:
    """Those of our mails whose codes stand in the headers, in that order."""
    codes = dict.fromkeys(code.upper() for header in headers for code in _CODE.findall(header))
    return [mail for code in codes if (mail := store.outbox.first(code=code))]


def has_code(*headers: str) -> bool:
    return any(map(_CODE.search, headers))


def without_codes(store: Store, text: str) -> str:
    def hide(word: re.Match[str]) -> str:
        windows = (word[0][at : at + _LENGTH].upper() for at in range(len(word[0]) - _LENGTH + 1))
        return "[code]" if any(store.outbox.count(code=window) for window in windows) else word[0]

    return _LONG_WORD.sub(hide, text)
