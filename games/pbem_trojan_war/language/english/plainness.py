"""The shapes of clause that are played unasked. Any other is read back first, even if its every word was used.

It is the unusual sentence that is misread, and no list of unusual ones could be complete.
"""

import re

from pbem.kit.english import Small
from pbem.kit.spotting import Spot, filler_of, has, shape_of, values
from pbem_trojan_war.language.english.clauses import Clause, is_one_man
from pbem_trojan_war.language.english.lexicon import Word
from pbem_trojan_war.language.english.scene import Scene

# The words of these patterns are kinds of spot, without the clause's subject.
_GO = "(go |fetch |mount ){0,2}"
_FOE = "(foe |him |condition (number |any_foe |foe )?|bearer (body )?(foe |slain |body )(body )?)"
_FOES = f"{_FOE}((else |then |(instead )+)?(attack )?foe |if_able )*(else |(any_foe ){{1,2}}(he )?)?"
_LIMITS = (
    "(if odds number |apollo |times |stay |from stay |(not )?habit |not go |until (he )?(is )?condition |go "
    "|with friend |attack him )*"
)
_FOR_CONTRAST = (
    "((not|except) ((beside )?friend |foe |hex |number |(go )?(ahead |back |goal )(number )?|stay |go |carry (slain )?)"
    "|guard (friend |him |they |body ))*"
)
_EXACT_MOVES = (
    "(ahead |back |stay )?(from hex )?(hex ){1,2}(via hex )?|back hex back ",
    "back (from foe )?(back |go him )hex |hex if_able ",  # Get him out of there, back to 0802
    "(hex )?((ahead ){1,2}|(back ){1,2})number (go )?",  # Back two hexes
    "(ahead |back )number (beside )?goal ",
    "number (go )?(ahead |back |aside )|aside number ",
    "(he )?(stay ){1,3}(place |wall |goal |beside )?|not go (ahead |back )?|not ahead ",
    "not (go |back |ahead )+((stay |go )him (stay )?|he stay )",  # He is not to go back, so leave him there
)
_OTHER_MOVES = (
    "(hex )?((ahead ){1,2}|(back ){1,2})",
    "(ahead |back )?row |back (go )?(beside )?wall |ahead wall |(ahead |beside )?front ",
    "(ahead |back ){0,2}(attack |beside )?goal (back )?",  # Back to the ships
    "(ahead |back |stay |aside )?(beside (foe|hex)|(beside|guard|with|help) (friend|him)|(go )?friend) ",
    "number beside (foe|friend) |beside (foe|friend) number ",  # Two hexes toward Hector
    "back (number (back )?)?from (foe |any_foe |place |front )(number back |back number )?",
    "(carry|fetch) (body |(friend |slain |foe )(body )?)((fetch|carry|go) him |go )?(back )?(goal )?",
    "help friend (back )+(goal )?",
    "(ahead |stay )?(with|guard) group ",  # With the others
)
_FIGHTS = (
    f"(attack )*{_FOES}{_LIMITS}",  # Attack Hector, or else Aeneas
    "attack (ahead |(any_foe ){0,3}(they )?)(if_able )?",
    "(attack )?foe ((then )?if he (is )?condition (then |attack |go )foe |else foe if (foe|he) is condition )",
    "help (friend )?(attack |with )?foe ",  # Join Ajax against Hector
)
_IN_BATTLE = (
    f"{_GO}(ahead |({'|'.join(_EXACT_MOVES)})(then )?)?({'|'.join(_FIGHTS)})",
    f"{_GO}(not attack )?({'|'.join((*_EXACT_MOVES, *_OTHER_MOVES))})((guard|help) him )?"
    "(not attack (any_foe |foe )?)?",
    f"{_GO}hex (help friend |beside foe )",  # To 0509, to block Hector
    f"{_GO}hex (mount ){{1,2}}|(hex )?fetch mount ",
    f"(go )?stay attack {_FOES}",  # Keep him where he is, and have him hit Hector
    "(beside|if_able) (foe attack (him )?|any_foe attack (they|him) )",  # All who are beside Hector attack him
    "beside any_foe attack |if_able attack attack |go mount |not attack go him hex |not go (he )?attack foe (stay )?",
    "not back |(instead |not )+(foe |hex )|(go )?number |beside (number |they |him )?",
    "as_planned |go |not attack (foe |any_foe )?|(hex )?ditto |swap (attack |foe )?|help (him )?",
    "except (friend )+(go )?(ahead |back )(number )?|(attack |ahead |back )(number )?except (friend )+",
)
_WHERE = (
    "((place |ahead |back ){1,3}|aside |row |(aside )?(beside )?hex |beside place "
    "|(beside|guard) (friend|foe|him) )(if_able )?"
)
_IN_THE_SET_UP = (
    f"(go |stay |fetch )?(mount (go him )?)?{_WHERE}((hex )*|row )(mount |back )?",
    "(not |go |fetch )?mount ((not )?mount |go hex )?|swap |with friend ",
    "(go )?beside foe place ",  # Opposite Hector in the front row
    "(go )?(number (ahead|back|aside)|(ahead|back|aside) number) ",
)
_SHAPES = {
    setting_up: re.compile(f"(then |instead )?({'|'.join(shapes)}){_FOR_CONTRAST}")
    for setting_up, shapes in ((False, _IN_BATTLE), (True, _IN_THE_SET_UP))
}
_ABOUT_A_COUNTER = "god|topic|go|fetch|guard|save|with|friend|him|body|condition"
_WITH_A_COUNTER = re.compile(
    f"(instead )?(({_ABOUT_A_COUNTER}|foe|slain|always|else(?= friend)) )*"
    f"(if (({_ABOUT_A_COUNTER}|he|they|is|foe|attack|carry) )+|if_able |except (go |group )*topic )?{_FOR_CONTRAST}"
)
_LASTING = re.compile(
    "not (go )?god |(go )?zeus (if number (any_foe )?is condition )?|"
    "(save|go) topic (later )?|not (go )?topic (god |save him )?|not condition |(not )?habit |stay (wall )?always "
    "|ask (go )?(topic |god )|not (go )?(topic |god |back )ask "
)
_SOME_OF_THEM = re.compile(r"\b(?:fast|quick|old|young|new|big|little|brave|best|some|these|those)$")
_TURNS_A_PLACE_ROUND = frozenset(("off", "empty", "same"))
_WAYS = {"forward": "ahead", "advance": "ahead", "north": "ahead", "south": "ahead", "back": "back", "home": "back"}


