"""clingo's reading of the rules in the situations that were played, set against the policy's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nesta_core.episodes import Episode
from nesta_core.facts import THRESHOLD, Args
from nesta_core.findings import Finding
from nesta_core.observation import Template
from nesta_core.rules.decision import Decider, Proposal
from nesta_core.rules.model import Atom, Constraint, Term
from nesta_core.rules.predicates import templates_in
from nesta_core.wording import counted
from nesta_plugins.checkers.solver import Solver
from nesta_plugins.checkers.translation import Translation, variables_of
from nesta_plugins.checkers.vocabulary import Vocabulary, slip_for

_BATCH = 50
"""Situations grounded together. Each batch has the whole allowance of time, so long runs do not use it up."""


class Moment(NamedTuple):
    """A situation of an episode, and the policy's case for each command in it."""

    episode: Episode
    number: int
    """From 0. The situation after the last step has the number of steps, and no proposals."""
    proposals: Sequence[Proposal] = ()

    @property
    def is_final(self) -> bool:
        return self.number == len(self.episode.steps)

    @property
    def reason(self) -> Proposal | None:
        """The best case for the command that was played."""
        command = self.episode.steps[self.number].command
        return next((proposal for proposal in self.proposals if proposal.command == command), None)

    def __str__(self) -> str:
        if self.is_final:
            return f"at the end of {self.episode.game}"
        command = self.episode.steps[self.number].command
        return f"at step {self.number + 1} of {self.episode.game}, `{command.text}`"


