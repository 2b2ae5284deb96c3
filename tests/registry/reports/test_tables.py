"""What the tables say of wins, task types, demonstrations, repeated runs and published figures."""

import json
import re
import runpy
import tarfile
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from nesta_core.files import file_digest
from nesta_registry import report, run, sweep

TIMID = {"told.rules": "climb(X) :- firm(X)."}
"""It wins a low cliff, and jumps off a high one half way up."""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def measured(made, task=""):
    return {r["variant"]: r for r in made.records() if (r["source"], r["task"]) == ("measured", task)}


def every_form(made):
    return str(made), made.markdown(), made.latex(), made.html()


def page_data(made):
    return json.loads(re.search('type="application/json">(.*?)</script>', made.html())[1])


def pretend(folder, split, games, config=None):
    """Give a run's result other games, so that no test plays an official split."""
    file = Path(folder, "result.json")
    result = json.loads(file.read_text())
    played = result["splits"].pop("test")
    result["splits"][split] = played | {"games": [played["games"][0] | game for game in games]}
    result["config"] |= config or {}
    file.write_text(json.dumps(result))


def test_wins_and_the_worst_seed_stand_beside_the_score(cliffs):
    for seed in (0, 1):
        run(cliffs, TIMID, {"told.odd": "climb(X)."}, seed=seed, out=f"runs/{seed}")
    made = report("runs")
    row = measured(made)["told"]
    assert (row["score"], row["won"], row["worst_seed"]) == (0.875, 0.75, 0.75)
    assert "| told | 0.88 (0.75) / 14.5 | 16 | 0 |" in made.markdown()
    assert "| Training steps | Replay steps |" in made.markdown()
    assert re.search(r"Score +Won +Steps", str(made))


def test_games_with_no_maximum_have_points_and_wins_and_no_score(cliffs):
    run(cliffs, TIMID, {"cliffs.endless": True}, out="out")
    made = report("out")
    row = measured(made)["told"]
    assert (row["points"], row["won"], row.get("score")) == (2, 0.5, None)
    assert "| told | 2.0 points, won 0.50 / 26.0 |" in made.markdown()
    assert all("have no score" in " ".join(form.split()) for form in every_form(made))
    assert page_data(made)["runs"][0]["splits"][0]["episodes"][0]["name"].startswith("lost, 2 points")


@pytest.mark.parametrize("tasks", [["low,high"], ["low", "high"]], ids=["in one run", "a run each"])
def test_task_types_have_a_table(cliffs, tasks):
    grid = {"cliffs.task": tasks, "agent": {"bold": {}, "timid": TIMID}}
    made = report(sweep({"base": cliffs, "grid": grid}, "out", jobs=1))
    assert "| low | 1 | 1.00 / 2.0 | 1.00 / 2.0 |\n| high | 1 | 1.00 / 4.0 | 0.50 / 50.0 |" in made.markdown()
    assert "| Mean over tasks |  | 1.00 | 0.75 |" in made.markdown()
    assert all("by task type" in form for form in every_form(made))
    assert [(row["score"], row["train_steps"]) for row in measured(made).values()] == [(1, 18), (0.75, 15)]
    assert [row["won"] for row in measured(made, "high").values()] == [1, 0]


def test_every_table_names_the_demonstrations(cliffs):
    ended = sweep({"base": cliffs, "grid": {"agent": {"alone": {}, "shown": TIMID}}}, "out", jobs=1)
    file = Path("out", ended.cells[1].folder, "result.json")
    file.write_text(file.read_text().replace('"demonstrations": 0', '"demonstrations": 6'))
    made = report(ended)
    assert [row["demonstrations"] for row in measured(made).values()] == [0, 6]
    tables = [table for table in made.latex().split(r"\end{tabular}") if "alone" in table]
    assert len(tables) >= 3 and all("shown (6 demonstrations)" in table for table in tables[:3])
    assert all("shown (6 demonstrations)" in form and "alone (" not in form for form in every_form(made))


def test_runs_of_an_edited_rule_file_are_kept_apart(cliffs):
    for name, rules in {"before": "jump.", "after": "climb(X)."}.items():
        Path("my.lp").write_text(rules)
        for seed in (0, 1):
            run(cliffs, rules="my.lp", seed=seed, out=f"runs/{name}-{seed}")
    rows = {
        name.rpartition(" as in ")[2]: (r["score"], r["seeds"])
        for name, r in measured(report("runs")).items()
    }
    assert rows == {"after-0": (1, 2), "before-0": (0, 2)}


def test_runs_with_equal_settings_and_seed_hide_no_other(cliffs):
    for name in ("monday", "tuesday"):
        run(cliffs, out=f"runs/{name}")
    assert list(measured(report("runs"))) == ["monday", "tuesday"]


