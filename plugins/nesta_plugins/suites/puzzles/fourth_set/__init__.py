"""The fourth eight puzzles, written after the third and meant to be as hard."""

from nesta_plugins.suites.puzzles.fourth_set.delayed import Cabbie, Fairground, Foundry, Settler
from nesta_plugins.suites.puzzles.fourth_set.immediate import Ballot, Chef, Matchmaker, Medic

FOURTH_SET = (Ballot, Matchmaker, Chef, Medic, Fairground, Settler, Foundry, Cabbie)
