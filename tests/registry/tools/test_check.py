"""The story of the paper's Table 4, and the checking of files."""

from pathlib import Path

import pytest

from nesta_core.errors import NestaError
from nesta_registry import Config, Experiment, check_rules

EXAMPLE = Path(__file__).parents[3] / "examples" / "table4"
TAKE_LINE = 9


def faults(verdict):
    return [(finding.code, finding.line) for finding in verdict.faults]


def test_the_correction_of_table_4_clears_the_undoing_and_improves_the_hard_games(shared_data, tmp_path):
    games = tmp_path
    (games / "train").symlink_to(shared_data / "twc" / "hard" / "train")
    published, corrected = (
        check_rules(EXAMPLE / f"{name}.lp", games=games) for name in ("published", "corrected")
    )
    (undo,) = [finding for finding in published.faults if finding.code == "undo"]
    assert undo.line == TAKE_LINE
    assert "is rewarded" in undo.counterexample
    assert all(code != "undo" and line != TAKE_LINE for code, line in faults(corrected))
    assert corrected.splits["train"].score >= published.splits["train"].score
    assert corrected.splits["train"].steps < published.splits["train"].steps


def test_the_correction_of_table_4_is_one_line():
    published, corrected = (
        (EXAMPLE / f"{name}.lp").read_text(encoding="utf-8").splitlines()
        for name in ("published", "corrected")
    )
    changed = [
        n for n, (old, new) in enumerate(zip(published, corrected, strict=True), start=1) if old != new
    ]
    assert [n for n in changed if not published[n - 1].startswith("%")] == [TAKE_LINE]


@pytest.mark.parametrize(("name", "severity"), [("published", "fault"), ("corrected", "passed")])
def test_a_property_tells_the_two_apart_without_games(name, severity, tmp_path):
    path = tmp_path / "rules.lp"
    path.write_bytes((EXAMPLE / f"{name}.lp").read_bytes() + b":- take(X,Y), atlocation(X,Y).\n")
    (verdict,) = [finding for finding in check_rules(path).findings if finding.code == "property"]
    assert (verdict.severity, verdict.basis) == (severity, "proved")


@pytest.mark.parametrize(
    ("text", "extractor"),
    [
        ("take(x, y) : − be-located-at(y)", "unary"),
        ("take(X,Y) :- be_located_at(X,Y).", "triples"),
        ("take(X) :- not carry(X).", "triples"),
        ("%! extractor triples\ntake(x, y) : − be-located-at(y)", "triples"),
    ],
)
def test_a_file_with_no_header_gets_the_extractor_that_fits(text, extractor, tmp_path):
    (tmp_path / "rules.lp").write_text(text, encoding="utf-8")
    assert Experiment(Config.of(rules=tmp_path / "rules.lp")).config.extractor == extractor


def test_every_fault_of_a_file_is_listed_at_once(tmp_path):
    lines = ["go(X :- direction(X).", "take(X) :- cary(X).", "go(X) :- new(X).", "new(X) :- not tried(X)."]
    (tmp_path / "rules.lp").write_text("\n".join(lines))
    verdict = check_rules(tmp_path / "rules.lp", level="easy")
    assert faults(verdict) == [("syntax", 1), ("unknown-predicate", 2), ("unsafe", 4)]
    assert not verdict.splits


def test_a_fitted_line_for_an_unknown_source_is_a_fault(tmp_path):
    (tmp_path / "rules.lp").write_text("go(X).\n%! fitted similarty {}")
    (fault,) = check_rules(tmp_path / "rules.lp").faults
    assert (fault.line, "Did you mean 'similarity'?" in fault.message) == (2, True)


def test_an_unknown_component_in_the_header_names_the_file(tmp_path):
    (tmp_path / "rules.lp").write_text("%! memory episodik\ngo(X).")
    with pytest.raises(NestaError, match=r"rules\.lp, in its header: .* 'episodic'"):
        check_rules(tmp_path / "rules.lp")
