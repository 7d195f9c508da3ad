"""Cuts a sentence into clauses, each with one subject, and finds that subject."""

import re
from dataclasses import dataclass, field, replace
from itertools import dropwhile, pairwise

from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, has, has_game_word, segments, values
from pbem_trojan_war.language.english.groups import with_groups_settled
from pbem_trojan_war.language.english.lexicon import ACTORS, INSTEAD_OF, Word

_PRONOUNS = (Small.HE, Small.HIM, Small.THEY)
_TAKES_OBJECT = (Word.HELP, Word.GUARD, Word.BESIDE, Word.CARRY, Word.DROP)
"""A friend who is named after one of these is not the one who acts."""
_DEEDS = (
    Word.ATTACK,
    Word.GO,
    Word.FETCH,
    Word.STAY,
    Word.GOD,
    Word.HABIT,
    Word.SWAP,
    Word.HELP,
    Word.GUARD,
    Word.CARRY,
)
_AIMS = (Word.FOE, Small.HIM)
_BOONS = ("strength", "god fights")
_ARMIES = ("greeks", "trojans")
_WITHIN_A_LIST = ("", "the", "my", "big", "little")
_ONE_MAN = frozenset(("guy", "man", "hero", "fella", "fellow", "chap", "bloke", "dude", "archer", "bowman", "fighter"))
_ONLY_SAYS_WHO = ("use", "send", "it", "is closest", "is nearest")
_CONDITIONAL = (Word.GOD, Word.HABIT, Word.SAVE)


@dataclass
class Clause:
    subject: list[Spot] = field(default_factory=list)
    """Heroes and groups, or a pronoun. None at all if it goes on about the subject before."""
    said: list[Spot] = field(default_factory=list)
    aside: bool = False
    """It only tells or explains something."""


def clauses(spots: list[Spot]) -> list[Clause]:
    spots = _tidied(with_groups_settled(spots))
    if not _core(spots):
        return []
    if has(spots, Word.ASK) or _is_one_condition(spots):
        spots = _without_reason(spots)
        return [replace(_clause(spots), aside=has(spots, Small.WISH) or has(spots[:2], Small.TALK))]
    runs: list[list[Spot]] = []
    for segment in _with_lists_joined(segments(spots)):
        orders = [run for run in runs if not tells(run)]
        if orders and _core(segment)[0].kind == Small.ELSE:
            orders[-1] += segment  # It goes back over any reason that was given in between.
        elif runs and _goes_on(runs[-1], segment):
            runs[-1] += segment
        else:
            runs.append(segment)
    return _with_a_late_subject([_clause(run) for run in runs])


def _with_a_late_subject(found: list[Clause]) -> list[Clause]:
    """As in "fetch the body, Sinon is closest" and "finish off Hector, use Ajax"."""
    orders = [clause for clause in found[:-1] if not clause.aside]
    last = found[-1]
    if len(orders) != 1 or orders[0].subject or [spot.kind for spot in last.subject] != [Word.FRIEND]:
        return found
    is_a_task = has(_core(orders[0].said)[:2], Word.ATTACK, Word.CARRY, Word.FETCH)
    if is_a_task and " ".join(spot.typed for spot in _core(last.said)) in _ONLY_SAYS_WHO:
        orders[0].subject = last.subject
        orders[0].said = [spot for spot in orders[0].said if spot.typed not in ("somebody", "someone")]
        return found[:-1]
    return found


def tells(spots: list[Spot]) -> bool:
    """Whether it reports or explains, as "Ajax was lucky" and "because Hector is near" do.

    Once a hero has been given a verb in the present, the clause is an order, whatever follows.
    """
    for at, spot in enumerate(spots):
        if spot.kind in (Small.IF, Word.UNTIL):
            return False
        if spot.kind in (Small.TALK, Small.IS, Small.WISH, Small.BECAUSE):
            verbs = [each for each in spots[:at] if each.kind in (*_DEEDS, Word.WAY) and not each.meant]
            commands = any(not is_participle(verb) for verb in verbs)
            return not (commands and has(spots, Word.FRIEND, Word.SLAIN) and _core(spots)[0].kind != Word.FOE)
    return False


def is_participle(spot: Spot) -> bool:
    return spot.typed.partition(" ")[0].endswith("ing")


def is_one_man(clause: Clause) -> bool:
    """Of a group that only describes someone, as in "my strongest hero" and "the archer"."""
    groups = [spot for spot in clause.subject if spot.kind == Word.GROUP]
    return any(spot.typed.split()[-1] in _ONE_MAN or spot.before.partition(" ")[0] in _ONE_MAN for spot in groups)


