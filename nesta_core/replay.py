"""Replays: commands played from a point of an episode, for the score alone."""

from nesta_core.episodes import Episode
from nesta_core.games import Branching, Environment, Snapshot, Snapshots


class _Restarted:
    """Stands in for a snapshot where an environment has none, by resetting it."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._observation = environment.reset()

    @property
    def score(self) -> float:
        return self._observation.score

    @property
    def done(self) -> bool:
        return self._observation.done

    def advance(self, command: str) -> bool:
        if all(admissible.text != command for admissible in self._observation.commands):
            return False
        self._observation = self._environment.step(command)
        return True


def start_of(environment: Environment) -> Snapshot:
    """A game from its start. The environment must not be in mid-episode."""
    return environment.snapshot() if isinstance(environment, Snapshots) else _Restarted(environment)


class Replayer:
    """Gives states of one episode's game, and counts the steps that are played from them."""

    def __init__(self, environment: Environment, episode: Episode) -> None:
        self._environment = environment
        self._history = episode.final.history
        self._states: list[Branching] = []
        """The state before each step, as far as they have been needed."""
        self.steps = 0

    def start(self) -> Snapshot:
        return _Counted(start_of(self._environment), self)

    def before(self, index: int) -> Snapshot | None:
        """The state before a step of the episode, or None if the game went another way this time."""
        if not self._states:
            fresh = start_of(self._environment)
            if not isinstance(fresh, Branching):
                state = _Counted(fresh, self)
                return state if all(state.advance(c.text) for c in self._history[:index]) else None
            self._states.append(fresh)
        for command in self._history[len(self._states) - 1 : index]:
            later = self._states[-1].branch()
            if not _Counted(later, self).advance(command.text):
                return None
            self._states.append(later)
        return _Counted(self._states[index].branch(), self)


class _Counted:
    def __init__(self, state: Snapshot, replayer: Replayer) -> None:
        self._state, self._replayer = state, replayer

    @property
    def score(self) -> float:
        return self._state.score

    @property
    def done(self) -> bool:
        return self._state.done

    def advance(self, command: str) -> bool:
        played = self._state.advance(command)
        self._replayer.steps += played
        return played
