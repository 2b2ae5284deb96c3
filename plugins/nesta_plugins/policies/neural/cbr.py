"""Case-based reasoning over another policy (Atzeni et al., 2022). Re-implemented, with our own settings."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from nesta_core.observation import Command, Template
from nesta_plugins.policies.neural.batches import Batch, Encodings
from nesta_plugins.policies.neural.graphs import STATE, StateGraph, Tracker
from nesta_plugins.policies.neural.players import Move, Player, View
from nesta_plugins.policies.neural.retriever import Retriever
from nesta_plugins.policies.neural.trainer import NeuralPolicy

_MARGIN = 0.5
_MAX_CASES = 2_000
"""For each template. The oldest are forgotten."""

Key = tuple[int, ...]


class Match(NamedTuple):
    similarity: float
    position: int
    """Of the admissible command."""
    key: Key


class Cbr(NeuralPolicy):
    """Plays a command whose context is like that of one that was rewarded. Otherwise the base policy acts."""

    class Options(NeuralPolicy.Options):
        base: Literal["text", "drrn", "twc", "kg-a2c", "bike"] = "bike"
        """The policy that acts where no case fits. Set its network's options under its own name."""
        width: int = Field(default=32, ge=16, le=1024, multiple_of=16)
        """The size of the retriever's encodings."""
        learning_rate: float = Field(default=0.0003, gt=0, le=1)
        """Adam's step size for the retriever."""
        threshold: float = Field(default=0.7, ge=0, le=1)
        """A case is retrieved if more than this share of its key agrees."""
        retain: int = Field(default=1, ge=1, le=10)
        """How many steps up to a reward are kept as cases."""

    options: Options
    network: nn.ModuleDict

    @cached_property
    def base(self) -> NeuralPolicy:
        base: NeuralPolicy = self.context.build("policy", self.options.base)
        return base

    @cached_property
    def device(self) -> torch.device:
        """The two networks share one loss, so the retriever computes where the base does."""
        return self.base.device

    @cached_property
    def _cases(self) -> dict[Template, dict[Key, str]]:
        """For each template, the text of the rewarded command under each key."""
        return {}

    @property
    def update_every(self) -> int:  # type: ignore[override]
        return self.base.update_every

    @property
    def design(self) -> dict[str, Any]:
        return super().design | {f"base {key}": value for key, value in self.base.design.items()}

    def build(self) -> nn.Module:
        return nn.ModuleDict(
            {"base": self.base.network, "retriever": Retriever(self.words, self.options.width)}
        )

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [
            {"params": list(self.network["retriever"].parameters())},
            {"params": list(self.base.network.parameters()), "lr": self.base.options.learning_rate},
        ]

    def trackers(self) -> dict[str, Tracker]:
        return {STATE: StateGraph()} | self.base.trackers()

    def act(
        self, players: Sequence[Player], encodings: Encodings, rng: random.Random, greedy: bool, explain: bool
    ) -> list[Move]:
        # The base reads every view, so that its recurrent state follows the episode.
        moves = self.base.act(players, encodings, rng, greedy, explain)
        for move, match in zip(moves, self._retrieve(players, encodings), strict=True):
            if match:
                move.index = match.position
                case = self._cases[move.command.template][match.key]
                move.notes = {"case": case, "key": list(match.key), "similarity": match.similarity}
        return moves

    def _retrieve(self, players: Sequence[Player], encodings: Encodings) -> list[Match | None]:
        """Retrieve, reuse and revise at once: an admissible command is matched to its template's cases."""
        matches: list[Match | None] = [None] * len(players)
        options = [
            (row, position, command)
            for row, player in enumerate(players)
            for reused in [{move.command for move in player.moves if "case" in move.notes}]
            for position, command in enumerate(player.view.commands)
            if command.template in self._cases and command not in reused
        ]
        if not options:
            return matches
        views = [players[row].view._replace(commands=[command]) for row, _, command in options]
        keys = self._codes(views, encodings).argmax(-1).cpu().numpy()
        stored = {template: (list(cases), np.array(list(cases))) for template, cases in self._cases.items()}
        for (row, position, command), key in zip(options, keys, strict=True):
            known, table = stored[command.template]
            agreement = (table == key).sum(1)
            match = Match(int(agreement.max()) / len(key), position, known[agreement.argmax()])
            best = matches[row]
            if match.similarity > (best.similarity if best else self.options.threshold):
                matches[row] = match
        return matches

    def loss(self, players: Sequence[Player], rng: random.Random) -> Tensor:
        loss = self.base.loss(players, rng)
        reused: list[tuple[Move, bool]] = []
        rewarded: list[Move] = []
        for player in players:
            for step, move in enumerate(player.fresh, player.learned):
                if "case" in move.notes:
                    reused.append(
                        (move, any(m.reward > 0 for m in player.moves[step:][: self.options.retain]))
                    )
                if move.reward > 0:
                    rewarded += player.moves[: step + 1][-self.options.retain :]
        if moves := [move for move, _ in reused] + rewarded:
            codes = self._codes([move.view._replace(commands=[move.command]) for move in moves], Encodings())
            for move, key in zip(rewarded, codes[len(reused) :].argmax(-1).tolist(), strict=True):
                self._retain(move.command, tuple(key))
            if reused:
                loss = loss + _contrastive(codes[: len(reused)], reused)
        return loss

    def _codes(self, views: list[View], encodings: Encodings) -> Tensor:
        codes: Tensor = self.network["retriever"](Batch([views], encodings, self.device))
        return codes

    def _retain(self, command: Command, key: Key) -> None:
        cases = self._cases.setdefault(command.template, {})
        cases[key] = command.text
        if len(cases) > _MAX_CASES:
            del cases[next(iter(cases))]

    def remembered(self, resuming: bool) -> dict[str, Any]:
        cases = [(template, list(cases.items())) for template, cases in self._cases.items()]
        return {"cases": cases, "base": self.base.remembered(resuming)}

    def recall(self, remembered: dict[str, Any]) -> None:
        self._cases = {
            Template(*t): {tuple(key): text for key, text in cases} for t, cases in remembered["cases"]
        }
        self.base.recall(remembered["base"])


def _contrastive(codes: Tensor, reused: list[tuple[Move, bool]]) -> Tensor:
    """Draws a key to the retrieved one after a reward, and otherwise pushes it past the margin."""
    keys = torch.tensor([move.notes["key"] for move, _ in reused], device=codes.device)
    paid = torch.tensor([paid for _, paid in reused], device=codes.device)
    distance = 1 - codes.gather(2, keys[..., None]).mean((1, 2))
    return 0.5 * torch.where(paid, distance, (_MARGIN - distance).relu()).square().mean()
