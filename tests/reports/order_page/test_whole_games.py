"""Whole games by taps alone, through the mail that Send makes. PBEM_FUZZ adds games, with full armies."""

import os
from random import Random

import pytest

from pbem.referee.games.match import Match
from tests.reports.order_page.games import salamis, troy
from tests.reports.order_page.phone import link_in

FUZZ = int(os.environ.get("PBEM_FUZZ", "1"))


def tap_at_random(phone, rng, pieces):
    if rng.random() < 0.4:
        phone.tap_any("#pieces .chips:first-child button:not(.piece)")  # The suggestion, if there is one.
    for _ in range(rng.randint(1, pieces)):
        phone.tap_any("nav [data-tab=pieces]")
        phone.tap_any(".piece", rng)
        rng.choices((strike, move, use_a_menu, stack, second_thoughts), weights=(5, 3, 4, 0.5, 1.5))[0](phone, rng)


def strike(phone, rng):
    if phone.tap_any(".prey", rng):
        phone.tap_any(".doubt", rng)
    else:
        move(phone, rng)


def move(phone, rng):
    phone.tap_any(".open", rng)
    phone.tap_any(".doubt", rng)


def use_a_menu(phone, rng):
    phone.tap_any(".menu", rng)
    phone.tap_any("#pieces .action", rng)
    move(phone, rng)


def stack(phone, rng):
    phone.tap_any(".stack")
    move(phone, rng)


def second_thoughts(phone, rng):
    if rng.random() < 0.5:
        phone.tap_any("nav [data-tab=orders]")
        phone.tap_any("#lines button, #undo", rng)
    else:
        phone.tap_any("nav [data-tab=more]")
        phone.tap_any("#more button", rng)
        phone.tap_any(".doubt", rng)


def play_out(host, phone, tap):
    """How many mails were sent, and the faults of each that was refused."""
    sent, refused = 0, []
    while not (game := host.game()).outcome:
        phone.open(link_in(host.ann.latest()))
        tap()
        host.deliver(phone.mail_from(host.ann))
        host.tick()
        sent += 1
        if host.game().serial == game.serial:
            refused.append([draft.faults for draft in Match.read(host.home.desk(), "g").drafts.values()])
            host.ann.reply("ok")
        while host.game().suspension:
            host.ann.reply("auto")
    return sent, refused


@pytest.mark.parametrize("seed", range(FUZZ * 2 // 5 + 1))
@pytest.mark.long
def test_fuzz_a_trojan_war_by_random_taps(published, phone, seed, record_property):
    seats = {"greeks": "computer", "trojans": "ann@example.org"} if seed % 2 else {}
    troy(published, scenario=1 + 5 * seed % 11, seed=str(seed), small=seed == 0, **seats)
    rng = Random(seed)
    sent, refused = play_out(published, phone, lambda: tap_at_random(phone, rng, pieces=20 if seed else 3))
    record_property("mails", sent)
    assert len(refused) <= sent // 100, refused


@pytest.mark.parametrize("seed", range(FUZZ // 10 + 1))
@pytest.mark.long
def test_fuzz_salamis_by_random_taps(published, phone, seed, record_property):
    salamis(published, str(seed), sparta="ann@example.org", **({"corinth": "computer"} if seed else {}))
    rng = Random(seed)
    sent, refused = play_out(published, phone, lambda: tap_at_random(phone, rng, pieces=3 if seed else 1))
    record_property("mails", sent)
    assert len(refused) <= sent // 100, refused
