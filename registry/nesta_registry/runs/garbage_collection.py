"""Python's cycle collector, tuned for training and play."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS = 500_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Episodes and caches are many small objects that stay. Scanning them often takes a third of the time."""
    before = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
