"""Plain English for the words that every game understands: "sounds good" for ok, "send me the rules" for rules.

A request is known by the words that it must have, and by having no others but those that may go with them.
"""

import re
from typing import NamedTuple

from pbem.kit.english import tokens

_POLITE = """
    a an the my me i we us you your it its that this these those is are am be do does would will can could may shall
    should please pls thx ta thanks thank cheers kindly just to for of with now then and so well oh hi hello hey all
    very really like want need let again here there on in at have sorry actually right ok okay yes , ? judge referee
    pbem idk btw fingers crossed x xx along ugh hmm ah eh lol k ty tnx wanna captain
"""
_SHOW = (
    "send show give see get mail email resend remind tell copy look list what where which how read another more some"
)
_SUGGESTION = "suggestion suggestions suggested default defaults proposal proposed recommended recommendation yours"
_THE_ORDERS = """
    orders order move moves plan setup set up deployment placement layout placements positions plans
    turn one ones them everything idea lineup line judgement judgment
"""
_GOOD = "good great fine perfect excellent sensible reasonable alright ok okay right lovely brilliant spot grand"
_ASSENT = """
    agree agreed approve approved confirm confirmed proceed sure aye correct lgtm concur roger affirmative okey oki okk
    okie righto oki
"""
_DELEGATING = """
    let can do does handle handles play plays decide decides take sort choose leave pick finish place places fill deal
    use put rest others else look after arrange
"""
_CHOOSING = "decide choose figure handle pick place sort deal fill arrange"
_ARRANGING = "put place best fill set up arrange"
_THE_REST = "rest others other everyone everybody everything else remaining remainder whatever heroes ships guys men"
_CLEARING = "clear cancel scrap delete"
_FEW = "two three four five six"
_AGREEING = f"""
    {_SUGGESTION} {_THE_ORDERS} {_GOOD} go ahead play use take
    sounds looks seems by as yeah yep sure that many much said says same round above listed written drafted
"""


class _Request(NamedTuple):
    word: str
    needs: tuple[str, ...]
    """One word from each of these."""
    allows: str = ""
    never: str = ""
    """After an order, "do it this turn" is about that order."""