def test_the_page_keeps_the_worst_episode_of_the_worst_seed_among_many_variants(cliffs):
    base = cliffs | {"told.rules": "climb(X).", "told.odd": "jump :- not firm(rock). %! priority 1"}
    for seed, steps in product((0, 1), range(10, 75)):
        run(base, {"cliffs.games": 3}, seed=seed, max_steps=steps, episodes=1, out=f"runs/{steps}-{seed}")
    runs = page_data(report("runs"))["runs"]
    assert len(runs) == 65
    for shown in runs:
        (split,) = shown["splits"]
        assert "seed 1, the worst of 2" in shown["name"] and split["played"] == 6
        assert [episode["name"].partition(",")[0] for episode in split["episodes"]] == ["lost", "won"]


def test_twc_is_told_by_its_content(cliffs, shared_data):
    run(cliffs, max_steps=9, out="out")
    files = (shared_data / "twc/easy/test").glob("*.json")
    pretend("out", "test", [{"digest": file_digest(file), "task": ""} for file in files])
    made = report("out", published=["nesta", "nesta-pruning", "bike"])

    assert "| *Published: NESTA, Tables 1 and 2* |" in made.markdown()
    assert "| NESTA + OR | 1.00 / 3.28 |" in made.markdown() and "| DRRN | 0.76 / 29.71 |" in made.markdown()
    assert "Table 3" not in made.markdown(), "it has hard games only"
    assert "the step limit (9, not 50)" in made.markdown() and "OUT is the split test" in made.markdown()
    for form in (str(made), made.csv(), made.latex()):
        assert "Published" in form and "3.28" in form


def test_alfworld_is_told_by_its_trials(cliffs, shared_data):
    with tarfile.open(shared_data / "alfworld.tar.xz") as archive:
        paths = [Path(name) for name in archive.getnames() if name.startswith("alfworld/valid_unseen/")]
    trials = [path.parts[2:4] for path in paths if path.suffix == ".tw-pddl"]
    games = [
        {"name": f"{task}/{trial}", "digest": trial, "task": task.split("-")[0]} for task, trial in trials
    ]
    for folder, played in {"whole": games, "part": games[1:]}.items():
        run(cliffs, out=folder)
        pretend(folder, "valid_unseen", played)

    whole = report("whole").markdown()
    assert "| AutoManual (GPT-4-turbo, 1 demonstration) | 0.974 |" in whole and "second hand" in whole
    assert r"| pick\_two\_obj\_and\_place | 17 | 1.00 / 2.0 | 0.24 | 0.24 | 0.41 |" in whole
    assert "Published" not in report("part").markdown()


def test_a_simulators_published_figures_come_with_how_ours_differ(cliffs):
    run(cliffs, max_steps=20, out="out")
    options = {"suite.express.level": "hard", "suite.express.seed": 7}
    pretend("out", "test", [{"task": "sorting"}], {"suite": "express", "set": options})
    text = report("out").markdown()
    assert "| T5 with modules (100 demonstrations) | 0.98 / 8.10 |" in text
    assert "limit (20, not 50) and the games of each task (1, not 100) and the option seed (7, not" in text


@pytest.mark.parametrize("tasks", [29, 30])
def test_scienceworlds_means_stand_only_beside_all_its_tasks(cliffs, tasks):
    run(cliffs, out="out")
    games = [{"task": f"task {number}", "digest": str(number)} for number in range(tasks)]
    pretend("out", "test", games, {"suite": "scienceworld"})
    assert ("0.847" in str(report("out"))) == (tasks == 30)


def test_the_results_page_rewrites_one_table_and_puts_its_intervals_beside_the_sweep(cliffs):
    script = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks/results_page.py"))["main"]
    Path("one.yaml").write_text(json.dumps({"base": cliffs, "grid": {"variant": {"bold": {}}}}))
    other = "<!-- begin two -->\nkept\n<!-- end two -->\n"
    Path("docs").mkdir()
    Path("docs/page.md").write_text(f"Prose.\n<!-- begin one -->\nold\n<!-- end one -->\n{other}")
    places = ["--sweeps", ".", "--out", "cells", "--docs", "docs", "--jobs", "1"]

    assert CliRunner().invoke(script, ["one", *places]).exit_code == 0
    page = Path("docs/page.md").read_text()
    assert page.startswith("Prose.\n<!-- begin one -->\n| variant |") and page.endswith(other)
    assert "| bold | 1.00 / 3.0 | 18 | 0 |" in page and "\nold\n" not in page
    assert "[one.csv](../one.csv)" in page and "[2.0, 4.0]" not in page
    assert "1.0,1.0,1.0,3.0,2.0,4.0" in Path("one.csv").read_text()
    assert "needs the lines <!-- begin three -->" in CliRunner().invoke(script, ["three", *places]).stderr
