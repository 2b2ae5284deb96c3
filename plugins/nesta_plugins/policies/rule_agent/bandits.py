"""Thompson sampling."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

_PRIOR_PLAYS = 2


class Bandit:
    """An arm is a group and a member of it. The group's record is the prior of each member."""

    def __init__(self) -> None:
        self._plays: Counter[Hashable] = Counter()
        self._payoffs: defaultdict[Hashable, float] = defaultdict(float)

    def plays(self, group: Hashable) -> int:
        return self._plays[group,]

    def choose[Arm: tuple[Hashable, Hashable]](self, arms: Iterable[Arm], rng: random.Random) -> Arm:
        return max(arms, key=lambda arm: self._sample(arm, rng))

    def update(self, arm: tuple[Hashable, Hashable], payoff: float) -> None:
        """The payoff is from 0 to 1."""
        for key in (arm, arm[:1]):
            self._plays[key] += 1
            self._payoffs[key] += payoff

    def _sample(self, arm: tuple[Hashable, Hashable], rng: random.Random) -> float:
        prior = (self._payoffs[arm[:1]] + 1) / (self._plays[arm[:1]] + 2)
        paid, unpaid = self._payoffs[arm], self._plays[arm] - self._payoffs[arm]
        return rng.betavariate(_PRIOR_PLAYS * prior + paid, _PRIOR_PLAYS * (1 - prior) + unpaid)
