import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.episodes import Choice, Episode, Step
from nesta_core.observation import Command
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import parse_rules
from nesta_registry import build
from random_rules import FACTS, rule_sets, situation, situations

HELD = situation([("p", "hat")], ["hang hat on peg", "hang hat on door"], description="held")
ON_PEG = situation([("r", "hat", "peg")], ["lift hat from peg", "wait"], description="on peg")
WON = situation(won=True)


def episode(*turns, final=None):
    """Each turn is a situation, the command played in it and, optionally, its reward."""
    steps = tuple(Step(state, Choice(Command.parse(text)), sum(reward)) for state, text, *reward in turns)
    return Episode("game", "", steps, final or turns[0][0], 2.0)


def check(text, *episodes):
    findings = build("checker", "clingo").check(parse_rules(text, ""), episodes, frozenset(FACTS))
    return {finding.code: finding for finding in findings}


RULES = 'hang(X,"peg") :- p(X).\nlift(X,Y) :- r(X,Y).'


def test_taking_back_a_rewarded_step_is_a_fault_of_the_clause_that_fired():
    undo = check(RULES, episode((HELD, "hang hat on peg", 1), (ON_PEG, "lift hat from peg")))["undo"]
    assert (undo.severity, undo.line, undo.basis) == ("fault", 2, "observed")
    assert (
        "step 1, `hang hat on peg`, is rewarded. Step 2, `lift hat from peg`, undoes it"
        in undo.counterexample
    )


@pytest.mark.parametrize(
    "turns",
    [
        pytest.param([(HELD, "hang hat on peg"), (ON_PEG, "lift hat from peg")], id="an unrewarded guess"),
        pytest.param([(HELD, "hang hat on peg", 1), (ON_PEG, "lift hat from peg", 1)], id="rewarded itself"),
        pytest.param(
            [(HELD, "hang hat on peg", 1), (ON_PEG, "lift hat from peg"), (HELD, "hang hat on door", 1)],
            id="on the way to another reward",
        ),
    ],
)
def test_what_is_no_undoing(turns):
    assert check(RULES, episode(*turns))["undo"].severity == "passed"


def test_undoing_by_the_fall_back_is_a_note():
    found = check(
        'hang(X,"peg") :- p(X).', episode((HELD, "hang hat on peg", 1), (ON_PEG, "lift hat from peg"))
    )
    assert (found["undo"].severity, found["no-rule"].severity) == ("note", "note")
    assert "1 of 2 steps" in found["no-rule"].message


LAP = [(HELD, "hang hat on peg"), (ON_PEG, "lift hat from peg")]


def test_a_loop_that_lasts_is_a_fault():
    loop = check(RULES, episode(*LAP * 40))["loop"]
    assert (loop.severity, loop.line) == ("fault", 1)
    assert "from step 3: `hang hat on peg`, `lift hat from peg`, then the same" in loop.counterexample
    assert "never played: wait/0" in loop.counterexample


def test_a_loop_that_play_leaves_is_a_note_and_retracing_is_nothing():
    assert (
        check(RULES, episode(*LAP * 3, (HELD, "hang hat on door", 1), final=WON))["loop"].severity == "note"
    )
    assert check(RULES, episode(*LAP * 2))["loop"].severity == "passed"


def test_coming_back_with_more_knowledge_is_no_loop():
    visits = [situation([("q", str(n))], ["wait"]) for n in range(6)]
    assert check("wait.", episode(*((state, "wait") for state in visits)))["loop"].severity == "passed"


def test_a_clause_that_never_fires_is_a_note_with_the_nearest_command():
    note = check(f"{RULES}\nlifts(X,Y).", episode(*LAP))["never-fires"]
    assert (note.severity, note.line) == ("note", 3)
    assert "though lift/2 is" in note.message


def test_a_name_that_the_games_spell_otherwise_is_a_note():
    assert '"Door" as "door"' in check(f'{RULES}\nhang(X,"Door").', episode(*LAP))["spelling"].message


def test_play_that_departs_from_the_rules_is_a_disagreement():
    assert check(RULES, episode(*LAP))["agreement"].severity == "passed"
    fault = check(RULES, episode((HELD, "hang hat on door")))["agreement"]
    assert (fault.severity, fault.line) == ("fault", 1)
    assert 'asks for hang("hat","peg")' in fault.counterexample


def test_a_fault_in_the_policy_s_own_evaluation_is_a_disagreement(monkeypatch):
    monkeypatch.setattr("nesta_core.rules.joins.THRESHOLD", 2.0)
    assert "Only clingo" in check(RULES, episode(*LAP))["agreement"].counterexample


