import json
import math
import subprocess
import sys
import threading

import gymnasium
import pytest

from nesta_core.errors import NestaError
from nesta_core.observation import Command
from nesta_registry import build, from_gymnasium, run

FRUIT = ["apple", "pear", "plum", "lemon", "melon", "peach"]


class Pantry(gymnasium.Env):
    """Eat the fruit that is fresh. Any other loses."""

    def __init__(self, size=3):
        self.size = size

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.fruit = [str(name) for name in self.np_random.choice(FRUIT, self.size, replace=False)]
        self.fresh = self.fruit[self.np_random.integers(self.size)]
        text = " ".join(
            f"The {name} is {'fresh' if name == self.fresh else 'rotten'}." for name in self.fruit
        )
        return text, {"admissible_commands": [f"eat {name}" for name in self.fruit], "description": text}

    def step(self, action):
        return "You eat it.", float(action == f"eat {self.fresh}"), True, False, {}


class Scripted(gymnasium.Env):
    def __init__(self, start, *steps, action_space=None):
        self.start, self.steps, self.action_space = start, steps, action_space

    def reset(self, seed=None, options=None):
        return self.start

    def step(self, action):
        observation, *rest = self.steps[0]
        return observation.format(action), *rest


def splits_of(source, **options):
    settings = from_gymnasium(source, **options)["set"]
    return build("suite", "gymnasium", **{key.split(".")[-1]: v for key, v in settings.items()}).splits(None)


def opened(source, **options):
    return splits_of(source, **options)["train"][0].open()


def test_an_agent_learns_an_environment_with_no_adapter():
    finished = run(from_gymnasium(Pantry, max_score=1), knowledge="none", episodes=8)
    assert "fresh" in finished.result.rules
    assert finished.result.splits["test"].score == 1


@pytest.mark.parametrize("source", [Pantry, Pantry(), lambda: gymnasium.wrappers.TimeLimit(Pantry(), 5)])
def test_games_are_repeatable_and_independent(source):
    one, other = (game.open() for game in splits_of(source)["train"][:2])
    start = one.reset()
    assert other.reset() != start
    fresh = next(command for command in start.commands if f"{command.args[0]} is fresh" in start.feedback)
    end = one.step(fresh.text)
    assert (end.score, end.done, end.won, one.max_score) == (1, True, True, math.inf)
    assert one.reset() == start


def test_the_test_split_takes_its_own_arguments():
    splits = splits_of(Pantry, arguments={"size": 2}, test_arguments={"size": 5})
    assert [len(games[0].open().reset().commands) for games in splits.values()] == [2, 2, 5]
    assert len({game.digest for games in splits.values() for game in games}) == 30


def test_a_dictionary_observation_is_read_by_its_keys():
    start = (
        {"said": "Hello.", "mission": "Trade.", "inventory": ["a rope"]},
        {"moves": {"swap a for b", "go"}},
    )
    seen = opened(
        Scripted(start), text_key="said", commands_key="moves", templates="barter: swap {} for {}"
    ).reset()
    assert (seen.feedback, seen.objective, seen.inventory) == ("Hello.", "Trade.", "You are carrying a rope.")
    assert seen.commands == (Command("go", "go"), Command("swap a for b", "barter", ("a", "b")))


@pytest.mark.parametrize(
    ("step", "options", "ending"),
    [
        ((1, True, False, {}), {}, (True, True)),
        ((0, True, False, {}), {}, (True, False)),
        ((1, True, False, {}), {"max_score": 2}, (True, False)),
        ((1, True, False, {"won": False}), {}, (True, False)),
        ((1, False, True, {"valid": ["go"]}), {}, (False, False)),
    ],
)
def test_endings(step, options, ending):
    end = opened(Scripted(("Hi.", {"valid": ["go"]}), ("Bye.", *step)), **options).step("go")
    assert (end.done, end.won) == ending
    assert not end.commands


def test_numbered_actions_are_positions_only_when_the_user_says_so():
    source = Scripted(
        ("Hi.", {"valid": ["sit", "run"]}),
        ("Got {}.", 0, True, False, {}),
        action_space=gymnasium.spaces.Discrete(2),
    )
    assert opened(source, action="index").step("run").feedback == "Got 1."
    with pytest.raises(NestaError, match="action=index"):
        opened(source)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("", {}, "gymnasium.id=ID"),
        ("Pantri-v0", {}, "no environment is registered.*--plugin"),
        ("CartPole-v1", {}, "no list of admissible commands.*commands_key"),
        (Pantry, {"arguments": "size=3"}, "not a JSON object"),
        (Pantry, {"arguments": {"shelves": 3}}, "shelves"),
        (Pantry, {"objective_key": "quest"}, "no 'quest'.*admissible_commands"),
        ("GymV26Environment-v0", {"arguments": {"env_id": "this:Env-v0"}}, "never import"),
        (Scripted(threading.Lock()), {}, "cannot be copied.*Pass its class"),
        (3, {}, "neither"),
    ],
)
def test_wrong_use_is_explained(source, options, message):
    with pytest.raises(NestaError, match=message):
        opened(source, **options)


def test_a_config_file_cannot_import_a_module(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "config.yaml").write_text(
        "suite: gymnasium\npolicy: random\nset: {gymnasium.id: 'planted:Env-v0'}"
    )
    with pytest.raises(NestaError, match="would import a module"):
        run(tmp_path / "config.yaml")
    assert "planted" not in sys.modules


def test_the_command_line_plays_an_environment_that_a_plugin_file_registers(tmp_path):
    (tmp_path / "door.py").write_text(
        "import gymnasium\n"
        "class Door(gymnasium.Env):\n"
        "    def reset(self, seed=None, options=None): return 'A door.', {'valid': ['open door']}\n"
        "    def step(self, action): return 'It opens.', 1, True, False, {}\n"
        "gymnasium.register('Door-v0', Door)\n"
    )
    flags = "--plugin door.py --suite gymnasium --set gymnasium.id=Door-v0 --policy random --json"
    command = [sys.executable, "-m", "nesta_cli", "run", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["splits"]["test"]["won"] == 1
