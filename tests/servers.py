"""Real mail servers on loopback: Dovecot for IMAP, and aiosmtpd, which delivers to Dovecot's users and no one else.

    with mail_servers({"judge@example.org": "secret", "ann@example.org": "other"}) as servers:
        with servers.faults(random_faults(Random(1), rate=0.05)):
            ...

A fault is a function that is given each step, such as "imap FETCH" or "smtp RCPT". It returns None to let the step
pass, DROP to hang up, CUT to hang up in the middle of an IMAP answer, or an answer to give instead of the server's.
Besides the commands there are "imap CONNECT", "smtp CONNECT", "smtp MESSAGE" (the mail is sent but not delivered) and
"smtp DELIVERED" (it is delivered, but the sender doesn't know yet).
"""

import asyncio
import base64
import grp
import logging
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from imapclient import IMAPClient

HOST = "127.0.0.1"
DROP, CUT = "drop", "cut"

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
protocols = imap lmtp
listen = {host}
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_fsync = never
mail_max_userip_connections = 100
ssl = required
auth_failure_delay = 0
auth_username_chars =
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    special_use = \\Junk
    auto = create
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap}
  }}
  inet_listener imaps {{
    port = {imaps}
  }}
}}
"""
CONFIG_2_3 = """
mail_location = maildir:~/Maildir
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
passdb {{
  driver = passwd-file
  args = {folder}/passwd
}}
userdb {{
  driver = passwd-file
  args = {folder}/passwd
}}
"""
CONFIG_2_4 = """dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
mail_driver = maildir
mail_path = ~/Maildir
ssl_server_cert_file = {folder}/server.pem
ssl_server_key_file = {folder}/server.pem
passdb passwd-file {{
  passwd_file_path = {folder}/passwd
}}
userdb passwd-file {{
  passwd_file_path = {folder}/passwd
}}
"""


def random_faults(rng, rate):
    """Faults that a host must outlast. None of them refuses a mail for good."""
    answers = {
        "smtp CONNECT": ["421 4.3.2 Shutting down"],
        "smtp AUTH": ["454 4.7.0 Try again later", "535 5.7.8 Bad credentials"],
        "smtp MAIL": ["451 4.3.0 Try again later", "550 5.4.5 Daily user sending limit exceeded"],
        "smtp RCPT": ["450 4.2.0 Greylisted", "421 4.7.0 Closing the connection"],
        "smtp DATA": ["451 4.3.0 Try again later"],
        "smtp MESSAGE": ["452 4.3.1 Out of storage", "550 5.4.5 Daily user sending limit exceeded"],
    }

    def fault(step):
        others = [CUT, "NO [UNAVAILABLE] Try again later"] if step.startswith("imap") else answers.get(step, [])
        return rng.choice([DROP, *others]) if rng.random() < rate else None

    return fault


def fault_at(step, answer=DROP):
    return lambda at: answer if at == step else None


class MailServers:
    def __init__(self, users, folder):
        self.users = users
        self.ca_file = folder / "ca.pem"
        self.injected = []
        """Each step that was spoilt, and how."""
        self._folder = folder
        self._fault = lambda step: None
        self._ports = {}
        self._relayed = set()
        authority = trustme.CA()
        certificate = authority.issue_cert(HOST)
        authority.cert_pem.write_to_path(self.ca_file)
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        self._server_tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(self._server_tls)
        self._client_tls = ssl.create_default_context(cafile=self.ca_file)

    def imap_url(self, address, scheme="imaps"):
        """imap:// leads straight to Dovecot, past all faults."""
        return self._url(scheme, address, self._ports["relay" if scheme == "imaps" else scheme])

    def smtp_url(self, address, scheme="smtp"):
        return self._url(scheme, address, self._ports[scheme])

    @contextmanager
    def faults(self, fault):
        before, self._fault = self._fault, fault
        try:
            yield
        finally:
            self._fault = before

    def deliver(self, raw, to, sender="someone@example.org"):
        """Puts a mail in a user's inbox, past all faults."""
        with smtplib.LMTP(str(self._folder / "run/lmtp"), local_hostname="localhost", timeout=60) as lmtp:
            lmtp.sendmail(sender, [to], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def client(self, address):
        """An IMAP client that is logged in, past all faults."""
        client = IMAPClient(HOST, self._ports["imaps"], ssl_context=self._client_tls, timeout=60)
        client.login(address, self.users[address])
        return client

    def received(self, address):
        """All the mail in a user's inbox, oldest first."""
        with self.client(address) as client:
            client.select_folder("INBOX", readonly=True)
            return [found[b"BODY[]"] for _, found in sorted(client.fetch(client.search(), ["BODY.PEEK[]"]).items())]

    def hang_up(self):
        """Cuts each IMAP connection that faults can reach, even one that says nothing. Gives their number."""
        connections = list(self._relayed)
        for connection in connections:
            self._loop.call_soon_threadsafe(connection.transport.abort)
        return len(connections)

    def spoil(self, step):
        if fault := self._fault(step):
            self.injected.append((step, fault))
        return fault

    def _url(self, scheme, address, port):
        return f"{scheme}://{quote(address, safe='')}@{HOST}:{port}"

    @contextmanager
    def _dovecot(self):
        program = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
        if not program:
            raise RuntimeError("These tests need Dovecot: install dovecot-imapd and dovecot-lmtpd.")
        # Dovecot keeps no mail for root.
        owner = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        identity = {} if os.getuid() else {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        with socket.create_server((HOST, 0)) as one, socket.create_server((HOST, 0)) as other:
            self._ports |= {"imap": one.getsockname()[1], "imaps": other.getsockname()[1]}
            config = self._configure(program, owner)
        process = subprocess.Popen([program, "-F", "-c", config], start_new_session=True, **identity)
        try:
            self._await_dovecot(process)
            yield
        finally:
            # Asking it to stop would take a second.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _configure(self, program, owner):
        folder = self._folder
        is_old = subprocess.check_output([program, "--version"], text=True).startswith("2.3")
        names = {"folder": folder, "host": HOST, "user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        config = folder / "dovecot.conf"
        config.write_text(((CONFIG_2_3 if is_old else CONFIG_2_4) + CONFIG).format(**names, **self._ports))
        (folder / "passwd").write_text(
            "".join(
                f"{address}:{{PLAIN.b64}}{base64.b64encode(password.encode()).decode()}"
                f":{owner.pw_uid}:{owner.pw_gid}::{folder}/mail/{address}\n"
                for address, password in self.users.items()
            )
        )
        for path in (folder, *folder.iterdir()):
            os.chown(path, owner.pw_uid, owner.pw_gid)
        return config

    def _await_dovecot(self, process):
        deadline = time.monotonic() + 30
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), IMAPClient(HOST, self._ports["imap"], ssl=False, timeout=30):
                return
            time.sleep(0.02)
        log = self._folder / "dovecot.log"
        raise RuntimeError(f"Dovecot didn't start. {log.read_text() if log.exists() else ''}")

    @contextmanager
    def _listeners(self):
        started = threading.Event()
        stop = asyncio.Event()

        async def serve():
            loop, tls = asyncio.get_running_loop(), self._server_tls
            loop.set_exception_handler(lambda loop, context: None)  # Broken connections are the point.
            # Microsoft offers no PLAIN, so one of the two doesn't either.
            implicit = {"auth_require_tls": False, "auth_exclude_mechanism": ["PLAIN"]}
            servers = {
                "relay": await asyncio.start_server(self._relay, HOST, 0, ssl=tls),
                "smtp": await loop.create_server(lambda: _Smtp(self, tls_context=tls, require_starttls=True), HOST, 0),
                "smtps": await loop.create_server(lambda: _Smtp(self, **implicit), HOST, 0, ssl=tls),
            }
            self._ports |= {name: server.sockets[0].getsockname()[1] for name, server in servers.items()}
            started.set()
            await stop.wait()
            for server in servers.values():
                server.close()

        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            loop = self._loop = runner.get_loop()
            thread = threading.Thread(target=runner.run, args=[serve()], daemon=True)
            thread.start()
            try:
                assert started.wait(30)
                yield
            finally:
                loop.call_soon_threadsafe(stop.set)
                thread.join()

    async def _relay(self, commands, client):
        """Stands before Dovecot, to inject faults and to take a user's password as his OAuth token."""
        answers, dovecot = await asyncio.open_connection(HOST, self._ports["imaps"], ssl=self._client_tls)
        fault = None

        async def pass_answers():
            while (data := await answers.read(1 << 16)) and fault != CUT:
                client.write(data)
                await client.drain()
            client.write(data[: len(data) // 2])
            client.close()

        passing = asyncio.create_task(pass_answers())
        self._relayed.add(client)
        try:
            connected = not self.spoil("imap CONNECT")
            while connected and (line := await commands.readline()):
                tag, *words = line.decode("latin-1").replace(" UID ", " ", 1).split() or [""]
                fault = self.spoil(f"imap {words[0].upper()}") if words else None
                if fault == DROP:
                    break
                if fault not in (None, CUT):
                    client.write(f"{tag} {fault}\r\n".encode())
                elif words == ["AUTHENTICATE", "XOAUTH2"]:
                    client.write(b"+ \r\n")
                    user, token = _bearer(base64.b64decode(await commands.readline()))
                    dovecot.write(f'{tag} LOGIN "{user}" "{token}"\r\n'.encode())
                else:
                    dovecot.write(line)
        finally:
            self._relayed.discard(client)
            passing.cancel()
            client.transport.abort()
            dovecot.transport.abort()


class _Smtp(SMTP):
    """The server and its own handler."""

    def __init__(self, servers, **options):
        self._servers = servers
        self._greeted = False
        for command in ("EHLO", "STARTTLS", "AUTH", "MAIL", "RCPT", "DATA", "RSET", "QUIT"):
            setattr(self, f"smtp_{command}", self._spoilable(command))
        handler = _Delivery(servers)
        super().__init__(handler, hostname="localhost", authenticator=handler.authenticate, **options)

    def _spoilable(self, command):
        async def run(argument):
            if fault := self._servers.spoil(f"smtp {command}"):
                await self.push(fault)
            else:
                await getattr(SMTP, f"smtp_{command}")(self, argument)

        return run

    async def push(self, status):
        if not self._greeted:
            self._greeted = True
            status = self._servers.spoil("smtp CONNECT") or status
        if status in (DROP, CUT):
            self.transport.abort()
            raise asyncio.CancelledError
        await super().push(status)


class _Delivery:
    def __init__(self, servers):
        self._servers = servers

    def authenticate(self, server, session, envelope, mechanism, login):
        return self._check(login.login.decode(), login.password.decode())

    async def auth_XOAUTH2(self, server, arguments):
        result = self._check(*_bearer(await server.challenge_auth("")))
        if not result.success:
            await server.challenge_auth('{"status":"401"}')
        return result

    def _check(self, user, secret):
        return AuthResult(success=self._servers.users.get(user) == secret, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address.lower() not in self._servers.users:
            return "550 5.1.1 No such user here"
        envelope.rcpt_tos.append(address.lower())
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if fault := self._servers.spoil("smtp MESSAGE"):
            return fault
        for address in envelope.rcpt_tos:
            self._servers.deliver(envelope.content, address, envelope.mail_from)
        return self._servers.spoil("smtp DELIVERED") or "250 OK"


def _bearer(response):
    user, token, *_ = response.decode().split("\1")
    return user.removeprefix("user="), token.removeprefix("auth=Bearer ")


@contextmanager
def mail_servers(users):
    """`users` gives the password of each address."""
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        # The path of a socket must be short, and Dovecot's many small files are slow on a busy disk.
        place = "/dev/shm" if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**31 else "/tmp"
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="pbem", dir=place, ignore_cleanup_errors=True))
        servers = MailServers(users, Path(folder))
        stack.enter_context(servers._dovecot())
        stack.enter_context(servers._listeners())
        yield servers