@settings(max_examples=15)
@given(rule_sets(), st.lists(situations(), min_size=1, max_size=3))
def test_clingo_agrees_with_any_rules_that_the_policy_plays(rules, states):
    steps = tuple(Step(state, Decider(rules).choose(state, random.Random(0)), 0.0) for state in states)
    findings = build("checker", "clingo").check(
        rules, [Episode("", "", steps, states[0], 1)], frozenset(FACTS)
    )
    assert [finding.severity for finding in findings if finding.code == "agreement"] == ["passed"]


def test_a_property_broken_in_play_names_the_step_and_the_things():
    played = episode(*[LAP[0]] * 60, LAP[1])
    fault = check(f"{RULES}\n:- r(X,Y), not wait, not p(_).", played)["property"]
    assert (fault.severity, fault.basis, fault.line) == ("fault", "observed", 3)
    assert 'step 61 of game, `lift hat from peg`: r("hat","peg") and not wait' in fault.counterexample


def test_a_property_of_facts_alone_covers_the_last_situation():
    played = episode(LAP[0], final=ON_PEG)
    assert "at the end of game" in check(f"{RULES}\n:- r(X,Y).", played)["property"].counterexample
    assert check(f"{RULES}\n:- q(X).", played)["property"].severity == "passed"


def test_a_predicate_that_play_shows_is_known():
    wet = replace(HELD, facts=situation([("wet", "hat")]).facts)
    assert "unknown-predicate" not in check("hang(X,Y) :- wet(X).", episode((wet, "hang hat on door")))


def test_a_command_used_in_a_body_is_a_fault():
    assert check(f"{RULES}\nwait :- lift(X,Y).", episode(*LAP))["command-in-body"].line == 2
    assert check("command(C) :- q(C).\nwait :- command(C).", episode(*LAP))["command-in-body"].line == 1


@pytest.mark.parametrize(
    ("text", "line", "meant"),
    [
        ("hagn(X,Y) :- p(X).", 1, "hang/2"),
        ("hng(X,Y) :- p(X).", 1, "hang/2"),
        ("lifts(X,Y) :- p(X).", 1, "lift/2"),
        ("hang(X) :- p(X).", 1, "hang/2"),
        ("lift(X,Y).\n%! pruned weit/0", 2, "wait/0"),
        ("lift(X,Y).\n%! pruned wait/1", 2, "wait/0"),
        ("lift(X,Y).\n:- hoist(X,Y), r(X,Y).", 2, "lift/2"),
        ("%! commands open/1\nopne(X).", 2, "open/1"),
    ],
)
def test_a_misspelt_command_is_a_fault_that_names_the_nearest(text, line, meant):
    fault = check(text, episode(*LAP))["unknown-command"]
    assert (fault.severity, fault.line) == ("fault", line)
    assert f"Did you mean {meant}?" in fault.message


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("lift(X,Y).\nlift(X).", id="both forms of a verb"),
        pytest.param("%! pruned eat/1\nuplift(X,Y).\nstray(X) :- p(X).", id="like none that is offered"),
        pytest.param("%! commands bang/2, lift/1\nbang(X,Y).\n:- lift(X).", id="listed in the header"),
    ],
)
def test_a_command_that_these_games_merely_lack_is_no_fault(text):
    assert "unknown-command" not in check(text, episode(*LAP))


@pytest.mark.parametrize(
    ("clause", "warned"),
    [
        ('hang(X,"peg").', True),
        ('hang(X,Y) :- Y = "hook".', True),
        ('hang(X,Y) :- r(X,"door").', True),
        ('hang(X,Y) :- r(X,"red").', False),
        ('hang(X,Y) :- kind(Y,"peg").', False),
        ("hang(X,2).", False),
    ],
)
def test_a_memorised_name_is_a_warning(clause, warned):
    found = check(clause, episode(*LAP)).get("memorised-name")
    assert (found and found.severity) == ("warning" if warned else None)


def test_a_long_run_is_compared_at_a_stated_number_of_steps():
    assert "100 steps that were compared, of 120" in check(RULES, episode(*LAP * 60))["agreement"].message


def test_what_tabu_passes_over_is_no_disagreement():
    stuck = replace(HELD, repeats=(Command.parse("hang hat on peg"),) * 2)
    played = episode((stuck, "hang hat on door"))
    assert check(f"%! choice tabu\n{RULES}", played)["agreement"].severity == "passed"
    assert check(RULES, played)["agreement"].severity == "fault"


def test_the_checker_none_finds_nothing():
    assert build("checker", "none").check(parse_rules("a :- b, not b.", ""), [], frozenset()) == []
