"""Evidence that things belong in places. Each kind is a matrix of things by places."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nesta_core.games import Edge
from nesta_plugins.knowledge.encoder import Array, Encoder
from nesta_plugins.knowledge.names import modifier, plain
from nesta_plugins.knowledge.placements import Placement

_QUESTIONS = ("Where should I put the {}?", "Where is the {} kept?")
_ANSWERS = ("Put it in the {}.", "It is kept in the {}.")
_UNRELATED = 0.3
"""The cosine of two household names that have nothing to do with each other."""
_THING_WIDTH = 0.07
_PLACE_WIDTH = 0.1
_CACHED_NAMES = 512

Names = Sequence[str]


def phrasing(things: Names, places: Names, encode: Encoder) -> Array:
    """How well each place answers the question where each thing goes."""
    texts = [text for thing in things for text in _filled(_QUESTIONS, thing)]
    vectors = encode(texts + [text for place in places for text in _filled(_ANSWERS, place)])
    rows = vectors.reshape(len(things) + len(places), -1)
    return rows[: len(things)] @ rows[len(things) :].T / len(_QUESTIONS)


@lru_cache(maxsize=1 << 14)
def _filled(forms: tuple[str, ...], name: str) -> list[str]:
    return [form.format(name) for form in forms]


def _relatedness(cosines: Array) -> Array:
    return np.maximum(cosines - _UNRELATED, 0) / (1 - _UNRELATED)


def _matrix(things: Names, places: Names, value: Callable[[str, str], float]) -> Array:
    return np.array([[value(thing, place) for place in places] for thing in things])


class Examples:
    """Trusted pairs of a thing and its place. Each new pair is judged by the nearest of them."""

    def __init__(self, examples: Sequence[Placement], encode: Encoder) -> None:
        # With the examples of one place side by side, `reduceat` finds the best of each place at once.
        examples = sorted(examples, key=lambda example: plain(example.place))
        things, self._thing_of = _numbered([plain(example.thing) for example in examples])
        places, place_of = _numbered([plain(example.place) for example in examples])
        self._starts = place_of.searchsorted(range(len(places)))
        self._things, self._places = encode(things).T, encode(places).T
        self._modifiers = np.array([modifier(thing) or "" for thing in things])
        self._games = np.array([example.game for example in examples])

    def nearest(self, things: Array, places: Array, without_game: str | None = None) -> Array:
        """How much a pair is like one of the examples, at both ends. The arguments are embeddings."""
        return self._best(_relatedness(things @ self._things) ** 2, places, without_game)

    def modifiers(self, things: Names, places: Array, without_game: str | None = None) -> Array:
        """How much a place is like one that took another thing in the same condition."""
        same = np.array([[modifier(thing) or " "] for thing in things]) == self._modifiers
        return self._best(same, places, without_game)

    def _best(self, alike: Array, places: Array, without_game: str | None) -> Array:
        by_example = alike[:, self._thing_of]
        if without_game:
            by_example = by_example * (self._games != without_game)
        by_place = np.maximum.reduceat(by_example, self._starts, axis=1)
        related = _relatedness(places @ self._places)
        # The examples' places are the first axis, over which numpy takes a maximum fastest.
        best: Array = np.multiply(by_place.T[:, :, None], related.T[:, None], order="C").max(axis=0)
        return best


class Background:
    """A large and noisy graph of places, in which no single edge is trusted."""

    def __init__(self, edges: Sequence[Edge], encode: Encoder) -> None:
        self._encode = encode
        heads, self._head_of = _numbered([edge.head for edge in edges])
        tails, self._tail_of = _numbered([edge.tail for edge in edges])
        self._heads, self._tails = np.split(encode(heads + tails), [len(heads)])
        self._weights = np.sqrt([edge.weight for edge in edges])
        self._head_shares = np.bincount(self._head_of, self._weights) / self._weights.sum()
        self._tails_by_modifier: dict[str | None, list[int]] = defaultdict(list)
        for edge, tail in zip(edges, self._tail_of.tolist(), strict=True):
            if word := modifier(edge.head):
                self._tails_by_modifier[word].append(tail)
        self._likeness = lru_cache(_CACHED_NAMES)(self._likeness_to_heads)
        self._contents = lru_cache(_CACHED_NAMES)(self._heads_found_in)
        self._association = lru_cache(_CACHED_NAMES**2)(self._pair_association)
        self._modifier = lru_cache(_CACHED_NAMES**2)(self._pair_modifier)

    def association(self, things: Names, places: Names) -> Array:
        """Pointwise mutual information of things like this one and places like that one.

        As a ratio to chance, it does not favour the places of which the graph says most.
        """
        return _matrix(things, places, self._association)

    def modifiers(self, things: Names, places: Names) -> Array:
        """How much a place is like those of the graph's things in the same condition, on average."""
        return _matrix(things, places, self._modifier)

    def _likeness_to_heads(self, thing: str) -> Array:
        near = np.exp(self._heads @ self._encode([thing])[0] / _THING_WIDTH)
        likeness: Array = near / (near @ self._head_shares)
        return likeness

    def _heads_found_in(self, place: str) -> Array:
        near = np.exp((self._tails @ self._encode([place])[0] - 1) / _PLACE_WIDTH)
        # One more edge, drawn by chance, keeps a place that the graph does not know neutral.
        mass = np.bincount(self._head_of, near[self._tail_of] * self._weights) + self._head_shares
        shares: Array = mass / mass.sum()
        return shares

    def _pair_association(self, thing: str, place: str) -> float:
        return float(np.log(self._likeness(thing) @ self._contents(place)))

    def _pair_modifier(self, thing: str, place: str) -> float:
        if not (tails := self._tails_by_modifier.get(modifier(thing))):
            return 0.0
        # The mean is shrunk, so that a word with one or two edges counts for little.
        return float(_relatedness(self._tails[tails] @ self._encode([place])[0]).sum()) / (len(tails) + 5)


def _numbered(terms: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    numbers = {term: number for number, term in enumerate(sorted(set(terms)))}
    return list(numbers), np.array([numbers[term] for term in terms])
