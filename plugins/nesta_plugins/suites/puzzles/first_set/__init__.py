"""The first eight puzzles."""

from nesta_plugins.suites.puzzles.first_set.delayed import Alibi, Assay, Forge, Lairs
from nesta_plugins.suites.puzzles.first_set.immediate import Banquet, Bridges, Courier, Levers

FIRST_SET = (Courier, Levers, Banquet, Bridges, Assay, Alibi, Forge, Lairs)
