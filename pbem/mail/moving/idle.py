"""Hearing of new mail over IMAP: by IDLE, or by asking where the server has none."""

import math
import re
import select
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from imapclient import IMAPClient

from pbem.mail.moving.account import Server, connection_failed

BETWEEN_POLLS = 10
RENEW_AFTER = 240
"""Asked every five minutes, no IDLE lasts ten. RFC 2177 allows 29, but servers and routers may have less patience."""

_SILENCE_BEFORE_A_PROBE = 60
_REFUSAL = re.compile(r"Unexpected IDLE response: b.\w+ (NO|BAD)\b")


class ImapWatch:
    def __init__(self, server: Server, clients: list[Any]) -> None:
        """Each client has logged in, and opened its folder."""
        self._server, self._clients = server, clients
        self._idling: dict[int, Any] = {}
        """By file descriptor. The other clients are polled."""
        self._polled = self._renewed = time.monotonic()
        for client in clients:
            _keep_alive(client.socket())
        self._idle_afresh()

    def wait(self, seconds: float, bell: int) -> bool:
        next_poll = self._polled + BETWEEN_POLLS if len(self._idling) < len(self._clients) else math.inf
        seconds = max(0, min(seconds, next_poll - time.monotonic()))
        readable, _, _ = select.select([bell, *self._idling], [], [], seconds)
        stirred = [client for connection, client in self._idling.items() if connection in readable]
        is_poll_due = time.monotonic() >= next_poll
        with self._connected():
            responses = self._poll() if is_poll_due else []
            for client in stirred:
                heard = client.idle_check(0)
                if not heard:  # This is all that imapclient shows of a closed connection, or of half a line.
                    self._idle_afresh()
                    return True
                responses += heard
        return any(b"EXISTS" in response for response in responses)

    def renew(self) -> None:
        if time.monotonic() - self._renewed >= RENEW_AFTER:
            with self._connected():
                self._idle_afresh()

    def close(self) -> None:
        hang_up(self._clients)

    def _idle_afresh(self) -> None:
        for client in self._idling.values():
            client.idle_done()
        self._idling = {client.socket().fileno(): client for client in self._clients if _begin_idle(client)}
        self._renewed = time.monotonic()

    def _poll(self) -> list[tuple[object, ...]]:
        self._polled = time.monotonic()
        polled = (client for client in self._clients if client not in self._idling.values())
        return [response for client in polled for response in client.noop()[1]]

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, IMAPClient.Error, ValueError, AssertionError) as error:  # imapclient asserts a line's form.
            raise connection_failed(self._server, error) from None


def hang_up(clients: Iterable[Any]) -> None:
    """Without LOGOUT, whose answer a dead server would never give."""
    for client in clients:
        with suppress(OSError):
            client.shutdown()


def _begin_idle(client: Any) -> bool:
    if not client.has_capability("IDLE"):
        return False
    try:
        client.idle()
    except IMAPClient.Error as error:
        if _REFUSAL.match(str(error)):
            return False
        raise
    return True


def _keep_alive(connection: socket.socket) -> None:
    """So that a router does not forget a quiet connection, and one that is gone is noticed."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_KEEPIDLE"):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _SILENCE_BEFORE_A_PROBE)
