"""The suite passes a sound ruleset, and catches each kind of unsound one."""

import itertools

import pytest
from msgspec.structs import replace

from pbem.engine import Status
from pbem.kit.setups import make_setup
from pbem.testing import check_ruleset
from pbem.testing.conformance import NonConformance


def disguise(state, seat, rng):
    state.shields[seat] += 1
    return state


def check(duel):
    return check_ruleset(duel.Duel(make_setup(duel.Duel.spec)), "abc", disguise=disguise, most_turns=50)


def test_duel_conforms(duel):
    steps = check(duel)
    assert len(steps) == 39 and any(step.table.answers for step in steps)


def test_a_secret_needs_a_disguise(duel):
    with pytest.raises(NonConformance, match="needs a disguise"):
        check_ruleset(duel.Duel(make_setup(duel.Duel.spec)))


def remembers(play, calls=itertools.count()):  # noqa: B008
    return lambda self, state, orders, table: replace(
        play(self, state, orders, table), wounds={"north": next(calls), "south": 0}
    )


@pytest.mark.parametrize(
    ("member", "spoil", "caught"),
    [
        ("view", lambda view: lambda self, state, seat: state, "holds a secret"),
        ("status", lambda status: lambda self, state: Status("", (state.mover,)), "has not ended"),
        ("status", lambda status: lambda self, state: replace(status(self, state), label=str(state.shields)), "secret"),
        ("suggest", lambda suggest: lambda *arguments: ["axe strike"], "He is tired"),
        ("suggest", lambda suggest: lambda *arguments: ["axe dance"], "dance"),
        ("play", remembers, "differently when run again"),
    ],
)
def test_an_unsound_ruleset_is_caught(duel, monkeypatch, member, spoil, caught):
    monkeypatch.setattr(duel.Duel, member, spoil(getattr(duel.Duel, member)))
    with pytest.raises(NonConformance, match=caught):
        check(duel)


def telling_shields(duel, monkeypatch, member, only_for):
    """Makes Duel record North's shields at the start, or in every turn."""

    def tell(self, *arguments):
        state, table = honest(self, *arguments), arguments[-1]
        table.record(duel.Blow("north", "shields", state.shields["north"]), only_for)
        return state

    honest = getattr(duel.Duel, member)
    monkeypatch.setattr(duel.Duel, member, tell)


@pytest.mark.parametrize("member", ["start", "play"])
@pytest.mark.parametrize(("only_for", "reader"), [(None, "an observer"), ("south", "south")])
def test_a_secret_in_an_event_is_caught(duel, monkeypatch, member, only_for, reader):
    telling_shields(duel, monkeypatch, member, only_for)
    with pytest.raises(NonConformance, match=f"the events for {reader} hold"):
        check(duel)


@pytest.mark.parametrize("member", ["start", "play"])
def test_a_seat_may_be_told_its_own_secret(duel, monkeypatch, member):
    telling_shields(duel, monkeypatch, member, "north")
    assert len(check(duel)) == 39
