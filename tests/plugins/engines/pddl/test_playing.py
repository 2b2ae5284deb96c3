"""Playing `.tw-pddl` games, and refusing those that cannot be played exactly."""

import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.games import GameFile, Snapshots
from nesta_core.observation import Command
from nesta_plugins.engines.auto import AutoEngine
from nesta_plugins.engines.textworld import TextWorldEngine

PROBLEM = """(define (problem p) (:domain greenhouse)
  (:objects bench_bar_a sink_bar_a - spot fern_bar_a fern_bar_b can_bar_a - item fern - species)
  (:init (here bench_bar_a) (has_tap sink_bar_a) (vessel can_bar_a) (lies can_bar_a bench_bar_a)
         (plant fern_bar_a fern) (lies fern_bar_a bench_bar_a)
         (plant fern_bar_b fern) (lies fern_bar_b bench_bar_a))
  (:goal (forall (?i - item) (imply (plant ?i fern) (watered ?i)))))"""
WIN = [
    "take can 1 from bench 1",
    "go to sink 1",
    "fill can 1 with sink 1",
    "go to bench 1",
    "water fern 1 with can 1",
    "water fern 2 with can 1",
]
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def ferns(greenhouse):
    return greenhouse() | {"pddl_problem": PROBLEM}


def test_a_player_gets_the_goal_the_answers_and_the_commands(ferns, save):
    environment = AutoEngine().open(save(ferns))
    seen = environment.reset()
    assert "On the bench 1, you see a can 1, a fern 2, and a fern 1." in seen.feedback
    assert seen.objective.startswith("Your task is to: water every")
    assert (seen.description, seen.inventory, seen.room) == ("", "", "")
    assert seen.commands[:2] == (Command("go to sink 1", "go_to", ("sink 1",)), Command("look", "look"))
    seen = environment.step(WIN[0])
    assert seen.feedback == "You pick up the can 1 from the bench 1."
    assert [command.text for command in seen.commands] == ["go to sink 1", "look", "move can 1 to bench 1"]


def test_only_the_win_scores_and_it_ends_the_game(ferns, save):
    environment = AutoEngine().open(save(ferns))
    first = environment.reset()
    turns = [environment.step(command) for command in WIN]
    assert [(seen.score, seen.done, seen.won) for seen in turns[-2:]] == [(0, False, False), (1, True, True)]
    with pytest.raises(NestaError, match="reset a game that is over"):
        environment.step("look")
    assert environment.reset() == first


@reusing_fixtures
@given(st.integers(0, 20), st.randoms(use_true_random=False))
def test_a_snapshot_admits_what_the_game_offers(greenhouse, save, seed, rng):
    environment = AutoEngine().open(save(greenhouse(seed=seed)))
    assert isinstance(environment, Snapshots)
    seen, snapshot, known = environment.reset(), environment.snapshot(), {"dance"}
    for _ in range(25):
        offered = [command.text for command in seen.commands]
        known.update(offered)
        assert not any(snapshot.advance(text) for text in sorted(known.difference(offered)))
        command = rng.choice(offered)
        seen = environment.step(command)
        assert snapshot.advance(command)
        assert (snapshot.score, snapshot.done) == (seen.score, seen.done)
        if seen.done:
            break


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_letter_case_line_ends_and_encoding_change_nothing(ferns, save, encoding):
    resaved = ferns | {"pddl_problem": PROBLEM.upper().replace("\n", "\r\n")}
    raw = json.dumps(resaved, indent=2).replace("\n", "\r\n").encode(encoding)
    assert AutoEngine().open(save(raw)).reset() == AutoEngine().open(save(ferns)).reset()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("(:action look", "(:derived (a) (b)) (:action look", r"section \(:derived"),
        ("(looked ?s))\n", "(assign (n) 1))\n", r"\(assign \(n\) 1\) is not supported"),
        ("(looked ?s))\n", "(looked ?x))\n", r"variable \?x"),
        ("(looked ?s))\n", "(looked ?s)\n", "lacks a"),
        ("(looked ?s))\n", "(and " * 200 + ")" * 201, "nested more than 100"),
        (":precondition (here ?s)", f":precondition (and {'(or (a) (b))' * 20})", "1,000 alternatives"),
        ("(looked ?s))\n", "(when (shut ?s) (here ?s)))\n", "'here', which a conditional effect changes"),
        ("(looked ?s))\n", "(not (looked ?s)))\n", "'look' can apply without changing anything"),
        ("(here bench_bar_a)", "(here nowhere)", "'nowhere' without declaring"),
        ("(watered ?i)))))", "(not (watered ?i))))))", "goal holds from the start"),
        ("action fill {", "action pour {", "no words for the action 'fill'"),
        ("action fill {", "verb fill {", "line 21 of its grammar"),
        ("go to {s}", "go to {s | shut(s:spot)}", "command for 'walk' depends on shut"),
        ("On the {s}", "On the {print(s)}", r"expression \{print\(s\)\}"),
        ("On the {s}", "On the {s.__class__}", r"expression \{s.__class__\}"),
        ("On the {s}", "On the {x}", "stands for nothing"),
        ("On the {s}", "#things#", "expands past 50 levels"),
        ("On the {s}", "#nothing#", "no rule for #nothing#"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(greenhouse, save, old, new, reason):
    game = save(greenhouse((old, new)))
    with pytest.raises(NestaError, match=reason) as refusal:
        AutoEngine().open(game)
    assert str(refusal.value).startswith(str(game.path))


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"grammar": ""}', b"[" * 100_000])
def test_a_file_that_is_no_game_is_refused(save, content):
    with pytest.raises(NestaError, match="not a whole game"):
        AutoEngine().open(save(content))


def test_the_engine_textworld_points_to_auto(ferns, save):
    with pytest.raises(NestaError, match="Use --engine auto"):
        TextWorldEngine().open(save(ferns))


@settings(reusing_fixtures, max_examples=200)
@given(st.data())
def test_a_damaged_game_plays_or_is_refused(ferns, save, data):
    part = data.draw(st.sampled_from(sorted(ferns)))
    words = ferns[part].split(" ")
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(st.sampled_from(words))
    game = save(ferns | {part: " ".join(words)})
    try:
        environment = AutoEngine().open(game)
        seen = environment.reset()
        for _ in range(5):
            if seen.commands and not seen.done:
                seen = environment.step(data.draw(st.sampled_from(seen.commands)).text)
    except NestaError as refusal:
        assert "cannot be played exactly" in str(refusal)


def test_a_sample_of_alfworlds_training_games_plays(alfworld):
    paths = sorted(alfworld.glob("alfworld/train/*/*/game.tw-pddl"))[::5]
    answers = []
    for path in paths:
        environment = AutoEngine().open(GameFile(path, ""))
        answers.append(environment.step(environment.reset().commands[0].text).feedback)
    assert len(answers) == 51
    assert all(answer.startswith("You arrive at ") for answer in answers)


def test_the_suite_passes_gymnasiums_checker(ferns, tmp_path, monkeypatch):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "ferns.tw-pddl").write_text(json.dumps(ferns))
    monkeypatch.setenv("ALFWORLD_DATA", str(tmp_path))
    check_env(gymnasium.make("nesta_registry.environments:nesta/alfworld-v0").unwrapped)
