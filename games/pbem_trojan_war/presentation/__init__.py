"""Reports, pictures and the replay."""

from pbem_trojan_war.presentation.frames import replay
from pbem_trojan_war.presentation.guide import welcome
from pbem_trojan_war.presentation.report import present

__all__ = ["present", "replay", "welcome"]
