"""Turns of phrase and descriptions of ships, put into the names and words that the lexicon lists."""

import re

from pbem.kit.english import with_numerals
from pbem.kit.fallbacks import with_plain_fallbacks
from pbem_salamis.language import vocabulary
from pbem_salamis.language.english import bearings
from pbem_salamis.rules.forces import FORCE_OF
from pbem_salamis.rules.state import View

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_MOST_SHIPS = 5
_WAY = "(?:left|right|north|south|east|west|up|down)"
_ALLY = r"(?:(?:the )?(?:corinth|sparta|athen)\w*|my (?:ally|allies|partner))"
_ANOTHER_MOVE = "(?:just )?(?:bring|move|send|sail|row|use|do)"
THE_OTHERS_STAY = (
    r"(?:the |my |all )*(?:others|other (?:ships|boats)|rest) (?:can |will |to )?(?:stay|hold|remain|wait)"
    r"(?: put| station| position| at anchor| where they are)?\W*$"
)
_REWORDINGS = (
    (rf"(?<=[0-9]),? (?:and |while |but )?{THE_OTHERS_STAY}", ""),
    (r"^(?:i'?ll )?wait for a better roll\W*$", "hold"),
    (r"^(?:keep|rest|leave) [abcs][1-5](?: and [abcs][1-5])+(?: back| in reserve| alone)?, (?=[abcs][1-5] )", ""),
    (r"\b(p[0-9]+) (?:(?:is )?to be|sh(?:ould|all) be|gets) [a-z ]{1,30} by (\w+)", r"\2 attack \1"),
    (rf"\b(?:leave p[0-9]+ (?:to|for) {_ALLY}|(?:let )?{_ALLY} (?:can )?have p[0-9]+)|^not p[0-9]+\.$", ""),
    (r"^not ([abcs][1-5])(?: this time)?(?=[,.]|$)", r"\1 hold"),
    (r"(?<=[0-9]),? (?:and )?give [abcs][1-5] a (?:rest|breather|break)\W*$", ""),
    (r"\bgive ([abcs][1-5])(?:'s \w+)? a (?:rest|breather|break)\b", r"rest \1"),
    (r"^save ([abcs][1-5])(?: for [\w' ]+)?\W*$|\bleave ([abcs][1-5]) to lick \w+ wounds", r"\1\2 hold"),
    (r"\blet ([abcs][1-5]) rest\b", r"rest \1"),
    (r"^do the same(?: thing)?(?: again)?,?(?: but)? (?:to|on|with) (?=p[0-9])", "same ship attack "),
    (r"\brest ([abcs][1-5])\b(?: this turn)?(?: and\b)?", r"\1 hold ,"),
    (r"(?<=[0-9] first),? (?:and )?then (p[0-9]+)(?: as (?:a |the )?backup| if (?:it|that)'?s gone|\W*$)", r" else \1"),
    (r"(?<=[0-9]),? (?:it|she)(?:'?s| is) (?:closer|closest|nearer|nearest|stronger)\W*$", ""),
    (r"(?<=[0-9]),? (?:it|she)(?:'?s| is) (?:right there|hurt|weak|damaged)\W*$", ""),
    (r"(?<=[0-9]),? (?:it|she)(?:(?:'?s| has) only(?: got)?| only has) \w+ (?:m[ae]n|guys?)(?: left)?\W*$", ""),
    (r"^(?:spartans|athenians|corinthians),? (?=attack|ram|board)", ""),
    (r"\bup (?:and )?(?=left|right)", "north "),
    (r"(?<=down )and (?=left|right)", ""),
    (r"^advance ([abcs][1-5])\W*$", r"sail \1 closer"),
    (r"(?:,| and)? (?:wait(?:ing)?|hop(?:e|ing)) for a (?:better|bigger|higher) roll", ""),
    (r"\b(?:(?<=sink )|(?<=ram )|(?<=attack ))another(?: one)?\W*$", "nearest?"),
    (r" so [abcs][1-5] can (?:move|get \w+|pass)(?=,)", ""),
    (r"\b(?:rather than|instead of) risking\b", "rather than"),
    (r"^bring up an? \w+ ship, (?=[abcs][1-5] )", "sail "),
    (r"^(?=any \w+(?: \w+)? ship (?:at|on) p[0-9])", "attack with "),
    (r"^keep (?:attacking|ramming|fighting)\W*$", "attack?"),
    (r"^(?:press|carry) on with (?=[abcs][1-5](?: as suggested)?\W*$)", "go with "),
    (r" on the same target\b", ""),
    (r"^(?:good old|well (?:done|fought|rowed),?) \w+\W*$", "hooray"),
    (r"(?<=[d-r][0-9]) and (?:wait|stop|hold|stay)(?: there)?\W*$", ""),
    (r"\bback ([abcs][1-5]) (?:away|off|up) (?=a |[0-9]|one|two|three)", r"retreat \1 "),
    (
        r"\b(p[0-9]+) (?:to be |as )?(?:the )?first choice,? and (p[0-9]+) (?:as )?(?:the )?second\b",
        r"attack \1 else \2",
    ),
    (r"(?<=[0-9] )(forward|ahead) one\W*$", r"\1 1"),
    (r"\bgrapple and board\b", "board"),
    (r"\bwithout (?:boarding|attacking|fighting|ramming)\b", ", do not attack"),
    (r"^same targets?,? (?:but )?(?=use |with )", ""),
    (r"(?<=[0-9])(?=attack)", " "),
    (r" \([0-9]+ away\)|(?<=[0-9]) \([d-u][0-9]+\)|(?<=\balt)\.", ""),
    (r"\bstop short(?:, no contact)?\b|\bno contact\b|(?<=[0-9], )no (?:boarding|fighting|ramming)\b", "do not attack"),
    (r"^(?=use [abcs][1-5]\b)(.*?),? and (?:keep|leave|hold) [abcs][1-5] (?:back|where (?:she|it) is)\W*$", r"\1"),
    (r"^(?:\w+ )?no (?=use |send |go for )|^leave [abcs][1-5](?: and [abcs][1-5])? alone, (?=.*\b[abcs][1-5]\b)", ""),
    (r"\bship (?:that'?s|that is) (?:right )?(?:next to|beside) (?:it|her)\b", "nearest ship"),
    (r"\bstick with (?=[abcs][1-5]\b)", "go with "),
    (r"\bcrash (\w+) into\b", r"\1 ram"),
    (
        r"\b(?:get|pull) (\w+ )?out of (?:t?here|danger|the way)\b|\bpull (\w+ )back\b(?: to safety|(?! to))",
        r"retreat \1\2",
    ),
    (r"\bback ([abcs][1-5]) (?:away|off|out)\W*$", r"retreat \1"),
    (r"(?<=with the )(closest|nearest) one\b", r"\1 ship"),
    (r"\b(?:go (?:and )?help|after) (?=[abcs][1-5]\b)", "sail toward "),
    (r"^help [abcs][1-5](?: out)?, (?=.*\b[abcs][1-5]\b)", ""),
    (r"^.*\b([abcs][1-5]), (?:which|who) (?:is to|should|will|must) (?=attack|board|ram|sail)", r"maybe \1 "),
    (
        r"\b[abcs][1-5]\b((?: \w+){0,3})\W+(?:actually,? no|no,? wait|wait,? no)\W+(?:use|make (?:it|that)) "
        r"([abcs][1-5])(?: for it| instead)?",
        r"\2\1",
    ),
    (r"^(?:fine|alright),? (?=[a-z][0-9])", ""),
    (r"^([abcs][1-5])(p[0-9]+)\W*$", r"\1 attack \2"),
    (r"^([abcs][1-5] (?:attacks? p[0-9]+|to [a-z][0-9]+)),? next (?:round|turn)\W*$", r"next round \1"),
    (r"^sparta (?=sails|moves|sends)", ""),
    (r"^(?:sparta|corinth) holds\b", "hold"),
    (r"^(?:forget(?: about)?|never mind|(?:i'd )?leave) (p[0-9]+)(?: out of it| alone)?\W*$", r"except \1"),
    (r"\b(try p[0-9]+)(?: first)?,? then (p[0-9]+),? then (?=p)", r"\1 else \2 else "),
    (r"\b(try p[0-9]+)(?: first)?,? then (?=p)", r"\1 else "),
    (r"^([abcs][1-5]) can rest\b", r"\1 hold"),
    (r"(?<=[0-9]),? (?:so|because|to be) [\w' ]{1,40} next (?:round|turn)\W*$", ""),
    (r"(?<=[0-9]) (?:first,? (?:and )?(p[0-9]+) second|before (p[0-9]+))\W*$", r" else \1\2"),
    (r"(\b(?:if not(?: then)?|failing that) p[0-9]+),? (?:and )?then (?=p[0-9]+\W*$)", r"\1 else "),
    (r"(?<=[0-9]) this round,? and (p[0-9]+) next\W*$", r" then attack \1"),
    (r"(?:^|(?<=, ))([abcs][1-5]) advances?\W*$", r"sail \1 closer"),
    (r"(?<=failing that),? your suggestion\W*$", " any"),
    (r"(?<=[abcs][1-5] )back a (?:bit|little)\b", "back 2"),
    (r"^be (?=[1-5] )", "B"),
    (r",? (?:do not|don'?t) ram\W*$", ""),
    (r"^(\w+ \w+ p[0-9]+) this round, (.*) next round\W*$", r"\1 then \2"),
    (r"^(?:the )?(?:corinth|sparta|athen)\w*(?: (?:should|can|could|might)|, (?:please|can you|you)) .*", "hooray"),
    (r"^(?:no,? )?let'?s do (?=[abcs][1-5] on )", ""),
    (r"^(?:round [0-9]+, )?(?:sparta|corinth|athenian)(?: orders|,? round [0-9]+)?: ", ""),
    (rf"\b(?:to )?helps? {_ALLY}(?: out)?,? (?:with|against|attack) (?=p[0-9])", "attack "),
    (r"\b(?:sail|row|move|go)s? (?:up|in|over) and (?=board|ram|attack)", ""),
    (r" whichever is still (?:there|afloat)\W*$", ""),
    (r"\bhas an?(?:other)? (?:crack|go|pop) at\b", "attacks"),
    (rf"^(?:no,? )?(?:do not|don'?t) attack(?: with [abcs][1-5]| yet)?,?(?= {_ANOTHER_MOVE} )", ""),
    (r"\b(?:let ([abcs][1-5]) (?:do it|take (?:it|that one))|([abcs][1-5]) it is)\b", r"use \1\2"),
    (r"^(?:can|could) ([abcs][1-5]) (?:do it|go) instead\W*$", r"maybe use \1"),
    (r"^(?:no,?|yeah,?|i (?:choose|pick)) (?=[abcs][1-5]\W*$)", "use "),
    (r"^([abcs][1-5]) is [a-z ]{1,24}?,? (?:so )?(?:use|send) (?:that(?: one)?|her|it)\W*$", r"maybe use \1"),
    (r"^(?:do not|don'?t) risk [abcs][1-5],? (?=go with|use|send)", ""),
    (r"\b(squares?|spaces?) up\W*$", r"\1 north"),
    (r"^no(?:,|,? it was) (?=p[0-9]+\W*$)", "attack "),
    (r"^(?=(?:at|for) the (?:bow|stern)\b)", "fire "),
    (r"^same (?:idea|again|thing),? (?:but )?(?:with |use )?(?=[abcs][1-5]\W*$)", "use "),
    (r"\bpull ([abcs][1-5]) away\b(?! from| to)", r"retreat \1"),
    (r"^skip the ([abcs][1-5]) (?:move|attack)\b", r"\1 hold"),
    (r"(?<=[abcs][1-5])(?: (?:head|go|sail|row|move))?(?: over| back)? to (?=[abcs][1-5]\b)", " sail toward "),
    (r"(?<=[0-9]) (?:(?:rather )?than|instead of|not) [abcs][1-5](?=,? and |, attack)", ""),
    (r"^not [d-r][0-9]+, |, no (?:fallback|backup|second choice)\b", ""),
    (r"(?:^|(?<=with )|(?<=only ))a [1-6](?=[.!?,]|$| again)", "unlucky"),
    (rf"(?<=[0-9] )one(?= (?:to the )?{_WAY})|(?:(?<=[0-9] )|(?<=move ))({_WAY}|back) one\b", r"\1 1"),
    (r"(?<=[abcs][1-5])(?= (?:use|send|move|bring) [abcs][1-5]\b)", ","),
    (r"(?<=[abcs][1-5] )(?:up|forward|ahead)(?= instead| as far| please|\W*$)", "sail closer"),
    (
        r"^(?:move|send) ([abcs][1-5]) there instead\W*$|^move ([abcs][1-5]) instead of [abcs][1-5], same square",
        r"use \1\2",
    ),
    (r"^(move [abcs][1-5]) instead\W*$", r"\1 closer"),
    (r"^(?:do )?(?:the )?same again\W*$|^fire\W*$", "attack?"),
    (r"\bget (?=closer|near)", "sail "),
    (r"\b(one|two|three|[0-9]) squares? back\W*$", r"back \1"),
    (r"\bbring up (?=[abcs][1-5](?: as far|\W*$))(\w+)", r"bring \1 closer"),
    (r"\bfull (?:speed|steam) ahead,?( [abcs][1-5])?\W*$", r"sail \1 closer"),
    (r"^(?:go with |take |use |pick )?(?:whatever|whichever|whoever)(?= has the best)", "attack with whoever"),
    (r"\bas far as (?:she|it)(?:'ll| will| can) go\b|(?<=[0-9]) as (?:she|it|you) can (?:get|go)\b", ""),
    (r"\b(?:one|ship|boat) (?:that )?(?:gives? me|offers) (?=the best)", "has "),
    (r"\bbring (?:up |in )?(?:some |the )?(?:reinforcements|reserves)(?: up)?", "bring a fresh ship up"),
)
_DICTATED_NAME = re.compile(
    r"(?<![\w'’])([abcsp]) (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen)\b"
    r"(?! (?:squares?|spaces?|rounds?|turns?|in|man|men|to one)\b)",
    re.IGNORECASE,
)
_BY_HER_CREW = re.compile(
    r"(?i)\b(?:the|my) (?:(?:fresh |full )?(?:one|ship|boat) (?:with|that has|that's got) (?:only )?"
    r"(?=\w+ (?:m[ae]n|guy))|(?=\w+[ -]m[ae]n (?:ship|boat)))([0-9]|one|two|three|four|five|six|seven|eight|nine)"
    r"[ -](?:m[ae]n (?:ship|boat)|m[ae]n|guys?)(?: left)?\b"
)
_A_PERSIAN = re.compile(r"(?i)\b(?:their|enemy|persian?) (?:ship |boat )?(?:no\.? |number )?([0-9]{1,2})\b(?! ships)")
_BY_HER_NUMBER = re.compile(
    r"(?i)(?P<verb>\b(?:attacks?|rams?|boards?|hits?|sinks?) )?"
    r"\b(?P<noun>ship|trireme|boat|sparta|spartan|corinth|athens|number) (?:no\.? |number |#)?"
    r"(?P<number>[0-9]{1,2}|one|two|three|four|five)\b"
    rf"(?! (?:squares?|spaces?|rounds?|turns?|m[ae]n|to the {_WAY})\b)"
)
_NOT_THE_GUARD = re.compile(
    r"(?i)\bthe (?:\w+ )?(?:one|persian|ship) (?:that(?:['’]?s| is) not|that isn['’]?t) the guard"
)
_THE_WEAKEST = re.compile(
    r"(?i)\b(?:the|my) (?:little|small|weak|weake(?:r|st)|damaged|battered) (?:crew|ship|boat|one(?= on| at))\b"
)
_TO_THE_OTHERS = re.compile(
    r"(?i)\b([abcs][1-5]) (?:(?:sail|run|head|go|row) |out of \w+, |away from \w+, )?"
    r"(?:(?:back|retreats?) to|(?:back )?towards?) "
    r"(?:where )?(?:the|my|our) other(?:s| ships| boats| two)(?: are)?"
)
_BY_HER_SQUARE = re.compile(r"(?i)\b(?:the|my) (?:one|ship|boat) (?:on|at) ([a-z][0-9]{1,2})\b")


