"""From TextWorld's `Game` to a `Task`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nesta_plugins.engines.logic.matching import Assignment, Matcher, TooManyMatchesError
from nesta_plugins.engines.logic.task import HANDS, PLAYER, Atom, Move, Quest, Task, union

MAX_MOVES = 20_000
MAX_FACTS = 10_000
_MAX_PARTIAL_MATCHES = 10 * MAX_MOVES
_SLOT = "slot"
_FIELD = re.compile(r"\{(.*?)\}")


class UnsupportedError(Exception):
    """Why a game is beyond the fast engine or the search. TextWorld may still play it."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise UnsupportedError(problem)


def atom(proposition: Any) -> Atom:
    return (proposition.name, *proposition.names)


class _Action(NamedTuple):
    assignment: Assignment
    before: list[Atom]
    after: list[Atom]


def ground(game: Any) -> Task:
    """Every move that could ever be possible, with inventory slots folded into one capacity."""
    world = game.world.facts
    start = [atom(fact) for fact in world if not _is_slot(fact)]
    actions, reachable = _explore(game, start)
    bits = {fact: 1 << index for index, fact in enumerate(sorted(reachable))}

    def mask(facts: Iterable[Atom]) -> int:
        return union(map(bits.__getitem__, facts))

    def conditions(events: Iterable[Any]) -> tuple[int, ...]:
        # Inform tests the quests, and skips the facts that it has no words for.
        tested = [[atom(fact) for fact in e.condition.preconditions if is_told(game, fact)] for e in events]
        return tuple(mask(facts) for facts in tested if reachable.issuperset(facts))

    moves = []
    # Among actions with one command, TextWorld plays the one with the most preconditions.
    rules = sorted((game.kb.rules[name] for name in actions), key=lambda rule: -len(rule.preconditions))
    for rule in rules:
        require(rule.command_template, "one of its rules has no command")
        named, pattern = _FIELD.findall(rule.command_template), _FIELD.sub("{}", rule.command_template)
        load = _carried(rule.added) - _carried(rule.removed)
        slots = _slots("used", rule.preconditions)
        for assignment, before, after in actions[rule.name]:
            things = tuple([assignment[name] for name in named])
            text = pattern.format(*[game.infos[thing].name for thing in things])
            needs, leaves = mask(before), mask(after)
            moves.append(Move(text, pattern, things, needs, leaves & ~needs, needs & ~leaves, load, slots))
    capacity = _capacity(world, rules)
    return Task(
        facts=tuple(bits),
        start=mask(start),
        moves=tuple(sorted(dict.fromkeys(moves), key=lambda move: move.text)),
        quests=tuple(
            Quest(q.reward, conditions(q.win_events), conditions(q.fail_events)) for q in game.quests
        ),
        required=sum(
            1 << i for i, quest in enumerate(game.quests) if quest.win_events and not quest.optional
        ),
        carried=mask(fact for fact in reachable if fact[0] == "in" and fact[-1] == HANDS),
        capacity=capacity,
        surplus=max(0, _carried(world) - capacity),
    )


def is_told(game: Any, fact: Any) -> bool:
    """Whether TextWorld passes a fact on to Inform."""
    return bool(game.kb.inform7_predicates.get(fact.signature, (None, ""))[1])


def _explore(game: Any, start: list[Atom]) -> tuple[dict[str, list[_Action]], set[Atom]]:
    """The actions of each rule, and the facts, that can be reached if no action ever removes a fact."""
    # Supposing the player in every room at once saves a round for each step across the map.
    rooms = {thing for fact in start for thing in fact[1:] if game.infos[thing].type == "r"}
    new = {*start, *(("at", PLAYER, room) for room in rooms)}
    matcher, reachable = Matcher(game, _MAX_PARTIAL_MATCHES), set[Atom]()
    actions: dict[str, list[_Action]] = {name: [] for name in game.kb.rules}
    while new:
        matcher.add(new)
        reachable |= new
        changed = {fact[0] for fact in new}
        for rule in game.kb.rules.values():
            if any(predicate.name in changed for predicate in rule.preconditions):
                actions[rule.name] = _actions(rule, matcher)
        new = {fact for found in actions.values() for action in found for fact in action.after} - reachable
        require(sum(map(len, actions.values())) <= MAX_MOVES, f"it has more than {MAX_MOVES:,} moves")
        require(len(reachable) + len(new) <= MAX_FACTS, f"it has more than {MAX_FACTS:,} facts")
    return {name: found for name, found in actions.items() if found}, reachable


def _actions(rule: Any, matcher: Matcher) -> list[_Action]:
    before, after = (
        [p for p in side if not _is_slot(p)] for side in (rule.preconditions, rule.postconditions)
    )
    try:
        assignments = matcher.assignments(before, [each for p in after for each in p.parameters])
    except TooManyMatchesError as error:
        raise UnsupportedError(f"it has more than {MAX_MOVES:,} moves") from error
    needed, left = ([(p.name, p.names) for p in side] for side in (before, after))
    return [_Action(each, _instances(needed, each), _instances(left, each)) for each in assignments]


def _instances(predicates: Sequence[tuple[str, Sequence[str]]], assignment: Assignment) -> list[Atom]:
    return [(name, *map(assignment.__getitem__, placeholders)) for name, placeholders in predicates]


def _is_slot(fact: Any) -> bool:
    return _SLOT in fact.types


def _carried(facts: Iterable[Any]) -> int:
    return sum(fact.name == "in" and fact.types[-1] == HANDS for fact in facts)


def _slots(name: str, facts: Iterable[Any]) -> int:
    return sum(fact.name == name and _is_slot(fact) for fact in facts)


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
