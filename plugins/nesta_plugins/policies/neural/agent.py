"""What all neural policies share: options, evaluation, weights, and the interface that the trainer drives."""

import random
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from pydantic import Field
from torch import Tensor, nn

from nesta_core.component import Component
from nesta_core.episodes import Choice, Situation
from nesta_core.errors import NestaError
from nesta_core.observation import Template
from nesta_core.protocols import Actor
from nesta_plugins.common.devices import device_for, reproducible, seeded
from nesta_plugins.common.minilm import MODEL, downloaded
from nesta_plugins.policies.neural.batches import Encodings
from nesta_plugins.policies.neural.graphs import Tracker
from nesta_plugins.policies.neural.players import Move, Player, Templates
from nesta_plugins.policies.neural.storage import read_tensors, write_tensors
from nesta_plugins.policies.neural.words import Words, load_words

WEIGHTS = "weights.safetensors"
PAPER_EPISODES = 100
_MAX_GRADIENT_NORM = 5.0
_CUDA_WIDTH = 256
"""A narrower network spends a step on launching small kernels, so `--device auto` keeps it on the CPU."""


class NeuralAgent(Component, ABC):
    class Options(Component.Options):
        vectors: Path | None = None
        """A GloVe or Numberbatch text file, perhaps gzipped, in place of MiniLM's word vectors."""
        weights: Path | None = None
        """A run folder whose weights are played, or trained further if `--episodes` is given."""
        width: int = Field(default=48, ge=8, le=1024, multiple_of=8)
        """The size of every encoding."""
        learning_rate: float = Field(default=0.001, gt=0, le=1)
        """Adam's step size."""
        greedy: bool = False
        """Evaluate with the best command. The papers sample."""
        mask: bool = False
        """A control: a command that has failed is not offered again in that episode."""

    options: Options
    update_every = 10
    """Steps of each game between two updates."""

    @abstractmethod
    def build(self) -> nn.Module:
        """A new network."""

    @abstractmethod
    def act(
        self, players: Sequence[Player], encodings: Encodings, rng: random.Random, greedy: bool, explain: bool
    ) -> list[Move]:
        """One move for each player."""

    @abstractmethod
    def loss(self, players: Sequence[Player], rng: random.Random) -> Tensor:
        """What to minimise, given the players' fresh moves."""

    def trackers(self) -> dict[str, Tracker]:
        """The graphs to keep through a new episode."""
        return {}

    def remembered(self, resuming: bool) -> dict[str, Any]:
        """JSON values to store with the weights. `resuming` from a checkpoint may need more than play."""
        return {}

    def recall(self, remembered: dict[str, Any]) -> None:
        """Take back what `remembered` gave."""

    @property
    def default_episodes(self) -> int:
        return 0 if self.options.weights else PAPER_EPISODES

    @cached_property
    def words(self) -> Words:
        return load_words(self.options.vectors)

    @cached_property
    def device(self) -> torch.device:
        return torch.device(device_for(self.context, gains_from_cuda=self.options.width >= _CUDA_WIDTH))

    @cached_property
    def templates(self) -> Templates:
        return Templates()

    @cached_property
    def network(self) -> nn.Module:
        with seeded(self.context.rng("weights", type(self).__name__).getrandbits(63)):
            network = self.build().to(self.device)
        if self.options.weights:
            self._load_into(network, self.options.weights)
        return network

    @cached_property
    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameter_groups(), self.options.learning_rate, fused=True)

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.network.parameters())}]

    @property
    def design(self) -> dict[str, Any]:
        """What must be the same for stored weights to mean the same."""
        return {
            "policy": type(self).__name__.lower(),
            "width": self.options.width,
            "vectors": self.words.identity,
        }

    def downloads(self) -> dict[str, bool]:
        return {} if self.options.vectors else {MODEL: downloaded() is not None}

    def player(self) -> Player:
        return Player(self.trackers(), self.templates, self.options.mask)

    def begin(self, rng: random.Random) -> Actor:
        self.network.eval()
        player, encodings = self.player(), Encodings()

        def actor(situation: Situation) -> Choice:
            player.see(situation)
            with reproducible(self.device.type), torch.inference_mode():
                player.moves += self.act([player], encodings, rng, self.options.greedy, explain=True)
            return Choice(player.moves[-1].command, player.moves[-1].notes)

        return actor

    def learn(self, players: Sequence[Player], rng: random.Random) -> None:
        self.optimizer.zero_grad()
        self.loss(players, rng).backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), _MAX_GRADIENT_NORM, foreach=True)
        self.optimizer.step()

    def notes(self, resuming: bool = False) -> dict[str, Any]:
        """All that is stored beside the network's tensors."""
        templates = {kind: sorted(found) for kind, found in vars(self.templates).items()}
        return {"design": self.design, "templates": templates, "remembered": self.remembered(resuming)}

    def take_notes(self, notes: dict[str, Any]) -> None:
        found = notes["templates"]
        self.templates = Templates(**{kind: frozenset(map(Template._make, found[kind])) for kind in found})
        self.recall(notes["remembered"])

    def save(self, folder: Path) -> None:
        write_tensors(folder / WEIGHTS, self.network.state_dict(), self.notes())

    def load(self, folder: Path) -> None:
        self._load_into(self.network, folder)

    def _load_into(self, network: nn.Module, folder: Path) -> None:
        path = folder if folder.is_file() else folder / WEIGHTS
        if not path.is_file():
            raise NestaError(f"{folder} has no {WEIGHTS}. Name the --out folder of a neural policy's run.")
        tensors, notes = read_tensors(path)
        for key, value in self.design.items():
            if (stored := notes["design"].get(key)) != value:
                raise NestaError(
                    f"{path}: trained with {key} {stored}, not {value}. "
                    "Use the settings in that run's config.yaml."
                )
        network.load_state_dict(tensors)
        self.take_notes(notes)


def pick(logits: Tensor, rng: random.Random, greedy: bool) -> list[int]:
    """A column for each row: the best, or one sampled from the softmax."""
    if not logits.amax(-1).isfinite().all():
        raise NestaError("The network's scores have overflowed. Lower the policy's learning_rate.")
    if greedy:
        return logits.argmax(-1).tolist()
    # A cumulative sum has no deterministic CUDA kernel in every torch that we support.
    rows = logits.cpu().softmax(-1).cumsum(-1).tolist()
    return [bisect_left(row, (1 - rng.random()) * row[-1]) for row in rows]
