"""The third eight puzzles, written after the others and meant to be as hard."""

from nesta_plugins.suites.puzzles.third_set.delayed import Barter, Diver, Electrician, Permit
from nesta_plugins.suites.puzzles.third_set.immediate import Aquarium, Cards, Decorator, Spies

THIRD_SET = (Cards, Decorator, Spies, Aquarium, Barter, Diver, Electrician, Permit)
