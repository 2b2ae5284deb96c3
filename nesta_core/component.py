"""The base class of components: typed options, and the context of the run."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from nesta_core.errors import NestaError
from nesta_core.files import expanded

Progress = Callable[[str, int, int], None]
"""Told what is going on, how much of it is done, and how much there is (0 if unknown)."""


def silent(activity: str, done: int, total: int) -> None:
    """The progress report that shows nothing."""


def _no_registry(kind: str, name: str) -> Any:
    raise NestaError(f"The {kind} '{name}' cannot be found outside a run. Build it through nesta_registry.")


@dataclass(frozen=True, slots=True)
class Context:
    """What a run hands to each of its components."""

    seed: int = 0
    device: str = "auto"
    progress: Progress = silent
    build: Callable[[str, str], Any] = _no_registry
    """Makes another component from its kind and name, with the run's options. For wrappers."""
    checkpoints: Path | None = None
    """A folder that outlasts an interrupted run of this exact configuration."""
    devices: set[str] = field(default_factory=set, compare=False)
    """A component adds the device that it computes on, so that the result can record it."""

    def rng(self, *purpose: object) -> random.Random:
        """A random stream that depends on the seed and the purpose alone, in any process."""
        return random.Random("/".join(map(str, (self.seed, *purpose))))


class Component:
    """Subclasses declare their options once, in a nested `Options` class.

    Constructing a component is cheap: models and files load on first use.
    """

    class Options(BaseModel):
        model_config = ConfigDict(
            extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
        )

        @field_validator("*")
        @classmethod
        def _expand_paths(cls, value: object) -> object:
            return expanded(value) if isinstance(value, Path) else value

    options: Options

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        self.context = context or Context()
        self.options = self.Options(**options)
