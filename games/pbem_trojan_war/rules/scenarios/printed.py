"""The eleven scenarios. Every figure here is printed. In each, the Trojans come before the Greeks, as in the book."""

from pbem_trojan_war.rules.box.terms import God, Side
from pbem_trojan_war.rules.position.battle import Muster, Scenario
from pbem_trojan_war.rules.scenarios import army_rules, hero_rules, victory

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
        specials=(hero_rules.Favoured("diomedes", 2),),
    ),
    Scenario(
        2,
        "The Short Battle",
        Muster(gods=0),
        Muster(gods=0),
        first=Side.TROJANS,
        length=8,
        victory=victory.MostPoints(),
        specials=(army_rules.ZeusLightning(unordered_at=3),),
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
            hero_rules.Favoured("ajax", 1),
            hero_rules.Favoured("ajax-the-lesser", 1),
            hero_rules.AgamemnonsRecklessness(),
            hero_rules.LossOfAgamemnon(),
            hero_rules.PatroclusEntry(),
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
            hero_rules.TerrorOfAchilles(),
            hero_rules.HectorsStubbornness(),
            hero_rules.GodsFate("hector", (God.RESCUE, God.RESCUE_SLAIN, God.HELPLESS)),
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
        specials=(hero_rules.Favoured("penthesilea", 2), army_rules.Latecomers()),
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
            hero_rules.AchillesAggressiveness(),
            hero_rules.ApollosAid(from_turn=5),
            hero_rules.GodsFate("achilles", (God.RESCUE_SLAIN,)),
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
        specials=(army_rules.Demoralization(),),
    ),
    Scenario(
        8,
        "The Second Battle at the Ships",
        Muster(gods=8, forward=True, without=_TROJAN_DEAD, plus=(MYSIAN,), replacements=4),
        Muster(gods=8, without=_GREEK_DEAD, late=("odysseus", "diomedes", "neoptolemus"), replacements=6),
        first=Side.TROJANS,
        length=11,
        victory=victory.ShipsOrLead(),
        specials=(army_rules.Demoralization(), army_rules.RecoveryOfMorale(), army_rules.ValueOfShips()),
    ),
    Scenario(
        9,
        "The Triumph of Neoptolemus",
        Muster(gods=6, forward=True, without=_TROJAN_DEAD, plus=(MYSIAN,), replacements=4),
        Muster(gods=6, without=_GREEK_DEAD, plus=("neoptolemus",), replacements=6),
        first=Side.GREEKS,
        length=10,
        victory=victory.MostPoints(),
        specials=(army_rules.Raiding(), army_rules.ZeusDecree(unordered_if_ahead=True)),
    ),
    Scenario(
        10,
        "The Bow of Philoctetes",
        Muster(gods=9, without=_TROJAN_DEAD, replacements=4),
        Muster(gods=9, without=_GREEK_DEAD, plus=("neoptolemus", "philoctetes"), replacements=6),
        first=Side.GREEKS,
        length=8,
        victory=victory.HalfAsManyAgain(),
        specials=(hero_rules.MaturityOfDeiphobus(),),
    ),
    Scenario(
        11,
        "The Topless Towers",
        Muster(gods=10, without=(*_TROJAN_DEAD, "paris", "acamas", "helenus"), replacements=7),
        Muster(gods=10, without=_GREEK_DEAD, plus=("neoptolemus", "philoctetes"), replacements=6),
        first=Side.GREEKS,
        length=12,
        victory=victory.StormTroy(),
        specials=(hero_rules.MaturityOfDeiphobus(), army_rules.PalladiumGone()),
    ),
)

SCENARIOS = {scenario.number: scenario for scenario in _ALL}
