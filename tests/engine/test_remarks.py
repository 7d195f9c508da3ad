from pbem.engine import Event, Remark
from pbem.testing import scripted_table


class Deed(Event, frozen=True):
    number: int


class Reason(Remark, frozen=True):
    text: str


def table_of(*events):
    table = scripted_table()
    for event in events:
        table.record(event)
    return table


def test_remarks_are_told_in_their_places_but_are_not_in_the_record():
    events = [Reason("a"), Deed(1), Reason("b"), Reason("c"), Deed(2), Reason("d")]
    table = table_of(*events)
    assert table.seen_by(None) == events
    assert [entry.event for entry in table.entries] == [Deed(1), Deed(2)]


def test_a_turn_cut_short_tells_no_remark_from_beyond_the_cut():
    table = table_of(Reason("a"), Deed(1), Reason("b"), Deed(2))
    table.forget_after(1)
    assert table.seen_by(None) == [Reason("a"), Deed(1)]