def without_contrast(spots: list[Spot], kind: Word, *denials: Small) -> list[Spot]:
    """As "at 0401, not 0403" is without its second hex, if `kind` is a hex."""
    is_a_contrast = has(spots[:-2], kind) and spots[-2].kind in denials and spots[-1].kind == kind
    return spots[:-2] if is_a_contrast else spots


def _tidied(spots: list[Spot]) -> list[Spot]:
    """Settles the words whose kind depends on their neighbours."""
    tidied: list[Spot] = []
    edge = Spot(Small.COMMA, "", "")
    for spot, following in pairwise([*spots, edge]):
        before = tidied[-1] if tidied else edge
        leads = before.kind in (*JOINTS, Word.FETCH, Word.GO, Word.GROUP, Word.WAY)
        is_doing = spot.kind == Small.IS and is_participle(following)
        if is_doing and following.kind in _DEEDS and before.value != "nobody":
            continue  # "Ajax is attacking Hector"
        if spot.kind == Word.GROUP and spot.value == "all" and (before.kind in ACTORS or following.kind in ACTORS):
            if not (before.kind == Word.FRIEND and following.kind in _AIMS and following.after in ("on", "at")):
                continue  # "all chariots", "Ajax and Teucer all attack"
            spot = spot._replace(kind=Word.ATTACK, value="hand", typed="attack")  # "Ajax and Teucer all on him"
        is_followed = following is not edge and following.kind in (Small.COMMA, Small.AND)
        if spot.kind == Small.BECAUSE and " " in spot.typed and is_followed:
            continue  # A reason such as "to be safe" is whole, and what follows is no part of it.
        if spot.kind == Small.DITTO and _adds_to_a_deed(spots, spot):
            continue
        if spot.kind == Word.ANY_FOE and spot.typed.startswith("next to") and not has(spots, Word.ATTACK):
            tidied.append(spot._replace(kind=Word.BESIDE, value="next to"))
            spot = spot._replace(kind=Small.THEY if spot.typed.endswith("them") else Small.HIM)
        if (
            before.typed.startswith(("leav", "ignor", "forget"))
            and spot.kind in (Word.FOE, Word.SLAIN, Word.BODY, Word.PLACE)
            and not has(tidied, Small.NOT)
            and following.kind in JOINTS
            and (spot.kind in (Word.FOE, Word.PLACE) or (has(tidied, Word.FRIEND) and following is not edge))
        ):
            tidied.pop()
            continue  # "leave Aeneas alone and ..."
        if spot.typed in ("let us", "we", "us") and any(each.kind in ACTORS and each is not spot for each in spots):
            continue
        is_aimed = has(spots, Word.FOE, Small.HIM) and following.kind in (Word.ATTACK, Word.FETCH)
        if spot.typed == "let us" and is_aimed:
            continue  # "Let's get Hector" is no order to the whole army.
        if spot.typed in ("you", "your") and has(tidied, Word.FRIEND) and before.kind not in JOINTS:
            continue  # He speaks to the hero.
        if (
            spot.kind in (Small.IS, Small.TALK)
            and before.kind == Word.GROUP
            and following.kind in (Small.IS, Word.CONDITION)
            and not has(spots, Small.ALWAYS, Word.GOD)
        ):
            continue  # "anyone who is panicked"
        if spot.typed in ("who", "that") and before.kind == Word.GROUP:
            spot = spot._replace(kind=Small.IF)  # "anyone who is hurt"
        if (
            spot.kind == Word.CONDITION
            and following.after in ("", *_ONE_MAN)
            and following.kind in (Word.FRIEND, Word.FOE)
            and not has(tidied, Small.IF)
        ):
            if (before.kind in (Word.FRIEND, Word.FOE) or spot.typed.endswith("s")) and not spot.after:
                tidied.append(spot._replace(kind=Small.TALK))  # "Ajax wounded Hector"
            continue  # "the wounded Nireus"
        if spot.kind == Word.CONDITION and leads and spot.value not in ("kill", "threatened"):
            if before.kind == Word.GROUP and before.value in ("all", "rest"):
                tidied.pop()
            is_moved = following.kind in (Word.WAY, Word.GO) and not has(spots, Small.IF, Word.ASK)
            if following.kind == Word.GROUP or is_moved or not has(spots, Word.GOD, Word.ASK):
                spot = spot._replace(kind=Word.GROUP)
        if spot.kind == Word.GROUP and spot.value in ("all", "nobody") and before.kind == Word.ATTACK:
            spot = spot._replace(kind=Word.ANY_FOE if spot.value == "all" else Small.NOT, value="")
        if spot.kind in ACTORS and _begins_another_order(tidied, spot, following):
            tidied += [edge] if has(tidied, *ACTORS) and not has(tidied, Small.IF) else []  # No comma between orders.
        if spot.value in _BOONS and [each.kind for each in tidied[-2:]] == [Word.FOE, Small.WITH]:
            tidied[-1:] = edge, Spot(Small.HE, "", "")  # In "Ajax attacks Hector with strength", it is for Ajax.
        tidied.append(spot)
    return _without_rival_deed(_without_rival_counter(tidied))


