"""Why a rule set played one command where another was right."""

from collections.abc import Iterator
from typing import Literal as OneOf
from typing import NamedTuple

from nesta_core.episodes import Situation
from nesta_core.facts import THRESHOLD, Facts
from nesta_core.observation import Command, Template
from nesta_core.rules.decision import Decider, Proposal
from nesta_core.rules.evaluation import Tables, definitions_of
from nesta_core.rules.misses import Attempt, attempt
from nesta_core.rules.model import Atom, Clause, Literal, RuleSet, Term

Kind = OneOf["missing fact", "wrong fact", "no clause", "wrong priority", "step limit"]


class Cause(NamedTuple):
    kind: Kind
    message: str
    line: int = 0


class TrueView(NamedTuple):
    """What is really in the player's sight, where the engine can say."""

    facts: Facts
    templates: frozenset[Template]
    """The predicates that it speaks of."""

    def holds(self, atom: Atom) -> bool | None:
        """Whether some true fact fits the atom, or None if it cannot be told."""
        if atom.template not in self.templates:
            return None
        return any(
            len(args) == len(atom.terms) and all(map(_fits, atom.terms, args, strict=True))
            for args in self.facts.tables.get(atom.predicate, ())
        )


def _fits(term: Term, name: str) -> bool:
    return term == name or not isinstance(term, str)


class Causes:
    def __init__(self, rules: RuleSet, situation: Situation, view: TrueView) -> None:
        self._rules = rules
        self._situation = situation
        self._view = view
        self._tables = Tables(situation.facts, definitions_of(rules))
        self._decider = Decider(rules)

    def of(self, played: Command, better: Command) -> Cause:
        firing = self._decider.proposals(self._situation, firing_only=True)
        winner, loser = (next((p for p in firing if p.command == c), None) for c in (played, better))
        if winner and (cause := self._misread(winner)):
            return cause
        if loser:
            return self._outranked(winner, loser)
        attempts = [
            found
            for clause in self._rules.clauses
            if clause.head.template not in self._rules.derived
            and (args := self._rules.arguments(clause.head.template, better)) is not None
            and (found := attempt(clause, args, self._tables))
        ]
        if not attempts:
            pruned = f", and {better.template} is pruned" * (better.template in self._rules.pruned)
            return Cause("no clause", f"No clause has a head that fits `{better.text}`{pruned}.")
        nearest = min(attempts, key=lambda found: (len(found.failing), -found.clause.priority))
        if not nearest.failing:
            message = f"{_named(nearest.clause)} fires for `{better.text}`, but tabu choice passed over it."
            return Cause("wrong priority", message, nearest.clause.line)
        return self._blocked(nearest, better, winner)

    def _misread(self, winner: Proposal) -> Cause | None:
        """A premise of the command that was played, on which the text's facts and the game disagree."""
        for literal in winner.clause.body:
            atom = literal.atom.replaced(winner.match.binding)
            truly, lead = self._view.holds(atom), f"{_named(winner.clause)} fires for `{winner.command.text}`"
            if truly and literal.negated:
                return Cause("missing fact", f"{lead} for lack of {atom}, which is true.", winner.clause.line)
            if truly is False and self._source(atom) == "text":
                return Cause("wrong fact", f"{lead} on {atom}, which is false.", winner.clause.line)
        return None

    def _outranked(self, winner: Proposal | None, loser: Proposal) -> Cause:
        lead = f"{_named(loser.clause)} fires for `{loser.command.text}`"
        if winner is None or self._rules.choice == "sample":
            return Cause("wrong priority", f"{lead}, but another command was drawn.", loser.clause.line)
        if winner.clause is not loser.clause:
            ranks = f"priority {winner.clause.priority}, against {loser.clause.priority}"
            message = f"{lead}, but line {winner.clause.line}, `{winner.clause}`, goes first with {ranks}."
            return Cause("wrong priority", message, winner.clause.line)
        lead += f" and for `{winner.command.text}`"
        if belief := next(self._beliefs(winner, loser), None):
            return Cause("wrong fact", f"{lead}, which {belief} supports no less.", winner.clause.line)
        return Cause("no clause", f"{lead}, and no clause prefers the right one.", winner.clause.line)

    def _beliefs(self, winner: Proposal, loser: Proposal) -> Iterator[str]:
        """The facts from knowledge sources that speak for the winner alone."""
        for literal in winner.clause.body:
            atom = literal.atom.replaced(winner.match.binding)
            is_own = atom != literal.atom.replaced(loser.match.binding)
            if is_own and not literal.negated and self._source(atom) == "knowledge":
                yield f"{atom} from knowledge"

    def _blocked(self, nearest: Attempt, better: Command, winner: Proposal | None) -> Cause:
        clause = nearest.clause
        lead = f"{_named(clause)} would fire for `{better.text}`"
        failing = list(self._failing(nearest))
        if right := [literal for literal in failing if self._is_right(literal)]:
            return Cause("no clause", f"{lead}, but it rightly fails on {_listed(right)}.", clause.line)
        if present := [literal.atom for literal in failing if literal.negated]:
            source = self._source(present[0])
            return Cause("wrong fact", f"{lead}, but for {present[0]}, from {source}.", clause.line)
        if winner and winner.clause is clause:
            for literal in nearest.failing:
                if self._source(rival := literal.atom.replaced(winner.match.binding)) == "knowledge":
                    message = f"{lead} given {_listed(failing)}, but knowledge gives {rival}."
                    return Cause("wrong fact", message, clause.line)
        return Cause("missing fact", f"{lead}, but it lacks {_listed(failing)}.", clause.line)

    def _failing(self, found: Attempt) -> Iterator[Literal]:
        """The failing literals. A derived fact that is missing gives way to what its definition lacks."""
        for literal in (literal.replaced(found.binding) for literal in found.failing):
            atom = literal.atom
            definitions = [c for c in self._rules.definitions if c.head.template == atom.template and c.body]
            if literal.negated or atom.variables:
                definitions = []
            attempts = filter(None, (attempt(clause, _names(atom), self._tables) for clause in definitions))
            nearest = min(attempts, key=lambda found: len(found.failing), default=None)
            yield from self._failing(nearest) if nearest else [literal]

    def _is_right(self, literal: Literal) -> bool:
        """Whether a literal fails because of how things are, and not through a fault in the facts."""
        if literal.atom.is_comparison:
            return True
        if (truly := self._view.holds(literal.atom)) is not None:
            return truly == literal.negated
        if literal.negated:
            return self._source(literal.atom) not in ("text", "knowledge")
        # What the game relates to one thing is not missing for another: it was told otherwise.
        predicate, terms = literal.atom
        told = (facts for source, facts in self._situation.sources.items() if source != "knowledge")
        relations = (args for facts in told for args in facts.tables.get(predicate, ()))
        return len(terms) > 1 and any(len(args) == len(terms) and args[0] == terms[0] for args in relations)

    def _source(self, atom: Atom) -> str | None:
        sources = self._situation.sources.items()
        return next(
            (name for name, facts in sources if facts.truth(atom.predicate, *_names(atom)) >= THRESHOLD), None
        )


def _names(atom: Atom) -> tuple[str, ...]:
    return tuple(map(str, atom.terms))


def _named(clause: Clause) -> str:
    return f"Line {clause.line}, `{clause}`,"


def _listed(literals: list[Literal]) -> str:
    return " and ".join(map(str, literals))
