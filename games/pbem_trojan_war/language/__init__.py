"""Orders as players type them, and as we write them back."""

from pbem_trojan_war.language.commenting import comments
from pbem_trojan_war.language.english import interpret, units
from pbem_trojan_war.language.reading import FORMS, parse, read, read_orders
from pbem_trojan_war.language.spelling import spell

__all__ = ["FORMS", "comments", "interpret", "parse", "read", "read_orders", "spell", "units"]