def _begins_another_order(earlier: list[Spot], actor: Spot, following: Spot) -> bool:
    if has(earlier[-1:], Word.HEX) and following.kind == Word.BESIDE and not actor.after:
        return True
    if has(earlier[-1:], Word.FOE, Word.HEX):
        return following.kind in (*_DEEDS, Word.FOE, Word.HEX) or (actor.value == "rest" and following.kind == Word.WAY)
    if [spot.kind for spot in earlier[-2:]] == [Word.BESIDE, Small.HIM]:
        return following.kind == Word.BESIDE
    last = earlier[-2:-1] if has(earlier[-1:], Small.NUMBER) else earlier[-1:]
    if has(earlier[-1:], Word.STAY) and has(earlier[:-1], *ACTORS) and actor.kind == Word.GROUP:
        return following.kind in (*_DEEDS, Word.WAY)  # "archers stay everyone else go 4"
    ends_an_order = has(last, Word.PLACE, Word.WAY) and actor.after in ("", "the")
    return ends_an_order and following.kind in (*_DEEDS, Word.PLACE, Word.WAY, Word.BESIDE, Word.HEX)


def _without_rival_counter(spots: list[Spot]) -> list[Spot]:
    """In "heal Ajax instead of helpless", his counter takes the place of the suggested one by itself.

    A standing order does not, nor may Strength, which can be free.
    """
    for at, (contrast, rival) in enumerate(pairwise(spots)):
        is_a_contrast = contrast.typed.startswith((*INSTEAD_OF, "not")) and rival.kind == Word.GOD
        if not (is_a_contrast and has(spots[:at], Word.GOD)):
            continue
        if has(spots, Small.IF) or "strength" in values(spots[:at], Word.GOD):
            return [*spots[:at], Spot(Small.COMMA, "", ","), Spot(Small.NOT, "", "no"), *spots[at + 1 :]]
        return spots[:at] + list(dropwhile(lambda spot: spot.kind not in JOINTS, spots[at:]))
    return spots


def _without_rival_deed(spots: list[Spot]) -> list[Spot]:
    """In "Ajax goes home instead of following Nestor", his new order takes the place of the old one by itself."""
    for at, (contrast, rival) in enumerate(pairwise(spots)):
        is_his_own = is_participle(rival) and rival.kind in (Word.BESIDE, Word.WAY, Word.STAY, Word.GUARD)
        is_his_own = is_his_own or (rival.kind == Word.FRIEND and rival.after == "to")
        is_his_own = is_his_own or (rival.kind == Word.GO and rival.typed.startswith(("go", "run", "rid", "head")))
        if contrast.typed in INSTEAD_OF and is_his_own and has(spots[:at], *_DEEDS, Word.WAY, Word.PLACE, Word.HEX):
            return spots[:at] + list(dropwhile(lambda spot: spot.kind not in JOINTS, spots[at:]))
    return spots


def _adds_to_a_deed(spots: list[Spot], ditto: Spot) -> bool:
    """As "too" does in "Teucer attacks too", but not in "Teucer too"."""
    segment = next(segment for segment in segments(spots) if any(spot is ditto for spot in segment))
    others = [spot for spot in segment if spot.kind not in ACTORS]
    return (
        has_game_word(others)
        or has(others, Small.UNKNOWN)
        or (ditto is spots[0] and ditto.typed == "also" and has(spots, *_DEEDS, Word.WAY))
        or (ditto.typed == "too" and not has(segment[-1:], Small.DITTO))
    )


def _is_one_condition(spots: list[Spot]) -> bool:
    """As "if Hector attacks Ajax, play Stop Weapon", whose halves mean nothing apart."""
    parts = segments(spot for spot in spots if spot.kind != Small.ALWAYS)
    begins_with_condition = has(parts[0] if parts else (), Small.IF)
    are_several = sum(has(part, Word.GOD) for part in parts) > 1
    return has(spots, *_CONDITIONAL) and begins_with_condition and not (are_several or _has_move(parts[-1]))


