import shutil
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from nesta_core.errors import NestaError
from nesta_registry.discovery.catalog import catalog
from nesta_registry.environments.spaces import UnicodeText
from nesta_registry.environments.suite_env import NOT_ADMISSIBLE

SMALL = {"level": "easy", "train_games": 2, "games": 1}


def java_suite(suite, package, options):
    missing = not (shutil.which("java") and find_spec(package))
    return pytest.param(suite, options, marks=pytest.mark.skipif(missing, reason=f"needs Java and {package}"))


@pytest.mark.filterwarnings("error:.*WARN")
@pytest.mark.parametrize(
    ("suite", "options"),
    [
        ("household", SMALL),
        ("cooking", SMALL),
        ("coin", SMALL),
        java_suite("express", "textworld_express", {"game": "sorting"}),
        java_suite("scienceworld", "scienceworld", {"train_games": 2}),
    ],
)
def test_suites_pass_the_checker(suite, options):
    with closing(gymnasium.make(f"nesta/{suite}-v0", **options)) as env:
        check_env(env.unwrapped)


def test_every_built_in_suite_is_registered_but_gymnasium_itself():
    suites = [listing for listing in catalog().listings if listing.kind == "suite" and listing.built_in]
    missing = [
        suite.offer.name for suite in suites if f"nesta/{suite.offer.name}-v0" not in gymnasium.registry
    ]
    assert missing == ["gymnasium"]


def test_rewards_endings_and_inadmissible_commands():
    env = gymnasium.make("nesta/coin-v0", max_episode_steps=500, **SMALL)
    _, start = env.reset(seed=0, options={"game": 1})
    assert env.step("take coin. go north") == (NOT_ADMISSIBLE, 0, False, False, start)
    info = start
    while "take coin" not in info["admissible_commands"]:
        moves = [command for command in info["admissible_commands"] if command.startswith("go ")]
        *_, info = env.step(str(env.np_random.choice(moves)))
    _, reward, terminated, truncated, info = env.step(" Take  Coin")
    assert (reward, terminated, truncated, info["won"]) == (start["max_score"], True, False, True)
    assert env.reset(options={"game": start["game"]})[1] == start
    with pytest.raises(NestaError, match="no game 2"):
        env.reset(options={"game": 2})


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_gives_what_single_environments_give(mode):
    singles = [gymnasium.make("nesta/household-v0", **SMALL) for _ in range(2)]
    with closing(gymnasium.make_vec("nesta/household-v0", 2, mode, **SMALL)) as vector:
        first, info = vector.reset(seed=5)
        actions = [commands[-1] for commands in info["admissible_commands"]]
        second = vector.step(actions)[0]
    assert first == tuple(env.reset(seed=5 + index)[0] for index, env in enumerate(singles))
    assert second == tuple(env.step(action)[0] for env, action in zip(singles, actions, strict=True))


def test_text_in_any_alphabet_crosses_processes():
    space = UnicodeText(4)
    memory = gymnasium.vector.utils.create_shared_memory(space, 2)
    view = gymnasium.vector.utils.read_from_shared_memory(space, memory, 2)
    for text in ("𝄞𝄞𝄞𝄞", "café", ""):
        gymnasium.vector.utils.write_to_shared_memory(space, 1, text, memory)
        assert text in space and list(view) == ["", text]


@pytest.mark.parametrize(("options", "message"), [({"split": "tset"}, "mean 'test'"), ({"levl": 1}, "levl")])
def test_wrong_options_are_explained(options, message):
    with pytest.raises(NestaError, match=message):
        gymnasium.make("nesta/coin-v0", **SMALL, **options)


def test_playing_imports_no_torch():
    program = (
        "import gymnasium, sys\n"
        f"env = gymnasium.make('nesta_registry.environments:nesta/cooking-v0', **{SMALL})\n"
        "env.step(env.reset()[1]['admissible_commands'][0])\n"
        "print({'torch', 'spacy', 'transformers'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr


def test_a_folder_of_games_passes_the_checker(tmp_path):
    gymnasium.make("nesta/coin-v0", export=tmp_path, **SMALL).close()
    with closing(gymnasium.make("nesta/folder-v0", path=tmp_path, split="test")) as env:
        check_env(env.unwrapped)
