"""The fifth eight puzzles, written with the fourth and dealt between the two sets at random."""

from nesta_plugins.suites.puzzles.fifth_set.delayed import Fugitive, Menagerie, Parade, Pilgrim
from nesta_plugins.suites.puzzles.fifth_set.immediate import Canteen, Curator, Foreman, Tribunal

FIFTH_SET = (Foreman, Canteen, Curator, Tribunal, Menagerie, Parade, Fugitive, Pilgrim)
