"""The sixth eight puzzles, written after the fifth and meant to be as hard."""

from nesta_plugins.suites.puzzles.sixth_set.delayed import Digger, Gambler, Herald, Lamplighter
from nesta_plugins.suites.puzzles.sixth_set.immediate import Bailiff, Inspector, Pedlar, Steward

SIXTH_SET = (Pedlar, Inspector, Bailiff, Steward, Gambler, Herald, Lamplighter, Digger)
