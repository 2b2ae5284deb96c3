"""Takes the needless steps out of a gold path: action elimination, a verb at a time, checked by replays."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from nesta_plugins.suites.scienceworld.simulator import Simulator

_TRAVEL = ("go to ", "teleport to ", "open door")
_IDLE_VERBS = ("look", "examine", "wait", "wait1")


class GoldAction(NamedTuple):
    text: str
    option: int = 0
    """Which reading is meant, if the text is ambiguous."""
    rewarded: bool = False

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]


_FINAL_WAITS = [GoldAction("wait")] * 6
"""Gold paths pass time by looking at things. Without those steps, a path may have to wait at its end."""


def gold_actions(simulator: Simulator) -> list[GoldAction]:
    """A number in the simulator's gold path says which reading of the action before it was meant."""
    texts = simulator.gold_actions()
    return [
        GoldAction(text, int(following) if following.isdigit() else 0)
        for text, following in zip_longest(texts, texts[1:], fillvalue="")
        if not text.isdigit()
    ]


def shortened(simulator: Simulator, actions: list[GoldAction]) -> list[GoldAction]:
    """Each change is kept only if the path still wins. What earns points stays, unless it is idle."""
    busy = [action for action in actions if action.verb not in _IDLE_VERBS]
    best = _winning(simulator, [*busy, *_FINAL_WAITS]) or _winning(simulator, actions)
    if not best:
        return actions
    best = _winning(simulator, list(_teleporting(best))) or best
    for verb in dict.fromkeys(action.verb for action in reversed(best)):
        kept = [a for a in best if a.verb != verb or a.rewarded or a.text.startswith(_TRAVEL)]
        if len(kept) < len(best) and verb != "wait":
            ends_by_waiting = best[-1].verb in _IDLE_VERBS
            best = _winning(simulator, kept + _FINAL_WAITS if ends_by_waiting else kept) or best
    # Walks that had a needless step between them are now one walk.
    direct = list(_teleporting(best))
    return (len(direct) < len(best) and _winning(simulator, direct)) or best


def _teleporting(actions: list[GoldAction]) -> Iterator[GoldAction]:
    """Each walk becomes one jump to the room where it ends."""
    for is_walk, group in groupby(actions, lambda action: action.text.startswith(_TRAVEL)):
        if not is_walk:
            yield from group
        elif rooms := [action.text.partition(" to ")[2] for action in group if action.verb != "open"]:
            yield GoldAction(f"teleport to {rooms[-1]}")


def _winning(simulator: Simulator, actions: list[GoldAction]) -> list[GoldAction] | None:
    """The actions up to the win, with those that earn points marked, or None if they do not win."""
    simulator.load()
    score, played = simulator.step("look around").score, []
    for action in actions:
        answer = simulator.step(action.text)
        if options := simulator.pending_options():
            answer = simulator.step(str(min(action.option, len(options) - 1)))
        played.append(action._replace(rewarded=answer.score > score))
        score = answer.score
        if answer.completed or score < 0:
            return played if round(score, 2) == 1 else None
    return None