def _without_reason(spots: list[Spot]) -> list[Spot]:
    """The "not" of "so they do not get his body" forbids nothing, but the body says which counter is meant."""
    reason = next((at for at, spot in enumerate(spots) if spot.kind == Small.BECAUSE and spot.typed[:2] == "so"), 0)
    return spots[:reason] + [spot for spot in spots[reason:] if spot.kind == Word.BODY] if reason else spots


def _has_move(spots: list[Spot]) -> bool:
    return has(spots, Word.HEX) or (has(spots, Word.ATTACK) and not has(spots, *_CONDITIONAL))


def _core(segment: list[Spot]) -> list[Spot]:
    return [spot for spot in segment if spot.kind not in JOINTS]


def _only_actors(segment: list[Spot]) -> bool:
    is_a_reason = has(segment, Small.BECAUSE)  # "because he has to"
    return all(spot.kind in (*ACTORS, Small.HE) for spot in _core(segment)) and not is_a_reason


def _with_lists_joined(parts: list[list[Spot]]) -> list[list[Spot]]:
    """Puts "Ajax, Teucer and Thoas" together again, with whatever is said of them."""
    joined: list[list[Spot]] = []
    for at, part in enumerate(parts):
        last = joined[-1] if joined else []
        if has(part, Small.THEN) and has(last, Small.THEN) and _only_actors(last + part):
            joined.append(part)  # "Ajax hits Hector, then Teucer, then Thoas"
        elif (last and _only_actors(last) and not (tells(part) and _core(part)[0].kind not in ACTORS)) or (
            last and last[-1].kind in ACTORS and _core(part)[0].kind in ACTORS and _lengthens_list(last, parts[at:])
        ):
            last += part
        elif [spot.kind for spot in last] == [Word.ZEUS] and part[0].kind == Small.AND and tells(part):
            last += part  # "Zeus and I are not friends"
        else:
            joined.append(part)
    return joined


def _lengthens_list(last: list[Spot], parts: list[list[Spot]]) -> bool:
    """Whether the heroes in the next part belong with those at the end of the last, or begin a clause."""
    part, following = parts[0], parts[1:]
    first = _core(last)[0]
    begins_with_verb = first.kind in (Word.GO, Word.FETCH, Word.SWAP, Word.WAY)
    if first.kind != Word.SWAP and has(_core(part)[:1], Word.FRIEND) and _is_in_the_singular(_core(part)[1:2]):
        return False  # "retreat Ajax and Teucer attacks Hector"
    if first.kind == Word.SWAP and len(values(last, Word.FRIEND)) == 2:
        return False
    if begins_with_verb and all(spot.kind in ACTORS for spot in dropwhile(_is_a_way, _core(last)[1:])):
        return True  # "send Ajax and Teucer to 0905"
    if [spot.kind for spot in _core(last)[:2]] == [Word.GROUP, Small.EXCEPT] and _only_actors(_core(last)[2:]):
        return True  # "everyone except Ajax and Teucer forward 2"
    if not _only_actors(part):
        return first.kind in (Word.WAY, Word.STAY) and not has(part, *_DEEDS) and not has(part, Word.HEX)
    closes_list = part[0].kind == Small.AND
    return closes_list or not following or (_only_actors(following[0]) and _lengthens_list(last, following))


def _is_a_way(spot: Spot) -> bool:
    return spot.kind == Word.WAY


def _is_in_the_singular(verbs: list[Spot]) -> bool:
    return any(re.search("[^s]s$", verb.typed.partition(" ")[0]) for verb in verbs if verb.kind in (*_DEEDS, Word.WAY))


