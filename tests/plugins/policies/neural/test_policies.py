import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import product
from statistics import fmean

import pytest
import torch

from nesta_core.errors import NestaError
from nesta_core.training import Training
from nesta_registry import run
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition

POLICIES = ["text", "drrn", "twc", "kg-a2c", "bike", "cbr"]
SMALL = {
    "suite": "household",
    "level": "easy",
    "household.train_games": 3,
    "household.games": 2,
    "knowledge": "supplied",
    "memory": "none",
    "max-steps": 15,
}
NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
POLICIES_ON_DEVICES = [
    pytest.param((policy, device), id=f"{policy}-{device}", marks=NEEDS_CUDA if device == "cuda" else ())
    for policy, device in product(POLICIES, ["cpu", "cuda"])
]


class KilledError(Exception):
    pass


def train(policy, checkpoints=None, killed_at=None, games=lambda games: games, **settings):
    """The trained weights, the account of the training, and how many episodes were really played."""
    played = []

    def progress(activity, done, total):
        if done == killed_at:
            raise KilledError
        played.append(done)

    composition = Composition(Config.of(SMALL, policy=policy, **settings), checkpoints=checkpoints)
    agent, pruner = composition.component("policy"), composition.component("pruner")
    chosen = games(composition.splits["train"])
    with closing(Training(chosen, 12, 8, composition.perception, pruner, None, progress)) as training:
        agent.train(training)
    return (weights_of(agent), agent.notes(), training.outcomes, training.replay_steps), len(played)


def weights_of(agent):
    return torch.cat([tensor.flatten() for tensor in agent.network.state_dict().values()]).tolist()


def commands(finished):
    return [[s.command.text for s in e.steps] for split in finished.episodes.values() for e in split]


@pytest.fixture(scope="module", params=POLICIES_ON_DEVICES)
def trained(request, tmp_path_factory):
    policy, device = request.param
    folder = tmp_path_factory.mktemp("run") / policy
    finished = run(SMALL, policy=policy, device=device, episodes=40, out=folder)
    assert finished.result.device == device
    return policy, finished, folder


def test_each_policy_learns_its_training_games(trained):
    curve = trained[1].result.train.curve
    assert fmean(point.score for point in curve[-15:]) >= 0.8
    assert fmean(point.steps for point in curve[-15:]) < 0.5 * fmean(point.steps for point in curve[:9])


def test_the_pruner_works_with_each_policy(trained):
    _, finished, _ = trained
    assert finished.result.train.replay_steps > 0
    pruned = finished.policy.templates.pruned
    played = {s.command.template for split in finished.episodes.values() for e in split for s in e.steps}
    assert ("examine", 1) in pruned
    assert not played & pruned


def test_saved_weights_play_the_same_without_training(trained):
    policy, finished, folder = trained
    again = run(SMALL, {f"policy.{policy}.weights": folder}, policy=policy, device=finished.result.device)
    assert again.result.train.episodes == 0
    assert commands(again) == commands(finished)


@NEEDS_CUDA
@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("trainer", "player"), [("cuda", "cpu"), ("cpu", "cuda")])
def test_weights_saved_on_one_device_play_on_the_other(policy, trainer, player, tmp_path):
    finished = run(SMALL, policy=policy, device=trainer, episodes=2, out=tmp_path / "run")
    again = run(SMALL, {f"policy.{policy}.weights": tmp_path / "run"}, policy=policy, device=player)
    assert again.result.device == player
    assert weights_of(again.policy) == weights_of(finished.policy)
    assert commands(again) == commands(finished)


@pytest.mark.parametrize("policy_on_device", POLICIES_ON_DEVICES)
def test_a_resumed_training_says_so_and_equals_an_unbroken_one(policy_on_device, tmp_path, caplog):
    policy, device = policy_on_device
    with pytest.raises(KilledError):
        train(policy, tmp_path, killed_at=32, device=device)
    assert "resumes" not in caplog.text
    assert train(policy, tmp_path, device=device) == (train(policy, device=device)[0], 6)
    assert "resumes from a checkpoint, after 10 of 12 episodes" in caplog.text


