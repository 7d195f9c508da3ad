"""The special rules that bear on a whole army."""

from pbem.engine import Choice
from pbem.kit.text import listed
from pbem_trojan_war.rules.book.points import score
from pbem_trojan_war.rules.box.errata import Mend
from pbem_trojan_war.rules.box.terms import Condition, Side, Where
from pbem_trojan_war.rules.position.battle import NO, YES, Battle, BattleOver, Special, Turn, yes_or_no
from pbem_trojan_war.rules.position.events import Deed
from pbem_trojan_war.rules.position.orders import Topic, ZeusNow
from pbem_trojan_war.rules.position.state import Hero, Mark
from pbem_trojan_war.rules.scenarios.hero_rules import ban_rallies


class ZeusLightning(Special, frozen=True):
    title = "Zeus' Lightning"
    unordered_at: int = 0
    """How many Panicked Greeks bring it on when the Trojan has given no order; 0 for never."""

    def text(self, battle: Battle) -> str:
        return "Once only, the Trojans may stop all Panicked Greeks from rallying in two Rally Phases running."

    def duty(self, battle: Battle, side: Side) -> str:
        if side is Side.GREEKS or Mark.ZEUS_SPENT in battle.state.marks:
            return ""
        unordered = f" Unordered, it comes when {self.unordered_at} are Panicked." if self.unordered_at else ""
        return f'"zeus now" stops Panicked Greeks rallying for two turns, once.{unordered}'

    def before_rally(self, turn: Turn) -> None:
        if turn.side is not Side.GREEKS or Mark.ZEUS_SPENT in turn.state.marks:
            return
        panicked = sum(hero.condition is Condition.PANICKED for hero in turn.in_play(Side.GREEKS))
        ordered = YES if turn.orders[Side.TROJANS].of(ZeusNow) else None
        if not panicked and not ordered:
            return
        policy = turn.policy(Side.TROJANS, Topic.ZEUS)
        answer = turn.ask(
            Side.TROJANS,
            Topic.ZEUS,
            None,
            f"Panicked Greeks about to rally: {panicked}. Call on Zeus?",
            (Choice(YES, "Stop them for two turns"), Choice(NO, "Not now", "zeus never")),
            YES if 0 < self.unordered_at <= panicked else NO,
            ordered=ordered,
            standing=yes_or_no(policy, policy is not None and panicked >= policy.level),
        )
        if answer == YES:
            turn.state.marks.add(Mark.ZEUS_SPENT)
            ban_rallies(turn, Side.GREEKS)
            turn.omen(self, "Zeus hurls his lightning: no Panicked Greek can rally for two turns.")


class ZeusDecree(Special, frozen=True):
    title = "Zeus' Decree"
    unordered_if_ahead: bool = False

    def text(self, battle: Battle) -> str:
        return (
            "When a Game-Turn ends with a Normal Greek on or behind the wall of Troy, the Trojans may roll a die. "
            "A 5 or 6 ends the battle. That can happen only once."
        )

    def duty(self, battle: Battle, side: Side) -> str:
        if not self._due(battle):
            return ""
        if side is Side.GREEKS:
            return "While you are on or behind the wall of Troy, Zeus may end the battle."
        unordered = "if you are ahead" if self.unordered_if_ahead else "never"
        return f'"decree always" rolls for Zeus to end the battle. Unordered, it is rolled {unordered}.'

    def _due(self, battle: Battle) -> bool:
        troy = battle.board.within[Side.TROJANS]
        stormed = any(hero.normal and hero.hex in troy for hero in battle.in_play(Side.GREEKS))
        return stormed and Mark.DECREE_SPENT not in battle.state.marks

    def at_game_turn_end(self, turn: Turn) -> None:
        if turn.state.game_turn >= turn.scenario.length or not self._due(turn):
            return
        ahead = turn.lead(Side.TROJANS) > 0
        answer = turn.ask(
            Side.TROJANS,
            Topic.DECREE,
            None,
            "The Greeks have reached your wall. Roll for Zeus to end the battle on a 5 or 6?",
            (Choice(YES, "Roll", "decree always"), Choice(NO, "Fight on", "decree never")),
            YES if self.unordered_if_ahead and ahead else NO,
            standing=yes_or_no(turn.policy(Side.TROJANS, Topic.DECREE), ahead),
            critical=True,
        )
        if answer == NO:
            return
        roll = turn.roll(Side.TROJANS, "decree")
        turn.omen(self, "Zeus thunders, and the battle ends." if roll >= 5 else "Zeus is silent.", roll)
        if roll >= 5:
            turn.state.marks.add(Mark.DECREE_SPENT)
            raise BattleOver


