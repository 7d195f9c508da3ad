"""How `pbem listen` ends. Each listener is a fork, since it takes over the process's signals."""

import multiprocessing
import os
import signal
import sys
import time

import pytest

from pbem.cli import listening
from pbem.host.home import Home
from pbem.host.listening.installation import Installation
from pbem.mail.moving.maildir import LocalSender


def exit_status(host):
    def listen():
        sys.exit(listening.run_listener(Home(host.folder, lambda: host.now), verbose=False))

    host.home.close()  # SQLite's connections must not cross a fork.
    listener = multiprocessing.get_context("fork").Process(target=listen, daemon=True)
    listener.start()
    listener.join(60)
    listener.kill()
    return listener.exitcode


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_in_the_middle_of_sending_loses_and_repeats_nothing(game, monkeypatch, number):
    def send(sender, raw, to, send=LocalSender.send):
        send(sender, raw, to)
        os.kill(os.getpid(), number)

    game.ann.post("ok")
    with monkeypatch.context() as patch:
        patch.setattr(LocalSender, "send", send)
        assert exit_status(game) == 0
    assert game.tick().done["sent"] == 1
    assert (len(game.ann.news()), len(game.bob.news())) == (1, 1)


def test_a_step_that_hangs_is_broken_off_and_not_blamed(game, monkeypatch):
    def hang(*arguments):
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(600)

    monkeypatch.setattr(listening, "_SECONDS_TO_FINISH_A_STEP", 0.05)
    game.ann.post("ok")
    with monkeypatch.context() as patch:
        patch.setattr(LocalSender, "send", hang)
        assert exit_status(game) == 0
    assert game.tick().done["sent"] == 2
    assert not game.store.stoppages.count()


def test_after_an_upgrade_it_asks_for_a_restart(host, monkeypatch, capfd):
    monkeypatch.setattr(Installation, "has_changed", lambda installation: True)
    assert exit_status(host) == 75
    assert "run: pbem listen" in capfd.readouterr().err