def test_a_damaged_checkpoint_or_one_of_other_games_is_not_used(tmp_path):
    unbroken = train("text", tmp_path)
    (checkpoint,) = tmp_path.iterdir()
    content = bytearray(checkpoint.read_bytes())
    content[len(content) // 2] ^= 1
    checkpoint.write_bytes(content)
    assert train("text", tmp_path) == unbroken
    assert (
        train("text", tmp_path, games=lambda games: [replace(g, digest=g.digest[1:]) for g in games])[1] == 36
    )


def test_training_survives_a_checkpoint_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert train("text", tmp_path / "file")[1] == 36


def test_the_seed_changes_the_agent():
    assert train("text", seed=1)[0] != train("text", seed=2)[0]


def test_many_games_and_copies_of_one_are_all_played():
    (_, _, outcomes, _), _ = train("text", games=lambda games: games[:1] * 2, pruner="none")
    assert len(outcomes) == 24
    assert all(steps == 8 or score == 1 for _, steps, score in outcomes)


def test_bike_records_its_attention(tmp_path):
    finished = run(SMALL, policy="bike", episodes=1, out=tmp_path / "run")
    for step in finished.episodes["test"][0].steps:
        attention = step.choice.notes["attention"]
        assert attention["state"]["weight"] + attention["commonsense"]["weight"] == pytest.approx(1, abs=1e-3)
        for paid in attention.values():
            assert list(paid["nodes"].values()) == sorted(paid["nodes"].values(), reverse=True)
            assert 0 < sum(paid["nodes"].values()) < 1.001
    assert json.dumps(attention, separators=(",", ":")) in (tmp_path / "run/transcripts.jsonl").read_text()


def test_cbr_wraps_another_policy_and_reuses_rewarded_commands():
    finished = run(SMALL, {"cbr.base": "drrn", "cbr.threshold": 0}, policy="cbr", episodes=10)
    reused = [s for e in finished.episodes["valid"] for s in e.steps if "case" in s.choice.notes]
    assert reused
    assert all(step.choice.notes["case"].split()[0] == step.command.verb for step in reused)


@pytest.mark.parametrize(("wide", "device"), [("cbr", "cpu"), ("bike", "cuda")])
def test_cbr_computes_where_its_base_does(wide, device, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("CUBLAS_WORKSPACE_CONFIG", ":16:8")
    cbr = Composition(Config.of(SMALL, {f"{wide}.width": 1024}, policy="cbr")).component("policy")
    assert cbr.device.type == cbr.base.device.type == device


@pytest.mark.parametrize(("mask", "repeats"), [(False, True), (True, False)])
def test_the_mask_stops_a_failed_command_from_being_repeated(mask, repeats):
    finished = run(
        SMALL, {"text.mask": mask, "max-steps": 30}, policy="text", episodes=1, pruner="none", eval_episodes=5
    )
    counts = [Counter(c for c in episode if c.startswith("examine")) for episode in commands(finished)]
    assert any(count > 1 for counter in counts for count in counter.values()) == repeats


def test_wrong_weights_are_refused(tmp_path):
    folder = tmp_path / "run"
    run(SMALL, policy="text", episodes=1, out=folder)
    with pytest.raises(NestaError, match="trained with policy text, not drrn"):
        run(SMALL, {"drrn.weights": folder}, policy="drrn")
    with pytest.raises(NestaError, match=r"trained with width \d+, not 8"):
        run(SMALL, {"text.weights": folder, "text.width": 8}, policy="text")
    with pytest.raises(NestaError, match=r"has no weights\.safetensors"):
        run(SMALL, {"text.weights": tmp_path}, policy="text")
    weights = folder / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-9])
    with pytest.raises(NestaError, match="damaged"):
        run(SMALL, {"text.weights": folder}, policy="text")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_a_missing_device_is_named():
    with pytest.raises(NestaError, match="no CUDA device"):
        run(SMALL, policy="text", device="cuda")
