"""God counters and standing orders in plain words. Each is put into the game's own words, which are then read."""

from pbem.engine import Flaw, OrderError
from pbem.kit.english import JOINTS, Small
from pbem.kit.spotting import Spot, filler_of, has, segments, values
from pbem_trojan_war.language.english.bearings import column_of
from pbem_trojan_war.language.english.clauses import Clause, without_contrast
from pbem_trojan_war.language.english.lexicon import ACTORS, Word
from pbem_trojan_war.language.english.scene import Scene
from pbem_trojan_war.language.english.spotting import spots_in
from pbem_trojan_war.language.reading import read_orders
from pbem_trojan_war.language.spelling import line_for
from pbem_trojan_war.rules.box.terms import Side, hex_name
from pbem_trojan_war.rules.position.orders import Aim, Move, Play

_TESTS = {"wound": "wounded", "panic": "panicked", "stun": "hurt", "hurt": "hurt", "threatened": "threatened"}
_RETREATING = ("retreat", "withdraw", "fall", "giv", "back off", "back away", "run", "retir")
_RESULTS = {"hurt": "stun", "threatened": "kill"}
_ALWAYS_UNDERSTOOD = (
    *(Word.FRIEND, Word.GROUP, Word.GO, Word.FETCH, Word.TOPIC, Small.NOT, Small.ALWAYS, Small.WITH, Small.ELSE),
    *(Small.HE, Small.HIM, Small.THEY, Small.IF_ABLE, Small.INSTEAD, Small.DITTO, Word.SLAIN, *JOINTS),
)


def standing_words(scene: Scene, clause: Clause) -> list[str] | None:
    """None if the clause is about neither."""
    # The "not" of "helpless on Hector, not Aeneas" forbids no counter.
    spots = without_contrast([*clause.subject, *clause.said], Word.FOE, Small.NOT, Small.EXCEPT)
    spots = without_contrast(spots, Word.FRIEND, Small.NOT) if has(spots, Word.GOD) else spots
    for reader in (_ask, _zeus, _reserves, _bodies, _deflect, _counter, _no_counter, _save, _habit):
        if found := reader(scene, spots):
            texts, understood = found
            if _denied(spots) and has(spots, Small.IF, Word.UNTIL, Small.EXCEPT):
                scene.guess()  # The "not" may belong to the order, or to its condition.
            scene.skip(*(spot for spot in spots if spot.kind not in (*_ALWAYS_UNDERSTOOD, *understood)))
            return texts
    return None


Found = tuple[list[str], tuple[str, ...]] | None
"""The lines, and the kinds of word that went into them."""

_CONDITION = (Small.IF, Small.IS, Word.CONDITION, Word.ATTACK, Word.FOE, Word.ANY_FOE)


def _denied(spots: list[Spot]) -> bool:
    return has(spots, Small.NOT, Small.CANCEL) or _stops(spots) or "nobody" in values(spots, Word.GROUP)


def _keeps(spots: list[Spot]) -> bool:
    return any(spot.typed in ("save", "keep") for spot in spots)


def _is_to_wait(spots: list[Spot]) -> bool:
    """As the counter of "save the mist for Ajax" and "mist Ajax just in case" is."""
    is_kept_for = _keeps(spots) and any(spot.after == "for" for spot in spots)
    return is_kept_for or not {"case", "orders"}.isdisjoint(filler_of(spots))


def _stops(spots: list[Spot]) -> bool:
    """As in "stop rescuing bodies"."""
    return any(spot.typed == "stop" for spot in spots)


def _whom(scene: Scene, spots: list[Spot]) -> list[str]:
    """Heroes and Classes as the game names them, or "" for the whole army."""
    found = [scene.name(id) for id in values(spots, Word.FRIEND, Word.SLAIN)]
    for group in values(spots, Word.GROUP):
        if group.isdigit():
            found.append(f"class {group}")
        elif group not in ("all", "rest", "nobody"):
            found += (scene.name(hero.id) for hero in scene.members(group))
    if not found and has(spots, Word.FOE) and not has(spots, Small.IF):
        scene.guess()  # The order is not for the enemy whom he names, and would be for his whole army.
    if not found and has(spots, Word.BODY) and any(spot.after.endswith("his") for spot in spots):
        found = [scene.name(id) for id in scene.last_named()]
    elif not found and has(spots, Small.HE, Small.HIM):
        found = [scene.name(id) for id in scene.last_friends()]
    return found or [""]


