"""The second eight puzzles, written at the same time as the first and meant to be as hard."""

from nesta_plugins.suites.puzzles.second_set.delayed import Dealer, Piles, Rumours, Storm
from nesta_plugins.suites.puzzles.second_set.immediate import Angler, Arena, Burglar, Doorman

SECOND_SET = (Angler, Arena, Burglar, Doorman, Dealer, Rumours, Piles, Storm)
