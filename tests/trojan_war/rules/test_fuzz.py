"""Orders that no sensible player would give, in crowded positions, with random answers to every question."""

import os
from contextlib import suppress
from random import Random

from pbem.engine import OrderError, Table
from pbem.engine.dice import keyed
from pbem.engine.orders import Sheet
from pbem.engine.table import Suspended
from pbem.engine.turn import load, play_turn, save
from pbem_trojan_war.rules.box.terms import God, Side
from tests.trojan_war.field import Game

ORDERS = """F H; F toward H via H; F next to A; F escort F to H drop at H; F escort F home; F with F forward 2; F home
F carry A toward H drop at H; F carry A home; F carry A advance drop; F toward H send chariot to H; chariot H to H
F attack; F attack E press; F shoot E else E then attack take; rest attack; rest back 1; pause; helpless E; heal F
mist F; unmist F; rescue F; stop F; after combat rescue F if hurt; god fights F; strength F; enter F
zeus now; apollo; between attacks mist F; between attacks rescue F if hurt"""
STANDING = """ask all; ask critical; retreat always toward A; pursue always; cover never; engage; deflect chariot
rescue F if hurt; mist F if threatened; unmist F if hurt; heal F before rally
rescue body if capture; decree always; retreat on foot; retreat via H; pursue on foot; rally order F"""
STATES = ["", "", "", "", "stunned", "panicked", "wounded", "killed"]


def crowd(rng):
    """About a wall and the last row behind it."""
    game = Game(scenario=rng.randint(1, 11))
    rows = rng.choice([range(1, 6), range(13, 18)])
    hexes = [column * 100 + row for column in range(3, 9) for row in rows]
    ground = {Side.GREEKS: rng.sample(hexes, 12)}
    ground[Side.TROJANS] = [hex for hex in hexes if hex not in ground[Side.GREEKS]]
    heroes = rng.sample([hero for hero in game.state.heroes.values() if len(hero.id) > 3], 20)
    position = "; ".join(
        f"{hero.id} {rng.choice(ground[hero.side])} {rng.choice(STATES)} {rng.choice(['', 'chariot'])}"
        for hero in heroes
    )
    hands = {side.value: rng.choices(list(God), k=5) for side in Side}
    return game.arrange(position, rng.choice(list(Side)), 5, **hands), hexes


def written(rng, game, side, hexes, forms, count):
    names = {
        owner: [hero.id for hero in game.state.heroes.values() if hero.hex and hero.side is owner] for owner in Side
    }
    words = {"F": names[side], "E": names[side.enemy], "A": names[side] + names[side.enemy], "H": list(map(str, hexes))}
    lines = []
    for form in rng.choices(forms.replace("\n", ";").split(";"), k=count):
        with suppress(OrderError):
            lines += game.read(" ".join(rng.choice(words.get(word) or [word]) for word in form.split()), side)
    return lines


def test_fuzz_orders_that_pass_the_check_play_to_a_possible_position():
    for seed in range(12 * int(os.environ.get("PBEM_FUZZ", "1"))):
        rng = Random(seed)
        game, hexes = crowd(rng)
        for _ in range(3):
            mover = game.state.side
            lines = written(rng, game, mover, hexes, ORDERS, 25)
            while faulty := {fault.line for fault in game.preview("; ".join(lines)).faults}:
                lines = [line for line in lines if line not in faulty]
            sheets = {
                side: Sheet(tuple(lines) * (side is mover), tuple(written(rng, game, side, hexes, STANDING, 3)))
                for side in Side
            }
            game.state = load(game.rules, answered(rng, game, sheets))
            assert not game.rules.audit(game.state), (seed, lines)
            if game.outcome:
                break


def answered(rng, game, sheets):
    dice, replies = keyed(rng.randbytes(8)), {}
    while True:
        try:
            return play_turn(
                game.rules, save(game.state), sheets, Table(dice, dice, replies, lambda asked: asked.pause)
            )
        except Suspended as pause:
            replies[pause.id] = rng.choice(pause.question.choices).id
