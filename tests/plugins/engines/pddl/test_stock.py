"""The engine against stock ALFWorld, on a seeded sample."""

import random
from importlib.util import find_spec

import pytest
from alfworld_engine import as_turn, choose_commands, record
from alfworld_stock import StockAlfWorld

from nesta_core.games import GameFile
from nesta_plugins.engines.auto import AutoEngine

pytestmark = pytest.mark.skipif(not find_spec("alfworld"), reason="the extra 'alfworld' is not installed")

# A bell that toggles lets the player walk only while it rings, through a conditional and a universal effect.
BELL = [
    (
        ":effect (looked ?s))",
        ":effect (and (looked ?s) (when (rings) (not (rings))) (when (not (rings)) (rings))))",
    ),
    (":precondition (here ?from)", ":precondition (and (here ?from) (or (rings) (has_tap ?s)))"),
    (":effect (not (shut ?s)))", ":effect (and (not (shut ?s)) (forall (?i - item) (not (full ?i)))))"),
    ("(:predicates", "(:predicates (rings)"),
]


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Importing ALFWorld makes its data folder.
        patch.setenv("ALFWORLD_DATA", str(tmp_path_factory.mktemp("stock")))
        return StockAlfWorld()


def compare(stock, game):
    environment = AutoEngine().open(game)
    commands = choose_commands(environment, random.Random(0), to_win=True)
    ours = [environment.reset(), *map(environment.step, commands)]
    assert [as_turn(seen) for seen in ours] == record(stock, game.path, "", commands).turns
    assert ours[-1].won


@pytest.mark.parametrize("changes", [[], BELL])
def test_our_own_game_plays_alike(stock, greenhouse, save, changes):
    compare(stock, save(greenhouse(*changes, seed=3)))


@pytest.mark.parametrize("pattern", ["alfworld/train/look_at*", "alfworld-as-downloaded/*/pick_and_place*"])
def test_both_wordings_play_alike(stock, alfworld, pattern):
    compare(stock, GameFile(min(alfworld.glob(f"{pattern}/*/game.tw-pddl")), ""))
