"""Finds the first step at which an episode that was not won went wrong, and why."""

from collections.abc import Hashable, Sequence
from contextlib import closing
from pathlib import Path
from textwrap import shorten
from typing import Any, Literal

from pydantic import BaseModel

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.facts import Facts
from nesta_core.games import Environment, Game, TrueState
from nesta_core.observation import Template
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.folder import Run, load_run
from nesta_registry.tools.causes import Causes, Kind, TrueView
from nesta_registry.tools.episode_lookup import find_episode, rules_of
from nesta_registry.tools.route_search import Route, RouteSearch, state_of

SECONDS = 6.0
_SHOWN_ROUTE = 400
_NO_VIEW = TrueView(Facts(), frozenset())


class Loss(BaseModel):
    """Where and why an episode went wrong. `print` shows it as the command does."""

    game: str
    step: int | None = None
    """From 1. None if no wrong step was found."""
    played: str | None = None
    better: list[str] = []
    """Commands that, played from that step, win or score more than the episode did."""
    evidence: Literal["won episode", "search"]
    kind: Kind | None = None
    """None if nothing better was found, or the policy plays no rules."""
    message: str = ""
    line: int = 0
    """The line of the rule file that the message is about, or 0."""

    def __str__(self) -> str:
        cause = f"Cause: {self.kind}. {self.message}" if self.kind else self.message
        if self.step is None:
            return cause
        route = shorten(", ".join(f"`{command}`" for command in self.better), _SHOWN_ROUTE)
        found = "A won episode goes on with" if self.evidence == "won episode" else "Search does better with"
        return f"First wrong step: {self.step}, `{self.played}`.\n{found} {route}.\n{cause}"


def explain_loss(run: Run | Path | str, seconds: float = SECONDS, **which: Any) -> Loss:
    """The first wrong step of an evaluation episode. By default, of the first that was not won.

    `game`, `split` and `episode` pick another. Without a won episode of the same game to compare it with,
    the game is opened again and searched for about `seconds`.
    """
    run = run if isinstance(run, Run) else load_run(run)
    episode = find_episode(run, **{"lost": "episode" not in which, **which})
    if episode.won or not episode.steps:
        raise NestaError(f"This episode of {episode.game} has no wrong step. Name one that was not won.")
    wins = [e for split in run.episodes.values() for e in split if e.digest == episode.digest and e.won]
    if route := _route_of_wins(episode, wins):
        return _loss(run, episode, route, None)
    with closing(_game_of(run, episode).open()) as environment:
        if route := RouteSearch(episode, environment).nearest(seconds):
            return _loss(run, episode, route, environment)
    message = f"A search of {seconds:g} s found nothing better than this episode. Allow more with --seconds."
    return Loss(game=episode.game, evidence="search", message=message)


def _route_of_wins(episode: Episode, wins: Sequence[Episode]) -> Route | None:
    """The shortest rest of a won episode that starts in a state which this one passed through."""
    rests: dict[Hashable, list[tuple[str, ...]]] = {}
    for win in wins:
        commands = tuple(step.command.text for step in win.steps)
        for number, step in enumerate(win.steps):
            rests.setdefault(state_of(step.situation.observation), []).append(commands[number:])
    routes = [
        Route(start, rest)
        for start, step in enumerate(episode.steps)
        for rest in rests.get(state_of(step.situation.observation), ())
    ]
    fatal = [route for route in routes if episode.lost and route.start == len(episode.steps) - 1]
    return min(fatal or routes, key=lambda route: route.rank, default=None)


def _game_of(run: Run, episode: Episode) -> Game:
    # The rule file and the device that the run used may be gone, and the games need neither.
    unused = {"rules": None, "pin": None, "device": "cpu"}
    splits = Composition(Config.of(run.result.config | unused)).splits
    for game in (game for games in splits.values() for game in games):
        if game.digest == episode.digest:
            return game
    raise NestaError(f"{episode.game} is no longer among the run's games. Restore it, or repeat the run.")


def _loss(run: Run, episode: Episode, route: Route, environment: Environment | None) -> Loss:
    loss = Loss(game=episode.game, evidence="search" if environment else "won episode")
    pairs = enumerate(zip(episode.steps[route.start :], route.commands, strict=False), start=route.start)
    for index, (step, text) in pairs:
        offered = {command.text: command for command in step.situation.observation.commands}
        if text != step.command.text and text in offered:
            loss.step, loss.played = index + 1, step.command.text
            loss.better = list(route.commands[index - route.start :])
            if (rules := rules_of(run)) is None:
                loss.message = "The policy plays no rules, so no cause is given."
            else:
                causes = Causes(rules, step.situation, _true_view(episode, index, environment))
                loss.kind, loss.message, loss.line = causes.of(step.command, offered[text])
            return loss
    loss.kind = "step limit"
    loss.message = "The episode was on its way to more points when it ended. Raise --max-steps."
    return loss


def _true_view(episode: Episode, index: int, environment: Environment | None) -> TrueView:
    if environment is None or not isinstance(environment, TrueState):
        return _NO_VIEW
    environment.reset()
    views = [environment.visible_facts()]
    for step in episode.steps:
        environment.step(step.command.text)
        views.append(environment.visible_facts())
    templates = frozenset(Template(fact.predicate, len(fact.args)) for view in views for fact in view)
    return TrueView(views[index], templates)
