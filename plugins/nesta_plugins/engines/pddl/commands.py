"""The commands that one action offers in a state."""

from collections.abc import Iterable
from functools import lru_cache

from nesta_core.observation import Command
from nesta_plugins.engines.pddl.atoms import STATIC, AtomTable, Row
from nesta_plugins.engines.pddl.grammar import Field, Pattern, Reference, Text, parts_of
from nesta_plugins.engines.pddl.narrator import Binding, Narrator
from nesta_plugins.engines.pddl.operators import Schema
from nesta_plugins.engines.pddl.syntax import Typed, UnplayableError

# One Command for each text, shared by all steps and games.
_command = lru_cache(maxsize=1 << 17)(Command.parse)


class CommandSource:
    def __init__(self, schema: Schema, template: Text, narrator: Narrator, table: AtomTable) -> None:
        self.schema = schema
        self.prefix = template[0] if template and isinstance(template[0], str) else ""
        """How each of the commands starts."""
        self._template = template
        self._narrator = narrator
        self._variables = _template_variables(schema, template, table)
        self._named = schema.query.values([f"?{name}" for name, _ in self._variables])
        self._commands: dict[Row, Command] = {}
        required = [table[each.predicate] for each in schema.precondition.literals if each.positive]
        fluents = [relation for relation in required if relation.fluent]
        self.gate = min(fluents, key=lambda relation: len(relation.bits), default=None)
        """The smallest relation that must have a true atom. It rules out most actions at once."""
        tested = {literal.predicate for literal in schema.precondition.all_literals()}
        self._tested = [table[predicate] for predicate in tested if table[predicate].fluent]

    def offers(self, state: int) -> list[tuple[Command, Row]]:
        """Each admissible command, with the row of the schema's query that gives it."""
        if not self.schema.is_plain:
            return _offers(self, state)
        mask = STATIC
        for relation in self._tested:
            mask |= relation.mask
        return _offers(self, state & mask)

    def search(self, state: int) -> list[tuple[Command, Row]]:
        known, named = self._commands.get, self._named
        return [(known(named(row)) or self._write(named(row)), row) for row in self.schema.rows(state)]

    def _write(self, values: Row) -> Command:
        text = self._narrator.say(self._template, dict(zip(self._variables, values, strict=True)), STATIC)
        command = self._commands[values] = _command(text)
        return command


# The limit is on all games together, so that memory does not grow with the number of open games.
_offers = lru_cache(maxsize=1 << 16)(CommandSource.search)


def binding(schema: Schema, arguments: Iterable[int]) -> Binding:
    return dict(zip(_grammar_variables(schema.action.parameters), arguments, strict=True))


@lru_cache(maxsize=1024)
def _grammar_variables(parameters: Typed) -> Typed:
    return tuple((name.removeprefix("?"), kind) for name, kind in parameters)


def _template_variables(schema: Schema, template: Text, table: AtomTable) -> list[tuple[str, str]]:
    """The parameters that a command's text depends on. It may depend on nothing else."""
    parameters = _grammar_variables(schema.action.parameters)
    used = set()
    for part in parts_of(template):
        if isinstance(part, Field):
            used.add(part.variable)
        elif (
            isinstance(part, Pattern)
            and not table[part.predicate].fluent
            and {*part.variables} <= {*parameters}
        ):
            used.update(name for name, _ in part.variables)
        else:
            what = f"#{part.symbol}#" if isinstance(part, Reference) else f"{part.predicate}(...)"
            raise UnplayableError(f"the command for '{schema.action.name}' depends on {what}")
    return [parameter for parameter in parameters if parameter[0] in used]
