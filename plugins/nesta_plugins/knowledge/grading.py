"""From evidence to truth values."""

from collections.abc import Mapping

import numpy as np

from nesta_core.facts import THRESHOLD
from nesta_plugins.knowledge.encoder import Array

WEIGHTS = {
    "stated": 15.0,
    "phrasing": 17.0,
    "supplied neighbour": 5.0,
    "rewarded neighbour": 5.0,
    "rewarded modifier": 8.0,
    "graph association": 1.1,
    "graph modifier": 13.0,
}
"""Log-odds for a unit of each kind of evidence. benchmarks/knowledge_weights.py fits them afresh.

`stated` is twice its fitted value, so that the rest seldom overrules the graph of a game.
Rule files do not store these, so a change alters how every saved file plays.
"""
SURE = 0.8
"""From this truth on, an earlier source's fact counts in full."""
_DOUBTFUL = 0.7
"""Up to this truth, it does not count. ConceptNet's facts stay below it, and count as a graph."""
ELSEWHERE = 11.5
"""The score of the best place that is not in sight yet."""
_STATED_MARGIN = 5.0
"""How far a stated place may fall behind the best one and stay true, as a thing may have several."""
_LEAST, _RANGE = 0.01, 0.98


def statement(truths: Array) -> Array:
    """The evidence in earlier sources' truths, from 0 to 1."""
    return ((truths - _DOUBTFUL) / (SURE - _DOUBTFUL)).clip(0, 1)


def grade(evidence: Mapping[str, Array]) -> Array:
    """Truths strictly between 0 and 1. A place reaches 0.5 when no other, seen or not, is much likelier."""
    scores = sum((WEIGHTS[kind] * matrix for kind, matrix in evidence.items()), np.zeros(1))
    behind = scores.max(axis=1, keepdims=True) - scores
    rivals = np.expm1(behind) * np.exp(-_STATED_MARGIN * evidence["stated"])
    return _truths(rivals + np.exp(ELSEWHERE - scores))


def regrade_as_complete(truths: Array) -> Array:
    """The truths of a thing's places if there is no other place, so that the best one is true."""
    odds = _odds_against(truths)
    return _truths((odds + 1) / (odds.min(axis=1, keepdims=True) + 1) - 1)


def _truths(odds_against: Array) -> Array:
    likely = _LEAST + _RANGE / (1 + odds_against)
    # Probabilities would vanish down the ranking, where a policy still needs the order.
    unlikely = THRESHOLD / (1 + np.log(np.maximum(odds_against, 1)))
    return np.where(odds_against < 1, likely, unlikely).round(6)


def _odds_against(truths: Array) -> Array:
    """The inverse of `_truths`."""
    likely = _RANGE / (truths.clip(THRESHOLD, _LEAST + _RANGE) - _LEAST) - 1
    unlikely = np.exp(THRESHOLD / np.maximum(truths, _LEAST) - 1)
    return np.where(truths > THRESHOLD, likely, unlikely)
