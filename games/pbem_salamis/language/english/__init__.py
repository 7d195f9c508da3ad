"""Orders in ordinary English.

What the exact grammar can't read is spotted word by word, and put into that grammar's words.
"""

from pbem_salamis.language.english.interpreting import interpret, units

__all__ = ["interpret", "units"]
