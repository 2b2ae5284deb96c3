"""Seeded TextWorld games of many kinds, to compare the engines on."""

import argparse
import json
import random
import re
import warnings
from itertools import pairwise
from pathlib import Path
from typing import Any

import textworld
from textworld.challenges import CHALLENGES
from textworld.challenges.tw_cooking.cooking import KB_LOGIC_DROP_PATH
from textworld.generator import Event, Game, KnowledgeBase, Quest, World
from textworld.generator.world import connect
from textworld.logic import Proposition, Variable

from nesta_core.files import write_text
from nesta_core.games import GameFile
from nesta_plugins.engines.source import Source

PLAYER, HANDS = Variable("P"), Variable("I")


def saved(game: Any, path: Path) -> GameFile:
    write_text(path, json.dumps(game.serialize()))
    return GameFile(path, Source(path).digest)


def custom(seed: int) -> Any:
    """As `tw-make custom`: 1 to 5 rooms with doors, locks and containers, in either theme."""
    options = textworld.GameOptions()
    options.seeds, options.nb_rooms, options.nb_objects = seed, 1 + seed % 5, 6 + seed % 4 * 4
    options.quest_length = 2 + seed % 3
    options.grammar.include_adj, options.grammar.blend_descriptions = seed % 3 == 1, seed % 4 == 2
    options.grammar.theme = "basic" if seed % 8 == 7 else "house"
    return textworld.generator.make_game(options)


def challenge(name: str, arguments: str, seed: int) -> Any:
    """As `tw-make NAME ARGUMENTS --seed SEED`."""
    _, make, add_arguments = CHALLENGES[name]
    options = textworld.GameOptions()
    options.seeds = seed
    settings = vars(add_arguments(argparse.ArgumentParser()).parse_args(arguments.split()))
    # The generators replay a walkthrough, and Jericho warns about every game that it does not know.
    with warnings.catch_warnings(action="ignore"):
        return make(settings, options)


