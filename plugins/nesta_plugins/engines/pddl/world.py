"""One game's rules and text, as functions of a state."""

from functools import lru_cache

from nesta_core.observation import Command
from nesta_plugins.engines.pddl.atoms import AtomTable, Row
from nesta_plugins.engines.pddl.commands import CommandSource, binding
from nesta_plugins.engines.pddl.definitions import Domain, Problem
from nesta_plugins.engines.pddl.grammar import Grammar, Pattern, Reference, parts_of
from nesta_plugins.engines.pddl.narrator import Entity, Narrator, display_names
from nesta_plugins.engines.pddl.operators import Operator, Schema, check_narrated
from nesta_plugins.engines.pddl.queries import Query
from nesta_plugins.engines.pddl.syntax import UnplayableError

_MOST_OPERATORS_KEPT = 600


class World:
    def __init__(self, domain: Domain, problem: Problem, grammar: Grammar) -> None:
        # Objects are numbered in sorted order, which is the order in which TextWorld lists them.
        objects = sorted(dict(domain.constants + problem.objects).items())
        numbers = {identifier: number for number, (identifier, _) in enumerate(objects)}
        mentioned = {name for atoms in problem.atoms.values() for atom in atoms for name in atom}
        if undeclared := mentioned - numbers.keys():
            raise UnplayableError(f"its problem uses '{min(undeclared)}' without declaring it")
        narrated = _narrated_predicates(grammar)
        read = narrated | _tested_predicates(domain, problem)
        changed = {effect.literal.predicate for action in domain.actions for effect in action.effects}
        types = {kind: domain.types_of(kind) for kind in {kind for _, kind in objects}}
        fluents = changed | {f"not_{predicate}" for predicate in changed} & read
        table = AtomTable([types[kind] for _, kind in objects], fluents)
        self.start = table.state(
            {
                predicate: [tuple([numbers[name] for name in atom]) for atom in atoms]
                for predicate, atoms in problem.atoms.items()
                if predicate in read
            }
        )
        names = display_names(mentioned)
        self._entities = [
            _entity(identifier, kind, names.get(identifier, identifier)) for identifier, kind in objects
        ]
        self._narrator = Narrator(grammar.productions, table, self._entities)
        self._wordings = grammar.wordings
        self._sources = []
        for action in domain.actions:
            if action.name not in grammar.wordings:
                raise UnplayableError(f"its grammar has no words for the action '{action.name}'")
            check_narrated(action, narrated)
            template = grammar.wordings[action.name].command
            for alternative in action.precondition:
                schema = Schema(action, alternative, table, numbers, read)
                self._sources.append(CommandSource(schema, template, self._narrator, table))
        self._goal = [Query(alternative, table, numbers) for alternative in problem.goal]
        self._in_goal = [table[each.predicate] for part in problem.goal for each in part.all_literals()]
        self._in_goal = [relation for relation in dict.fromkeys(self._in_goal) if relation.fluent]
        self._operators: dict[str, list[Operator]] = {}
        self._operators_kept = 0

    def introduction(self) -> str:
        return self._narrator.say((Reference("intro"),), {}, self.start)

    def statement_of_task(self) -> str:
        return self._narrator.say((Reference("task"),), {}, self.start)

    def feedback(self, operator: Operator, state: int) -> str:
        """The answer to an operator that led to this state."""
        return _feedback(self, operator.schema, operator.arguments, state)

    def write_feedback(self, schema: Schema, arguments: Row, state: int) -> str:
        text = self._wordings[schema.action.name].feedback
        return self._narrator.say(text, binding(schema, arguments), state)

    def is_goal(self, state: int) -> bool:
        return any(query.rows(state) for query in self._goal)

    def reaches_goal(self, before: int, after: int) -> bool:
        """Whether a step from a state that is not a goal ends in one that is."""
        difference = before ^ after
        for relation in self._in_goal:
            if difference & relation.mask:
                return self.is_goal(after)
        return False

    def commands(self, state: int) -> tuple[Command, ...]:
        return _commands(self, state)

    def search_commands(self, state: int) -> tuple[Command, ...]:
        found = {
            command.text: command
            for source in self._sources
            if source.gate is None or state & source.gate.mask
            for command, _ in source.offers(state)
        }
        return tuple(map(found.__getitem__, sorted(found)))

    def operator(self, text: str, state: int) -> Operator | None:
        """What a command does in a state, or None if it is not admissible there."""
        for operator in self._operators.get(text, ()):
            if state & operator.needs == operator.needs and not state & operator.forbids:
                return operator
        candidates = [
            source.schema.operator(row, state)
            for source in self._sources
            if text.startswith(source.prefix)
            for command, row in source.offers(state)
            if command.text == text
        ]
        if not candidates:
            return None
        operator = candidates[0] if len(candidates) == 1 else self._first(candidates, text, state)
        if operator.schema.is_plain:
            self._keep(text, operator)
        return operator

    def _first(self, candidates: list[Operator], text: str, state: int) -> Operator:
        """Of operators with one command and one precondition, TextWorld plays the first by name."""
        first = min(candidates, key=lambda operator: (operator.schema.action.name, operator.arguments))
        after = first.applied(state)
        for other in candidates:
            if (other.needs, other.forbids) != (first.needs, first.forbids) and (
                other.applied(state) != after or self.feedback(other, after) != self.feedback(first, after)
            ):
                raise UnplayableError(f"the command {text!r} stands for two actions with different results")
        return first

    def _keep(self, text: str, operator: Operator) -> None:
        if self._operators_kept == _MOST_OPERATORS_KEPT:
            self._operators.clear()
            self._operators_kept = 0
        self._operators.setdefault(text, []).append(operator)
        self._operators_kept += 1


# These limits are on all games together. Games that are set in one room share most of their objects.
_commands = lru_cache(maxsize=1 << 16)(World.search_commands)
_feedback = lru_cache(maxsize=1 << 16)(World.write_feedback)
_entity = lru_cache(maxsize=1 << 16)(Entity)


def _narrated_predicates(grammar: Grammar) -> set[str]:
    productions = [production for choices in grammar.productions.values() for production in choices]
    texts = [production.text for production in productions]
    texts += [text for wording in grammar.wordings.values() for text in wording]
    patterns = [pattern for production in productions for pattern in production.condition]
    patterns += [part for text in texts for part in parts_of(text) if isinstance(part, Pattern)]
    return {pattern.predicate for pattern in patterns}


def _tested_predicates(domain: Domain, problem: Problem) -> set[str]:
    conditions = list(problem.goal)
    for action in domain.actions:
        conditions += [*action.precondition, *(effect.condition for effect in action.effects)]
    return {literal.predicate for condition in conditions for literal in condition.all_literals()}
