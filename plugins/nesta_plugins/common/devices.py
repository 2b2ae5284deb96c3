"""Where and how torch computes. Callers pass torch's functions in, as the core does not import it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nesta_core.errors import NestaError


def choose_device(requested: str, has_cuda: Callable[[], bool]) -> str:
    """What `--device` means here: `cpu` or `cuda`."""
    if requested != "cpu" and has_cuda():
        return "cuda"
    if requested == "cuda":
        raise NestaError("--device cuda: torch finds no CUDA device. Use --device cpu, or auto.")
    return "cpu"


@contextmanager
def one_thread(get_threads: Callable[[], int], set_threads: Callable[[int], object]) -> Iterator[None]:
    """Our tensors are too small to gain from threads, and their sums would vary with the machine's cores."""
    threads = get_threads()
    set_threads(1)
    try:
        yield
    finally:
        set_threads(threads)
