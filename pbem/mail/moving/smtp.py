"""Sending over SMTP, and telling whose fault a failure is: the account's, or one mail's for now or for good."""

import base64
import re
import smtplib
from contextlib import suppress
from typing import Self

from pbem.kit.addresses import valid_address
from pbem.mail.answers import blames_our_account
from pbem.mail.moving.account import Account, connection_failed, parse_url, printable
from pbem.mail.moving.transport import Deferred, Refused, Rejected, TransportError

_ACCOUNT_CODES = {421, 530, 534, 535, 538}
_NO_SUCH_MAILBOX = re.compile(r"\b5\.(?:1\.(?:[0-36]|10)|2\.[12])\b(?!\.\d)")


class SmtpSender:
    def __init__(self, account: Account, sender_address: str) -> None:
        self._account = account
        self._server = parse_url(account.url, ("smtp", "smtps"))
        self._address = sender_address
        self._smtp: smtplib.SMTP | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
        self._hang_up()

    def check(self) -> None:
        self._connection()

    def send(self, raw: bytes, to: str) -> None:
        if not valid_address(to):
            raise Refused(f"{to!r} is not a mail address.")
        smtp = self._connection()
        try:
            smtp.sendmail(self._address, [to], re.sub(rb"\r?\n", b"\r\n", raw))
        except smtplib.SMTPRecipientsRefused as error:
            raise self._failure(*error.recipients[to], of_address=True) from None
        except smtplib.SMTPSenderRefused as error:
            # The sender is the same for every mail; only the size, announced with it, is this mail's own.
            raise self._failure(error.smtp_code, error.smtp_error, ours=error.smtp_code != 552) from None
        except smtplib.SMTPResponseException as error:
            with suppress(OSError):
                smtp.rset()
            raise self._failure(error.smtp_code, error.smtp_error) from None
        except OSError as error:
            self._hang_up()
            raise connection_failed(self._server, error) from None

    def _failure(self, code: int, words: bytes | str, ours: bool = False, of_address: bool = False) -> Exception:
        answer = printable(_answer(code, words))
        if ours or code in _ACCOUNT_CODES or blames_our_account(answer):
            self._hang_up()
            return TransportError(
                f"{self._server} takes no mail from {self._address} now ({answer}). The outbox waits. If it goes on, "
                "check that the account may send from this address, and set daily_limit below the provider's quota."
            )
        if self._smtp and not self._smtp.sock:
            self._hang_up()
        if not (of_address or _NO_SUCH_MAILBOX.search(answer)):
            return Rejected(answer)
        return Refused(answer) if code >= 500 else Deferred(answer)

    def _connection(self) -> smtplib.SMTP:
        if self._smtp:
            return self._smtp
        server, timeout = self._server, self._account.timeout
        secret, tls = self._account.secret(), self._account.tls()
        # Without a name for itself, smtplib asks DNS for one.
        name = self._address.rpartition("@")[2]
        try:
            if server.starttls:
                self._smtp = smtplib.SMTP(server.host, server.port, name, timeout)
                self._smtp.starttls(context=tls)
            else:
                self._smtp = smtplib.SMTP_SSL(server.host, server.port, name, timeout=timeout, context=tls)
            self._smtp.ehlo_or_helo_if_needed()
            code, words = self._log_in(self._smtp, secret)
        except (OSError, ValueError) as error:
            self._hang_up()
            raise connection_failed(server, error) from None
        if code != 235:
            self._hang_up()
            raise self._account.login_refused(server, _answer(code, words), secret)
        return self._smtp

    def _log_in(self, smtp: smtplib.SMTP, secret: str) -> tuple[int, bytes]:
        """smtplib's own login takes only ASCII, and tries a wrong password once for each mechanism."""
        user = self._server.user
        if self._account.oauth:
            # A refusal comes as a challenge, which wants an empty answer.
            mechanism, answers = "XOAUTH2", [f"user={user}\1auth=Bearer {secret}\1\1", ""]
        elif "PLAIN" in smtp.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{secret}"]
        else:
            mechanism, answers = "LOGIN", [user, secret]
        code, words = smtp.docmd("AUTH", mechanism)
        for answer in answers:
            if code == 334:
                code, words = smtp.docmd(base64.b64encode(answer.encode()).decode())
        return code, words

    def _hang_up(self) -> None:
        if self._smtp:
            self._smtp.close()
        self._smtp = None


def _answer(code: int, words: bytes | str) -> str:
    return f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
