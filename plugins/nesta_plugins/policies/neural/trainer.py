"""The training loop: games in lockstep, the pruner, and checkpoints."""

import hashlib
import logging
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

import torch

from nesta_core.episodes import Choice, Episode
from nesta_core.errors import NestaError
from nesta_core.games import Game
from nesta_core.training import Outcome, Training
from nesta_plugins.common.devices import reproducible
from nesta_plugins.policies.neural.agent import NeuralAgent
from nesta_plugins.policies.neural.batches import Encodings
from nesta_plugins.policies.neural.storage import read_tensors, write_tensors

PRUNE_AFTER = 10
"""The NESTA paper prunes a neural agent's actions once, after this many episodes of each game."""
CHECKPOINT_EVERY = 10
"""Episodes of each game. The first checkpoint follows the pruning, so no episode need be stored."""
MAX_SIDE_BY_SIDE = 8


class NeuralPolicy(NeuralAgent):
    def train(self, training: Training) -> None:
        self.network.train()
        with reproducible(self.device.type):
            Trainer(self, training).run()


class Trainer:
    """A round is one episode of each game. Its number fixes its randomness, so training resumes exactly."""

    def __init__(self, policy: NeuralAgent, training: Training) -> None:
        self._policy = policy
        self._training = training

    def run(self) -> None:
        policy, training = self._policy, self._training
        prune_after = min(PRUNE_AFTER, training.episodes)
        early: list[Episode] = []
        for number in range(self._resume() + 1, training.episodes + 1):
            rng = policy.context.rng("train", number)
            for games in _side_by_side(training.games):
                for episode in self._play(games, rng):
                    training.record(episode)
                    policy.templates.paying |= {s.command.template for s in episode.steps if s.reward > 0}
                    if number <= prune_after:
                        early.append(episode)
            if number == prune_after:
                # Templates that stored weights had pruned were never played, so they cannot be judged again.
                policy.templates.pruned |= training.prune(early)
                early.clear()
            if number % CHECKPOINT_EVERY == 0 and self._checkpoint:
                self._store(self._checkpoint, number)

    def _play(self, games: Sequence[Game], rng: random.Random) -> list[Episode]:
        policy = self._policy
        plays = {policy.player(): self._training.start(game) for game in games}
        for player, play in plays.items():
            player.see(play.situation)
        active = [player for player, play in plays.items() if not play.over]
        encodings = Encodings()
        for step in count(1):
            if not active:
                break
            with torch.no_grad():
                moves = policy.act(active, encodings, rng, greedy=False, explain=False)
            for player, move in zip(active, moves, strict=True):
                player.moves.append(move)
                plays[player].step(Choice(move.command))
                player.see(plays[player].situation)
            active = [player for player in active if not plays[player].over]
            if step % policy.update_every == 0 or not active:
                policy.learn([player for player in plays if player.fresh], rng)
                for player in plays:
                    player.learned = len(player.moves)
                encodings = Encodings()
        return [play.episode for play in plays.values()]

    @cached_property
    def _checkpoint(self) -> Path | None:
        """The folder stands for the settings. The name stands for the content of the files that they name."""
        policy, training = self._policy, self._training
        if policy.context.checkpoints is None:
            return None
        digest = hashlib.sha256(repr([policy.notes(), [(g.name, g.digest) for g in training.games]]).encode())
        for tensor in policy.network.state_dict().values():
            digest.update(tensor.cpu().numpy().tobytes())
        if training.perception:
            knowledge = training.perception.knowledge
            graphs = {id(edges): edges for game in training.games for edges in knowledge.graphs(game)}
            digest.update(repr([training.perception.reader.parser.backend, *graphs.values()]).encode())
        return policy.context.checkpoints / f"{digest.hexdigest()[:24]}.safetensors"

    def _store(self, path: Path, rounds: int) -> None:
        policy, training = self._policy, self._training
        moments = policy.optimizer.state_dict()["state"]
        tensors = policy.network.state_dict() | {
            f"{index}/{name}": tensor for index, state in moments.items() for name, tensor in state.items()
        }
        progress = {"rounds": rounds, "outcomes": training.outcomes, "replay_steps": training.replay_steps}
        try:
            write_tensors(path, tensors, policy.notes(resuming=True) | progress)
        except NestaError as error:
            logging.getLogger(__name__).warning("Training goes on without a checkpoint. %s", error)

    def _resume(self) -> int:
        """Take up a checkpoint, if there is a sound one, and return the rounds that it had done."""
        policy, training = self._policy, self._training
        if self._checkpoint is None:
            return 0
        try:
            tensors, notes = read_tensors(self._checkpoint)
        except NestaError:
            return 0
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for key in [key for key in tensors if "/" in key]:
            index, name = key.split("/")
            moments.setdefault(int(index), {})[name] = tensors.pop(key)
        policy.network.load_state_dict(tensors)
        policy.optimizer.load_state_dict(policy.optimizer.state_dict() | {"state": moments})
        policy.take_notes(notes)
        training.outcomes += map(Outcome._make, notes["outcomes"])
        training.replay_steps += notes["replay_steps"]
        logging.getLogger(__name__).warning(
            "Training resumes from a checkpoint, after %d of %d episodes of each game.",
            notes["rounds"],
            training.episodes,
        )
        return int(notes["rounds"])


def _side_by_side(games: Sequence[Game]) -> Iterator[list[Game]]:
    """Groups to play in lockstep. Two copies of one game share an environment, so they go apart."""
    group: list[Game] = []
    for game in games:
        if len(group) == MAX_SIDE_BY_SIDE or any(game.digest == other.digest for other in group):
            yield group
            group = []
        group.append(game)
    yield group
