"""What a side may order, as the order page shows it."""

from pbem_trojan_war.choices.listing import choices, hand

__all__ = ["choices", "hand"]
