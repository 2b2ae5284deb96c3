"""An action of the domain in one game: where it applies, and what it does there."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from nesta_plugins.engines.pddl.atoms import AtomTable, Row
from nesta_plugins.engines.pddl.definitions import Action
from nesta_plugins.engines.pddl.formulas import ALWAYS, Conjunction, Effect, Literal
from nesta_plugins.engines.pddl.queries import Query
from nesta_plugins.engines.pddl.syntax import UnplayableError


class Operator(NamedTuple):
    """A ground action, as masks over a state's bits."""

    needs: int
    forbids: int
    deletes: int
    adds: int
    schema: Schema
    arguments: Row

    def applied(self, state: int) -> int:
        return state & ~self.deletes | self.adds


class Schema:
    """An action with one of the alternatives of its precondition."""

    def __init__(
        self,
        action: Action,
        precondition: Conjunction,
        table: AtomTable,
        numbers: Mapping[str, int],
        read: Collection[str],
    ) -> None:
        """`read` are the predicates that something depends on. A state leaves out the others."""
        self.action = action
        self._table = table
        self._read = read
        self.precondition = precondition
        self._effects = [effect.literal for effect in action.effects if effect.condition == ALWAYS]
        # An equation that always holds gives a column to each object that only an effect names.
        named = {term for effect in action.effects for term in effect.literal.terms if term[0] != "?"}
        equations = tuple(Literal("=", (term, term)) for term in sorted(named))
        self.query = Query(Conjunction(action.parameters, equations).joined(precondition), table, numbers)
        self.arguments = self.query.values([name for name, _ in action.parameters])
        self._conditional = [
            (effect, Query(effect.condition, table, numbers, self.query.terms))
            for effect in action.effects
            if effect.condition != ALWAYS
        ]
        self.is_plain = not (self._conditional or precondition.exceptions)
        """Whether an operator's masks hold for every state, and not only for the one that it was made in."""
        self._changes = [self._grounder(literal) for literal in self._effects if self._matters(literal)]
        self._tests = [self._grounder(each) for each in precondition.literals if table[each.predicate].fluent]
        self._witness = self._find_witness()
        self._verdicts: dict[Row, bool | None] = {}

    def rows(self, state: int) -> list[Row]:
        """Where the action applies. TextWorld's planner drops an operator that can never change a state."""
        rows = self.query.rows(state)
        if self._witness is None:
            return [row for row in rows if self._has_effect(row, state)]
        added, required = self._witness
        if required is None:
            return rows
        return [row for row in rows if added(row) != required(row) or self._has_effect(row, state)]

    def operator(self, row: Row, state: int) -> Operator:
        needs = forbids = deletes = adds = 0
        for literal, values in self._tests:
            bit = self._table[literal.predicate].bit(values(row))
            needs, forbids = (needs | bit, forbids) if literal.positive else (needs, forbids | bit)
        changes = [(literal, values(row)) for literal, values in self._changes]
        if self._conditional:
            changes += [change for change in self._triggered(row, state) if self._matters(change[0])]
        for literal, arguments in changes:
            bit = self._table[literal.predicate].bit(arguments)
            # For TextWorld's grammar, not_p holds only from when an action deletes p until one adds it.
            negation = f"not_{literal.predicate}"
            negation_bit = self._table[negation].bit(arguments) if negation in self._read else 0
            if literal.positive:
                adds, deletes = adds | bit, deletes | negation_bit
            else:
                adds, deletes = adds | negation_bit, deletes | bit
        return Operator(needs, forbids, deletes, adds, self, self.arguments(row))

    def _matters(self, literal: Literal) -> bool:
        return literal.predicate in self._read or f"not_{literal.predicate}" in self._read

    def _grounder(self, literal: Literal) -> tuple[Literal, Callable[[Row], Row]]:
        return literal, self.query.values(literal.terms)

    def _triggered(self, row: Row, state: int) -> list[tuple[Literal, Row]]:
        return [
            (effect.literal, query.values(effect.literal.terms)(match))
            for effect, query in self._conditional
            for match in query.rows(state, row)
        ]

    def _find_witness(self) -> tuple[Callable[[Row], Row], Callable[[Row], Row] | None] | None:
        """An effect that settles `_has_effect` quickly, and the precondition that may state it."""
        witness = None
        for effect in self._effects:
            alike = [
                literal
                for literal in self.precondition.literals
                if literal.predicate == effect.predicate and literal.positive
            ]
            if effect.positive and not alike:
                return self.query.values(effect.terms), None
            if effect.positive and len(alike) == 1:
                witness = self.query.values(effect.terms), self.query.values(alike[0].terms)
        return witness

    def _has_effect(self, row: Row, state: int) -> bool:
        # The answer is the same for all rows in which the same columns are equal.
        shape = tuple(map(row.index, row))
        if shape not in self._verdicts:
            self._verdicts[shape] = self._verdict(shape)
        if (verdict := self._verdicts[shape]) is not None:
            return verdict
        if self.operator(row, state).applied(state) != state:
            return True
        raise UnplayableError(
            f"the action '{self.action.name}' can apply without changing anything, "
            "and whether TextWorld then offers it depends on its planner"
        )

    def _verdict(self, row: Row) -> bool | None:
        """Whether some state changes under this row's operator, or None if the domain alone does not say."""

        def atoms(literals: Collection[Literal], positive: bool) -> set[tuple[str, Row]]:
            chosen = [literal for literal in literals if literal.positive == positive]
            return {(literal.predicate, self.query.values(literal.terms)(row)) for literal in chosen}

        required = atoms(self.precondition.literals, True)
        added = atoms(self._effects, True)
        deleted = atoms(self._effects, False) - added
        if added - required or deleted & required:
            return True
        return None if self._conditional or deleted - atoms(self.precondition.literals, False) else False


def check_narrated(action: Action, narrated: Collection[str]) -> None:
    """Refuse effects that TextWorld's grammar follows differently from its planner."""
    for effect in action.effects:
        predicate = effect.literal.predicate
        if effect.condition != ALWAYS and {predicate, f"not_{predicate}"} & set(narrated):
            raise UnplayableError(f"its grammar reads '{predicate}', which a conditional effect changes")
        if f"not_{predicate}" in narrated and not _is_certain(effect, action):
            raise UnplayableError(
                f"its grammar reads 'not_{predicate}', and '{action.name}' may delete what is false"
            )


def _is_certain(effect: Effect, action: Action) -> bool:
    atom = effect.literal._replace(positive=True)
    if effect.literal.positive:
        return True
    added_too = any(
        other.literal.predicate == atom.predicate and other.literal.positive for other in action.effects
    )
    return not added_too and all(atom in alternative.literals for alternative in action.precondition)
