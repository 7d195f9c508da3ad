"""What a mail means for the orders that were in his draft, or suggested, before it."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine.orders import texts
from pbem.kit.english import tokens
from pbem.kit.spotting import did_you_mean
from pbem.referee.games.drafts import not_overridden, with_guesses
from pbem.referee.games.merging import merged
from pbem.referee.incoming.english import second_thoughts as signs
from pbem.referee.incoming.exchange import Exchange
from pbem.referee.incoming.kinds import is_exact, orders_in
from pbem.referee.incoming.peeling import Part
from pbem.referee.incoming.rethinking import doubt_talk, stand_in_the_way

_A_GROUP = 4


def redraft(exchange: Exchange, parts: Sequence[Part]) -> None:
    if not exchange.playing:
        return
    change = exchange.change
    if exchange.current and not (exchange.game().game.suspension or change.clear or change.undo):
        _return_to_earlier_orders(exchange)
        _doubt_talk_about_the_draft(exchange)
        _doubt_agreement_after_a_question(exchange)
        _settle_earlier_lines(exchange)
        _settle_earlier_counters(exchange)
        _settle_everyone(exchange, parts)
        _settle_everyone_else(exchange, parts)
        _keep_showing(exchange)


def _return_to_earlier_orders(exchange: Exchange) -> None:
    """Only one mail can be taken back, which may not be far enough, so he is shown the result."""
    match, seat = exchange.in_play()
    change, undo = exchange.change, match.places[seat].undo
    typed = next(filter(signs.returns_to_earlier_orders, exchange.ignored), "")
    if not (typed and seat in match.drafts):
        return
    if not (undo and undo.serial == match.game.serial and undo.draft) or change.written or change.edits:
        doubt_talk(exchange, typed, "That may be a change to your orders.")
    else:
        exchange.ignored.remove(typed)
        exchange.taken[typed] = "undo"
        change.undo, change.check, change.ok, change.rest = True, True, False, ""


def _doubt_talk_about_the_draft(exchange: Exchange) -> None:
    match, seat = exchange.in_play()
    change = exchange.change
    if seat in match.drafts and change.moves and not change.check:
        for typed in list(filter(signs.refers_back, exchange.ignored)):
            doubt_talk(exchange, typed, "That may be a change to your orders.")


def _doubt_agreement_after_a_question(exchange: Exchange) -> None:
    """He asked for the odds of an attack, and now says "do it"."""
    change = exchange.change
    typed = next((typed for typed, text in exchange.taken.items() if text == "ok"), "")
    if not (change.ok and not change.written and signs.points_at_something(typed)):
        return
    lines = orders_in(exchange, exchange.asked_before.asked_attack)
    if lines and not set(lines) <= set(exchange.offer):
        change.ok = False
        del exchange.taken[typed]
        change.doubt(did_you_mean(lines).at(typed))


def _settle_earlier_lines(exchange: Exchange) -> None:
    """A unit may have two lines, such as a move and an attack. A new one may add to the old, or take its place."""
    match, seat = exchange.in_play()
    change, draft, trial = exchange.change, match.draft(seat), match.trial(seat)
    given = {line.key for line in change.lines}
    for text, lines in change.written.items():
        units = {line.unit for line in lines if line.unit} - set(change.cancelled)
        theirs = [line for line in draft.typed if line.unit in units and line in draft.planned]
        earlier = [line for line in theirs if line.key not in given and line not in change.struck]
        if not earlier or any(line.key in given for line in theirs):
            continue
        typed = next((typed for typed, read in exchange.taken.items() if read == text), text)
        quoted = "; ".join(texts(earlier))
        his = merged([line for line in with_guesses(draft) if line not in change.struck], change.lines)
        together, alone = (
            {fault.line for fault in trial.preview(tried).faults}.intersection(texts((*earlier, *lines)))
            for tried in (his, [line for line in his if line not in earlier])
        )
        if signs.replaces(typed) and not is_exact(exchange, typed):
            change.struck += earlier
            exchange.notice(f'"{quoted}" is withdrawn.')
            change.check = change.check or not together
        elif together - alone and (together.intersection(texts(lines)) or not is_exact(exchange, typed)):
            change.struck += earlier
            exchange.notice(f'"{quoted}" is withdrawn, since it does not go with your new order.')
            change.check = True
        elif not (together or signs.adds(typed)):
            holds = not is_exact(exchange, typed)
            advice = f' To play without it, reply "ok without {earlier[0].text}".' if holds else ""
            exchange.notice(f'Your earlier "{quoted}" still stands.{advice}')
            change.check = change.check or holds


def _settle_earlier_counters(exchange: Exchange) -> None:
    """A line for no unit may be "instead of" an earlier one, with which it can't be played."""
    match, seat = exchange.in_play()
    change, draft, trial = exchange.change, match.draft(seat), match.trial(seat)
    for text, lines in change.written.items():
        if not (lines and signs.replaces(text)) or any(line.unit for line in lines):
            continue
        for earlier in (line for line in draft.planned if line in draft.typed and not line.unit):
            if earlier.key != lines[0].key and stand_in_the_way(trial, [earlier], lines):
                change.struck.append(earlier)
                exchange.notice(f'"{earlier.text}" is withdrawn.')


