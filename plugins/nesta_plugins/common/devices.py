"""Where and how torch computes. torch is slow to import, so each function imports it when called."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from nesta_core.component import Context
from nesta_core.errors import NestaError


def device_for(context: Context, gains_from_cuda: bool) -> str:
    """`cpu` or `cuda`, recorded for the run's result. `auto` means CUDA only for work that gains from it."""
    device = "cpu"
    if context.device == "cuda" or (context.device == "auto" and gains_from_cuda):
        import torch

        device = "cuda" if torch.cuda.is_available() else "cpu"
    if context.device == "cuda" and device != "cuda":
        raise NestaError("--device cuda: torch finds no CUDA device. Use --device cpu, or auto.")
    if device == "cuda":
        # cuBLAS repeats its results only with a fixed workspace, and reads this on its first use.
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    context.devices.add(device)
    return device


@contextmanager
def deterministic(device: str) -> Iterator[None]:
    """Use only CUDA kernels that repeat their results. The caller's settings come back afterwards."""
    if device != "cuda":
        yield
        return
    import torch

    enabled = torch.are_deterministic_algorithms_enabled()
    warn_only = torch.is_deterministic_algorithms_warn_only_enabled()
    benchmark = torch.backends.cudnn.benchmark
    torch.use_deterministic_algorithms(True)
    torch.backends.cudnn.benchmark = False
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(enabled, warn_only=warn_only)
        torch.backends.cudnn.benchmark = benchmark


@contextmanager
def arrays_on(device: str) -> Iterator[ModuleType]:
    """NumPy for the CPU and torch for CUDA, for code that uses only what the two have in common."""
    with deterministic(device):
        yield import_module("torch" if device == "cuda" else "numpy")


@contextmanager
def reproducible(device: str) -> Iterator[None]:
    """As `deterministic`, on one thread. Small tensors gain nothing from more, and their sums would vary."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with deterministic(device):
            yield
    finally:
        torch.set_num_threads(threads)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed torch's CPU generator for a while. `torch.manual_seed` would reseed the caller's CUDA ones too."""
    import torch

    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield
