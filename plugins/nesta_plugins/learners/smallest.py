"""The learner `clingo`: it finds the cheapest conjunctions for each problem by optimisation."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

import clingo
import numpy as np
from pydantic import Field

from nesta_plugins.learners.induction import SHORTLIST, Induction
from nesta_plugins.learners.options import InductionOptions
from nesta_plugins.learners.problems import Problem

_UNITS = 1000
"""The solver counts in whole numbers. A problem's useful commands are worth this many."""
_LITERAL_UNITS = 10
_INPUTS = 32
"""Grounding grows with the inputs times the patterns, so only the most informative are given."""


class Smallest(Induction):
    class Options(InductionOptions):
        max_clauses: int = Field(default=1, ge=1, le=8)
        """The most conjunctions that one search may return."""
        conflicts: int = Field(default=300, ge=1)
        """How long each search may go on, in solver conflicts. The best answer so far then stands."""

    options: Options

    def propose(self, problems: Sequence[Problem]) -> list[list[int]]:
        return [self._solve(problem.narrowed(_INPUTS)) for problem in problems]

    def _solve(self, narrowed: tuple[Problem, list[int]]) -> list[int]:
        (problem, inputs), options = narrowed, self.options
        control = clingo.Control([f"--solve-limit={options.conflicts}", "--opt-heuristic=sign,model"])
        control.add(files(__package__).joinpath("smallest.lp").read_text(encoding="utf-8"))
        control.add(
            f"slot(1..{options.max_clauses}). longest({options.max_literals}). {' '.join(_instance(problem))}"
        )
        control.ground()
        used: list[int] = []
        with control.solve(yield_=True) as models:
            for model in models:
                used = [inputs[atom.arguments[1].number] for atom in sorted(model.symbols(shown=True))]
        return list(dict.fromkeys(used))[:SHORTLIST]


def _instance(problem: Problem) -> Iterator[str]:
    """The facts of smallest.lp. They hold numbers alone, so no name from a game reaches the solver."""
    yield from (
        f"literal({number},{round(cost * _LITERAL_UNITS)})." for number, cost in enumerate(problem.costs)
    )
    worths = (problem.useful - problem.strictness / 2 * problem.useless) * _UNITS / problem.useful.sum()
    for number, worth in enumerate(worths.round().astype(int)):
        if worth:
            yield f"{'good' if worth > 0 else 'bad'}({number},{abs(worth)})."
            yield from (f"fails({number},{index})." for index in np.flatnonzero(~problem.truths[number]))