def _settle_everyone(exchange: Exchange, parts: Sequence[Part]) -> None:
    """An order for "everyone" is only for those who have none, but he must mean it to replace one to a group."""
    match, seat = exchange.in_play()
    change = exchange.change
    said = [part for part in parts if part.text in change.written and signs.is_for_everyone(part.typed)]
    if not any(line.text.startswith("rest ") for part in said for line in change.lines_or_guess(part.text)):
        return
    earlier = [line for line in with_guesses(match.draft(seat)) if line.unit]
    deeds = Counter(line.text.partition(" ")[2] for line in earlier if not line.standing)
    of_groups = {deed: count for deed, count in deeds.items() if count >= _A_GROUP}
    if of_groups and said[0].in_prose:
        # A name may have several words, so a line belongs to a group if it ends as theirs do.
        change.cancelled += [line.unit for line in earlier if line.text.endswith(tuple(of_groups))]
        change.check = True
        exchange.notice(f'"{said[0].typed}" takes the place of your earlier orders to whole groups.')
    elif count := sum(of_groups.values()):
        exchange.notice(f'"{said[0].typed}" leaves out the {count} who have orders. To drop those, reply "clear".')


def _settle_everyone_else(exchange: Exchange, parts: Sequence[Part]) -> None:
    """An order for "everyone else" leaves out those who have a suggested line, which he may have forgotten."""
    match, seat = exchange.in_play()
    change = exchange.change
    said = [part.typed for part in parts if signs.is_for_everyone_else(part.typed) and change.written.get(part.text)]
    said += [fault.line for fault in change.unread if signs.is_for_everyone_else(fault.line) and fault.guess]
    opens_with_ok = any(signs.may_only_open(part.typed) for part in parts[:2] if part is not parts[-1])
    opens_with_ok = opens_with_ok and not any(part.contrast for part in parts)
    may_mean_all = any(map(signs.halts_the_army, said)) or any(
        "attacks" in tokens(typed) for typed, text in exchange.taken.items() if text == "ok"
    )
    offered = match.draft(seat).offered if not change.ok else exchange.offer if opens_with_ok or may_mean_all else ()
    units = {line.unit for line in not_overridden(offered, (*match.draft(seat).typed, *change.lines)) if line.unit}
    if not (said and units) or change.only_his_own or (is_exact(exchange, said[0]) and not parts[0].in_prose):
        return
    change.check = True
    if signs.is_for_nobody_else(said[0]) and (opens_with_ok or not change.ok):
        change.only_his_own = True
        exchange.notice("The suggested orders are left out, since nobody else is to move.")
    else:
        exchange.notice(f'"{said[0]}" leaves out those with a suggested order. To drop those, reply "only mine".')


def _keep_showing(exchange: Exchange) -> None:
    """One who asked to see his orders, and then changes them in plain words, may have more to change."""
    match, seat = exchange.in_play()
    change, draft = exchange.change, match.draft(seat)
    is_looking = draft.typed and not draft.submitted and ((change.no and bool(draft.planned[1:])) or not draft.faults)
    in_plain_words = any(
        not is_exact(exchange, typed) for typed, text in exchange.taken.items() if text in change.written
    )
    if is_looking and in_plain_words and not (change.ok or change.rest):
        change.check = True