def cooking(seed: int) -> Any:
    """Up to 3 ingredients in up to 12 rooms. Odd seeds have an inventory limit."""
    ingredients, rooms = 1 + seed % 3, (1, 6, 9, 12)[seed // 2 % 4]
    skills = ("--open --cook --cut", "--open --cook --cut", "--cut", "--open --cook", "")[seed % 5]
    skills += " --drop" * (seed % 2)
    return challenge(
        "tw-cooking",
        f"--recipe {ingredients} --take {1 + seed // 3 % ingredients} --go {rooms} {skills}",
        seed,
    )


def older_cooking(seed: int) -> Any:
    """A cooking game with the logic of TextWorld 1.3 or, for odd seeds, of the First TextWorld Problems."""
    game = cooking(2 * seed + 1).serialize()
    changes = [(r"(?m)^ *inventory :: (at|inventory).*\n", "")]
    if seed % 2:
        changes += [
            (r"(?m)^ *(ingredient_[45]|used\(f\);|make/recipe/[45]).*\n", ""),
            (r" & used\(f'*\)| & raw\(meal\)", ""),
            (r'\[(say "The recipe requires.*;)\]\n.*', r"\1"),
        ]
    else:
        changes += [(r"(?m)^ *(south|east)_of(/d)?\(.*\) = .*\n", "")]
    for pattern, replacement in changes:
        game["KB"]["logic"] = re.sub(pattern, replacement, game["KB"]["logic"])
    return Game.deserialize(game)


def coin(seed: int) -> Any:
    return challenge("tw-coin_collector", f"--level {(5, 110, 215)[seed % 3]}", seed)


def treasure(seed: int) -> Any:
    return challenge("tw-treasure_hunter", f"--level {11 + seed * 7 % 20}", seed)


_AWKWARD_NAMES = {
    "c": ["box", "iron box", "hat box", "chest", "chest of drawers", "refrigerator", "Ann's locker"],
    "s": ["table", "end table", "toilet", "coat hanger", "TV stand", "type 1 shelf", "refrigerator top"],
    "d": ["door", "oak door", "hatch", "type A hatch"],
    "k": ["key", "old key", "keycard", "type A key", "car keys"],
    "f": ["apple", "red apple", "egg", "Easter egg", "onion", "block of cheese", "cheese"],
    "o": ["toilet paper", "coat", "wet coat", "lamp", "T-shirt", "umbrella", "hat", "half-empty inkwell"],
}
_AWKWARD_TEXTS = [
    "",
    "It's the [noun]'s day: the '80s, a 5' pole, A1's and 'quotes'.",
    "One line\nand another.\n\n  A paragraph! With #@$%^&*~\\ signs?",
    "The [noun]'s. Some [noun]'s",
]


def awkward(seed: int) -> Any:
    """Names that contain each other, odd text, and quests that subtract, combine and fail.

    Odd seeds use the cooking logic with an inventory limit.
    """
    rng = random.Random(seed)
    names: dict[Variable, str] = {}

    def some(kind: str, count: int) -> list[Variable]:
        chosen = rng.sample(_AWKWARD_NAMES.get(kind, ["hall", "Bob's den", "attic"]), count)
        new = {Variable(f"{kind}_{index}", kind): name for index, name in enumerate(chosen)}
        names.update(new)
        return list(new)

    rooms, doors, keys, foods = some("r", 3), some("d", 2), some("k", 2), some("f", 3)
    containers, supporters, things = some("c", 3), some("s", 3), [*keys, *foods, *some("o", 4)]

    def placed(thing: Variable) -> Proposition:
        holder = rng.choice([HANDS, *rooms, *containers, *supporters])
        return Proposition({"r": "at", "s": "on"}.get(holder.type, "in"), [thing, holder])

    facts = [Proposition("at", [PLAYER, rooms[0]]), *map(placed, things)]
    facts += [Proposition("at", [piece, rng.choice(rooms)]) for piece in containers + supporters]
    for (here, there), door in zip(pairwise(rooms), doors, strict=True):
        facts += [
            fact for fact in connect(here, rng.choice(["north", "east"]), there, door) if fact.name != "free"
        ]
    locks = rng.sample(containers + doors, 2)
    facts += [Proposition("match", [key, lock]) for key, lock in zip(keys, locks, strict=True)]
    facts += [Proposition("locked" if shut == locks[0] else "closed", [shut]) for shut in containers + doors]
    if seed % 2:
        carried = sum(HANDS in fact.arguments for fact in facts)
        slots = [Variable(f"slot_{index}", "slot") for index in range(max(carried, 3))]
        facts += [Proposition("used" if index < carried else "free", [s]) for index, s in enumerate(slots)]
        facts += [Proposition(state, [food]) for food in foods for state in ("edible", "uncut")]
        names[foods[0]] = "lemonade"
        facts += [Proposition("in", [Variable("ingredient_0", "ingredient"), Variable("RECIPE")])]
        facts += [Proposition("sharp", [things[-1]]), Proposition("drinkable", [foods[0]])]
    kb = KnowledgeBase.load(logic_path=KB_LOGIC_DROP_PATH) if seed % 2 else KnowledgeBase.default()
    game = Game(World.from_facts(facts, kb))
    _write_awkward_text(game, names, rng)

    def event() -> Any:
        extra = Proposition(rng.choice(["open", "closed"]), [rng.choice(containers + doors)])
        goal = next(fact for fact in iter(lambda: placed(rng.choice(things)), None) if fact not in facts)
        return Event(conditions=[goal, extra][: rng.randint(1, 2)])

    game.quests = (
        Quest([event(), event()], reward=rng.randint(1, 130)),
        Quest([event(), event()], reward=-rng.randint(1, 30), optional=True),
        Quest([event()], [event()]),
        Quest([], [event()]),
    )
    return game


def _write_awkward_text(game: Any, names: dict[Variable, str], rng: random.Random) -> None:
    for info in game.infos.values():
        info.name = info.desc = ""
    for variable, name in names.items():
        info = game.infos[variable.name]
        info.name, info.desc = name, rng.choice(_AWKWARD_TEXTS)
        info.indefinite = rng.choice([None, None, "some", "a pair of"])
        if variable.type in "cd" and rng.random() < 0.5:
            info.desc = "[if open]Open.[else if locked]Locked![otherwise]Shut[end if] 'yes'"
    listings = {
        "c": "[if {0} is closed]Shut.[otherwise] It holds [a list of things in the {0}].[end if]",
        "s": "[if there is something on the {0}] Here [is-are a list of things on the {0}]![end if]",
    }
    for room in game.world.rooms:
        listed = "".join(listings.get(piece.type, "").format(piece.id) for piece in room.content)
        game.infos[room.id].desc = f"A room's\n  text.\n \nMore.\n\n\n{listed}"
