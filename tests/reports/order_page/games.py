"""Games for the order page's tests."""

import re

from tests.trojan_war.field import FILES, HEROES, map_file

_SPARED = r".*,(Gr[d-m]|Tr[d-m]|Menelaus|Sinon|Thoas|Pirus|Asius|Coon),.*\n"
_SMALL = FILES | {"map": map_file(12), "heroes": re.sub(_SPARED, "", HEROES)}


def troy(host, scenario=1, seed="s", small=True, greeks="ann@example.org", trojans="computer"):
    files = [f"--data={name}={host.file(text, f'{name}.csv')}" for name, text in _SMALL.items()] if small else []
    host.new("trojan-war", "g", f"--set=scenario={scenario}", *files, seed=seed, greeks=greeks, trojans=trojans)


def salamis(host, seed="s", **seats):
    host.new("salamis", "g", seed=seed, **(seats or {"sparta": "ann@example.org"}))
