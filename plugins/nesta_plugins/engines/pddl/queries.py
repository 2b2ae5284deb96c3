"""Finds the values of a conjunction's variables in a state, by joining one literal at a time."""

from collections.abc import Callable, Mapping, Sequence

from nesta_plugins.engines.pddl.atoms import STATIC, AtomTable, Entries, Row, columns
from nesta_plugins.engines.pddl.formulas import Conjunction, Literal
from nesta_plugins.engines.pddl.syntax import UnplayableError

MAX_ROWS = 100_000

type Step = Callable[[list[Row], int], list[Row]]
"""Takes rows of values and a state, and filters or extends the rows."""


class Query:
    def __init__(
        self,
        conjunction: Conjunction,
        table: AtomTable,
        numbers: Mapping[str, int],
        given: Sequence[str] = (),
    ) -> None:
        """`numbers` has each object's number. `given` are the terms whose values the caller supplies."""
        mentioned = dict.fromkeys(term for literal in conjunction.literals for term in literal.terms)
        constants = [term for term in mentioned if not term.startswith("?") and term not in given]
        # An object that the problem lacks is in no atom.
        self._constants = tuple(numbers.get(term, -1) for term in constants)
        self.terms = [*given, *constants]
        """What each column of a resulting row stands for."""
        self._table = table
        self._types = dict(conjunction.variables)
        self._steps: list[Step] = []
        self._plan(list(conjunction.literals))
        for exception in conjunction.exceptions:
            self._steps.append(_without(Query(exception, table, numbers, self.terms)))

    def rows(self, state: int, given: Row = ()) -> list[Row]:
        rows = [given + self._constants]
        for step in self._steps:
            rows = step(rows, state)
            if not rows:
                break
            if len(rows) > MAX_ROWS:
                raise UnplayableError(f"a condition holds in more than {MAX_ROWS:,} ways")
        return rows

    def values(self, terms: Sequence[str]) -> Callable[[Row], Row]:
        """A function from a resulting row to the values of these terms."""
        return columns([self.terms.index(term) for term in terms])

    def _plan(self, literals: list[Literal]) -> None:
        """Test each literal as soon as its terms are known. Otherwise join the most selective one."""
        while True:
            for literal in [literal for literal in literals if not self._unknown(literal)]:
                literals.remove(literal)
                self._steps.append(self._test(literal))
            unknown = [variable for variable in self._types if variable not in self.terms]
            if not unknown:
                return
            if joinable := [literal for literal in literals if self._can_join(literal)]:
                best = min(joinable, key=self._expected_matches)
                literals.remove(best)
                self._join(best)
            else:
                self._enumerate(unknown[0])

    def _unknown(self, literal: Literal) -> list[str]:
        return [term for term in literal.terms if term not in self.terms]

    def _can_join(self, literal: Literal) -> bool:
        unknown = self._unknown(literal)
        return literal.positive and literal.predicate != "=" and len(set(unknown)) == len(unknown)

    def _expected_matches(self, literal: Literal) -> float:
        share_unknown = len(self._unknown(literal)) / len(literal.terms)
        return float(len(self._table[literal.predicate].bits) ** share_unknown)

    def _test(self, literal: Literal) -> Step:
        values, positive = self.values(literal.terms), literal.positive
        if literal.predicate == "=":
            return lambda rows, _: [row for row in rows if (len(set(values(row))) == 1) == positive]
        bit = self._table[literal.predicate].bits.get
        if positive:
            return lambda rows, state: [row for row in rows if state & bit(values(row), 0)]
        return lambda rows, state: [row for row in rows if not state & bit(values(row), 0)]

    def _join(self, literal: Literal) -> None:
        pattern = tuple(None if term in self.terms else self._types[term] for term in literal.terms)
        known = self.values([term for term in literal.terms if term in self.terms])
        self._steps.append(_extension(self._table[literal.predicate].index(pattern), known))
        self.terms += self._unknown(literal)

    def _enumerate(self, variable: str) -> None:
        kind = self._types[variable]
        objects = [number for number, types in enumerate(self._table.types) if kind in types]
        self._steps.append(_extension({(): [((number,), STATIC) for number in objects]}, columns([])))
        self.terms.append(variable)


def _extension(entries: Entries, known: Callable[[Row], Row]) -> Step:
    matches = entries.get
    return lambda rows, state: [
        row + others for row in rows for others, bit in matches(known(row), ()) if state & bit
    ]


def _without(exception: Query) -> Step:
    return lambda rows, state: [row for row in rows if not exception.rows(state, row)]
