"""DRRN (He et al., 2016), in the form of the Jericho baseline: Q-learning from a replay buffer."""

import random
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn import functional

from nesta_core.observation import Command
from nesta_plugins.policies.neural.agent import pick
from nesta_plugins.policies.neural.batches import Batch, Encodings
from nesta_plugins.policies.neural.layers import PhraseEncoder, Scorer
from nesta_plugins.policies.neural.players import Move, Player, View
from nesta_plugins.policies.neural.trainer import NeuralPolicy
from nesta_plugins.policies.neural.words import Words

_FIELDS = 3
"""Feedback, description and inventory. Nothing is carried from step to step."""
_BUFFER = 10_000
_BATCH = 64


class Transition(NamedTuple):
    texts: Sequence[Sequence[str]]
    command: str
    reward: float
    next_texts: Sequence[Sequence[str]]
    next_commands: Sequence[str]


class QNetwork(nn.Module):
    def __init__(self, words: Words, width: int) -> None:
        super().__init__()
        self.sentences = PhraseEncoder(words, width)
        self.commands = PhraseEncoder(words, width)
        self.scorer = Scorer(width, observation_parts=_FIELDS)

    def forward(self, batch: Batch) -> Tensor:
        values: Tensor = self.scorer(
            batch.texts(self.sentences, slice(_FIELDS)), batch.commands(self.commands)
        )
        return values + batch.padding


class Drrn(NeuralPolicy):
    """Learns the value of each command in each observation, and samples from a softmax over the values."""

    class Options(NeuralPolicy.Options):
        learning_rate: float = Field(default=0.003, gt=0, le=1)
        """Adam's step size."""
        discount: float = Field(default=0.9, ge=0, le=1)
        """What a reward one step later is worth."""
        temperature: float = Field(default=0.03, ge=0.001, le=100)
        """Of the softmax. The original's 1 suits rewards of tens of points."""

    options: Options
    reads_facts = False
    update_every = 5

    def build(self) -> nn.Module:
        return QNetwork(self.words, self.options.width)

    @cached_property
    def _buffer(self) -> deque[Transition]:
        return deque(maxlen=_BUFFER)

    def act(
        self, players: Sequence[Player], encodings: Encodings, rng: random.Random, greedy: bool, explain: bool
    ) -> list[Move]:
        values = self.network(Batch([[player.view for player in players]], encodings, self.device))
        picked = pick(values / self.options.temperature, rng, greedy)
        return [Move(player.view, None, index) for player, index in zip(players, picked, strict=True)]

    def loss(self, players: Sequence[Player], rng: random.Random) -> Tensor:
        for player in players:
            following = [*(move.view for move in player.fresh[1:]), player.view]
            self._buffer.extend(
                Transition(
                    m.view.texts, m.command.text, m.reward, then.texts, [c.text for c in then.commands]
                )
                for m, then in zip(player.fresh, following, strict=True)
            )
        sample = rng.sample(self._buffer, min(_BATCH, len(self._buffer)))
        encodings = Encodings()
        values = self._values([(t.texts, [t.command]) for t in sample], encodings)[:, 0]
        with torch.no_grad():
            best = self._values([(t.next_texts, t.next_commands or [""]) for t in sample], encodings).amax(1)
            rewards, goes_on = best.new_tensor([(t.reward, bool(t.next_commands)) for t in sample]).T
        return functional.smooth_l1_loss(values, rewards + self.options.discount * goes_on * best)

    def _values(
        self, choices: list[tuple[Sequence[Sequence[str]], Sequence[str]]], encodings: Encodings
    ) -> Tensor:
        views = [View(texts, [Command(text, "") for text in commands]) for texts, commands in choices]
        values: Tensor = self.network(Batch([views], encodings, self.device))
        return values

    def remembered(self, resuming: bool) -> dict[str, Any]:
        return {"buffer": list(self._buffer)} if resuming else {}

    def recall(self, remembered: dict[str, Any]) -> None:
        self._buffer = deque(map(Transition._make, remembered.get("buffer", ())), _BUFFER)