_REQUESTS = (
    _Request("ok", ("sounds looks seems look sound seem", _GOOD), _AGREEING),
    _Request("ok", ("is are all", _GOOD, f"{_SUGGESTION} {_THE_ORDERS} that all"), _AGREEING),
    _Request("ok", (_GOOD, "by with", "me"), _AGREEING),
    _Request("ok", ("works suits", "me that"), _AGREEING),
    _Request("ok", (_SUGGESTION, "for", _THE_REST), _THE_ORDERS),
    _Request("ok", ("your", f"{_THE_ORDERS} ideas picks choices", "for", _THE_REST), "go"),
    _Request("ok", (_THE_REST, "your", "way")),
    _Request("ok", ("else", _GOOD)),
    _Request("ok", ("leave keep", "rest everything", "as", "is"), "else"),
    _Request("ok", ("go", "ahead"), f"{_AGREEING} rest else others"),
    _Request("ok", ("others", "go", "ahead", "as", "listed written suggested planned")),
    _Request("ok", ("keep", "everything", "else")),
    _Request("ok", ("go", "good ready")),
    _Request("ok", ("ok okay", "fine good sure whatever")),
    _Request("ok", ("go", "for with", "it that those plan"), _AGREEING),
    _Request("ok", ("do play run", "it that those them"), f"{_AGREEING} written", never="turn round"),
    _Request("ok", ("make", "it", "so")),
    _Request("ok", ("go", "on ok okay yes", "then ok okay yes so"), "ah"),
    _Request("ok", ("keep", "all", "that")),
    _Request("ok", (f"{_GOOD} that", "send submit", "it them")),
    _Request("ok", ("ready", "when", "you")),
    _Request("forget all", (f"{_CLEARING} drop remove forget", "standing", "orders all")),
    _Request("ok", ("sounds", "plan"), _AGREEING),
    _Request("ok", ("that those these they", "will", "do"), f"nicely fine {_THE_ORDERS}"),
    _Request("ok", ("what", "i", "would", "done do"), "exactly"),
    _Request("ok", ("carry", "on"), "as propose suggest"),
    _Request("ok", ("what whatever as same", "you", "said say think"), f"{_AGREEING} best"),
    _Request("ok", ("go play use take do accept follow keep like trust", "your", f"{_THE_ORDERS} advice"), _AGREEING),
    _Request("ok", ("execute proceed carry", "as out", "written planned listed shown given them"), _AGREEING),
    _Request(
        "ok",
        ("no", "changes change amendments alterations objection objections complaints"),
        "from other turn round week time",
    ),
    _Request("ok", ("sure", "why", "not")),
    _Request("ok", ("go", "with", "what", "got")),
    _Request("ok", ("trust", "you computer"), "one"),
    _Request("ok", ("happy", "with"), _AGREEING),
    _Request(
        "ok",
        (_ASSENT,),
        f"{_AGREEING} dokey doke dokie doki captain thing",
        never="want need be",
    ),
    _Request("ok", ("yes yeah yep yup",), f"{_AGREEING} meant what mean exactly indeed course"),
    _Request("ok", ("exactly precisely y",)),
    _Request("ok", ("guess guesses guessed", "right correct fine good"), "both two three were was", never="i ,"),
    _Request("ok", ("count am", "in")),
    _Request("ok", ("meant", "what", "that")),
    _Request(
        "ok",
        (_SUGGESTION, "go play use take do accept follow keep as with like happy stick can stay stands"),
        f"{_AGREEING} {_THE_REST} leave otherwise what attack attacks going sticking time",
    ),
    _Request(
        "ok", ("as what whatever like", "suggest suggested propose recommend"), f"{_AGREEING} {_THE_REST} otherwise"
    ),
    _Request("ok", ("as where", "you", "have say said", f"{_THE_REST} otherwise"), "them go got"),
    _Request("ok", (_THE_REST, f"{_GOOD} unchanged", "is are looks look"), f"{_AGREEING} {_FEW} where put"),
    _Request("ok", ("otherwise", f"{_GOOD} happy same unchanged yes"), _AGREEING),
    _Request("ok", ("rest remainder", "yes fine happy same unchanged keep do"), f"{_GOOD} though too", never="you"),
    _Request("ok", (f"{_THE_REST} otherwise", "like as", "you", "said say"), _AGREEING),
    _Request("ok", ("set", "them", "up", "that")),
    _Request("ok", ("all", "of", "that those")),
    _Request("ok", ("i", "like", "it that those")),
    _Request("ok", ("by", "all", "means")),
    _Request("ok", ("rest others remainder else", "ok okay yes planned"), "as everything everyone everybody too also"),
    _Request("ok", ("what whatever", "computer", "suggests suggested recommends proposes says"), "go"),
    _Request("ok", ("go", "with", "computer computers"), f"pick choice {_THE_ORDERS}"),
    _Request("ok", ("do keep", "the", "others rest other"), "stuff", never="you"),
    _Request("ok", (f"{_THE_REST} otherwise", "as", "written listed is given above shown printed"), "orders"),
    _Request("ok", ("ok okay yes", "on to for", "setup moves placement placements")),
    _Request("ok", ("everything all", "else", "same unchanged"), "stays"),
    _Request("ok", ("do keep", "everything all", "else", "list")),
    _Request("ok", ("keep leave", "other", "orders moves"), "as they alone"),
    _Request("ok", (_THE_REST, "where", "you", "put had have"), "them keep"),
    _Request("ok", ("fire work", "away"), f"{_GOOD} grand", never="with for at"),
    _Request("ok", ("not", "improve better", "that it those"), "play them as they stand make"),
    _Request("ok", ("play", "as", "stand stands listed written printed"), "them they orders"),
    _Request("ok", ("moves orders", "as", "listed written shown suggested"), "attacks"),
    _Request("ok", ("accept", "everything all", "else")),
    _Request("ok", ("accept", "rest others remainder")),
    _Request("ok", ("play", "them", "as", "they", "are")),
    _Request("ok", ("carry", "it them", "out")),
    _Request("ok", ("accept adopt", "suggest suggested propose proposed"), f"{_AGREEING} gladly arrangement"),
    _Request("ok", ("trust", _SUGGESTION), "rest others"),
    _Request("ok", ("play", "the", "rest"), never="you me for of , can will"),
    _Request("ok", ("everyone everybody everything", "else", "default")),
    _Request("ok", ("k", "go")),
    _Request("ok", ("run", "the", f"rest {_SUGGESTION}"), never="you of , to for"),
    _Request("ok", ("close near good", "enough")),
    _Request("ok", ("accepted", _THE_ORDERS), f"{_AGREEING} listed"),
    _Request("ok", ("default defaults suggested suggestion standard",), f"{_THE_ORDERS} rest remainder others"),
    _Request("ok", ("do make", "the", "moves"), "listed", never="my"),
    _Request("ok", ("set", "up", "way as", "you"), "them"),
    _Request("ok", ("ok okay yes accept", f"{_SUGGESTION} orders"), f"{_AGREEING} they stand", never="my"),
    _Request("ok", ("ok okay", "can", "play")),
    _Request("ok", (f"{_THE_REST} balance otherwise", "per stet"), f"as ref schedule {_SUGGESTION} {_THE_ORDERS} list"),
    _Request("ok", ("do go", "what", "it", "says said"), "with"),
    _Request("ok", ("ready", "start begin go play")),
    _Request("ok", ("let", "start begin commence", "battle game"), _AGREEING, never="again"),
    _Request("ok", ("all", "i", "change"), never="you it them"),
    _Request("ok", ("others", "fine good")),
    _Request("ok", ("rest others", "stay", "same")),
    _Request("ok", ("usual", "otherwise rest others")),
    _Request("ok", ("else", "unchanged")),
    _Request("ok", ("do", "everything", "else"), never="you ,"),
    _Request("ok", ("this", "turn round", "ok okay fine")),
    _Request("ok", ("leave", "rest", "as", "you"), "got"),
    _Request("ok", ("sure ok okay yes", "try", "that")),
    _Request("ok", ("other rest", "orders plan suggestion", "can may", "stay stand"), "as they", never=", that"),
    _Request("ok", ("keep", "other", _SUGGESTION), "as they may stand"),
    _Request("ok", (_THE_REST, f"{_SUGGESTION} orders written", "stand"), "as they"),
    _Request(
        "auto",
        ("computer ai autopilot auto automatic automatically machine general", _DELEGATING),
        f"{_THE_REST} {_THE_ORDERS} care out by time round best thinks idc small fry as he sees fit",
    ),
    _Request("auto", ("leave", _THE_REST, "your", "judgement judgment discretion"), "good own"),
    _Request("auto", ("auto autoplay",), "turn round time setup remainder others"),
    _Request("auto", ("computer", "take", "go")),
    _Request("ok", ("ok okay", "from", "me")),
    _Request("auto", ("computer", "take", "over", "turn round rest"), "let"),
    _Request("auto", ("you", _CHOOSING), f"{_THE_REST} {_THE_ORDERS} out round time spots"),
    _Request("auto", ("leave leaving up", _THE_REST, "you general"), _THE_ORDERS),
    _Request("auto", ("set place play move do", "for", "me"), f"{_THE_REST} {_THE_ORDERS} round"),
    _Request("auto", ("whatever wherever however", "you", "think like want", f"{_THE_REST} them"), _ARRANGING),
    _Request("auto", (_THE_REST, "what whatever as", "think like want see"), "they best fit"),
    _Request("auto", ("you", "do move play", _THE_REST), _THE_ORDERS),
    _Request("ok", ("whatever fine", "go")),
    _Request("auto", (_THE_REST.replace("whatever", ""), "automatically anywhere whatever wherever"), "go ones"),
    _Request("auto", ("fill", _THE_REST), "as see fit however yourself"),
    _Request("auto", (f"{_THE_REST} balance", "discretion"), "umpire general computer"),
    _Request("pass", ("pass skip", "turn round go time i"), "sit out one"),
    _Request("pass", ("sit", "out"), "one turn round think"),
    _Request("pass", ("nothing", "turn round"), "else more from"),
    _Request("pass", ("not", "do doing", "anything", "turn round")),
    _Request("pass", ("no", "orders move moves", "turn round"), "more other from"),
    _Request("check", ("odds chances preview",), f"{_SHOW} first before play playing anything check {_THE_ORDERS}"),
    _Request("check", ("show see", "how what", "looks look like"), "first before play playing"),
    _Request("check", ("show", "what", "happens happen"), "first before play playing"),
    _Request("check", ("show see", "first before"), f"play playing anything run what happens {_THE_ORDERS}"),
    _Request("check", ("check",), f"first before play playing anything only over legal if they {_THE_ORDERS}"),
    _Request("check", ("not", "play roll run resolve do send", "yet"), f"anything dice {_THE_ORDERS}"),
    _Request("check", ("hold hang", "on"), "minute moment second sec"),
    _Request("check", ("hmm oh ah", "wait")),
    _Request("clear", ("forget", "all everything", "that wrote sent said"), "what"),
    _Request("check", ("think thinking", "let need still"), "about over first bit more"),
    _Request("check", ("more rest orders", "follow come later tomorrow"), "send"),
    _Request("clear", ("start", "again over afresh scratch"), "from"),
    _Request("clear", (f"{_CLEARING} scratch wipe withdraw reset", "everything all orders draft"), "far sent earlier"),
    _Request("clear", (f"{_CLEARING} forget drop undo", "all", "changes")),
    _Request("undo", ("undo",), "last previous mail email message orders change"),
    _Request("undo", ("scratch cancel scrap forget", "that"), "last no"),
    _Request("undo", ("take", "that it last", "back"), "order orders"),
    _Request("undo", ("ignore disregard forget cancel", "last previous", "mail email message orders")),
    _Request("undo", ("ignore disregard forget cancel scrap scratch", "what", "sent wrote"), "before earlier"),
    _Request("ignore", ("ignore", "it that them those"), "line lines"),
    _Request("ignore", ("never", "mind")),
    _Request("ignore", ("ignore forget", "question comment remark")),
    _Request("ignore", ("drop skip", "that", "line")),
    _Request("ignore", ("just only", "talk talking chat chatting joking kidding moaning grumbling venting"), "was"),
    _Request("no", ("no nope nah wrong",), "not meant what"),
    _Request("rules", ("rules rulebook",), f"{_SHOW} explain game full about before first set up place anyone start"),
    _Request("rules", ("how", "game", "work works played")),
    _Request("help", ("help commands instructions",), f"{_SHOW} orders use"),
    _Request("help", ("help", "never not", "played"), "before game"),
    _Request("help", ("how", "play write give order type", "i"), "orders game"),
    _Request("help", ("what", "orders", "can allowed"), "give write use type sort kind"),
    _Request("help", ("list", "orders commands"), f"{_SHOW} use write type"),
    _Request("page", ("page tap clickable",), f"{_SHOW} order orders move moves tapping thing link board map"),
    _Request("page", ("do move play", "on", "board map"), _THE_ORDERS),
    _Request("full", ("full detailed long whole complete", "report version details log"), f"{_SHOW} dice die rolls"),
    _Request("status", ("status report board map position situation score",), f"{_SHOW} current latest last picture"),
    _Request("status", ("what", "miss missed"), "did"),
    _Request("status", ("whose", "turn move go")),
    _Request("status", ("is", "it", "my", "turn move go", "?"), "yet"),
    _Request("status", ("which what", "side", "am")),
    _Request("status", ("when what", "due deadline"), _THE_ORDERS),
    _Request("games", ("games", "my which what list"), f"{_SHOW} playing"),
    _Request("confirm always", ("always", "show confirm check"), f"{_SHOW} before first play playing orders draft"),
    _Request("resign", ("i", "concede surrender resign quit"), "game anyway"),
    _Request("resign", ("i", "give", "up")),
    _Request("draw", ("draw", "offer call propose about agree"), "how what"),
    _Request("back", ("am", "back"), "from holiday vacation home early"),
)
_KNOWN = [
    (
        request.word,
        [set(need.split()) for need in request.needs],
        set(" ".join((_POLITE, *request[1], request[2])).split()) - set(request.never.split()),
    )
    for request in _REQUESTS
]

_SPEND_THE_TURN = ("pass", "auto")
_WONDERS = re.compile(r"(?i)(?:should|shall|do|must) i\b|(?:can|may) i (?:pass|skip).*[?]")
_OK_AND_THANKS = re.compile(
    r"(?:ok|okay|yes|yep|yeah)(?: (?:,|cheers|ta|thx|thanks|mate|folks|all|then|will do|fingers crossed))+"
)


def request_in(text: str) -> str:
    """The command that a sentence or clause amounts to, or ""."""
    in_order = tokens(text)
    if _OK_AND_THANKS.fullmatch(" ".join(in_order)):
        return "ok"
    words = set(in_order)
    if re.search(r"(?i)\b(?:thanks|thank you|thx|cheers) for\b", text):
        return ""
    for word, needs, allowed in _KNOWN:
        asks_if = (word == "ok" and "?" in words) or (word in _SPEND_THE_TURN and _WONDERS.match(text))
        if words <= allowed and all(words & need for need in needs) and not asks_if:
            return word
    return ""
