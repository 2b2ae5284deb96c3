"""SVG paths for curves, drawn so that none hides another."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

Vertex = tuple[float, float]

DASH = 9
"""The width of each turn, where curves take turns."""
COINCIDENT = 2.5
"""Curves that are nearer than this would cover each other."""


def path(vertices: Sequence[Vertex]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in vertices)


def interleaved(curves: Mapping[str, Sequence[Vertex]], width: int) -> dict[str, str]:
    """Each curve's path. Where curves coincide they take turns, as one line of alternating colours."""
    edges = np.arange(0, width + DASH, DASH)
    middles = edges[:-1] + DASH / 2
    heights = {
        name: np.interp(middles, *np.transpose(curve), left=np.nan, right=np.nan)
        for name, curve in curves.items()
    }
    turns = np.arange(len(middles))
    paths = {}
    for index, (name, curve) in enumerate(curves.items()):
        near = np.abs(np.array(list(heights.values())) - heights[name]) < COINCIDENT
        is_drawn = turns % np.maximum(1, near.sum(axis=0)) == near[:index].sum(axis=0)
        changes = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False))
        pieces = (_between(curve, start, end) for start, end in list(pairwise(edges[changes]))[::2])
        paths[name] = " ".join(path(piece) for piece in pieces if piece)
    return paths


def _between(curve: Sequence[Vertex], start: float, end: float) -> list[Vertex]:
    xs, ys = np.transpose(curve)
    start, end = max(start, xs[0]), min(end, xs[-1])
    kept = [start, *(x for x in xs if start < x < end), end] if start < end else []
    return list(zip(kept, np.interp(kept, xs, ys), strict=True))
