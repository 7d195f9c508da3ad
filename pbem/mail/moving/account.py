"""Where a mail account is, how to log in to it, and what to tell the moderator when that fails."""

import ssl
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec

from pbem.kit.text import listed
from pbem.mail.moving.files import FileStamp, file_stamp
from pbem.mail.moving.transport import TransportError

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


class Preset(msgspec.Struct, frozen=True):
    imap: str
    smtp: str
    """Both hold {user}, for the percent-encoded address."""
    daily_limit: int
    oauth: bool = False


PRESETS = {
    "gmail": Preset("imaps://{user}@imap.gmail.com:993", "smtps://{user}@smtp.gmail.com:465", 450),
    "fastmail": Preset("imaps://{user}@imap.fastmail.com:993", "smtps://{user}@smtp.fastmail.com:465", 450),
    "microsoft": Preset(
        "imaps://{user}@outlook.office365.com:993", "smtp://{user}@smtp.office365.com:587", 2000, oauth=True
    ),
}


class Server(msgspec.Struct, frozen=True):
    scheme: str
    user: str
    host: str
    port: int

    @property
    def starttls(self) -> bool:
        return not self.scheme.endswith("s")

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Account(msgspec.Struct, frozen=True):
    url: str
    secret: Callable[[], str]
    """Gives the password or, with `oauth`, an access token. It is called at each login."""
    oauth: bool = False
    ca_file: Path | None = None
    timeout: float = 60

    def tls(self) -> ssl.SSLContext:
        try:
            return _tls(self.ca_file, file_stamp(self.ca_file or ssl.get_default_verify_paths().cafile or ""))
        except OSError as error:
            raise TransportError(
                f"Can't use {self.ca_file}: {error}. Set ca_file to a file of PEM certificates."
            ) from None

    def login_refused(self, server: Server, answer: str, secret: str) -> TransportError:
        advice = (
            "Check that token_command prints a fresh access token with the IMAP and SMTP scopes."
            if self.oauth
            else "Check the user and the password. Gmail and Fastmail need an app password; Microsoft, a token_command."
        )
        answer = printable(answer.replace(secret, "***") if secret else answer)
        return TransportError(f"{server} refused the login of {server.user} ({answer}). {advice}")


@lru_cache(maxsize=1)
def _tls(ca_file: Path | None, stamp: FileStamp) -> ssl.SSLContext:
    """Reading the system's certificates costs more than a listener's idle tick, so it waits until they change."""
    context = ssl.create_default_context(cafile=ca_file)
    if ca_file:
        # From 3.13 Python demands extensions that an authority made with plain `openssl req` lacks.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def parse_url(url: str, schemes: Sequence[str]) -> Server:
    """No error repeats the URL, which may hold a password."""
    form = f"Write it as {listed((f'{scheme}://USER@HOST:PORT' for scheme in schemes), 'or')}, with %40 for @ in USER."
    if ":" in url.partition("://")[2].rpartition("@")[0]:
        raise ValueError(
            "The URL must not hold a password. Put it in PBEM_MAIL_PASSWORD, or set password_file or password_command."
        )
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise ValueError(f"The URL has a bad host or port. {form}") from None
    user = unquote(parts.username or "")
    faults = {
        "starts wrongly": parts.scheme not in schemes,
        "names no host": not host or " " in host,
        "names no user": not user or not user.isprintable(),
        "has something after the host and port": parts.path.strip("/") or parts.query or parts.fragment,
    }
    for fault, found in faults.items():
        if found:
            raise ValueError(f"The URL {fault}. {form}")
    return Server(parts.scheme, user, host, port or _PORTS[parts.scheme])


def connection_failed(server: Server, error: Exception) -> TransportError:
    if isinstance(error, ssl.SSLCertVerificationError):
        advice = "Check the host name. If the server has a private certificate, name its authority in ca_file."
    elif isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
        advice = "Check the port: imaps:// and smtps:// use TLS from the start, imap:// and smtp:// use STARTTLS."
    else:
        advice = "The next tick tries again. If it goes on, check the URL's scheme, host and port, and the network."
    return TransportError(f"The connection to {server} failed ({printable(str(error)) or 'no answer'}). {advice}")


def printable(answer: str) -> str:
    """A server's words, made fit for one line of a log."""
    return " ".join("".join(c if c.isprintable() else " " for c in answer[:300]).split())
