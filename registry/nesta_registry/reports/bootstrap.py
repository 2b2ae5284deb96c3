"""Means with 95% percentile intervals, from a bootstrap over both seeds and games."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 5_000


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    draws: NDArray[np.float64] = field(repr=False, compare=False)
    """The mean under each resampling."""

    @classmethod
    def of(cls, values: Mapping[int, Mapping[str, float]]) -> Estimate:
        """From a value for each seed and game. Equal seeds and equal games are always resampled alike."""
        seeds = tuple(sorted(values))
        games = tuple(sorted(values[seeds[0]]))
        if all(row.keys() == values[seeds[0]].keys() for row in values.values()):
            matrix = np.array([[values[seed][game] for game in games] for seed in seeds])
        else:  # Each seed played other games, so resampling the seeds resamples the games too.
            games, matrix = ("all",), np.array([[fmean(values[seed].values())] for seed in seeds])
        draws = np.einsum("rs,rs->r", _shares(seeds), _shares(games) @ matrix.T)
        return cls._around(float(matrix.mean()), draws)

    def __sub__(self, other: Estimate) -> Estimate:
        """The difference, paired by seed if both have the same seeds, and by game if the same games."""
        return self._around(self.mean - other.mean, self.draws - other.draws)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @classmethod
    def _around(cls, mean: float, draws: NDArray[np.float64]) -> Estimate:
        # Rounding keeps the noise of summation from moving an interval off zero.
        low, high = (round(float(bound), 9) + 0.0 for bound in np.percentile(draws, [2.5, 97.5]))
        return cls(round(mean, 9) + 0.0, low, high, draws)


@lru_cache(maxsize=16)
def _shares(items: tuple[object, ...]) -> NDArray[np.float64]:
    """Each item's share of each resampling. The items alone fix the draw."""
    rng = np.random.default_rng(zlib.crc32(repr(items).encode()))
    return rng.multinomial(len(items), [1 / len(items)] * len(items), RESAMPLES) / len(items)
