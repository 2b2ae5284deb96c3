"""Searches a game for a better way on from some step of an episode, with no help from the agent."""

import random
import re
import time
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.games import Environment
from nesta_core.observation import Observation
from nesta_core.replay import start_of

_LONGEST_WALK = 2000
_GOAL_WORD_ODDS = 8
"""How much likelier a random walk is to play a command for each word that it shares with the objective."""


class Route(NamedTuple):
    """Commands that, in place of an episode's from index `start` on, win or score more than it ever did."""

    start: int
    commands: tuple[str, ...]

    @property
    def rank(self) -> tuple[int, int]:
        """The shortest first, and of those the earliest."""
        return len(self.commands), self.start


@runtime_checkable
class _Solved(Protocol):
    def optimal_commands(self) -> list[str] | None: ...


class RouteSearch:
    def __init__(self, episode: Episode, environment: Environment) -> None:
        self._episode = episode
        self._environment = environment
        self._played = tuple(step.command.text for step in episode.steps)
        self._best_score = max(situation.observation.score for situation in episode.situations)
        self._deadline = 0.0
        for start in (len(self._played) - 1, len(self._played)):
            seen = self._observed(self._played[:start])
            if seen is None or seen.scene != episode.situations[start].observation.scene:
                raise NestaError(f"{episode.game} plays differently now, so it cannot be searched.")

    def nearest(self, seconds: float) -> Route | None:
        """The shortest route found. If a step lost the game, a route in its place is preferred."""
        last = len(self._played) - 1
        if self._episode.lost:
            seconds /= 2
            if route := self._nearest_from([last], seconds):
                return route
        first_visits: dict[Hashable, int] = {}
        for start, step in enumerate(self._episode.steps):
            first_visits.setdefault(state_of(step.situation.observation), start)
        return self._nearest_from(list(first_visits.values()), seconds)

    def _nearest_from(self, starts: Sequence[int], seconds: float) -> Route | None:
        """Breadth-first search is exact, and reaches a few steps. Longer routes are adapted from others."""
        self._deadline = time.monotonic() + seconds / 3
        if route := self._breadth_first(starts):
            return route
        self._deadline = time.monotonic() + 2 * seconds / 3
        routes = (self._adapted(guide, start) for guide in self._guides(starts[-1]) for start in starts)
        route = min(filter(None, routes), key=lambda route: route.rank, default=None)
        while route and (later := self._with_things_played(route)):
            route = later
        return route

    def _with_things_played(self, route: Route) -> Route | None:
        """The route from one step later, if the episode's command there only chose another thing as good."""
        if route.start + 1 >= len(self._played) or len(route.commands) < 2:
            return None
        step = self._episode.steps[route.start]
        first, *rest = route.commands
        other = next(command for command in step.situation.observation.commands if command.text == first)
        if other.template != step.command.template:
            return None
        for theirs, ours in zip(other.args, step.command.args, strict=True):
            rest = [command.replace(theirs, ours) for command in rest]
        return self._followed(Route(route.start + 1, tuple(rest)))

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _breadth_first(self, starts: Sequence[int]) -> Route | None:
        waiting = deque(Route(start, ()) for start in starts)
        visited = set()
        while waiting and self._has_time:
            start, commands = waiting.popleft()
            seen = self._observed(self._played[:start] + commands)
            if seen is None or seen.done or state_of(seen) in visited:
                continue
            visited.add(state_of(seen))
            for command in seen.commands:
                longer = Route(start, (*commands, command.text))
                if not self._has_time:
                    return None
                if self._followed(longer):
                    return longer
                waiting.append(longer)
        return None

    def _guides(self, last: int) -> Iterator[tuple[str, ...]]:
        """Commands that succeed from somewhere: the engine's own solution, or else random walks."""
        environment = self._environment
        if isinstance(environment, _Solved) and (solution := environment.optimal_commands()):
            yield tuple(solution)
            return
        rng, starts = random.Random(0), dict.fromkeys([last, 0])
        while starts and self._has_time:
            for start in list(starts):
                if route := self._followed(self._walk(start, rng)):
                    del starts[start]
                    yield self._shortened(route).commands

    def _walk(self, start: int, rng: random.Random) -> Route:
        seen = self._observed(self._played[:start])
        assert seen is not None
        goal = _words(seen.objective)
        plays: Counter[str] = Counter()
        odds: dict[str, float] = {}
        walk: list[str] = []
        while seen.commands and not seen.done and seen.score <= self._best_score:
            if len(walk) == _LONGEST_WALK or not self._has_time:
                break
            for command in seen.commands:
                if command.text not in odds:
                    odds[command.text] = _GOAL_WORD_ODDS ** len(goal & _words(" ".join(command.args)))
            texts = [command.text for command in seen.commands]
            walk += rng.choices(texts, [odds[text] / (1 + plays[text]) for text in texts])
            plays[walk[-1]] += 1
            seen = self._environment.step(walk[-1])
        return Route(start, tuple(walk))

    def _adapted(self, guide: tuple[str, ...], start: int) -> Route | None:
        endings = (Route(start, guide[skip:]) for skip in range(len(guide)) if self._has_time)
        route = min(filter(None, map(self._followed, endings)), key=lambda route: route.rank, default=None)
        return route and self._shortened(route)

    def _shortened(self, route: Route) -> Route:
        """Leave out ever smaller runs of commands, wherever the rest still succeeds."""
        size = len(route.commands)
        while (size := (size + 1) // 2 if size > 1 else 0) and self._has_time:
            for cut in reversed(range(0, len(route.commands), size)):
                rest = route.commands[:cut] + route.commands[cut + size :]
                if self._has_time and (shorter := self._followed(Route(route.start, rest))):
                    route = shorter
        return route

    def _followed(self, route: Route) -> Route | None:
        """The route up to its success, without the commands that were not admissible. None if it fails."""
        replay = start_of(self._environment)
        for command in self._played[: route.start]:
            replay.advance(command)
        taken: list[str] = []
        for command in route.commands:
            if not replay.advance(command):
                continue
            taken.append(command)
            if replay.done:  # A replay does not say whether the game was won.
                seen = self._observed((*self._played[: route.start], *taken))
                return Route(route.start, tuple(taken)) if seen and seen.won else None
            if replay.score > self._best_score:
                return Route(route.start, tuple(taken))
        return None

    def _observed(self, commands: Sequence[str]) -> Observation | None:
        seen = self._environment.reset()
        for text in commands:
            if seen.done or all(command.text != text for command in seen.commands):
                return None
            seen = self._environment.step(text)
        return seen


def state_of(seen: Observation) -> Hashable:
    """In a game that never describes the room, the last answer is all that tells states apart."""
    return seen.scene, "" if seen.description else seen.feedback


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text.lower()))
