"""The logics whose Inform code is tabulated here, and the worlds that Inform builds as their facts say."""

import hashlib
import re
from collections import Counter
from typing import Any

from nesta_plugins.engines.logic.grounding import atom, is_told, require
from nesta_plugins.engines.logic.task import PLACINGS, PLAYER, Atom, Task, union

RULEBOOKS = {
    "0bd9f42def621bfc": "standard",
    "187f0f2416e93bcc": "coin collector",
    "59091c0f43306001": "TextWorld Commonsense",
    "ea2a8fa05a6a704d": "cooking",
    "4e9f527d1354e72a": "cooking with an inventory limit",
    "1a5017856e348a48": "cooking of TextWorld 1.3",
    "8efcb72647e31399": "cooking of the First TextWorld Problems",
}
"""By fingerprint. Any change to a rule, a command or a piece of Inform code makes another logic."""

_CODE_BLOCK = re.compile(r'""".*?"""', re.DOTALL)
_BLANK_LINES = re.compile(r"\s*\n")
_OPPOSITE = {"north_of": "south_of", "south_of": "north_of", "east_of": "west_of", "west_of": "east_of"}
_STATES = ("open", "closed", "locked")
_MAX_CONTENTS = 100
"""Inform's own limit on what the player or a piece of furniture holds."""
# For these Inform and the logic always agree. Of the others, a quest may name only those that never change.
_MIRRORED = {*PLACINGS, *_STATES, "eaten", "consumed", "cooked", "burned"}
_MIRRORED |= {"fried", "grilled", "roasted", "chopped", "diced", "sliced"}


def fingerprint(kb: Any) -> str:
    """A hash of all that a logic means for play, whatever its comments and the order of its files."""
    inform = kb.logic.inform7
    pieces = [
        *(f"{type_.name} : {type_.parents}" for type_ in kb.logic.types),
        *map(str, kb.rules.values()),
        *map(str, inform.commands.values()),
        *map(str, inform.predicates.values()),
        *(f"{type_.name} :: {type_.kind} :: {type_.definition}" for type_ in inform.types.values()),
        *(_BLANK_LINES.sub("\n", code) for code in _CODE_BLOCK.findall(kb.logic.serialize())),
    ]
    return hashlib.sha256("\n".join(sorted(pieces)).encode()).hexdigest()[:16]


def check_world(game: Any, task: Task) -> None:
    """Make sure that Inform would start from the same world as the logic, and judge the quests alike."""
    start = set(task.atoms(task.start))
    for entity in game.world.entities:
        require(re.fullmatch(rf"{entity.type}(_\d+)?", entity.id), f"the id {entity.id} is not TextWorld's")
    for fact in game.world.facts:
        require(is_told(game, fact) or fact.name not in PLACINGS, f"Inform is not told that {fact}")
        require(fact.name not in ("eaten", "consumed") and "/" not in fact.name, f"it starts with {fact}")
    places = Counter(fact[1] for fact in start if fact[0] in PLACINGS)
    require(places[PLAYER] == max(places.values()) == 1, "a thing is in two places, or the player in none")
    states = Counter(fact[1] for fact in start if fact[0] in _STATES)
    require(set(states.values()) <= {1}, "a thing is more than one of open, closed and locked")
    require(task.carried.bit_count() < _MAX_CONTENTS, f"it has {_MAX_CONTENTS} or more portable things")
    _check_map(start)
    _check_quests(game, task, start)


def _check_map(start: set[Atom]) -> None:
    exits = [fact for fact in start if fact[0] in _OPPOSITE]
    links = [fact for fact in start if fact[0] == "link"]
    joined = {fact[1:] for fact in exits}
    regular = (
        all((_OPPOSITE[way], here, there) in start for way, there, here in exits)
        and len(joined) == len(exits)
        and len({(here, there) for _, here, _, there in links}) == len(links)
        and set(Counter(door for _, _, door, _ in links).values()) <= {2}
    )
    for _, here, door, there in links:
        regular &= ("link", there, door, here) in start and (here, there) in joined
        regular &= (("free", here, there) in start) == (("open", door) in start)
    require(regular, "its map has a one-way, double or blocked passage")


def _check_quests(game: Any, task: Task, start: set[Atom]) -> None:
    lasting = set(task.atoms(task.start & ~union(move.removes for move in task.moves)))
    placed = {fact[1] for fact in start if fact[0] in PLACINGS}
    for quest in game.quests:
        require(not quest.repeatable, "a quest can be repeated")
        for event in quest.win_events + quest.fail_events:
            for fact in event.condition.preconditions:
                alike = fact.name in _MIRRORED or atom(fact) in lasting or not is_told(game, fact)
                # To Inform, a thing is eaten whenever it is nowhere, and closed unless it is told otherwise.
                alike &= fact.name != "closed" or any((state, *fact.names) in start for state in _STATES)
                alike &= fact.name != "eaten" or fact.names[0] in placed
                require(alike, f"Inform may judge {fact} otherwise than the logic")
    completed, failed = task.settle(task.start, 0)
    require(not failed and not task.is_won(completed), "it is over before the first command")
    require(sum(abs(quest.reward) for quest in task.quests) < 1000, "it has 1,000 points or more")