def _ask(scene: Scene, spots: list[Spot]) -> Found:
    unasked = any(spot.typed.startswith("without") for spot in spots if spot.kind == Word.ASK)
    if not has(spots, Word.ASK) or (unasked and not has(spots, Small.NOT)):
        return None
    topics = values(spots, Word.TOPIC, Word.HABIT)
    for spot in spots:
        if spot.kind == Word.GOD:
            topics.append(spot.value if spot.value in ("deflect", "helpless") else "gods")
        elif spot.kind == Word.CONDITION or spot.value == "back":
            topics.append("retreat" if spot.value == "back" else "critical")
        elif spot.kind in (Word.BODY, Word.RESERVES) or spot.typed in ("everything", "all"):
            topics.append({Word.BODY: "bodies", Word.RESERVES: "reserves"}.get(Word(spot.kind), "all"))
    if _denied(spots) and not unasked:
        return (["ask never"], (Word.ASK, Word.ANY_FOE, Word.STAY)) if set(topics) <= {"all"} else None
    named = [scene.name(id) for id in values(spots, Word.FRIEND)]
    topics = topics or named or ["all"] * has(spots, Small.ALWAYS, Word.ANY_FOE)
    understood = (Word.ASK, Word.GOD, Word.HABIT, Word.BODY, Word.RESERVES, Word.WAY, *_CONDITION)
    return ([f"ask {', '.join(dict.fromkeys(topics))}"], understood) if topics else None


def _zeus(scene: Scene, spots: list[Spot]) -> Found:
    if not has(spots, Word.ZEUS) or scene.side is not Side.TROJANS:
        return None
    numbers = values(spots, Small.NUMBER)
    is_kept = _denied(spots) or has(spots, Word.SAVE, Word.STAY)
    when = f"if {numbers[0]} panicked" if numbers else "never" if is_kept else "now"
    if when == "never" and not any(spot.typed == "never" for spot in spots):
        scene.guess()  # "Not yet" would also put an end to a standing order to call him.
    is_called = has(spots, Word.GO, Word.FETCH) or any("call" in spot.typed or "invoke" in spot.typed for spot in spots)
    if when == "now" and not is_called:
        scene.guess()  # His power comes only once, and his name is often in talk.
    return [f"zeus {when}"], (Word.ZEUS, Word.SAVE, Word.UNTIL, Small.NUMBER, *(_CONDITION if numbers else ()))


