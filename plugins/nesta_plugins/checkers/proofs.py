"""What the rules alone decide, shown by searching every fact set over a bounded number of things."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from nesta_core.findings import Finding
from nesta_core.observation import Template
from nesta_core.rules.model import Atom, Clause, Variable
from nesta_plugins.checkers.solver import Answer, Solver
from nesta_plugins.checkers.translation import Translation
from nesta_plugins.checkers.vocabulary import Vocabulary
from nesta_plugins.checkers.worlds import Worlds


class Prover:
    def __init__(self, translation: Translation, vocabulary: Vocabulary, solver: Solver) -> None:
        self._translation = translation
        self._solver = solver
        self._clauses = translation.rules.clauses
        self._worlds = Worlds(translation, vocabulary.facts)

    def run(self, properties: Sequence[int]) -> Iterator[Finding]:
        implied = [self._implied_by(index) for index in range(len(self._clauses))]
        redundant = [
            finding for index in range(len(implied)) if (finding := self._redundancy(index, implied))
        ]
        yield from redundant
        if implied and not redundant:
            yield Finding("passed", "clauses", "Every clause can fire, and none is subsumed.")
        for index in properties:
            yield from self._property(index)

    def _implied_by(self, index: int) -> set[int]:
        """The rivals that fire whenever this clause does, and itself. None do if it cannot fire."""
        clause = self._clauses[index]
        if not clause.body and clause.head.template in self._translation.derived:
            return {index}
        program = [*self._worlds.of_clause(index).program, f"asked({index})."]
        answer = self._solver.ask(["worlds", "clause"], program, "--enum-mode=cautious")
        return {other for (other,) in answer or ()} & set(self._worlds.rivals(index))

    def _redundancy(self, index: int, implied: Sequence[set[int]]) -> Finding | None:
        clause = self._clauses[index]
        general = self._subsumer(index, implied)
        if implied[index] and not general:
            return None
        world = self._worlds.of_clause(index)
        bound = "" if world.complete else f", in {world.scope}"
        if world.truncated:
            verdict = f"fires only where line {general.line} does" if general else "never fires"
            message = f"`{clause}` {verdict}{bound}. It may need more things than were searched."
            return Finding("note", "undecided", message, clause.line)
        if not general:
            message = f"`{clause}` contradicts itself: it never fires{bound}. Mend or remove it."
            return Finding("fault", "contradiction", message, clause.line)
        message = f"`{clause}` is subsumed: line {general.line} fires whenever it does{bound}."
        outranked = general.priority > clause.priority and self._translation.rules.choice != "sample"
        if outranked or not (clause.is_weighted or general.is_weighted):
            return Finding("fault", "subsumed", f"{message} Remove it, or raise its priority.", clause.line)
        return Finding("note", "subsumed", f"{message} Only its weights can matter.", clause.line)

    def _subsumer(self, index: int, implied: Sequence[set[int]]) -> Clause | None:
        """A clause of no lower priority that covers this action. Of two equals, the first is kept."""
        clause = self._clauses[index]
        for other in sorted(implied[index] - {index}):
            general = self._clauses[other]
            later_twin = general.priority == clause.priority and other > index and index in implied[other]
            if not later_twin:
                return general
        return None

    def _property(self, index: int) -> Iterator[Finding]:
        """A proof or a counterexample, for a property that forbids a command."""
        constraint = self._translation.rules.constraints[index]
        if not (command := self._translation.forbidden(constraint)):
            return
        world = self._worlds.of_property(constraint, command)
        answer = self._solver.ask(
            ["worlds", "property"], [*world.program, self._translation.constraint(index)]
        )
        if answer is None:
            message = f"No clause fires for a command that breaks `{constraint}`, in {world.scope}."
            yield Finding("passed", "property", message, constraint.line)
        else:
            message = f"The rules can break `{constraint}`"
            yield Finding("fault", "property", message, constraint.line, "proved", self._in_words(answer))

    def _in_words(self, answer: Answer) -> str:
        names, templates = self._translation.names.key_of, self._translation.templates.key_of
        letters: dict[int, Variable] = {}

        def atom(template: Template, things: list[int]) -> Atom:
            for thing in things:
                if thing < 0:
                    letters.setdefault(thing, Variable(ascii_uppercase[len(letters)]))
            return Atom(template.verb, tuple(letters.get(thing) or names[thing] for thing in things))

        _, index, args = min(shown for shown in answer if shown[0] == "plays")
        clause = self._clauses[index]
        command = atom(clause.head.template, args)
        facts = sorted(str(atom(templates[p], args)) for tag, p, args in sorted(answer) if tag == "fact")
        situation = f"all that holds is {' and '.join(facts)}" if facts else "no fact holds"
        return f"Suppose that {situation}. Then line {clause.line}, `{clause}`, fires for {command}."