def _goes_on(run: list[Spot], segment: list[Spot]) -> bool:
    """Whether the segment says more of the same subject."""
    if has(run, Small.IF) and all(spot.kind == Word.CONDITION for spot in _core(segment)):
        return True  # "if he is wounded and threatened"
    if tells(run) or tells(segment) or has(segment, Word.GOD, Word.RESERVES) or has(run, Word.GOD):
        return False
    core = _core(segment)
    is_the_enemys_deed = has(core[:1], Word.FOE) and has(core[1:2], Word.ATTACK, Word.GO, Word.STAY)
    if is_the_enemys_deed and (core[1].after or core[0].after == "let") and not has(run[-1:], Word.ATTACK):
        return False  # "Ajax stays, Hector would kill him"
    if has(core[:1], Small.NOT) and "gods" in values(core, Word.TOPIC) and has(run, Word.WAY, Word.FOE, Word.HEX):
        return False  # "Everyone forward 2, no counters"
    if has(core, Small.UNKNOWN) and not (has_game_word(core) or has(core, Small.NUMBER, Small.IF)):
        return False
    if core[0].typed.startswith(("forget", "ignore")) and has(core[1:2], Word.SLAIN, Word.BODY):
        return False
    if [spot.kind for spot in core] == [Small.NOT, Word.FRIEND] and has(run, Word.CARRY):
        return True
    if core[0].kind == Small.THEY and [spot.kind for spot in _clause(run).subject] == [Word.FRIEND]:
        return False  # "Ajax 0903, Teucer stay, they attack Hector"
    if core[0].kind == Small.IF and not has(segment, Word.HABIT):
        is_another_order = has(segment, Word.GOD, Word.SAVE) and has(run, Word.FOE, Word.HEX)
        return not is_another_order or has(run, Word.GOD, Word.SAVE)
    if _core(run)[0].kind == Small.IF and len(segments(run)) == 1:
        return True
    if _only_actors(segment) and not has(run, *ACTORS, *_PRONOUNS) and has(_core(run)[:1], Word.WAY):
        return True  # "Fall back, everybody"
    is_on_his_way = has(run, Word.GO, Word.HEX) and not has(run, Word.STAY, Word.ATTACK)
    fetches_another = core[0].kind == Word.FETCH and is_on_his_way and has(segment, Word.FRIEND)
    return fetches_another or not has([core[at] for at in _subject_at(core)], *ACTORS)


def _subject_at(spots: list[Spot]) -> list[int]:
    """The first list of heroes that is nobody's object and in no condition; failing that, a pronoun."""
    found: list[int] = []
    governed = conditional = False
    for at, spot in enumerate(spots):
        follows_preposition = bool(found) and found[-1] == at - 1 and spot.after not in _WITHIN_A_LIST
        heads_a_list = (
            spot.kind == Small.HE and has(spots[at + 1 : at + 2], Small.AND) and has(spots[at + 2 : at + 3], *ACTORS)
        )
        is_company = spot.value == "rest" and has(spots[at - 1 : at], Small.WITH) and not has(spots, Word.ATTACK)
        is_company = is_company and not _core(spots[at + 1 :])
        if (spot.kind in ACTORS or heads_a_list) and not (governed or conditional or follows_preposition or is_company):
            found.append(at)
        elif found and spot.kind not in (Small.COMMA, Small.AND):
            break
        elif spot.kind == Small.IF:
            conditional = True
        elif spot.kind in (Small.COMMA, Small.THEN) and conditional:
            conditional = False
        elif spot.kind not in (*ACTORS, Small.AND):
            is_turned_down = any(each.typed in INSTEAD_OF for each in spots[:at]) and not has(spots[:at], Small.COMMA)
            governed = spot.kind in (*_TAKES_OBJECT, Small.EXCEPT) or is_turned_down
    opening = spots[:3] if has(spots[:1], *JOINTS) else spots[:2]
    pronouns = [at for at in range(len(opening)) if _is_subject_pronoun(spots, at)][:1]
    only_joins_him = bool(pronouns and found) and pronouns[0] < found[0] and spots[found[0] - 1].kind == Small.WITH
    return pronouns if only_joins_him or not found else found


def _is_subject_pronoun(spots: list[Spot], at: int) -> bool:
    """As in "he attacks" and "get him home", but not "kill him"."""
    before = spots[at - 1].kind if at else Small.COMMA
    return spots[at].kind in _PRONOUNS and before in (*JOINTS, Small.INSTEAD, Word.GO, Word.FETCH, Word.STAY, Word.WAY)


def _clause(spots: list[Spot]) -> Clause:
    places = _subject_at(spots)
    said = []
    for at, spot in enumerate(spots):
        in_list = bool(places) and places[0] <= at <= places[-1]
        if bool(places) and at < places[0] and spot.kind == Word.FETCH and not has(spots[at : places[0]], Word.FOE):
            said.append(spot._replace(kind=Word.GO))  # In "bring Ajax back", nobody fetches him.
        elif not in_list and not (bool(places) and at == places[0] - 1 and spot.kind == Small.WITH):
            said.append(spot)
    core = _core(spots)
    enemy_acts = (
        (core[0].kind == Word.FOE or (core[0].kind == Word.ANY_FOE and core[0].typed in _ARMIES))
        and len(core) > 1
        and not has(spots, Word.GOD, Small.WITH, Word.BODY, Small.INSTEAD)
    ) or (core[0].kind == Word.FOE and has(core[1:2], Small.NOT))
    return Clause([spots[at] for at in places if spots[at].kind != Small.COMMA], said, tells(spots) or enemy_acts)
