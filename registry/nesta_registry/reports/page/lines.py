"""SVG paths for curves, drawn so that none hides another."""

from collections.abc import Mapping, Sequence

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
    columns = (np.transpose(curve) for curve in curves.values())
    heights = np.array([np.interp(middles, xs, ys, left=np.nan, right=np.nan) for xs, ys in columns])
    turns = np.arange(len(middles))
    paths = {}
    for index, (name, curve) in enumerate(curves.items()):
        near = np.abs(heights - heights[index]) < COINCIDENT
        is_drawn = turns % np.maximum(1, near.sum(axis=0)) == near[:index].sum(axis=0)
        starts_and_ends = edges[np.diff(is_drawn, prepend=False, append=False)]
        pieces = (_between(curve, start, end) for start, end in starts_and_ends.reshape(-1, 2))
        paths[name] = " ".join(path(piece) for piece in pieces if piece)
    return paths


def _between(curve: Sequence[Vertex], start: float, end: float) -> list[Vertex]:
    xs, ys = np.transpose(curve)
    start, end = max(start, xs[0]), min(end, xs[-1])
    kept = [start, *(x for x in xs if start < x < end), end] if start < end else []
    return list(zip(kept, np.interp(kept, xs, ys), strict=True))
