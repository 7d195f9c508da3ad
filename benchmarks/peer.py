"""The yardstick: one phase of the `diplomacy` package, its SVG and its PNG. It runs in an environment of its own.

It plays a phase for each line of input, and prints the CPU seconds that each took.
"""

import random
import sys
import time

import cairosvg
from diplomacy import Game

game, rng = Game(), random.Random(1)
for _ in sys.stdin:
    possible = game.get_all_possible_orders()
    orders = {
        power: [rng.choice(sorted(possible[place])) for place in game.get_orderable_locations(power) if possible[place]]
        for power in game.powers
    }
    began = time.process_time()
    for power, lines in orders.items():
        game.set_orders(power, lines)
    svg = game.render()
    game.process()
    cairosvg.svg2png(bytestring=svg.encode())
    print(time.process_time() - began, flush=True)