def reworded(view: View, text: str) -> str:
    fleet = vocabulary.own_fleet(view)
    text = re.sub(r"(?i)\bathens [12]\b", "Athenian", text)  # A seat, and no ship.
    text = re.sub(r"(?i)^a one\W*$", "unlucky", text)  # A die, and no ship.
    text = re.sub(_DICTATED_NAME, _as_name, text)
    text = _A_PERSIAN.sub(r"P\1", text)
    text = re.sub(r"(?i)(?<=go for )(?=[0-9]{1,2}(?: instead)?\W*$)", "P", text)
    text = _BY_HER_SQUARE.sub(lambda found: _ship_on(view, found[1].upper()) or found[0], text)
    text = re.sub(r"(?i)\bset (\w+) (?:on fire|alight|ablaze)\b", r"attack \1", text)
    if fleet:
        text = _BY_HER_NUMBER.sub(lambda found: _by_her_number(fleet[0][0], found), text)
        text = re.sub(
            rf"(?i)\b(?:my|our|the) ({'|'.join(_ORDINALS)}) (?:ship|boat|trireme)\b",
            lambda found: f"{fleet[0][0]}{_ORDINALS.index(found[1].lower()) + 1}",
            text,
        )
    text = _BY_HER_CREW.sub(lambda found: _by_her_crew(view, found), text)
    text = _NOT_THE_GUARD.sub(lambda found: _the_only_other(view) or found[0], text)
    text = _THE_WEAKEST.sub(lambda found: _weakest(view) or found[0], text)
    text = _TO_THE_OTHERS.sub(
        lambda found: f"{found[1]} sail toward {bearings.next_behind(view, found[1].upper())}", text
    )
    text = with_plain_fallbacks(text, lambda word: bool(vocabulary.PERSIAN.fullmatch(word.lower())))
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    text = re.sub(r"(?i)\b(one|1) (?=square|space|step|round|turn)", "1 ", vocabulary.evened_names(text))
    text = re.sub(
        r"(?i)\bup (?=(?:by )?(?:[0-9]{1,2}|one|two|three|four|five|six|a couple|a few)\b(?!.*(?:east|west)))",
        "north ",
        text,
    )
    text = re.sub(r"(?i)\bso (?:that )?(?:it|she) (?:ends up|ends|finishes|lands)\b", "", text)
    return re.sub(r"(?i)^(?:rather than|instead of) \w+ to \w+,?", "", text)


