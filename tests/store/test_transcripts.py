"""Every edition of each game still does what its transcripts say."""

import pytest

from pbem.engine import Remark
from pbem.kit import transcripts
from pbem.kit.setups import make_setup
from pbem.testing import check_transcripts, write_transcript
from pbem_salamis import Salamis
from pbem_trojan_war import TrojanWar


def words_that_begin_lines(kind, edition):
    written = map(transcripts.read, kind.spec.transcripts.glob("*.txt"))
    return [line.split()[0] for setup, lines in written if setup.edition == edition for line in lines]


@pytest.mark.parametrize("kind", [Salamis, TrojanWar])
def test_they_replay(kind):
    assert check_transcripts(kind) == len(list(kind.spec.transcripts.glob("*.txt")))


@pytest.mark.parametrize(("kind", "edition"), [(Salamis, 1), (TrojanWar, 1), (TrojanWar, 2)])
def test_they_hold_every_kind_of_event(kind, edition):
    events = {event.__name__ for event in kind.spec.events if not issubclass(event, Remark)}
    assert events <= set(words_that_begin_lines(kind, edition))


@pytest.mark.parametrize("edition", [1, 2])
def test_they_hold_a_change_of_battle(edition):
    _, lines = transcripts.read(TrojanWar.spec.transcripts / f"{edition}-campaign.txt")
    assert any(line.startswith("    BattleBegan") and "number=2" in line for line in lines)


def test_one_that_is_written_shows_a_changed_rule_and_is_not_written_over(duel, tmp_path, monkeypatch):
    rules, file = duel.Duel(make_setup(duel.Duel.spec)), tmp_path / "duel.txt"
    write_transcript(file, rules)
    _, lines = transcripts.read(file)
    assert transcripts.first_difference(rules, lines) == ""
    monkeypatch.setattr(duel.Duel, "_wound", lambda *arguments: None)
    assert transcripts.first_difference(rules, lines)
    with pytest.raises(FileExistsError):
        write_transcript(file, rules)
