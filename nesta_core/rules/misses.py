"""How near a clause comes to firing for a command, and which literals stop it."""

from typing import NamedTuple

from nesta_core.facts import Args
from nesta_core.observation import Command
from nesta_core.rules.evaluation import Binding, Matcher, Tables
from nesta_core.rules.joins import ordered
from nesta_core.rules.model import Clause, Literal


class Attempt(NamedTuple):
    clause: Clause
    binding: Binding
    """It lacks the variables that only failing literals would bind."""
    failing: list[Literal]


def attempt(clause: Clause, args: Args, tables: Tables) -> Attempt | None:
    """Keep each literal that can hold with those kept before it. None if the head does not fit `args`."""

    def binding_for(body: list[Literal]) -> Binding | None:
        matcher = Matcher(Clause(clause.head, tuple(body), line=clause.line), command_is_verb=True)
        found = matcher.match_all([Command("", clause.head.predicate, args)], tables, firing_only=True)
        return found[0][1].binding if found else None

    if (binding := binding_for([])) is None:
        return None
    kept: list[Literal] = []
    failing = []
    for literal in ordered(clause.body, {*clause.head.terms, *clause.names}, firing_only=True):
        is_test = literal.negated or literal.atom.is_comparison
        if is_test and not literal.atom.variables <= binding.keys():
            continue
        if (wider := binding_for([*kept, literal])) is None:
            failing.append(literal)
        else:
            kept, binding = [*kept, literal], wider
    return Attempt(clause, {name: name for name in clause.names} | binding, failing)
