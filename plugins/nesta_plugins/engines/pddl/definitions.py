"""A PDDL domain and a PDDL problem, as they are written."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from nesta_plugins.engines.pddl.formulas import Conjunction, Effect, condition, effects
from nesta_plugins.engines.pddl.syntax import Expression, Typed, parse, typed, unsupported, words


class Action(NamedTuple):
    name: str
    parameters: Typed
    precondition: list[Conjunction]
    effects: list[Effect]


class Domain(NamedTuple):
    parents: dict[str, str]
    """The supertype of each type."""
    constants: Typed
    actions: list[Action]

    def types_of(self, kind: str) -> set[str]:
        """A type and all its supertypes."""
        found = {"object"}
        while kind not in found:
            found.add(kind)
            kind = self.parents.get(kind, "object")
        return found


class Problem(NamedTuple):
    objects: Typed
    atoms: dict[str, list[tuple[str, ...]]]
    """The arguments of the atoms that hold at the start, by predicate."""
    goal: list[Conjunction]


@lru_cache(maxsize=16)
def read_domain(text: str) -> Domain:
    parents: Typed = ()
    constants: Typed = ()
    actions = []
    for section in parse(text, "domain"):
        match section:
            case [":types", *declared]:
                parents = typed(declared)
            case [":constants", *declared]:
                constants = typed(declared)
            case [":action", str(name), *fields]:
                actions.append(_action(name, fields))
            case ["domain" | ":requirements" | ":predicates" | ":functions", *_]:
                pass
            case _:
                raise unsupported("section", section)
    return Domain(dict(parents), constants, actions)


def _action(name: str, fields: list[Expression]) -> Action:
    parts = dict(zip(words(fields[::2]), fields[1::2], strict=False))
    declared = parts.get(":parameters", [])
    if (
        len(fields) % 2
        or isinstance(declared, str)
        or parts.keys() - {":parameters", ":precondition", ":effect"}
    ):
        raise unsupported("action", [name, *fields])
    parameters = typed(declared)
    scope = {variable: variable for variable, _ in parameters}
    precondition = condition(parts.get(":precondition", []), scope)
    return Action(name, parameters, precondition, effects(parts.get(":effect", []), scope))


def read_problem(text: str) -> Problem:
    objects: Typed = ()
    atoms: dict[str, list[tuple[str, ...]]] = {}
    goal: list[Conjunction] = []
    for section in parse(text, "problem"):
        match section:
            case [":objects", *declared]:
                objects = typed(declared)
            case [":init", *facts]:
                atoms = _atoms(facts)
            case [":goal", formula]:
                goal = condition(formula, {})
            case ["problem" | ":domain" | ":requirements" | ":metric", *_]:
                pass
            case _:
                raise unsupported("section", section)
    return Problem(objects, atoms, goal)


def _atoms(facts: list[Expression]) -> dict[str, list[tuple[str, ...]]]:
    atoms = defaultdict(list)
    for fact in facts:
        match fact:
            case ["=" | "not", list(), *_]:
                pass  # A cost, or an atom that is false anyway.
            case [str(predicate), *arguments]:
                atoms[predicate].append(words(arguments))
            case _:
                raise unsupported("initial fact", fact)
    return atoms