def _reserves(scene: Scene, spots: list[Spot]) -> Found:
    if not has(spots, Word.RESERVES):
        return None
    understood: tuple[str, ...] = (Word.RESERVES, Word.STAY, Word.HEX, Word.BESIDE, Word.WAY)
    if _denied(spots) or has(spots, Word.STAY):
        return ["reserves hold"], understood
    board, near = scene.battle.board, values(spots, Word.HEX)
    if column := column_of(board, values(spots, Word.PLACE, Word.WAY)):
        understood += (Word.PLACE,)
        near.append(hex_name(min(board.home[scene.side], key=lambda hex: abs(hex // 100 - column))))
    names = ", ".join(scene.name(id) for id in values(spots, Word.FRIEND))
    return [f"reserves {names or 'best'}{f' near {near[0]}' if near else ''}"], understood


def _bodies(scene: Scene, spots: list[Spot]) -> Found:
    by_counter = "rescue body" in values(spots, Word.GOD)
    slain, living = values(spots, Word.SLAIN), values(spots, Word.FRIEND)
    saves = has(spots, Word.SAVE) or "rescue" in values(spots, Word.GOD)
    forbids_capture = (
        has(spots, Small.NOT) and has(spots, Word.CARRY, Word.FETCH) and has(spots, Small.THEY, Word.ANY_FOE)
    )
    if forbids_capture:
        spots = [spot for spot in spots if spot.kind != Small.NOT]
    in_general = (has(spots, Word.BODY, Word.SLAIN) and saves) or (forbids_capture and has(spots, Word.BODY))
    if not (by_counter or in_general) or (slain and living and not by_counter):
        return None
    understood = (Word.BODY, Word.STAY, Word.SAVE, Word.GOD, Word.CARRY, *_CONDITION)
    if not (slain or living) and any(spot.after.endswith("his") for spot in spots):
        slain = [id for id in scene.last_named() if not scene.heroes[id].alive]
    if slain and not has(spots, Small.IF, Small.NOT):
        return [f"rescue body {scene.name(id)}" for id in slain], understood
    when = "never" if _denied(spots) else "if capture"
    texts = [f"rescue body {who} {when}" for who in _whom(scene, spots)]
    if "only" in filler_of(spots) and has(spots, *ACTORS):
        planned = [line.text.partition(" if ")[0] for line in scene.context.planned if "rescue body " in line.text]
        wanted = [line_for(scene.view, order).text for text in texts for order in read_orders(scene.view, text)]
        texts += (f"{old} never" for old in planned if not any(new.startswith(f"{old} ") for new in wanted))
    return texts, understood


def _deflect(scene: Scene, spots: list[Spot]) -> Found:
    """Also "don't let Ajax die", for which that counter is the only means."""
    results = [_RESULTS.get(value, value) for value in values(spots, Word.CONDITION)]
    named = "deflect" in values(spots, Word.GOD)
    pleads = "kill" in results and has(spots, Small.NOT, Word.SAVE) and has(spots, Word.FRIEND)
    shields = has(spots, Word.GUARD, Word.SAVE) and has(spots, Small.IF) and {"wound", "kill"} & set(results)
    opens_with_block = spots[0].typed == "block" and has(spots[1:2], Word.CONDITION, Word.ATTACK, Word.GROUP)
    blocks = opens_with_block or (has(spots[:1], Small.IF) and [spot.typed for spot in spots[-2:]] == ["block", "it"])
    if (shields or blocks) and has(spots, Word.FRIEND) and not (pleads or has(spots, Word.GOD, Word.BODY)):
        named = True
        scene.guess()
    if named and has(spots, Word.GUARD) and not results:
        scene.guess()  # He has not said from what.
    if named and not (has(spots, *ACTORS, Small.HIM, Small.ALWAYS, Small.IF) or results or _denied(spots)):
        scene.guess()  # "I want Deflect in hand"
    if not (named or (pleads and not has(spots, Word.GOD, Word.ATTACK, Word.HABIT, Word.WAY))):
        return None
    if named and _denied(spots) and not results:
        result = "never"
    elif named and _denied(spots) and results == ["wound"]:
        result = "kill"
    elif named and not results and any(spot.typed in ("hit", "hits") for spot in spots):
        result = "stun"
    else:
        result = next((each for each in ("stun", "panic", "wound") if each in results), "kill")
    texts = [f"deflect {result}{who and f' on {who}'}" for who in _whom(scene, spots)]
    if ("only" in filler_of(spots) or _is_to_wait(spots)) and has(spots, Word.FRIEND):
        others = (line.text.partition(" on ")[2] for line in scene.context.planned if line.text.startswith("deflect "))
        texts += (f"deflect never{who and f' on {who}'}" for who in others if who not in _whom(scene, spots))
        scene.unsure += [""] * any(text.startswith("deflect never") for text in texts)
    elif "only" in filler_of(spots) and result == "kill":
        others = (line.text.partition(" on ")[2] for line in scene.context.planned if line.text.startswith("deflect "))
        texts = [f"deflect kill on {who}" for who in others if who and not has(spots, *ACTORS)] or texts
    return texts, (Word.GOD, Word.SAVE, Word.GUARD, Word.STAY, *_CONDITION)


def _counter(scene: Scene, spots: list[Spot]) -> Found:
    condition = next((at for at, spot in enumerate(spots) if spot.kind == Small.IF), len(spots))
    if has(spots[-2:-1], Small.NOT) and has(spots[-1:], Word.CONDITION) and has(spots[condition:-2], Word.CONDITION):
        spots = spots[:-2]  # "if wounded, not panicked"
    gods = values(spots, Word.GOD)
    is_for_nobody = len(gods) == 1 and _denied(spots) and not has(spots, *ACTORS, Small.HIM)
    if is_for_nobody and scene.setting_up and (suggested := _suggested_for(scene, gods[0])):
        return [f"{gods[0]} {scene.name(id)} never" for id in suggested], (Word.GOD, Small.NUMBER, *_CONDITION)
    if len(gods) == 1 and _keeps(spots) and has(spots, Small.LATER) and not has(spots, *ACTORS) and scene.orders:
        return [f"{gods[0]} nobody"], (Word.GOD, Word.SAVE, Small.LATER)
    friends = values(spots, Word.FRIEND) or scene.subject([s for s in spots if s.kind in (Word.GROUP, Small.HIM)])
    if (
        len(gods) != 1
        or has(spots, Small.LATER)
        or (gods == ["rescue"] and len(friends) > 1 and not has(spots, Small.IF))
    ):
        return None  # One hero rescues another by escorting him.
    god, foes = gods[0], [scene.name(id) for id in values(spots, Word.FOE)]
    understood: tuple[str, ...] = (
        Word.GOD,
        Word.GUARD,
        Word.SAVE,
        *(_CONDITION if has(spots, Small.IF) else (Word.FOE,) if god == "helpless" else ()),
    )
    tests = [_TESTS[value] for value in values(spots, Word.CONDITION) if value in _TESTS][:1]
    if god == "helpless":
        scene.unsure += ["not"] if _denied(spots) and foes[1:] else []
        foes = foes or (["nobody"] if _denied(spots) else [scene.name(id) for id in [scene.last_foe()] if id])
        test = f" if {tests[0]}" if tests and has(spots, Small.IF) else ""
        if not test and (has(spots, Small.IF) or _is_to_wait(spots)):
            test = " if threatened"
            scene.guess()
        return (
            ([f"helpless {'nobody' if _denied(spots) else ' else '.join(foes) + test}"], understood) if foes else None
        )
    if god == "mist" and friends and _planned_for(scene, "unmist") == friends and not has(spots, Small.IF, Small.NOT):
        return ["unmist nobody"], (*understood, Word.STAY)  # "Keep Ajax in the mist"
    if any(spot.typed in ("we", "us") for spot in spots) and not has(spots, Word.FRIEND, Small.IF, Small.NOT):
        return None  # "We need the mist"
    if god == "heal" and len(friends) > 1:
        friends = [id for id in friends if not scene.heroes[id].normal] or friends
    excepted = next((at for at, spot in enumerate(spots) if spot.kind == Small.EXCEPT), len(spots))
    friends = [id for id in friends if id not in values(spots[excepted:], Word.FRIEND)]
    is_planned = any(line.key == f"hand/{god}" for line in scene.context.planned)
    if (has(spots[excepted:], Word.FRIEND) and not is_planned) or (friends[1:] and has(spots, Small.HIM)):
        scene.guess()  # The other may have a standing order that is to be moved or copied.
    if not friends and _planned_for(scene, god) and not (_denied(spots) or has(spots, Small.IF)) and _keeps(spots):
        scene.unsure += [] if has(spots, Word.SAVE) else [""]  # To "keep" it may be to keep it in the plan.
        return [f"{god} nobody"], understood
    is_left_open = not (has(spots, Small.HE, Small.HIM) and scene.last_friends()) and _planned_for(scene, god)
    if not (friends or _denied(spots) or has(spots, Small.IF)) and (is_left_open or not scene.last_friends()):
        friends = _in_need_of(scene, god, is_asked_for=any(spot.typed == "use" for spot in spots))
        scene.mentioned += friends
    if not friends:
        has_pronoun = has(spots, Small.HE, Small.HIM) or "his" in " ".join(spot.after for spot in spots)
        friends = scene.last_friends() if has_pronoun or not scene.context.said[1:] else []
        scene.unsure += [] if has_pronoun or (_denied(spots) and _planned_for(scene, god)) else [""]
    understood += (Small.EXCEPT,)
    if not has(spots, Small.IF) and (changed := _suggested_for_others(scene, god, spots)):
        return changed, understood
    if has(spots[excepted:], Word.GOD):
        scene.guess()  # "apart from the rescue for Ajax"
        return [f"{god} {scene.name(id)} never" for id in values(spots, Word.FRIEND)], understood
    if (
        _denied(spots)
        and has(spots, Word.FRIEND)
        and not any(not line.standing and line.text.startswith(god) for line in scene.context.planned)
    ):
        return [f"{god} {scene.name(id)} never" for id in friends], understood
    if _denied(spots):
        return ([f"{god} nobody"], understood) if not has(spots, Word.FOE, Word.UNTIL, Small.CANCEL) else None
    test = ""
    if has(spots, Small.IF):
        if not tests and not has(spots, Word.ATTACK, Word.FOE, Word.ANY_FOE):
            scene.unsure.append("if")
        tests = tests or (["hurt"] if god == "heal" else [])
        threatened = not tests or "threatened" in values(spots, Word.CONDITION) or has(spots, Word.ATTACK)
        danger = f"threatened{f' by {foes[0]}' if foes else ''}" if threatened else ""
        test = f" if {' and '.join(filter(None, (*(each for each in tests if each != 'threatened'), danger)))}"
    elif has(spots, Small.ALWAYS) or _is_to_wait(spots):
        test = " if threatened" if god in ("stop", "mist") else " if hurt"
        scene.guess()
    return ([f"{god} {scene.name(id)}{test}" for id in friends], understood) if friends else None


def _suggested_for(scene: Scene, god: str) -> dict[str, str]:
    """Each hero for whom a standing order would play that counter, and its words."""
    lines = [line.text for line in scene.context.planned if line.standing and line.text.startswith(f"{god} ")]
    named = [(values(spots_in(scene.view, scene.side, text), Word.FRIEND), text) for text in lines]
    return {ids[0]: text for ids, text in named if ids}


def _suggested_for_others(scene: Scene, god: str, spots: list[Spot]) -> list[str]:
    """For "mist only Ajax" and "stop Teucer rather than Ajax", where a set-up suggests standing orders for it."""
    suggested = _suggested_for(scene, god)
    contrast = next((at for at, spot in enumerate(spots) if spot.kind in (Small.NOT, Small.EXCEPT)), len(spots))
    wanted, unwanted = values(spots[:contrast], Word.FRIEND), values(spots[contrast:], Word.FRIEND)
    if not (scene.setting_up and suggested and wanted) or (_denied(spots) and not unwanted):
        return []
    scene.guess()
    unwanted = [id for id in suggested if id not in wanted] if "only" in filler_of(spots) else unwanted
    id, text = next(iter(suggested.items()))
    given = [suggested.get(other) or text.replace(scene.name(id), scene.name(other)) for other in wanted]
    return [*given, *(f"{god} {scene.name(other)} never" for other in unwanted)]


def _in_need_of(scene: Scene, god: str, is_asked_for: bool) -> list[str]:
    """For a counter that is given no hero: the one for whom it is suggested, or the only one to be healed."""
    planned = _planned_for(scene, god)
    hurt = [hero.id for hero in scene.members("hurt")] if god == "heal" else []
    if len(planned) != 1 or scene.mentioned or not is_asked_for:
        scene.guess()
    return [id for id in planned if id in scene.mentioned][:1] or planned[:1] or ([] if hurt[1:] else hurt)


def _planned_for(scene: Scene, god: str) -> list[str]:
    """The heroes on whom that counter is to be played."""
    plays = [order for order in scene.planned if isinstance(order, Play) and order.hero]
    return [play.hero for play in plays if line_for(scene.view, play).text.startswith(f"{god} ")]


def _no_counter(scene: Scene, spots: list[Spot]) -> Found:
    """As in "don't use a god counter this turn", of those that the suggestion would play."""
    keeps = _denied(spots) or _keeps(spots)
    others = (Word.FRIEND, Word.FOE, Word.BODY, Small.ALWAYS)
    if not keeps or "gods" not in values(spots, Word.TOPIC) or has(spots, *others):
        return None
    keys = [line.key for line in scene.context.planned if not line.standing]
    plays = [key.removeprefix("hand/") for key in keys if key.startswith(("hand/", "helpless"))]
    means_all = not plays or any(spot.kind == Word.TOPIC and spot.typed.endswith("s") for spot in spots)
    plays += ["strength"] if means_all and any(key.endswith("/strength") for key in keys) else []  # It may be free.
    if not plays:
        fix = 'To drop one of those, reply "forget" with its words.'
        scene.needless = OrderError("No counter is suggested, but a standing order may play one.", fix, Flaw.AMBIGUOUS)
    return [f"{god} nobody" for god in dict.fromkeys(plays)], (Word.SAVE, Word.STAY, Small.LATER, Small.UNKNOWN)


def _save(scene: Scene, spots: list[Spot]) -> Found:
    """A bare "Save Hector!" is done with the counter if he has it, and otherwise by running."""
    if sorted(spot.kind for spot in spots) != [Word.FRIEND, Word.SAVE] or scene.setting_up:
        return None
    scene.guess()
    name = scene.name(values(spots, Word.FRIEND)[0])
    rescue = f"rescue {name}"
    return [rescue if scene.is_legal(read_orders(scene.view, rescue)) else f"{name} home"], (Word.SAVE,)


def _habit(scene: Scene, spots: list[Spot]) -> Found:
    lasting = has(spots, Small.ALWAYS) or any(spot.typed == "never" for spot in spots)
    retreats = any(spot.typed.startswith(_RETREATING) for spot in spots if spot.kind == Word.WAY)
    hurt = has(spots, Small.IF) and has(spots, Word.CONDITION)
    habits = values(spots, Word.HABIT)
    denied = _denied(spots)
    if retreats and denied and not (habits or any(map(_forbids_a_retreat, segments(spots)))):
        return None  # "Don't attack, just back off", "fall back without attacking"
    stands_by = has(spots, Word.BESIDE) and has(spots[1:], Word.FRIEND)
    if stands_by or has(spots, Word.FOE, Word.HEX) or (has(spots, Word.ATTACK) and habits and not has(spots, Small.IF)):
        return None
    if habits and (habits == ["pursue"] or denied or lasting or has(spots, Small.IF)):
        when = "never" if denied else "if killed" if habits == ["pursue"] and hurt else "always"
        words = [f"{habit} {when}" for habit in habits]
    elif retreats and denied and not (lasting or hurt) and _is_about_this_turn(scene, spots):
        words = ["stay"]
    elif retreats and (lasting or denied or hurt):
        words = [f"retreat {'never' if denied else 'if stunned' if hurt else 'always'}"]
    elif has(spots, Word.STAY) and lasting and not has(spots, Word.ATTACK):
        words = [f"retreat {'always' if denied else 'never'}"]
        if any(spot.typed.startswith(("stay", "keep", "hang")) for spot in spots):
            scene.guess()  # No order keeps him from moving for good.
    elif has(spots, Word.ATTACK) and lasting and not has(spots, Word.ODDS, Small.NUMBER):
        words = [f"engage {'never' if denied else 'always'}"]
    else:
        return None
    if denied and not (lasting or hurt or has(spots, *ACTORS, Small.HE, Small.HIM)) and scene.context.in_prose:
        scene.guess()  # "No pursuit." may be about one attack, and would bind the whole army for good.
    if habits and scene.orders and not (lasting or denied):
        scene.guess()  # "... with Odysseus to follow up" is about this turn.
    if not (habits or retreats or has(spots, *ACTORS, Word.PLACE, Small.HE, Small.HIM)):
        scene.guess()  # "That is to stand all game" is about something else.
    understood = (Word.HABIT, Word.WAY, Word.STAY, Word.BESIDE, *_CONDITION, *([] if retreats else [Word.PLACE]))
    return [f"{who} {habit}" for who in _whom(scene, spots) for habit in words], understood


def _forbids_a_retreat(spots: list[Spot]) -> bool:
    way = next((at for at, spot in enumerate(spots) if spot.kind == Word.WAY), None)
    return way is not None and (_denied(spots[:way]) or _denied(spots[-1:]))


def _is_about_this_turn(scene: Scene, spots: list[Spot]) -> bool:
    """Of "I don't want Ajax to fall back", if he is to move or is told to stand."""
    movers = {order.hero for order in scene.planned if isinstance(order, Move) and order.goal.aim is not Aim.STAY}
    named = values(spots, Word.FRIEND)
    return bool(named) and (has(spots, Word.STAY) or movers.issuperset(named))