def _by_her_number(letter: str, found: re.Match[str]) -> str:
    """A number that is attacked is a Persian's, and so is a bare "number 4" if his own ship is named beside it."""
    number = with_numerals(found["number"])
    names_his_own = re.search(rf"(?i)\b{letter}[1-5]\b", found.string)
    is_a_persian = found["verb"] or int(number) > _MOST_SHIPS or (found["noun"].lower() == "number" and names_his_own)
    return f"{found['verb'] or ''}{'P' if is_a_persian else letter}{number}"


def _by_her_crew(view: View, found: re.Match[str]) -> str:
    """Of several that are all at full strength, any will do."""
    men = int(with_numerals(found[1]))
    crews = [view.situation.crew(ship).men for ship in vocabulary.own_fleet(view)]
    return "a fresh ship" if crews.count(men) > 1 and men == max(crews) else _ship_with(view, men) or found[0]


def _the_only_other(view: View) -> str:
    others = set(view.situation.position.persians) - {view.situation.scenario.chart.guard}
    return others.pop() if len(others) == 1 else ""


def _ship_on(view: View, square: str) -> str:
    ships = (*vocabulary.own_fleet(view), *view.situation.position.persians)
    return next((ship for ship in ships if view.situation.square(ship) == square), "")


def _weakest(view: View) -> str:
    men = [view.situation.crew(ship).men for ship in vocabulary.own_fleet(view)]
    return _ship_with(view, min(men, default=0))


def _ship_with(view: View, men: int) -> str:
    """If just one of his has that many."""
    ships = [ship for ship in vocabulary.own_fleet(view) if view.situation.crew(ship).men == men]
    return "" if ships[1:] else "".join(ships)


def _as_name(found: re.Match[str]) -> str:
    """In "a nine", there is no ship A9."""
    name = (found[1] + with_numerals(found[2])).upper()
    return name if name in FORCE_OF or name[0] == "P" else found[0]