class Latecomers(Special, frozen=True):
    title = "Latecomers"

    def text(self, battle: Battle) -> str:
        return f"The Greeks roll as each Game-Turn begins. After a 6, {self._names(battle)} may enter at the ships."

    def duty(self, battle: Battle, side: Side) -> str:
        if side is Side.GREEKS and (arrived := battle.those(side, Where.ARRIVED)):
            return f"{listed(map(battle.name, arrived))} will enter at the ships, and can move at once."
        return f"On a 6, {self._names(battle)} will come." if battle.those(Side.GREEKS, Where.LATE) else ""

    def _names(self, battle: Battle) -> str:
        late = [battle.heroes[id] for id in battle.scenario.greeks.late]
        return listed(battle.name(hero) for hero in late if hero.alive) or "nobody"

    def at_game_turn_start(self, turn: Turn) -> None:
        if turn.those(Side.GREEKS, Where.LATE):
            self._roll(turn, "")

    def _roll(self, turn: Turn, besides: str) -> bool:
        roll = turn.roll(Side.GREEKS, "arrival")
        text = f"{besides}Now {self._names(turn)} may enter." if roll == 6 else "The Greeks wait in vain."
        turn.omen(self, text, roll)
        if roll == 6:
            for hero in turn.those(Side.GREEKS, Where.LATE):
                hero.where = Where.ARRIVED
        return roll == 6


class RecoveryOfMorale(Latecomers, frozen=True):
    title = "Recovery of Morale"

    def text(self, battle: Battle) -> str:
        return f"{super().text(battle)} The 6 also ends Greek Demoralization."

    def at_game_turn_start(self, turn: Turn) -> None:
        if Mark.DEMORALIZED in turn.state.marks and self._roll(turn, "The Greeks take heart. "):
            turn.state.marks.remove(Mark.DEMORALIZED)


class Demoralization(Special, frozen=True):
    title = "Greek Demoralization"
    cause: Mark = Mark.DEMORALIZED

    def text(self, battle: Battle) -> str:
        return "Every Greek attack and counterattack has 1 taken off its die."

    def duty(self, battle: Battle, side: Side) -> str:
        return "Greek blows are at -1 on the die." if self._bites(battle) else ""

    def _bites(self, battle: Battle) -> bool:
        """Two causes make it no worse than one."""
        return self.cause is next(
            (mark for mark in (Mark.DEMORALIZED, Mark.HORSE_FOUND) if mark in battle.state.marks), None
        )

    def at_muster(self, battle: Battle) -> None:
        battle.state.marks.add(self.cause)

    def die_modifier(self, battle: Battle, hero: Hero) -> int:
        return -1 if hero.side is Side.GREEKS and self._bites(battle) else 0


class ValueOfShips(Special, frozen=True):
    title = "Value of Ships"

    def text(self, battle: Battle) -> str:
        return "The first two ships burnt in this battle give the Trojans 20 points each."

    def after_burning(self, turn: Turn) -> None:
        campaign = turn.state.campaign
        earlier = campaign.chronicle[-1].burnt if campaign and campaign.chronicle else 0
        if len(turn.state.burnt) - earlier <= 2:
            score(turn, Side.TROJANS, 2 * 20, Deed.SHIP)


class Raiding(Special, frozen=True):
    title = "Behind the Walls"

    def text(self, battle: Battle) -> str:
        return "A Normal hero who passes or stays behind the enemy's wall earns 10 points, once in each Game-Turn."

    def after_step(self, turn: Turn, hero: Hero) -> None:
        if Mend.NO_WALL_NO_RAID in turn.errata and not turn.wall(hero.side.enemy):
            return
        if hero.normal and not hero.raided and hero.hex in turn.board.behind[hero.side.enemy]:
            hero.raided = True
            score(turn, hero.side, 2 * 10, Deed.RAID, hero)

    def at_game_turn_end(self, turn: Turn) -> None:
        for hero in turn.heroes.values():
            self.after_step(turn, hero)
            hero.raided = False


class PalladiumGone(Special, frozen=True):
    title = "Theft of the Palladium"

    def text(self, battle: Battle) -> str:
        return "The wall of Troy adds only 2 to a defender."

    def at_muster(self, battle: Battle) -> None:
        battle.state.marks.add(Mark.PALLADIUM_STOLEN)
