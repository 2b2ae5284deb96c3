"""The pluggy hooks. Most list the components of one kind that a plugin offers, and three watch a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from nesta_core.protocols import Extractor, Parser, Reader

PROJECT = "nesta"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@dataclass(frozen=True, slots=True)
class Offer:
    """A component under its name."""

    name: str
    summary: str
    target: str | type
    """The class, or `module:Class` so that it is imported only when selected."""


@dataclass(frozen=True, slots=True)
class RunInfo:
    """The run that a watching hook is told about."""

    name: str
    """The name of its folder, or of its cell in a sweep."""
    config: Mapping[str, Any]
    """Its settings, as JSON values under the flags' names."""


HOOKS = {
    "parser": "nesta_parsers",
    "extractor": "nesta_extractors",
    "knowledge": "nesta_knowledge",
    "memory": "nesta_memories",
    "pruner": "nesta_pruners",
    "learner": "nesta_learners",
    "checker": "nesta_checkers",
    "policy": "nesta_policies",
    "suite": "nesta_suites",
    "engine": "nesta_engines",
}
"""The hook of each kind."""
WATCHING_HOOKS = ("nesta_run_started", "nesta_metrics", "nesta_run_ended")


@hookspec
def nesta_parsers() -> Iterable[Offer]:
    """Parsers: sentences to graphs."""
    return ()


@hookspec(firstresult=True)
def nesta_reader(parser: Parser, extractor: Extractor) -> Reader | None:
    """What splits a text for the parser and joins the extractor's facts. A plugin's overrides ours."""


@hookspec
def nesta_extractors() -> Iterable[Offer]:
    """Extractors: graphs to facts."""
    return ()


@hookspec
def nesta_knowledge() -> Iterable[Offer]:
    """Knowledge sources: graded background facts."""
    return ()


@hookspec
def nesta_memories() -> Iterable[Offer]:
    """Memories: what an episode has tried and seen, as facts."""
    return ()


@hookspec
def nesta_pruners() -> Iterable[Offer]:
    """Pruners: find the action templates that never help."""
    return ()


@hookspec
def nesta_learners() -> Iterable[Offer]:
    """Learners: episodes to rules."""
    return ()


@hookspec
def nesta_checkers() -> Iterable[Offer]:
    """Checkers: verify rules."""
    return ()


@hookspec
def nesta_policies() -> Iterable[Offer]:
    """Policies: choose a command."""
    return ()


@hookspec
def nesta_suites() -> Iterable[Offer]:
    """Suites: games in named splits."""
    return ()


@hookspec
def nesta_engines() -> Iterable[Offer]:
    """Engines: play a TextWorld game."""
    return ()


@hookspec
def nesta_run_started(run: RunInfo) -> None:
    """A run is about to train."""


@hookspec
def nesta_metrics(run: RunInfo, event: str, step: int, metrics: Mapping[str, float]) -> None:
    """The metrics of a training `episode`, of a `round` of learning, or of the `evaluation`.

    `step` is the number of steps in the training episodes so far.
    """


@hookspec
def nesta_run_ended(run: RunInfo, error: BaseException | None) -> None:
    """A run has finished, or has been stopped by `error`."""