def is_plain(scene: Scene, clause: Clause) -> bool:
    shape = shape_of(_kind(scene, spot) for spot in clause.said if spot.typed != "instead")
    if has(clause.said, Word.GOD) and {"only", "both"} & filler_of([*clause.subject, *clause.said]):
        return False  # It is about other counters or standing orders too.
    if has(clause.said, Word.GOD) and _only_speaks_of_a_counter(clause):
        return False
    if any(spot.typed.startswith(("forget", "ignore")) for spot in clause.said) and has(clause.said, Word.BESIDE):
        return False
    if has(clause.said, Word.STAY) and "orders" in filler_of(clause.subject):
        return False  # To leave his orders as they are is not to stay.
    if scene.setting_up and _TURNS_A_PLACE_ROUND.intersection(filler_of(clause.said)):
        return False
    if scene.setting_up and shape in ("not god ", "not god body "):
        return True  # No counter is played in the set-up, so it can only be about a standing order.
    pattern = _WITH_A_COUNTER if has(clause.said, Word.GOD, Word.SAVE) else _SHAPES[scene.setting_up]
    return _is_plain_subject(scene, clause) and bool(pattern.fullmatch(shape) or _LASTING.fullmatch(shape))


def _only_speaks_of_a_counter(clause: Clause) -> bool:
    """As "Ajax may need the mist" and "the mist will protect Ajax" do."""
    is_needed = any(spot.after.startswith(("may need", "will need", "i have")) for spot in clause.said)
    return is_needed or any(spot.kind == Word.GUARD and spot.after in ("will", "should") for spot in clause.said)


def _kind(scene: Scene, spot: Spot) -> str:
    """Some kinds are too broad here."""
    if spot.kind == Word.WAY:
        return _WAYS.get(spot.value, "aside")
    if spot.kind == Word.PLACE and not scene.setting_up and spot.value in ("ships", "troy", "camp"):
        return "goal"
    if spot.kind == Word.PLACE and not scene.setting_up and spot.value in ("wall", "front"):
        return spot.value
    if spot.kind == Word.HEX and not scene.setting_up and scene.battle.holds(int(spot.value), scene.side.enemy):
        return Word.FOE
    return spot.kind


def _is_plain_subject(scene: Scene, clause: Clause) -> bool:
    """A group is not "the hurt man", and a "we" is seldom sent at one hero."""
    groups = values(clause.subject, Word.GROUP)
    if not groups:
        return True
    if any(spot.typed == "men" and not spot.after for spot in clause.subject):
        return False  # It may be short for Menelaus.
    if any(spot.value == "all" and _SOME_OF_THEM.search(spot.after) for spot in clause.subject):
        return False
    if has(clause.said, Word.FROM):
        return False  # Only those who are near him may be meant.
    is_aimed = has(clause.said, Word.FOE, Word.FRIEND) and not has(clause.said, Small.IF_ABLE, Small.EXCEPT)
    is_named_so = any(spot.typed in ("everyone", "everybody") for spot in clause.subject)
    is_named_so = is_named_so and not has(clause.said, Word.GOD)
    is_for_all = (
        {"all", "rest"}.issuperset(groups)
        and not is_named_so
        and not (scene.setting_up or has(clause.said[:1], Word.BESIDE))
    )
    return not ((is_for_all and is_aimed) or (is_one_man(clause) and scene.members(groups[0])[1:]))
