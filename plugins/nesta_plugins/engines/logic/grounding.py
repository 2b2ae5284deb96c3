"""From TextWorld's `Game` to a `Task`, by TextWorld's own matching of rules to facts."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from textworld.logic import Proposition, Rule, State

from nesta_plugins.engines.logic.task import HANDS, PLAYER, Atom, Move, Quest, Task

MAX_MOVES = 20_000
MAX_FACTS = 10_000
_SLOT = "slot"
_FIELD = re.compile(r"\{(.*?)\}")


class UnsupportedError(Exception):
    """Why a game is beyond the fast engine or the search. TextWorld may still play it."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise UnsupportedError(problem)


def atom(proposition: Any) -> Atom:
    return (proposition.name, *proposition.names)


def ground(game: Any) -> Task:
    """Every move that could ever be possible, with inventory slots folded into one capacity."""
    world = game.world.facts
    start = [fact for fact in world if not _is_slot(fact)]
    actions, reachable = _explore(game, start)
    bits = {fact: 1 << index for index, fact in enumerate(sorted(reachable))}

    def mask(facts: Iterable[Any]) -> int:
        return sum({bits[fact] for fact in facts})

    def conditions(events: Iterable[Any]) -> tuple[int, ...]:
        # Inform tests the quests, and skips the facts that it has no words for.
        tested = [[fact for fact in e.condition.preconditions if is_told(game, fact)] for e in events]
        return tuple(mask(facts) for facts in tested if reachable.issuperset(facts))

    moves = []
    # Among actions with one command, TextWorld plays the one with the most preconditions.
    for action in sorted(actions, key=lambda action: -len(game.kb.rules[action.name].preconditions)):
        things = tuple(_FIELD.findall(action.command_template))
        pattern = _FIELD.sub("{}", action.command_template)
        text = pattern.format(*(game.infos[thing].name for thing in things))
        masks = mask(action.preconditions), mask(action.added), mask(action.removed)
        load = _carried(action.added) - _carried(action.removed)
        slots = _slots("used", game.kb.rules[action.name].preconditions)
        moves.append(Move(text, pattern, things, *masks, load, slots))
    capacity = _capacity(world, [game.kb.rules[name] for name in {action.name for action in actions}])
    return Task(
        facts=tuple(map(atom, bits)),
        start=mask(start),
        moves=tuple(sorted(dict.fromkeys(moves), key=lambda move: move.text)),
        quests=tuple(
            Quest(q.reward, conditions(q.win_events), conditions(q.fail_events)) for q in game.quests
        ),
        required=sum(
            1 << i for i, quest in enumerate(game.quests) if quest.win_events and not quest.optional
        ),
        carried=mask(fact for fact in reachable if _carried([fact])),
        capacity=capacity,
        surplus=max(0, _carried(world) - capacity),
    )


def is_told(game: Any, fact: Any) -> bool:
    """Whether TextWorld passes a fact on to Inform."""
    return bool(game.kb.inform7_predicates.get(fact.signature, (None, ""))[1])


def _explore(game: Any, start: list[Any]) -> tuple[list[Any], set[Any]]:
    """The actions and facts that can be reached if no action ever removes a fact."""
    rules = [_without_slots(rule) for rule in game.kb.rules.values()]
    constants = game.kb.types.constants_mapping
    player = next(variable for variable in constants.values() if variable.name == PLAYER)
    # Supposing the player in every room at once saves a round for each step across the map.
    rooms = {variable for fact in start for variable in fact.arguments if variable.type == "r"}
    new = {*start, *(Proposition("at", [player, room]) for room in rooms)}
    state, reachable = State(game.kb.logic), set[Any]()
    actions: dict[str, list[Any]] = {}
    while new:
        state.add_facts(new)
        reachable |= new
        changed = {fact.name for fact in new}
        for rule in rules:
            if any(predicate.name in changed for predicate in rule.preconditions):
                actions[rule.name] = list(islice(state.all_instantiations(rule, constants), MAX_MOVES + 1))
        found = [action for rule in rules for action in actions.get(rule.name, ())]
        new = {fact for action in found for fact in action.added} - reachable
        require(len(found) <= MAX_MOVES, f"it has more than {MAX_MOVES:,} moves")
        require(len(reachable) + len(new) <= MAX_FACTS, f"it has more than {MAX_FACTS:,} facts")
    require(all(action.command_template for action in found), "one of its rules has no command")
    return found, reachable


def _is_slot(fact: Any) -> bool:
    return _SLOT in fact.types


def _carried(facts: Iterable[Any]) -> int:
    return sum(fact.name == "in" and fact.types[-1] == HANDS for fact in facts)


def _slots(name: str, facts: Iterable[Any]) -> int:
    return sum(fact.name == name and _is_slot(fact) for fact in facts)


def _without_slots(rule: Any) -> Any:
    sides = ([p for p in side if not _is_slot(p)] for side in (rule.preconditions, rule.postconditions))
    bare = Rule(rule.name, *sides)
    bare.command_template = rule.command_template
    return bare


def _capacity(world: list[Any], rules: list[Any]) -> int:
    """How much the player can carry, provided that the used slots always count the things carried."""
    if not any(_is_slot(fact) for facts in (world, *(r.all_predicates for r in rules)) for fact in facts):
        return MAX_FACTS
    slots = [fact for fact in world if _is_slot(fact)]
    in_step = _slots("used", slots) == min(_carried(world), len(slots))
    in_step &= len({fact.names for fact in slots}) == len(slots)
    for rule in rules:
        load = _carried(rule.added) - _carried(rule.removed)
        in_step &= _slots("used", rule.added) == _slots("free", rule.removed) == max(load, 0)
        in_step &= _slots("free", rule.added) == _slots("used", rule.removed) == max(-load, 0)
        in_step &= _slots("used", rule.preconditions) <= _carried(rule.preconditions)
    require(in_step, "its inventory slots do not follow the things carried")
    return len(slots)
