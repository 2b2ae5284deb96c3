"""The atoms that a body may use, and what each adds to a clause's description length."""

from collections.abc import Callable
from dataclasses import dataclass
from math import e, log
from zlib import crc32

import numpy as np

from nesta_core.facts import THRESHOLD
from nesta_core.history_predicates import TRIED
from nesta_core.rules.model import EQUALS, Atom
from nesta_plugins.learners.arrays import Bits, Bools, Ints
from nesta_plugins.learners.clauses import has_name
from nesta_plugins.learners.relations import Relations

_NAME_COST = 3
"""In literals, so that a rule that joins beats one that memorises names."""
_PRIOR_GAMES = 2
"""A predicate's share of all games counts as so many, as one game alone has all of its own predicates."""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Atoms that a feature may test, with arrays that are padded to whole words of bits."""

    atoms: list[Atom]
    rankings: Bits
    signs: Bools
    """[2, atoms]: whether each may be tested as it is, and negated."""


class Vocabulary:
    def __init__(self, relations: Relations) -> None:
        self._games = relations.games
        self._games_with = {
            atom.predicate: relations.games_among(relation.examples)
            for atom, relation in relations.crisp.items()
        }
        lowest = {atom: relation.truths.min() for atom, relation in relations.graded.items()}
        self._graded = {atom.predicate for atom, truth in lowest.items() if truth < 1}
        self.guesses = {atom.predicate for atom, truth in lowest.items() if truth < THRESHOLD}
        """The predicates that are sometimes too uncertain to hold, if memory records what was tried."""
        if TRIED not in self._games_with:
            self.guesses.clear()

    def costs(self, examples: Ints) -> Callable[[Atom], float]:
        """In literals: 1, and more for a name, or for a predicate that few of these examples' games have."""
        games = np.unique(self._games[examples])
        rarities = {}
        for predicate, has_it in self._games_with.items():
            share = (has_it[games].sum() + _PRIOR_GAMES * has_it.mean()) / (len(games) + _PRIOR_GAMES)
            rarities[predicate] = -log(max(share, 1 / e))
        return lambda atom: 1 + _NAME_COST * has_name(atom) + rarities.get(atom.predicate, 0.0)

    def is_common(self, atom: Atom) -> bool:
        """Whether at least a quarter of the games have the predicate."""
        return bool(np.mean(self._games_with.get(atom.predicate, True)) >= 0.25)

    def ranking(self, atom: Atom) -> int:
        """A number that stands for the atom's predicate if its facts are graded, and else 0."""
        return crc32(atom.predicate.encode()) if atom.predicate in self._graded else 0

    def catalogue(self, atoms: list[Atom]) -> Catalogue:
        width = -(-len(atoms) // 64) * 64
        rankings, signs = np.zeros(width, np.uint64), np.zeros((2, width), np.bool_)
        for column, atom in enumerate(atoms):
            rankings[column] = self.ranking(atom)
            # `X = Y` only renames a variable, and `X != "name"` says nothing of other games.
            named = atom.predicate == EQUALS and isinstance(atom.terms[1], str)
            signs[:, column] = (named, not named) if atom.predicate == EQUALS else True
        return Catalogue(atoms, rankings, signs)
