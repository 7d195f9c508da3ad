"""The eleven scenarios. Every figure here is printed. In each, the Trojans come before the Greeks, as in the book."""

from pbem_trojan_war.rules import fortunes, specials, victory
from pbem_trojan_war.rules.special import Muster, Scenario
from pbem_trojan_war.rules.terms import God, Side

MYSIAN = "eurypylus-of-mysia"
_TROJAN_DEAD = ("hector", "sarpedon", "asteropaeus", "glaucus")
_GREEK_DEAD = ("ajax", "antilochus", "podarces", "nireus", "penelos")

_ALL = (
    Scenario(
        1,
        "The Deeds of Diomedes",
        Muster(gods=6, forward=True, plus=("pandarus",)),
        Muster(gods=5, forward=True),
        first=Side.GREEKS,
        length=8,
        victory=victory.MostPoints(),
        specials=(specials.Favoured("diomedes", 2),),
    ),
    Scenario(
        2,
        "The Short Battle",
        Muster(gods=0),
        Muster(gods=0),
        first=Side.TROJANS,
        length=8,
        victory=victory.MostPoints(),
        specials=(fortunes.ZeusLightning(unordered_at=3),),
    ),
    Scenario(
        3,
        "The Battle at the Ships",
        Muster(gods=10, forward=True),
        Muster(gods=0, late=("patroclus",)),
        first=Side.TROJANS,
        length=12,
        victory=victory.ShipsAndLead(),
        specials=(
            specials.Favoured("ajax", 1),
            specials.Favoured("ajax-the-lesser", 1),
            specials.AgamemnonsRecklessness(),
            specials.LossOfAgamemnon(),
            specials.PatroclusEntry(),
        ),
    ),
    Scenario(
        4,
        "The Vengeance of Achilles",
        Muster(gods=6, forward=True, without=("sarpedon",), replacements=1),
        Muster(gods=6, without=("agamemnon", "diomedes", "odysseus", "eurypylus"), plus=("achilles",), replacements=4),
        first=Side.GREEKS,
        length=8,
        victory=victory.Vengeance(),
        specials=(
            specials.TerrorOfAchilles(),
            specials.HectorsStubbornness(),
            specials.GodsFate("hector", (God.RESCUE, God.RESCUE_SLAIN, God.HELPLESS)),
        ),
    ),
    Scenario(
        5,
        "Then Came the Amazons",
        Muster(gods=6, without=_TROJAN_DEAD, plus=("penthesilea",), replacements=3),
        Muster(gods=6, late=("achilles", "ajax")),
        first=Side.TROJANS,
        length=10,
        victory=victory.MostPoints(),
        specials=(specials.Favoured("penthesilea", 2), fortunes.Latecomers()),
    ),
    Scenario(
        6,
        "The Death of Achilles",
        Muster(gods=6, without=("hector", "sarpedon", "asteropaeus"), plus=("memnon",), replacements=3),
        Muster(gods=6, without=("podarces",), plus=("achilles",), replacements=1),
        first=Side.TROJANS,
        length=8,
        victory=victory.MostPoints(),
        specials=(
            specials.AchillesAggressiveness(),
            specials.ApollosAid(from_turn=5),
            specials.GodsFate("achilles", (God.RESCUE_SLAIN,)),
        ),
    ),
    Scenario(
        7,
        "Hercules' Grandson",
        Muster(gods=6, without=_TROJAN_DEAD, plus=(MYSIAN,), replacements=4),
        Muster(gods=6, without=("ajax", "antilochus", "podarces", "odysseus", "diomedes"), replacements=6),
        first=Side.TROJANS,
        length=8,
        victory=victory.GreatLead(),
        specials=(fortunes.Demoralization(),),
    ),
    Scenario(
        8,
        "The Second Battle at the Ships",
        Muster(gods=8, forward=True, without=_TROJAN_DEAD, plus=(MYSIAN,), replacements=4),
        Muster(gods=8, without=_GREEK_DEAD, late=("odysseus", "diomedes", "neoptolemus"), replacements=6),
        first=Side.TROJANS,
        length=11,
        victory=victory.ShipsOrLead(),
        specials=(fortunes.Demoralization(), fortunes.RecoveryOfMorale(), fortunes.ValueOfShips()),
    ),
    Scenario(
        9,
        "The Triumph of Neoptolemus",
        Muster(gods=6, forward=True, without=_TROJAN_DEAD, plus=(MYSIAN,), replacements=4),
        Muster(gods=6, without=_GREEK_DEAD, plus=("neoptolemus",), replacements=6),
        first=Side.GREEKS,
        length=10,
        victory=victory.MostPoints(),
        specials=(fortunes.Raiding(), fortunes.ZeusDecree(unordered_if_ahead=True)),
    ),
    Scenario(
        10,
        "The Bow of Philoctetes",
        Muster(gods=9, without=_TROJAN_DEAD, replacements=4),
        Muster(gods=9, without=_GREEK_DEAD, plus=("neoptolemus", "philoctetes"), replacements=6),
        first=Side.GREEKS,
        length=8,
        victory=victory.HalfAsManyAgain(),
        specials=(specials.MaturityOfDeiphobus(),),
    ),
    Scenario(
        11,
        "The Topless Towers",
        Muster(gods=10, without=(*_TROJAN_DEAD, "paris", "acamas", "helenus"), replacements=7),
        Muster(gods=10, without=_GREEK_DEAD, plus=("neoptolemus", "philoctetes"), replacements=6),
        first=Side.GREEKS,
        length=12,
        victory=victory.StormTroy(),
        specials=(specials.MaturityOfDeiphobus(), fortunes.PalladiumGone()),
    ),
)

SCENARIOS = {scenario.number: scenario for scenario in _ALL}
