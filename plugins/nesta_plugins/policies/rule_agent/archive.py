"""The episodes that are kept to learn from: for each game the best, and the latest few."""

from collections import Counter, defaultdict
from math import ceil
from statistics import median_high

from nesta_core.episodes import Episode
from nesta_core.plans import Plan, Plans

_KEPT_PER_GAME = {"rewarded": 3, "lost": 6, "failed": 8, "demonstrated": None}
_GAMES_KEPT_IN_FULL = 80
"""With more games, fewer episodes of each are kept."""


class Archive:
    def __init__(self, games: int) -> None:
        self._share = min(1.0, _GAMES_KEPT_IN_FULL / games)
        self._best: dict[str, tuple[Episode, Plans]] = {}
        self._kept: defaultdict[tuple[str, str], dict[Episode, Plans]] = defaultdict(dict)
        self._repeats: dict[str, int] = {}
        self.repeats = 0
        """How often the best plan of a typical game has to play a command again in the same scene."""

    @property
    def plans(self) -> dict[Episode, Plans]:
        """Every episode that is kept, with its plans."""
        merged: defaultdict[Episode, dict[int, Plan]] = defaultdict(dict)
        for kept in [dict(self._best.values()), *self._kept.values()]:
            for episode, plans in kept.items():
                merged[episode].update(plans)
        return dict(merged)

    def plans_of(self, episode: Episode) -> Plans | None:
        """The plans of a kept episode that reached its best score by the same commands."""
        way = episode.situations[episode.peak].history
        for kept, plans in self._kept[episode.digest, "rewarded"].items():
            if kept.situations[kept.peak].history == way:
                return plans
        return None

    def add(self, episode: Episode, plans: Plans) -> None:
        game = episode.digest
        if episode.lost:
            self.keep(episode, {}, "lost")
        if plans and self.plans_of(episode) is None:
            self.keep(episode, plans, "rewarded")
            if game not in self._best or _merit(plans) >= _merit(self._best[game][1]):
                self._best[game] = episode, plans
                self._repeats[game] = _needed_repeats(episode, plans)
                self.repeats = median_high(self._repeats.values())

    def keep(self, episode: Episode, plans: Plans, reason: str) -> None:
        kept = self._kept[episode.digest, reason]
        kept[episode] = plans
        if (most := _KEPT_PER_GAME[reason]) and len(kept) > ceil(most * self._share):
            del kept[next(iter(kept))]

    def best_plan(self, game: str) -> Plan | None:
        return self._best[game][1][0] if game in self._best else None

    @property
    def total_score(self) -> float:
        return sum(plans[0].score for _, plans in self._best.values())

    def has_won(self, game: str) -> bool:
        return game in self._best and self._best[game][1][0].won


def _needed_repeats(episode: Episode, plans: Plans) -> int:
    useful = [
        step
        for index, step in enumerate(episode.steps[: episode.peak])
        if step.command in plans[index].first_commands
    ]
    in_a_scene = Counter((step.situation.observation.scene, step.command) for step in useful)
    in_the_plan = Counter(plans[0].commands)
    return max([1, *(min(plays, in_the_plan[command]) for (_, command), plays in in_a_scene.items())]) - 1


def _merit(plans: Plans) -> tuple[bool, float, int, int]:
    return plans[0].won, plans[0].score, -len(plans[0].commands), -len(plans)
