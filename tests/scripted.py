"""Small real TextWorld games, and episodes of them played from a list of commands."""

import hashlib
from contextlib import closing
from functools import partial

from nesta_core.episodes import Choice
from nesta_core.games import Game, GameFile
from nesta_core.play import Playthrough
from nesta_registry import Config, build
from nesta_registry.runs.composition import Composition


def write_study(path, goal, food="pear", thing="candle", box="chest"):
    """A study with a food and a thing on the floor and a closed box, and a hall with a shelf to the east.

    `goal` is the fact that wins, such as `("on", "candle", "shelf")`. The objective does not give it away.
    """
    from textworld import GameMaker
    from textworld.generator import Event, Quest

    maker = GameMaker()
    study, hall = maker.new_room("study"), maker.new_room("hall")
    maker.connect(study.east, hall.west)
    kinds = {food: "f", thing: "o", box: "c", "shelf": "s"}
    entities = {name: maker.new(kind, name) for name, kind in kinds.items()}
    entities[box].add_property("closed")
    study.add(entities[food], entities[thing], entities[box])
    hall.add(entities["shelf"])
    maker.set_player(study)
    predicate, *names = goal
    maker.quests = [Quest([Event(conditions={maker.new_fact(predicate, *map(entities.get, names))})])]
    game = maker.build()
    game.objective = "Earn a point."
    path.parent.mkdir(parents=True, exist_ok=True)
    game.save(str(path))
    file = GameFile(path, hashlib.sha256(path.read_bytes()).hexdigest())
    return Game(path.stem, file.digest, partial(build("engine", "auto").open, file))


def play(game, commands):
    """The episode of these commands, with the default parser and memory and no knowledge."""
    perception = Composition(Config.of(knowledge="none")).perception
    with closing(game.open()) as environment:
        playthrough = Playthrough(game, environment, perception, max_steps=100)
        for text in commands:
            offered = {command.text: command for command in playthrough.situation.observation.commands}
            playthrough.step(Choice(offered[text]))
        return playthrough.episode
