"""Situations that were played, and how they are put to clingo."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from nesta_core.episodes import Episode, Situation
from nesta_core.facts import THRESHOLD, Args, Table
from nesta_core.observation import Command, Template
from nesta_core.rules.decision import Decider, Proposal
from nesta_core.rules.model import Clause, Constraint
from nesta_core.rules.predicates import templates_in
from nesta_plugins.checkers.solver import Solver
from nesta_plugins.checkers.translation import Translation, names_in

_BATCH = 50
"""Situations grounded together. Each batch has the whole allowance of time, so long runs do not use it up."""
_States = dict[tuple[str, Template, Args], list[int]]
"""Each atom of audit.lp's input, with the states that have it."""


class Moment(NamedTuple):
    """A situation of an episode, and the rules that play in it."""

    episode: Episode
    number: int
    """From 0. The situation after the last step has the number of steps."""
    decider: Decider

    @property
    def is_final(self) -> bool:
        return self.number == len(self.episode.steps)

    @property
    def situation(self) -> Situation:
        return self.episode.final if self.is_final else self.episode.steps[self.number].situation

    @property
    def command(self) -> Command:
        return self.episode.steps[self.number].command

    @property
    def firing(self) -> list[Proposal]:
        return self.decider.proposals(self.situation, firing_only=True)

    @property
    def clause(self) -> Clause | None:
        """The best clause that fires for the command that was played."""
        return next((proposal.clause for proposal in self.firing if proposal.command == self.command), None)

    def __str__(self) -> str:
        if self.is_final:
            return f"at the end of {self.episode.game}"
        return f"at step {self.number + 1} of {self.episode.game}, `{self.command.text}`"


class Reading(NamedTuple):
    """What clingo derives in one moment."""

    moment: Moment
    fires: set[tuple[int, Args]]
    """Each clause's index, with the arguments of its head."""
    violates: dict[int, Args]
    """Each broken property's index, with one value for each of its variables."""


def readings(
    moments: Sequence[Moment],
    base: Translation,
    clauses: Sequence[int],
    properties: Sequence[int],
    solver: Solver,
) -> Iterator[Reading]:
    """clingo's reading of some clauses and properties, given by their indices, in each moment."""
    rules: list[Clause | Constraint] = [base.rules.clauses[index] for index in clauses]
    heads = {base.rules.clauses[index].head.template for index in clauses} - base.derived
    rules += [base.rules.constraints[index] for index in properties]
    for batch in batched(moments, _BATCH, strict=False):
        states = _facts(batch, templates_in(rules)) | _commands(batch, base, heads)
        names = names_in(rules).union(*(args for _, _, args in states))
        translation = Translation(base.rules, base.commands, names)
        program = [*map(translation.clause, clauses), *map(translation.constraint, properties)]
        program.append(f"state(0..{len(batch) - 1}).")
        for (relation, template, args), having in states.items():
            program.append(
                f"{relation}(({';'.join(map(str, having))}),{translation.ground(template, args)})."
            )
        solver.renew()
        found = [Reading(moment, set(), {}) for moment in batch]
        for tag, state, index, things in solver.ask(["audit"], program) or ():
            args = tuple([translation.names.key_of[thing] for thing in things])
            if tag == "fires":
                found[state].fires.add((index, args))
            else:
                found[state].violates[index] = args
        yield from found


def _facts(moments: Sequence[Moment], templates: Sequence[Template]) -> _States:
    states: _States = {}
    for template in templates:
        # Successive situations mostly share their tables, so each table is read once.
        sharing: dict[int, tuple[Table, list[int]]] = {}
        for state, moment in enumerate(moments):
            if table := moment.situation.facts.tables.get(template.verb):
                sharing.setdefault(id(table), (table, []))[1].append(state)
        for table, having in sharing.values():
            for args, truth in table.items():
                if truth >= THRESHOLD and len(args) == template.arity:
                    states.setdefault(("holds", template, args), []).extend(having)
    return states


def _commands(moments: Sequence[Moment], translation: Translation, heads: set[Template]) -> _States:
    states: _States = {}
    for state, moment in enumerate(moments):
        if moment.is_final:
            continue
        for template, args in translation.atoms_of(moment.command):
            states.setdefault(("played", template, args), []).append(state)
        for command in moment.decider.candidates(moment.situation) if heads else ():
            for template, args in translation.atoms_of(command):
                if template in heads:
                    states.setdefault(("admissible", template, args), []).append(state)
    return states
