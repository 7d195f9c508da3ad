"""Reports, pictures and the replay."""

from pbem_trojan_war.presentation import sketches
from pbem_trojan_war.presentation.answers import look_up
from pbem_trojan_war.presentation.examples import forms_for
from pbem_trojan_war.presentation.frames import replay
from pbem_trojan_war.presentation.guide import welcome
from pbem_trojan_war.presentation.report import log_of, present

__all__ = ["forms_for", "log_of", "look_up", "present", "replay", "sketches", "welcome"]
