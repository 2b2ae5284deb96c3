"""`nesta parse --games`: the facts that a parser reads, against the games' true state."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from pydantic import BaseModel, computed_field
from tabulate import tabulate

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.facts import Fact, Facts
from nesta_core.games import Environment, Game, TrueState
from nesta_core.observation import Observation, Template
from nesta_core.protocols import Reader
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition

_STATE_WORDS = {"opened": {"open", "opened"}, "closed": {"closed"}, "locked": {"locked"}}
VISIBLE = frozenset(
    [Template("be_located_at", 2)] + [Template(name, 1) for name in ("carry", "direction", *_STATE_WORDS)]
)
"""What a game's true state can confirm or refute."""
_MISTAKES_SHOWN = 10


class Tally(BaseModel):
    right: int = 0
    false: int = 0
    missed: int = 0
    unstated: int = 0
    """True states that the text does not word, as when it says `You see a box` of a closed one."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def f1(self) -> float:
        return self._f1(self.false + self.missed)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def f1_with_unstated(self) -> float:
        return self._f1(self.false + self.missed + self.unstated)

    def _f1(self, wrong: int) -> float:
        return 2 * self.right / (2 * self.right + wrong) if wrong else 1.0


class SplitAccuracy(Tally):
    """Facts are counted once in each distinct view of a game."""

    predicates: dict[str, Tally]
    mistakes: dict[str, int]
    """The commonest false and missed facts."""


class Accuracy(BaseModel):
    parser: dict[str, Any]
    splits: dict[str, SplitAccuracy]

    def __str__(self) -> str:
        rows = [
            (n, s.right, s.false, s.missed, s.f1, s.unstated, s.f1_with_unstated)
            for n, s in self.splits.items()
        ]
        head = ["split", "right", "false", "missed", "F1", "unstated", "F1 with those"]
        lines = [tabulate(rows, head, "plain", floatfmt=".4f")]
        for name, split in self.splits.items():
            lines += [f"  {name}: {mistake}, {count}×" for mistake, count in split.mistakes.items()]
        return "\n".join([*lines, "{backend}: {sentences} sentences, {failed} failed".format(**self.parser)])


def score_parser(
    *layers: Any, use_names: bool = True, progress: Progress = silent, **settings: Any
) -> Accuracy:
    """Play every game at random for `max_steps`, and compare the facts read with those in sight.

    Without `use_names`, the reader is not given the names that the commands show.
    """
    composition = Composition(Config.of(*layers, **settings), progress)
    reader = composition.perception.reader
    scored = VISIBLE & getattr(reader.extractor, "predicates", VISIBLE)
    splits = {}
    for split, games in composition.splits.items():
        outcomes: Counter[tuple[str, Fact]] = Counter()
        for done, game in enumerate(games):
            progress(f"Reading {split}", done, len(games))
            rng = composition.context.rng("parse", game.digest)
            for text, names, true in _views(game, rng, composition.config.max_steps):
                read = reader.read(text, names if use_names else ())
                outcomes.update(_compare(_only(scored, read), _only(scored, true), reader, text, names))
        splits[split] = _accuracy(outcomes)
    return Accuracy(parser=reader.summary(), splits=splits)


def wander(
    environment: Environment, rng: random.Random, steps: int
) -> Iterator[tuple[Observation, frozenset[str]]]:
    """Random play, with the names that its commands have shown so far. A game that ends starts again."""
    observation, names = environment.reset(), frozenset[str]()
    for _ in range(steps):
        names = names.union(*(command.args for command in observation.commands))
        yield observation, names
        if observation.commands:
            # Choosing the verb first keeps a crowded room from holding the player there.
            verb = rng.choice(sorted({command.verb for command in observation.commands}))
            observation = environment.step(
                rng.choice([c.text for c in observation.commands if c.verb == verb])
            )
        if observation.done or not observation.commands:
            observation, names = environment.reset(), frozenset()


def _views(game: Game, rng: random.Random, steps: int) -> Iterator[tuple[str, frozenset[str], Facts]]:
    seen = set()
    with closing(game.open()) as environment:
        if not isinstance(environment, TrueState):
            raise NestaError(f"{game.name}: the game does not tell its true state. Use TextWorld games.")
        for observation, names in wander(environment, rng, steps):
            text = f"{observation.description}\n\n{observation.inventory}"
            if text not in seen:
                seen.add(text)
                yield text, names, environment.visible_facts()


def _only(templates: frozenset[Template], facts: Facts) -> set[Fact]:
    return {fact for fact in facts if (fact.predicate, len(fact.args)) in templates}


def _compare(
    read: set[Fact], true: set[Fact], reader: Reader, text: str, names: frozenset[str]
) -> Iterator[tuple[str, Fact]]:
    # A locked door is also closed, and a game may say only that.
    implied = {Fact("closed", fact.args) for fact in true if fact.predicate == "locked"}
    for fact in sorted(read | true | implied):
        if fact in read:
            yield ("right" if fact in true or fact in implied else "false"), fact
        elif not (words := _STATE_WORDS.get(fact.predicate)) or reader.describes(
            text, fact.args[0], names, words
        ):
            yield "missed", fact
        elif fact in true:
            yield "unstated", fact


def _accuracy(outcomes: Counter[tuple[str, Fact]]) -> SplitAccuracy:
    totals: Counter[str] = Counter()
    predicates: dict[str, Counter[str]] = {}
    mistakes: Counter[str] = Counter()
    for (outcome, fact), count in sorted(outcomes.items()):
        totals[outcome] += count
        predicates.setdefault(fact.predicate, Counter())[outcome] += count
        if outcome in ("false", "missed"):
            mistakes[f"{outcome} {fact}"] = count
    return SplitAccuracy(
        **totals,
        predicates={predicate: Tally(**counts) for predicate, counts in predicates.items()},
        mistakes=dict(mistakes.most_common(_MISTAKES_SHOWN)),
    )
