"""Advantage actor-critic (Mnih et al., 2016), which trains every network but DRRN's."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import Field
from torch import Tensor, nn

from nesta_plugins.policies.neural.agent import pick
from nesta_plugins.policies.neural.batches import Batch, Encodings
from nesta_plugins.policies.neural.layers import HistoryEncoder, PhraseEncoder
from nesta_plugins.policies.neural.players import Move, Player, View
from nesta_plugins.policies.neural.trainer import NeuralPolicy
from nesta_plugins.policies.neural.words import Words

_VALUE_WEIGHT = 0.25
_NOTED_NODES = 5


class Scores(NamedTuple):
    logits: Tensor
    """[views, commands]"""
    attention: Mapping[str, Tensor] = {}
    """By graph, [views, commands, nodes]."""
    relevance: Tensor | None = None
    """[views, commands, graphs]: the weight that each command gives to each graph."""


class Network(nn.Module):
    """The input encoders and the critic. A subclass scores the commands."""

    def __init__(self, words: Words, width: int) -> None:
        super().__init__()
        self.history = HistoryEncoder(words, width)
        self.commands = PhraseEncoder(words, width)
        self.critic = nn.Linear(width, 1)

    def score(self, batch: Batch, observation: Tensor, commands: Tensor) -> Scores:
        raise NotImplementedError

    def forward(self, batch: Batch) -> tuple[Tensor, Scores]:
        observation = self.history(batch)
        scores = self.score(batch, observation, batch.commands(self.commands))
        return observation, scores._replace(logits=scores.logits + batch.padding)


class ActorCritic(NeuralPolicy):
    class Options(NeuralPolicy.Options):
        discount: float = Field(default=0.9, ge=0, le=1)
        """What a reward one step later is worth."""
        entropy: float = Field(default=0.04, ge=0, le=10)
        """The weight of the bonus for keeping choices open."""

    options: Options
    network: Network

    def act(
        self, players: Sequence[Player], encodings: Encodings, rng: random.Random, greedy: bool, explain: bool
    ) -> list[Move]:
        batch = Batch([[p.view] for p in players], encodings, self.device, [p.state for p in players])
        states, scores = self.network(batch)
        moves = []
        for row, (player, index) in enumerate(zip(players, pick(scores.logits, rng, greedy), strict=True)):
            notes = _attention(player.view, scores, row, index) if explain else {}
            moves.append(Move(player.view, player.state, index, notes))
            player.state = states[row]
        return moves

    def loss(self, players: Sequence[Player], rng: random.Random) -> Tensor:
        # A game that goes on adds its next view, whose value stands for the rest of the episode.
        runs = [[move.view for move in p.fresh] + ([p.view] if p.view.commands else []) for p in players]
        batch = Batch(runs, Encodings(), self.device, [player.fresh[0].state for player in players])
        states, scores = self.network(batch)
        values = self.network.critic(states)[:, 0]
        rows: list[int] = []
        returns: list[float] = []
        end = 0
        for player, run, estimates in zip(players, runs, values.detach().split(batch.lengths), strict=True):
            rewards = [move.reward for move in player.fresh]
            rest = float(estimates[-1]) if player.view.commands else 0.0
            returns += discounted(rewards, rest, self.options.discount)
            rows += range(end, end + len(rewards))
            end += len(run)
        played = batch.tensor([move.index for player in players for move in player.fresh])
        advantages = batch.tensor(returns) - values[rows]
        logs = scores.logits[rows].log_softmax(-1)
        entropy = -(logs.exp() * logs.clamp(min=-100)).sum(-1)
        gain = logs.gather(1, played[:, None])[:, 0] * advantages.detach() + self.options.entropy * entropy
        loss: Tensor = (_VALUE_WEIGHT * advantages.square() - gain).mean()
        return loss


def discounted(rewards: Sequence[float], rest: float, discount: float) -> list[float]:
    """The return from each step on, where `rest` is the value of what follows the last."""
    returns = [rest := reward + discount * rest for reward in reversed(rewards)]
    return returns[::-1]


def _attention(view: View, scores: Scores, row: int, index: int) -> dict[str, Any]:
    """What the chosen command attended to (Figure 4 of the BiKE paper)."""
    weights = [1.0] if scores.relevance is None else scores.relevance[row, index].tolist()
    paid = {}
    for (name, attention), weight in zip(scores.attention.items(), weights, strict=False):
        nodes = zip(view.graphs[name].nodes[1:], attention[row, index, 1:].tolist(), strict=False)
        best = sorted(nodes, key=lambda node: -node[1])[:_NOTED_NODES]
        paid[name] = {"weight": round(weight, 4), "nodes": {node: round(share, 4) for node, share in best}}
    return {"attention": paid} if paid else {}
