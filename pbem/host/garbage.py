"""Keeps Python's search for garbage from slowing a tick."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_SEARCHES = 50_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """A turn makes many small objects and few cycles, so at Python's usual rate the search costs a tenth of it."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
