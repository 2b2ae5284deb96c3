"""From TextWorld's `Game` to what Inform would make of it, refusing whatever is in doubt."""

from collections import Counter
from typing import Any

from nesta_plugins.engines.inform import kitchen
from nesta_plugins.engines.inform.nouns import as_parsed, find_rivals
from nesta_plugins.engines.inform.rulebooks import RULEBOOKS, check_world, fingerprint
from nesta_plugins.engines.inform.story import Kind, Story, Thing
from nesta_plugins.engines.inform.templates import TemplateReader, printed
from nesta_plugins.engines.logic.grounding import require
from nesta_plugins.engines.logic.task import HANDS, PLACINGS, PLAYER, Task, union
from nesta_plugins.engines.text import MAX_OUTPUT

_KINDS: dict[str, Kind] = {"r": "room", "d": "door", "c": "container", "s": "supporter"}
_FRAME = 900
"""Room in a turn's output for the status line, the score, and the tags that TextWorld reads."""
_LIST_ITEM = len(", an chopped roasted ")


def with_inform_rules(game: Any, task: Task) -> Task:
    """The task, with what the logic's own Inform code adds to it."""
    require(fingerprint(game.kb) in RULEBOOKS, "its logic is not one of those that TextWorld or TWC ship")
    check_world(game, task)
    return kitchen.with_kitchen_rules(game, task) if _is_cooking(game) else task


def with_text(game: Any, task: Task) -> tuple[Task, Story]:
    """The game's text, and its task with each command meaning what Inform's parser takes it to."""
    kinds = _kinds(game, task)
    infos = {thing: game.infos[thing] for thing in kinds}
    for thing, info in infos.items():
        require(info.name and info.desc is not None and not info.definite, f"{thing} lacks a name or a text")
    rooms = [info.name.lower() for thing, info in infos.items() if kinds[thing] == "room"]
    require(len(set(rooms)) == len(rooms), "two rooms share a name")

    cooking = _is_cooking(game)
    rivals, confusable = find_rivals(
        {
            thing: [info.name, *(info.synonyms or ())]
            for thing, info in infos.items()
            if kinds[thing] != "room"
        },
        adjectives=kitchen.WORDS if cooking else (),
    )
    for fact in task.atoms(union(move.unnoticed for move in task.moves) & task.carried):
        name = infos[fact[1]].name
        require(not rivals[fact[1]], f"once gone, {name!r} may be taken for another thing")
    reader, homes, bits = TemplateReader(task, kinds), _homes(task), task.bits()
    story = {
        thing: Thing(
            name=printed(f"-= {info.name.title()} =-" if kinds[thing] == "room" else info.name),
            kind=kinds[thing],
            article=printed(info.indefinite or ""),
            description=reader.read(info.desc, thing),
            adjectives=kitchen.adjectives(thing, bits) if cooking else (),
            rivals=tuple(rival for rival in rivals.get(thing, ()) if _can_meet(homes[thing], homes[rival])),
            is_confusable=thing in confusable,
        )
        for thing, info in infos.items()
    }
    require(_longest_output(story) < MAX_OUTPUT, "a turn may print more than TextWorld's interpreter keeps")
    return task._replace(moves=tuple(as_parsed(move, story) for move in task.moves)), story


def _is_cooking(game: Any) -> bool:
    return kitchen.RECIPE in game.kb.types


def _kinds(game: Any, task: Task) -> dict[str, Kind]:
    """The rooms, and the things that can come into one, in the order in which Inform creates them."""
    types = game.kb.types
    placings = [fact for fact in task.facts if fact[0] in PLACINGS and fact[2] != kitchen.RECIPE]
    on_stage = {fact[1] for fact in placings} - {PLAYER}
    kinds: dict[str, Kind] = {}
    for type_ in types:
        kind: Kind = next((_KINDS[root] for root in _KINDS if types.is_descendant_of(type_, root)), "thing")
        for entity in game.world.get_entities_per_type(type_):
            require(kind != "door" or entity.id not in on_stage, f"the door {entity.id} lies in a room")
            if entity.id in on_stage or kind in ("room", "door"):
                kinds[entity.id] = kind
    for _, _, place in placings:
        require(place == HANDS or place in kinds, f"{place} is in no room")
    return kinds


def _homes(task: Task) -> dict[str, set[str]]:
    """Where each thing and door can be."""
    homes: dict[str, set[str]] = {}
    for fact in task.facts:
        if fact[0] in PLACINGS or fact[0] == "link":
            thing, place = (fact[2], fact[1]) if fact[0] == "link" else fact[1:]
            homes.setdefault(thing, set()).add(place)
    return homes


def _can_meet(home: set[str], other: set[str]) -> bool:
    return HANDS in home | other or not home.isdisjoint(other)


def _longest_output(story: Story) -> int:
    """An upper bound on a turn's output, which holds an answer, a description and the inventory."""
    things = [thing for thing in story.values() if thing.kind == "thing"]
    listing = sum(
        len(thing.article + thing.name) + (_LIST_ITEM if thing.adjectives else 5) for thing in things
    )
    longest = 0
    for thing in story.values():
        branches = [[branch.parts for branch in choice] for choice in thing.description]
        literal = sum(max(sum(len(part.value) for part in parts) for parts in choice) for choice in branches)
        named = Counter(
            part for choice in branches for parts in choice for part in parts if part.kind != "text"
        )
        longest = max(longest, literal + max(named.values(), default=1) * listing)
    return 2 * longest + _FRAME
