"""Gives freed memory back to the system."""

import ctypes
import gc


def give_back() -> None:
    """Ticks seldom search for garbage, and glibc keeps the gaps that their pictures leave in the heap."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
