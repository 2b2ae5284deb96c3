"""The search for a decision list: propose clauses for what it gets wrong, select, refine, and prune."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from nesta_core.examples import Example
from nesta_core.observation import Template
from nesta_core.rules.model import ANY_COMMAND
from nesta_plugins.learners.clauses import Body, Feature, fits, has_name, is_about_command
from nesta_plugins.learners.commands import command_tables
from nesta_plugins.learners.feature_space import FeatureSpace
from nesta_plugins.learners.options import InductionOptions
from nesta_plugins.learners.problems import Problem, problems_for
from nesta_plugins.learners.selection import Candidate, DecisionList, Objective, Selection, with_defaults_last

_MOST_PASSES = 6
_IDLE_PASSES = 2
"""The search ends after this many passes in a row that find no better list."""
_KEPT_CANDIDATES = 150
_REFINED_PER_PASS = ((FeatureSpace.add_tests, 30), (FeatureSpace.add_links, 2))
_LINKS_PER_PASS = 3
_GAMES_TO_PRUNE = 4
_EXPLAINED = 0.7
_LONG = 2.0

Bodies = list[tuple[Template, Body]]
Propose = Callable[[Sequence[Problem]], list[list[int]]]


class Search:
    def __init__(
        self,
        examples: Sequence[Example],
        options: InductionOptions,
        propose: Propose,
        rng: np.random.Generator,
    ) -> None:
        self._options, self._propose, self._rng = options, propose, rng
        self._tables, self._objective = command_tables(examples, options, rng), Objective(examples, options)
        self._scored: dict[tuple[Template, frozenset[Feature]], Candidate] = {}

    def run(self, pinned: DecisionList, start: Bodies) -> DecisionList:
        objective = self._objective
        chosen = [*pinned, *self._candidates(start)]
        pool = self._candidates((template, ()) for template in self._tables if template != ANY_COMMAND)
        pool += self._candidates(_parts(start))
        idle = 0
        for _ in range(_MOST_PASSES):
            shortlists, extensions = self._proposals(chosen)
            selection = Selection(
                [*pool, *chosen, *self._candidates([*_parts(shortlists), *extensions])], objective
            )
            before = objective(chosen)
            chosen = max(selection.improved(chosen), selection.improved(pinned), key=objective)
            pool = selection.promising(chosen, _KEPT_CANDIDATES)
            idle = 0 if objective(chosen) > before + 1e-3 else idle + 1
            if idle == _IDLE_PASSES:
                break
            self._refine(
                [*((c.template, c.body) for c in [*chosen, *pool[:10]] if not c.pinned), *shortlists]
            )
            self._extend_links(chosen)
        if self._options.significance and objective.games.max() + 1 >= _GAMES_TO_PRUNE:
            chosen = self._pruned(chosen, pool)
            # What pruning leaves may be in the wrong order, or no longer pay for itself.
            if any(not clause.pinned for clause in chosen):
                chosen = Selection(chosen, objective).improved(chosen)
        return with_defaults_last(chosen, objective)

    def unexplained(self, chosen: DecisionList) -> set[Template]:
        """The templates whose useful commands the list mostly misses."""
        _, returns = self._objective.play(chosen)
        missed = set()
        for template, table in self._tables.items():
            examples = np.unique(table.examples[table.returns > 0])
            if np.average(returns[examples] > 0, weights=self._objective.weights[examples]) < _EXPLAINED:
                missed.add(template)
        return missed

    def _proposals(self, chosen: DecisionList) -> tuple[Bodies, Bodies]:
        """The shortlist for each problem, and each chosen clause with one feature of its shortlist added."""
        shortlists: Bodies = []
        extensions: Bodies = []
        problems = list(problems_for(chosen, self._tables, self._objective, self._rng))
        for problem, inputs in zip(problems, self._propose(problems) if problems else [], strict=True):
            table, parent = problem.table, problem.parent
            shortlist = tuple(map(table.space.feature, problem.inputs[sorted(inputs)]))
            shortlists.append((table.template, shortlist))
            extensions += [
                (table.template, (*parent, feature)) for feature in shortlist if feature not in parent
            ]
        return shortlists, extensions

    def _candidates(self, bodies: Iterable[tuple[Template, Body]]) -> list[Candidate]:
        limits = self._options.max_literals, self._options.max_variables
        return [
            self._candidate(template, body)
            for template, body in bodies
            if template in self._tables
            and fits(body, *limits)
            and (template != ANY_COMMAND or is_about_command(body))
        ]

    def _candidate(self, template: Template, body: Body) -> Candidate:
        if (key := (template, frozenset(body))) not in self._scored:
            table = self._tables[template]
            played = table.guarded(body) if self._options.negation and self._options.guard else body
            outcomes = table.outcomes(played)
            cost = table.cost(body) + self._objective.imprecision(outcomes)
            self._scored[key] = Candidate(template, body, played, outcomes, cost, table.guesses(played))
        return self._scored[key]

    def _refine(self, bodies: Bodies) -> None:
        """Extend the first few features that have not been, to find longer joins a step at a time."""
        for refine, left in _REFINED_PER_PASS:
            for template, body in bodies:
                for feature in body:
                    if left and refine(self._tables[template].space, feature):
                        left -= 1

    def _extend_links(self, chosen: DecisionList) -> None:
        """Add a second variable to a few links of the templates that are most often wrong or missed."""
        positions, returns = self._objective.play(chosen)
        errors = self._objective.weights * (returns <= 0)
        blame = {
            t: errors[np.unique(table.examples[table.returns > 0])].sum() for t, table in self._tables.items()
        }
        for position, clause in enumerate(chosen):
            if not clause.pinned:
                blame[clause.template] += errors[positions == position].sum()
        spaces = {self._tables[template].space: error for template, error in blame.items() if error >= 1}
        links = [(space, link) for space in spaces for link in space.links]
        links.sort(key=lambda pair: -self._rng.random() * spaces[pair[0]] / len(pair[0].links))
        left = _LINKS_PER_PASS
        for space, link in links:
            if left and space.add_links(link):
                left -= 1

    def _pruned(self, chosen: DecisionList, pool: Sequence[Candidate]) -> DecisionList:
        """Make each simplification whose loss comes from only one or two games."""
        objective = self._objective
        for simpler in self._simplifications(chosen, pool):
            gains = np.sort(objective.by_game(chosen) - objective.by_game(simpler)).clip(min=0)
            length = sum(clause.cost for clause in chosen) - sum(clause.cost for clause in simpler)
            # The longer a feature, the more others like it were tried, and the likelier a chance fit.
            if objective(chosen) - objective(simpler) < gains[-2 if length > _LONG else -1 :].sum():
                return self._pruned(list(dict.fromkeys(simpler)), pool)
        return chosen

    def _simplifications(self, chosen: DecisionList, pool: Sequence[Candidate]) -> Iterator[DecisionList]:
        """The list with one clause shorter, and only then without a long one, whose core may be sound."""
        learned = [clause for clause in chosen if not clause.pinned]
        for clause in learned:
            # A shorter clause fires more widely, so its best place may be lower.
            if shorter := list(self._shorter(clause, pool)):
                others = [other for other in chosen if other is not clause]
                lists = Selection(shorter, self._objective).insertions(others)
                yield from sorted(lists, key=self._objective, reverse=True)
        for clause in learned:
            literals = [literal for feature in clause.body for literal in feature.literals]
            others = [other for other in chosen if other is not clause]
            is_simple = len(literals) <= 1 and not any(has_name(literal.atom) for literal in literals)
            if not is_simple or (literals and any(other.template == clause.template for other in others)):
                yield others

    def _shorter(self, clause: Candidate, pool: Sequence[Candidate]) -> Iterator[Candidate]:
        """The clause without one feature, and the shorter candidates with a body for its template."""
        table = self._tables[clause.template]
        for feature in clause.body:
            rest = tuple(other for other in clause.body if other != feature)
            if rest or not any(map(table.features.is_guess, feature.literals)):
                yield self._candidate(clause.template, rest)
        for other in pool:
            if other.template == clause.template and 1 < table.cost(other.body) < table.cost(clause.body):
                yield other


def _parts(bodies: Bodies) -> Iterator[tuple[Template, Body]]:
    for template, body in bodies:
        for size in range(1, len(body) + 1):
            yield from ((template, part) for part in combinations(body, size))
