"""The examples' commands by template, and what a body would earn by choosing among them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from nesta_core.examples import Example
from nesta_core.history_predicates import DONE_PREFIX, FUTILE_PREFIX, TRIED
from nesta_core.observation import Template
from nesta_core.risks import SETBACK
from nesta_core.rules.model import ANY_COMMAND, Atom, Literal
from nesta_plugins.learners.arrays import Floats, Ints, run_starts, unpacked
from nesta_plugins.learners.clauses import Body, Feature, head_of, variable
from nesta_plugins.learners.fact_index import FactIndex
from nesta_plugins.learners.feature_space import FeatureSpace
from nesta_plugins.learners.features import Features
from nesta_plugins.learners.joins import Joiner
from nesta_plugins.learners.options import InductionOptions
from nesta_plugins.learners.relations import Relations

_SAMPLED_COMMANDS = 2500

_Row = tuple[int, tuple[str, ...], float]
"""An example's number, a command's arguments, and its return."""


class Outcomes(NamedTuple):
    """The examples in which a clause fires, and the return of the command that it plays in each."""

    examples: Ints
    returns: Floats


class Guesses(NamedTuple):
    """The same where a clause has a value, whether or not it fires."""

    examples: Ints
    returns: Floats
    values: Floats


class Sample(NamedTuple):
    """The rows of a table on which features are sought, and how many rows each stands for."""

    rows: Ints
    weights: Floats


@dataclass(frozen=True, eq=False)
class CommandTable:
    """A row for each command of one template, in the order of the examples."""

    template: Template
    examples: Ints
    returns: Floats
    features: Features
    sample: Sample
    space: FeatureSpace
    """The features that have been found on the sample."""

    def cost(self, body: Body) -> float:
        """The description length of a clause, in literals. The head counts as one."""
        return 1 + sum(map(self.features.cost, body))

    def guarded(self, body: Body) -> Body:
        """A body that guesses by a graded fact gets `not tried`, or it would repeat its best guess."""
        head = head_of(self.template)
        for position, feature in enumerate(body):
            for literal in filter(self.features.is_guess, feature.literals):
                linked = bool(literal.atom.variables & head.variables)
                guard = Literal(Atom(TRIED, head.terms if linked else literal.atom.terms), negated=True)
                if (
                    feature.absent
                    or len(guard.atom.terms) > 2
                    or any(guard in other.literals for other in body)
                ):
                    continue
                if linked:
                    return (*body, Feature((guard,)))
                return (*body[:position], Feature((*feature.literals, guard)), *body[position + 1 :])
        return body

    def outcomes(self, body: Body) -> Outcomes:
        rows = self.best_rows(body)
        return tied_outcomes(self.examples[rows], self.returns[rows])

    def guesses(self, body: Body) -> Guesses | None:
        """What a clause with graded facts would play by its value, where no clause fires."""
        crisp = tuple(feature for feature in body if not len(self.features.falsity(feature)))
        if crisp == body:
            return None
        rows, values = self._highest(self._holding(crisp), body)
        rows, values = rows[values > 0], values[values > 0]
        return Guesses(
            *tied_outcomes(self.examples[rows], self.returns[rows]), values[run_starts(self.examples[rows])]
        )

    def best_rows(self, body: Body) -> Ints:
        """In each example, the commands of highest value among those of which the body holds."""
        return self._highest(self._holding(body), body)[0]

    def _holding(self, body: Body) -> Ints:
        if not body:
            return np.arange(len(self.examples))
        return np.flatnonzero(
            unpacked(reduce(np.bitwise_and, map(self.features.bits, body)), len(self.examples))
        )

    def _highest(self, rows: Ints, body: Body) -> tuple[Ints, Floats]:
        values = np.ones(len(rows), np.float32)
        if len(rows) and (graded := [own[rows] for own in map(self.features.falsity, body) if len(own)]):
            values -= sum(graded)
            starts = run_starts(self.examples[rows])
            highest = values == np.repeat(
                np.maximum.reduceat(values, starts), np.diff(starts, append=len(rows))
            )
            return rows[highest], values[highest]
        return rows, values


def tied_outcomes(examples: Ints, returns: Floats) -> Outcomes:
    """Of tied commands the first is played. If its return is known, it stands for all whose return is."""
    starts = run_starts(examples)
    if len(starts) == len(examples):
        return Outcomes(examples, returns)
    known = np.add.reduceat(returns != 0, starts, dtype=np.float32)
    # Tied commands take turns, so where one is useful, a setback on the way to it is a trial and no waste.
    without_setbacks = np.add.reduceat(returns * (abs(returns) > SETBACK), starts)
    has_useful = np.maximum.reduceat(returns, starts) > 0
    sums = np.where(has_useful, without_setbacks, np.add.reduceat(returns, starts))
    means = sums / np.maximum(known, 1)
    return Outcomes(examples[starts], means * (returns[starts] != 0))


def _whole_commands(example: Example, spoken: set[str]) -> dict[str, float]:
    """The returns of the commands whose text is in a fact. The first of the others stands for them all."""
    texts = {command.text: worth for command, worth in example.returns.items()}
    first = next((text for text in texts if text not in spoken), None)
    return {text: worth for text, worth in texts.items() if text in spoken or text == first}


def _spoken_of(examples: Sequence[Example]) -> set[str]:
    """The commands with arguments that some fact has as its last argument."""
    tables = {id(table): table for example in examples for table in example.facts.tables.values()}
    names = {args[-1] for table in tables.values() for args in table if args}
    return {command.text for example in examples for command in example.returns if command.args} & names


def _excluded(rows: Mapping[tuple[str, int], list[_Row]]) -> set[Template]:
    """The predicates that no body may use."""
    # A body that used a command's own name would turn that command into a derived predicate.
    commands = {Template(*template) for template in rows}
    # That a useless command was played says only that an episode explored.
    useful = {verb for (verb, _), own in rows.items() if any(worth > 0 for _, _, worth in own)}
    names = [
        prefix + verb for verb, _ in rows if verb not in useful for prefix in (DONE_PREFIX, FUTILE_PREFIX)
    ]
    return commands | {Template(name, arity) for name in names for arity in range(3)}


def _sampled_commands(returns: Floats, rng: np.random.Generator) -> Sample:
    """Every useful command. The harmful ones and the rest are each drawn down to about the limit."""
    chances = np.ones(len(returns), np.float32)
    for group in (returns == -1, (returns > -1) & (returns <= 0)):
        chances[group] = _SAMPLED_COMMANDS / max(_SAMPLED_COMMANDS, int(group.sum()))
    rows = np.flatnonzero(rng.random(len(returns)) < chances)
    return Sample(rows, 1 / chances[rows])


def command_tables(
    examples: Sequence[Example], options: InductionOptions, rng: np.random.Generator
) -> dict[Template, CommandTable]:
    """A table for each template that was ever useful."""
    rows: defaultdict[tuple[str, int], list[_Row]] = defaultdict(list)
    for number, example in enumerate(examples):
        for (_, verb, args), worth in example.returns.items():
            rows[verb, len(args)].append((number, args, worth))
    spoken = _spoken_of(examples)
    texts = [_whole_commands(example, spoken) for example in examples] if spoken else []
    relations = Relations(examples, _excluded(rows), texts)
    index = FactIndex(relations, options.constants)
    rows[ANY_COMMAND] = [(n, (text,), worth) for n, own in enumerate(texts) for text, worth in own.items()]
    tables = {}
    for key, own_rows in sorted(rows.items()):
        if any(worth > 0 for _, _, worth in own_rows):
            numbers, all_args, worths = zip(*own_rows, strict=True)
            template, places, returns = Template(*key), np.array(numbers), np.array(worths, np.float32)
            columns = enumerate(zip(*all_args, strict=True))
            joiner = Joiner(
                index, places, {variable(n): relations.nodes(places, names) for n, names in columns}
            )
            features, sample = Features(joiner, returns > 0), _sampled_commands(returns, rng)
            space = FeatureSpace(joiner.at(sample.rows), returns[sample.rows] > 0, features, options)
            tables[template] = CommandTable(template, places, returns, features, sample, space)
    return tables
