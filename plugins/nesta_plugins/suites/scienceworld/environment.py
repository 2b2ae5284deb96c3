"""One ScienceWorld game, and its gold path as admissible commands."""

from functools import partial
from itertools import product

from nesta_core.observation import Command, Observation
from nesta_plugins.suites.scienceworld.commands import commands_of, listed_name, parse
from nesta_plugins.suites.scienceworld.listing import Scene, name_in, read_answer, read_objective, read_scene
from nesta_plugins.suites.scienceworld.shortening import GoldAction, gold_actions, shortened
from nesta_plugins.suites.scienceworld.simulator import JAVA, Action, Answer, Simulator, Variation

# `wait1` takes two ticks of the simulator's clock, and `look around` takes none.
_ONE_TICK = "look at agent"


class ScienceWorldEnvironment:
    """The simulator shows the room and the inventory with every answer, at no cost in steps."""

    engine = "scienceworld"
    max_score = 1.0
    replayable = False

    def __init__(self, variation: Variation) -> None:
        with JAVA.errors_explained():
            self._simulator = Simulator(variation)
        self._objective = ""
        self._referents: dict[int, str] = {}
        self._object_names: dict[int, str] = {}
        self._names: dict[str, str] = {}
        """The description's name for each referent."""
        self._listed: frozenset[str] = frozenset()
        self._last_commands: tuple[object, tuple[Command, ...]] = (None, ())

    def reset(self) -> Observation:
        with JAVA.errors_explained():
            self._simulator.load()
            self._objective = read_objective(self._simulator.objective())
            self._object_names = {}
            return self._observe(self._simulator.step("look around"))

    def step(self, command: str) -> Observation:
        with JAVA.errors_explained():
            answer = self._simulator.step(command)
            if options := self._simulator.pending_options():
                answer = self._simulator.step(str(self._intended(command, options)))
            return self._observe(answer._replace(text=read_answer(answer.text, self._target(command))))

    def close(self) -> None:
        """Py4J frees the Java objects along with this one."""

    def gold_path(self, shorten: bool) -> list[str]:
        """The simulator's solution, with each action as the admissible command that does the same."""
        with JAVA.errors_explained():
            whole = gold_actions(self._simulator)
            path: list[str] = []
            versions = [shortened(self._simulator, whole), whole] if shorten else [whole]
            # An action with no such command does nothing, but the time that it takes can matter.
            for actions, stand_in in product(versions, (None, _ONE_TICK)):
                path, won = self._follow(actions, stand_in)
                if won:
                    break
            return path

    def _follow(self, actions: list[GoldAction], stand_in: str | None) -> tuple[list[str], bool]:
        path, observation = [], self.reset()
        for action in actions:
            if observation.done:
                break
            if command := self._admissible(action.text, action.option, observation.commands) or stand_in:
                path.append(command)
                observation = self.step(command)
        return path, observation.won

    def _admissible(self, text: str, option: int, commands: tuple[Command, ...]) -> str | None:
        """The admissible command that the simulator reads as it reads `text`."""
        texts = [command.text for command in commands]
        if text in texts:
            return text
        meant = self._meaning(self._simulator.parse(text, lambda options: min(option, len(options) - 1)))
        if meant is None:
            return None
        # An action can have more objects than its command names: `pick up` has the inventory too.
        phrases = set(meant[1].values())
        candidates = [command for command in texts if phrases.issuperset(self._phrases(command))]
        for command in sorted(candidates, key=lambda command: -len(set(self._phrases(command)))):
            if self._meaning(self._simulator.parse(command, partial(self._intended, command))) == meant:
                return command
        return None

    def _meaning(self, action: Action | None) -> tuple[str, dict[str, str]] | None:
        """Objects that the commands cannot tell apart count as the same."""
        if action is None:
            return None
        return action.name, {role: self._referents.get(id_, "") for role, id_ in action.objects.items()}

    def _phrases(self, command: str) -> list[str]:
        return sorted(parse(command, self._referents.values()).args)

    def _target(self, command: str) -> str:
        """The name of the command's last argument."""
        args = parse(command, self._names.keys()).args
        return self._names.get(args[-1], args[-1]) if args else ""

    def _intended(self, command: str, options: list[list[int]]) -> int:
        """The reading of an ambiguous command that is about the objects it was listed for."""
        readings = [sorted(self._referents.get(id_, "") for id_ in option) for option in options]
        phrases = self._phrases(command)
        return readings.index(phrases) if phrases in readings else 0

    def _observe(self, answer: Answer) -> Observation:
        look, inventory = self._simulator.listings()
        scene = read_scene(look, inventory)
        if answer.text.split() == look.split():
            feedback = scene.description
        elif answer.text.split() == inventory.split():
            feedback = scene.inventory
        else:
            feedback = answer.text
        done = answer.completed or answer.score < 0
        # The simulator gives a failed task -1, which counts as no points.
        score = max(round(100 * answer.score), 0) / 100
        return Observation(
            feedback=feedback,
            description=scene.description,
            inventory=scene.inventory,
            objective=self._objective,
            room=scene.room,
            commands=self._commands(scene),
            score=score,
            done=done,
            won=done and score == 1,
        )

    def _commands(self, scene: Scene) -> tuple[Command, ...]:
        texts, self._referents = self._simulator.valid_actions()
        if scene.names != self._listed or self._referents.keys() != self._object_names.keys():
            self._listed = scene.names
            self._object_names = {id_: name_in(line) for id_, line in self._simulator.object_lines().items()}
        self._names = names = {
            referent: listed_name(referent, self._object_names[id_], scene.names)
            for id_, referent in sorted(self._referents.items())
        }
        if (texts, names) != self._last_commands[0]:
            self._last_commands = (texts, names), commands_of(texts, names)
        return self._last_commands[1]
