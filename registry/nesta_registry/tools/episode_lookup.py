"""Finds the game or episode that a user means, and outlines it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from nesta_core.episodes import Episode, Step
from nesta_core.errors import NestaError, unknown
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_clause, parse_rules
from nesta_core.wording import counted
from nesta_registry.runs.folder import Run


def find_game(names: Mapping[str, Sequence[str]], split: str | None, game: str | None) -> tuple[str, str]:
    """A split and a game in it. `game` is a name, a number from 1, or a part of one name.

    What is left open is the first game of the first split that is not `train`.
    """
    if split is not None and split not in names:
        raise unknown("split", split, names)
    splits = [split] if split else _training_last(names)
    games = [(split, name) for split in splits for name in dict.fromkeys(names[split])]
    wanted = "1" if game is None else str(game)
    numbered = {str(number): pair for number, pair in enumerate(games, start=1) if pair[0] == splits[0]}
    found = (
        [pair for pair in games if wanted in (pair[1], "/".join(pair))]
        or ([numbered[wanted]] if wanted in numbered else [])
        or [pair for pair in games if wanted.lower() in pair[1].lower() and not wanted.isdigit()]
    )
    if not found:
        raise NestaError(f"{unknown('game', wanted, map('/'.join, games))} Or give 1 to {len(numbered)}.")
    if len(found) > 1:
        raise NestaError(f"'{wanted}' fits several games. Write one of: {', '.join(map('/'.join, found))}.")
    return found[0]


def find_episode(
    run: Run, game: str | None = None, split: str | None = None, episode: int = 1, lost: bool = False
) -> Episode:
    """An evaluation episode. `episode` counts from 1 among those of one game, with `lost` those not won."""
    names = {name: [played.game for played in episodes] for name, episodes in run.episodes.items()}
    if lost and game is None:
        wanted = [find_game(names, split, None)[0]] if split else _training_last(names)
        failures = ((name, played.game) for name in wanted for played in run.episodes[name] if not played.won)
        if (first := next(failures, None)) is None:
            raise NestaError(f"Every episode{f' of {split}' if split else ''} was won: there is no loss.")
        split, game = first
    else:
        split, game = find_game(names, split, game)
    repeats = [played for played in run.episodes[split] if played.game == game and not (lost and played.won)]
    if not repeats:
        raise NestaError(f"Every episode of {game} was won: there is no loss.")
    if not 1 <= episode <= len(repeats):
        raise NestaError(f"{game} has no episode {episode}. Choose from 1 to {len(repeats)}.")
    return repeats[episode - 1]


def _training_last(splits: Iterable[str]) -> list[str]:
    return sorted(splits, key=lambda name: name == "train")


def rules_of(run: Run) -> RuleSet | None:
    return None if run.result.rules is None else parse_rules(run.result.rules, "rules.lp")


def outline(episode: Episode, rules: RuleSet | None = None) -> str:
    """An episode, one step to a line. Given the rules, it shows each clause's weights."""
    weighted = {str(clause): format_clause(clause) for clause in reversed(rules.clauses if rules else ())}
    width = max((len(step.command.text) for step in episode.steps), default=0)
    lines = [
        f"{number:4}  {_reward(step):>5}  {step.command.text:<{width}}  {_clause(step, weighted)}"
        for number, step in enumerate(episode.steps, start=1)
    ]
    return "\n".join([f"{episode.game}: {ending(episode)}", *map(str.rstrip, lines)])


def ending(episode: Episode) -> str:
    outcome = "won" if episode.won else "lost" if episode.lost else "unfinished"
    most = f" of {episode.max_score:g}" if math.isfinite(episode.max_score) else ""
    points = f"{episode.final.observation.score:g}{most} points"
    return f"{outcome} after {counted(len(episode.steps), 'step')}, with {points}."


def _reward(step: Step) -> str:
    return f"{step.reward:+g}" if step.reward else ""


def _clause(step: Step, weighted: Mapping[str, str]) -> str:
    notes = step.choice.notes
    clause = str(notes.get("clause", ""))
    return f"{weighted.get(clause, clause)}{'' if notes.get('fired', True) else '  (does not fire)'}"
