"""Reports, pictures and the replay."""

from pbem_trojan_war.presentation import sketches
from pbem_trojan_war.presentation.answers import look_up
from pbem_trojan_war.presentation.frames import replay
from pbem_trojan_war.presentation.guide import welcome
from pbem_trojan_war.presentation.report import present

__all__ = ["look_up", "present", "replay", "sketches", "welcome"]
