"""What the Inform code of TextWorld's cooking logic adds: words for the state of food, and the recipe."""

from collections.abc import Mapping
from typing import Any

from nesta_plugins.engines.inform.story import with_article
from nesta_plugins.engines.logic.grounding import require
from nesta_plugins.engines.logic.task import HANDS, Atom, Check, Move, Task

RECIPE = "RECIPE"
_COOKED = ("grilled", "roasted", "fried")
_CUT = ("sliced", "diced", "chopped")
WORDS = (*_COOKED, *_CUT, "raw", "uncut")
"""What the parser accepts before the name of a food, depending on its state."""
_ADJECTIVES = (
    {"needs_cooking": "raw", "burned": "burned"} | {predicate: predicate for predicate in _COOKED},
    {predicate: predicate for predicate in _CUT},
)
_MISSING = "You still miss something."
_UNCOOKED = ("raw", "needs_cooking")
_EXCLUSIVE = ((*_UNCOOKED, *_COOKED), ("uncut", *_CUT), ("edible", "inedible"))


def adjectives(thing: str, bits: Mapping[Atom, int]) -> tuple[tuple[tuple[int, str], ...], ...]:
    groups = (
        tuple(
            (bits[predicate, thing], word) for predicate, word in group.items() if (predicate, thing) in bits
        )
        for group in _ADJECTIVES
    )
    return tuple(filter(None, groups))


def with_kitchen_rules(game: Any, task: Task) -> Task:
    start = set(task.atoms(task.start))
    fatal = [task.atoms(facts) for quest in task.quests if not quest.wins for facts in quest.fails]
    for thing in game.world.objects:
        # TextWorld marks some ingredients both raw and cooked. Inform and the logic agree until those burn.
        ends_by_burning = ("edible", thing.id) in start and [("burned", thing.id)] in fatal
        for group in _EXCLUSIVE if ends_by_burning else (*_EXCLUSIVE, (*_UNCOOKED, "cooked")):
            require(sum((state, thing.id) in start for state in group) <= 1, f"{thing.id} is in two states")
    preparing = [move for move in task.moves if move.pattern == "prepare meal"]
    checks = _recipe(game, task, preparing[0]) if preparing else ()

    def amended(move: Move) -> Move:
        if move.pattern == "drink {}":
            # Inform traces this action under another name than the logic expects.
            return move._replace(unnoticed=move.removes)
        if move.pattern != "prepare meal":
            return move
        # With too few slots in use, the logic plays a shorter recipe. Inform still takes every ingredient.
        left_over = preparing[0].removes & ~move.removes if task.surplus else 0
        return move._replace(checks=checks, removes=move.removes | left_over, unnoticed=left_over)

    return task._replace(moves=tuple(map(amended, task.moves)))


def _recipe(game: Any, task: Task, fullest: Move) -> tuple[Check, ...]:
    """Inform's checks of the ingredients, in its order. The logic offers the meal once the first is held."""
    start, bits = set(task.atoms(task.start)), task.bits()
    foods = {fact[2]: fact[1] for fact in start if fact[0] == "base"}
    ingredients = [thing.id for thing in game.world.objects if ("in", thing.id, RECIPE) in start]
    held = [("in", foods.get(ingredient), HANDS) for ingredient in ingredients]
    once = all(sum(fact[0] == predicate for fact in start) == 1 for predicate in ("out", "cooking_location"))
    require(once and set(held) == set(task.atoms(fullest.removes)), "its logic and its recipe differ")
    checks = []
    for ingredient in ingredients:
        food = foods[ingredient]
        request = _request(game, ingredient, food, start)
        checks.append(Check(bits["in", food, HANDS], 0, request or _MISSING))
        for states, verb in ((_COOKED, "cooked"), (_CUT, "cut")):
            possible = {state: bits[state, food] for state in states if (state, food) in bits}
            wanted = [state for state in states if (state, ingredient) in start]
            require(possible.keys() >= set(wanted), "its recipe cannot be followed")
            needs = sum(possible.pop(state) for state in wanted)
            checks.append(
                Check(needs, sum(possible.values()), request or f"Something still needs to be {verb}.")
            )
    return tuple(checks)


def _request(game: Any, ingredient: str, food: str, start: set[Atom]) -> str:
    """The earliest cooking logic answers every failed check by naming the ingredient. The others do not."""
    if _MISSING in game.kb.inform7_addons_code:
        return ""
    states = [state for state in (*_CUT, *_COOKED) if (state, ingredient) in start]
    return f"The recipe requires {with_article(' '.join([*states, game.infos[food].name]))}."
