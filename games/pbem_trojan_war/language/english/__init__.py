"""Orders in ordinary English.

What the exact grammar can't read is spotted word by word, and tried against the position.
"""

from pbem_trojan_war.language.english.interpreting import interpret, units

__all__ = ["interpret", "units"]