class Audit:
    def __init__(self, translation: Translation, vocabulary: Vocabulary, properties: Sequence[int]) -> None:
        self._translation = translation
        self._vocabulary = vocabulary
        self._rules = rules = translation.rules
        self._program = [
            *map(translation.clause, range(len(rules.clauses))),
            *map(translation.constraint, properties),
        ]
        self._facts = templates_in([*rules.clauses, *rules.constraints])
        self._heads = {clause.head.template for clause in rules.clauses}
        self._index_of = {id(clause): index for index, clause in enumerate(rules.clauses)}
        self._decider = Decider(rules)
        self._steps = 0
        self._fired: set[int] = set()
        self._silent: list[Moment] = []
        self._disputes: list[tuple[int, str]] = []
        self._violations: dict[int, list[tuple[Moment, Args]]] = {index: [] for index in properties}

    def run(self, moments: Sequence[Moment], solver: Solver) -> Iterator[Finding]:
        for start in range(0, len(moments), _BATCH):
            solver.renew()
            self._read(moments[start : start + _BATCH], solver)
        yield self._agreement()
        yield from self._coverage()
        for index, violations in self._violations.items():
            yield self._verdict(self._rules.constraints[index], violations)

    def _read(self, moments: Sequence[Moment], solver: Solver) -> None:
        firing: list[set[tuple[int, Args]]] = [set() for _ in moments]
        names = self._translation.names.key_of
        answer = solver.ask(["audit"], [*self._program, *self._described(moments)])
        for tag, state, index, things in sorted(answer or ()):
            args = tuple([names[thing] for thing in things])
            if tag == "fires":
                firing[state].add((index, args))
            else:
                self._violations[index].append((moments[state], args))
        for moment, fires in zip(moments, firing, strict=True):
            if not moment.is_final:
                self._compare(moment, fires)

    def _described(self, moments: Sequence[Moment]) -> Iterator[str]:
        """The input of audit.lp. Most facts last, so each is written once, with the states that have it."""
        states: dict[tuple[str, Template, Args], list[str]] = {}
        for state, moment in enumerate(moments):
            for atom in self._atoms(moment):
                states.setdefault(atom, []).append(str(state))
        yield f"state(0..{len(moments) - 1})."
        for (relation, template, args), having in states.items():
            yield f"{relation}(({';'.join(having)}),{self._translation.ground(template, args)})."

    def _atoms(self, moment: Moment) -> Iterator[tuple[str, Template, Args]]:
        step = None if moment.is_final else moment.episode.steps[moment.number]
        facts = (step.situation if step else moment.episode.final).facts
        for template in self._facts:
            for args, truth in facts.tables.get(template.verb, {}).items():
                if truth >= THRESHOLD and len(args) == template.arity:
                    yield "holds", template, args
        if step:
            for template, args in self._translation.readings(step.command):
                yield "played", template, args
            for command in self._decider.candidates(step.situation):
                for template, args in self._translation.readings(command):
                    if template in self._heads:
                        yield "admissible", template, args

    def _compare(self, moment: Moment, fires: set[tuple[int, Args]]) -> None:
        clauses, played = self._rules.clauses, moment.episode.steps[moment.number].command
        self._steps += 1
        self._fired.update(index for index, _ in fires)
        claimed = {
            (self._index_of[id(p.clause)], self._rules.arguments(p.clause.head.template, p.command) or ())
            for p in moment.proposals
            if p.match.fires
        }
        if fires != claimed:
            index, args = min(fires ^ claimed)
            who = "clingo" if (index, args) in fires else "the policy"
            atom = Atom(clauses[index].head.predicate, args)
            self._disputes.append((index, f"Only {who} finds that it fires for {atom} {moment}."))
        elif not fires:
            self._silent.append(moment)
        elif self._rules.choice != "sample":
            top = max(clauses[index].priority for index, _ in fires)
            leaders = sorted((index, args) for index, args in fires if clauses[index].priority == top)
            if all(self._rules.arguments(clauses[i].head.template, played) != args for i, args in leaders):
                index, args = leaders[0]
                atom = Atom(clauses[index].head.predicate, args)
                self._disputes.append(
                    (index, f"It asks for {atom}, but the policy plays otherwise {moment}.")
                )

    def _agreement(self) -> Finding:
        if not self._disputes:
            message = f"clingo and the policy agree at all {counted(self._steps, 'step')}."
            return Finding("passed", "agreement", message, basis="observed")
        index, example = self._disputes[0]
        message = (
            f"clingo and the policy disagree at {len(self._disputes)} of {counted(self._steps, 'step')}."
        )
        return Finding("fault", "agreement", message, self._rules.clauses[index].line, "observed", example)

    def _coverage(self) -> Iterator[Finding]:
        admissible = self._vocabulary.admissible
        for index, clause in enumerate(self._rules.clauses):
            head = clause.head.template
            if index not in self._fired and head not in self._translation.derived:
                message = f"`{clause}` never fires in these games."
                if head not in admissible:
                    near = slip_for(head, admissible)
                    message += (
                        f" No command {head} is ever admissible{f', though {near} is' if near else ''}."
                    )
                yield Finding("note", "never-fires", message, clause.line, "observed")
        if self._silent:
            message = f"No clause fires at {len(self._silent)} of {counted(self._steps, 'step')}."
            example = f"The policy first falls back {self._silent[0]}."
            yield Finding("note", "no-rule", message, 0, "observed", example)

    def _verdict(self, constraint: Constraint, violations: list[tuple[Moment, Args]]) -> Finding:
        steps = counted(self._steps, "step")
        if not violations:
            return Finding(
                "passed", "property", f"`{constraint}` is kept at all {steps}.", constraint.line, "observed"
            )
        moment, args = min(violations, key=lambda violation: violation[0].number)
        binding: dict[Term, Term] = dict(zip(variables_of(constraint.body), args, strict=True))
        literals = [str(literal.replaced(binding)) for literal in constraint.body]
        example = f"It is broken {moment}: {' and '.join(literals)}."
        if not moment.is_final and (reason := moment.reason):
            example += f" Line {reason.clause.line} chose the command."
        message = f"`{constraint}` is broken {counted(len(violations), 'time')} in {steps}."
        return Finding("fault", "property", message, constraint.line, "observed", example)
