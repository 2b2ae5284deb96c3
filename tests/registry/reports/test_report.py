import csv
import io
import json
from pathlib import Path
from statistics import fmean

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_registry import load_result, report, run, sweep
from sweeping import BASE

pytestmark = pytest.mark.usefixtures("toy")
VARIANTS = {"idle": {"climber.zeal": 0}, "keen": {"climber.zeal": 1}, "moody": {}}


def measured(made):
    return {(r["variant"], r["level"]): r for r in made.records() if r["source"] == "measured"}


def test_rows_are_variants_and_columns_are_levels():
    grid = {"seed": [0, 1], "variant": VARIANTS, "level": ["low", "high"]}
    ended = sweep({"base": BASE, "grid": grid, "report": {"baseline": "keen"}}, "out", jobs=1)
    rows = measured(report(ended))

    moody = [c for c in ended.cells if (c.labels["variant"], c.labels["level"]) == ("moody", "low")]
    scores = [load_result(Path("out", cell.folder)).splits["test"].score for cell in moody]
    assert rows["moody", "low"]["score"] == pytest.approx(fmean(scores))
    assert (rows["keen", "low"]["score"], rows["keen", "low"]["steps"]) == (1, 3.5)
    assert (rows["idle", "low"]["score_difference_high"], rows["idle", "low"]["steps_difference"]) == (
        -1,
        4.5,
    )
    assert "score_difference" not in rows["keen", "high"]
    assert measured(report(ended, baseline="variant=idle"))["keen", "low"]["score_difference"] == 1
    assert "| keen | 1.00 (1.00) / 3.5 | 0.60 (0.60) / 8.0 |" in report(ended).markdown()
    assert "Published" not in str(report(ended))
    with pytest.raises(NestaError, match="Did you mean 'keen'"):
        report(ended, baseline="kean")


def test_a_folder_of_runs_is_compared_by_what_differs():
    for zeal in (0, 1):
        for steps in (1, 8):
            run(BASE, {"climber.zeal": zeal, "max-steps": steps}, out=f"runs/{zeal}-{steps}")
    rows = measured(report("runs", baseline="policy.climber.zeal=0.0"))

    # A baseline on one axis leaves the other as it is.
    assert rows["max-steps=1, policy.climber.zeal=1.0", "low"]["steps_difference"] == 0
    assert rows["max-steps=8, policy.climber.zeal=1.0", "low"]["steps_difference"] == -4.5
    assert list(measured(report("runs/1-8"))) == [("climber", "low")]


def test_names_stay_text_in_every_export():
    name = "=HYPERLINK(1)|\\input{x}&<b>_%\n[a](b)"
    made = report(sweep({"base": BASE, "grid": {"variant": {name: {}}}}, "out"))

    assert next(csv.DictReader(io.StringIO(made.csv())))["variant"].startswith("'=HYPERLINK")
    assert r"\textbackslash{}input\{x\}\&\textless{}b\textgreater{}\_\% [a](b) &" in made.latex()
    assert r"| =HYPERLINK(1)\|\\input{x}\&\<b\>\_% [a]\(b) |" in made.markdown()


def test_the_commands_sweep_and_report(toy):
    definition = {"base": BASE | {"climber.raises_on": 1}, "grid": {"seed": [0, 1]}}
    Path("sweep.yaml").write_text(json.dumps(definition))

    swept = CliRunner().invoke(main, ["sweep", "sweep.yaml", "--out", "out", "--jobs", "1", "--plugin", toy])
    assert (swept.exit_code, swept.stdout.splitlines()[0]) == (
        1,
        "Failed: seed=1: ZeroDivisionError: as asked",
    )
    reported = CliRunner().invoke(main, ["report", "out"])
    assert reported.exit_code == 0 and "left out (1)" in " ".join(reported.stdout.split())
    assert {path.suffix for path in Path("out").glob("nesta-report.*")} == {".html", ".md", ".csv", ".tex"}
    refused = CliRunner().invoke(main, ["report", "absent"])
    assert refused.exit_code == 2 and "holds no runs" in refused.stderr


@pytest.mark.parametrize(
    ("file", "spoil"),
    [
        ("result.json", lambda text: text[:100]),
        ("result.json", lambda text: text.replace('"seed"', '"sown"')),
        ("result.json", lambda text: json.dumps(json.loads(text) | {"splits": {}})),
        ("transcripts.jsonl", lambda text: text[:-50]),
        ("sweep.json", lambda text: json.dumps({"cells": [{"labels": {}, "folder": "../elsewhere"}]})),
    ],
)
def test_a_damaged_file_is_named(file, spoil):
    run(BASE, out="out")
    path = Path("out", file)
    path.write_text(spoil(path.read_text() if path.exists() else ""))
    with pytest.raises(NestaError, match=file):
        report("out").save()
    assert not list(Path("out").glob("nesta-report.*"))
