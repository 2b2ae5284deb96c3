import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.facts import Facts
from nesta_core.observation import Command
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import format_rules, parse_rules
from random_rules import rule_sets, situation, situations

COMMANDS = ["get b", "get a", "look", "wait"]


def chosen(text, facts=(), history=(), rng=None):
    state = situation(facts, COMMANDS, history)
    return Decider(parse_rules(text, "")).choose(state, rng or random.Random(0)).command.text


@settings(max_examples=150)
@given(rule_sets(), situations())
def test_the_shortcut_finds_the_first_proposal(rules, state):
    decider = Decider(rules)
    best, first = decider.best(state), next(iter(decider.proposals(state)), None)
    assert (best and (*best[:2], best.match.strength)) == (first and (*first[:2], first.match.strength))


@settings(max_examples=40)
@given(rule_sets(), situations(), situations(), st.sampled_from(["p", "q", "r", "flag"]))
def test_what_a_decider_keeps_from_one_step_never_changes_the_next(rules, first, other, changed):
    tables = {**first.facts.tables, changed: other.facts.tables.get(changed, {})}
    second = replace(first, facts=Facts.from_tables(tables))
    decider = Decider(rules)
    decider.proposals(other)
    expected = [(*p[:2], p.match.strength) for p in decider.proposals(second)]
    decider.proposals(first)
    assert [(*p[:2], p.match.strength) for p in decider.proposals(second)] == expected


@given(rule_sets(), situations())
def test_neither_the_order_of_clauses_nor_of_commands_matters(rules, state):
    observation = replace(state.observation, commands=state.observation.commands[::-1])
    backwards = Decider(replace(rules, clauses=rules.clauses[::-1]))
    best, other = Decider(rules).best(state), backwards.best(replace(state, observation=observation))
    assert (other and other.command) == (best and best.command)


@pytest.mark.parametrize(
    ("text", "facts", "history", "expected"),
    [
        pytest.param("get(X) :- p(X). %! priority 1\nwait.", [("p", "b", 0.6)], [], "get b", id="priority"),
        pytest.param("get(X) :- p(X). %! priority 1\nwait.", [("p", "b", 0.4)], [], "wait", id="firing"),
        pytest.param("get(X) :- p(X).", [("p", "a", 0.6), ("p", "b", 0.7)], ["get b"], "get b", id="value"),
        pytest.param("get(X).", [], ["get a"], "get b", id="least played"),
        pytest.param("get(X).", [], [], "get a", id="alphabet"),
        pytest.param("get(X) :- p(X).\nwait.", [("p", "a", 0.6)], [], "wait", id="value across clauses"),
        pytest.param("get(X) :- p(X).\nwait.", [("p", "a", 0.6)], ["wait"], "get a", id="clauses take turns"),
        pytest.param(
            "get(X) :- p(X). %! priority 1\nwait :- q(_).",
            [("p", "a", 0.2), ("q", "a", 0.3)],
            [],
            "wait",
            id="value before priority where nothing fires",
        ),
        pytest.param("%! pruned get/1\nwait :- q(_).", [], ["look"], "wait", id="no value"),
        pytest.param("%! pruned get/1\nget(X).", [], [], "get a", id="a clause overrides pruning"),
    ],
)
def test_greedy_choice(text, facts, history, expected):
    assert chosen(text, facts, history) == expected


def test_sampling_follows_each_command_s_best_value_and_ignores_priority():
    text = "%! choice sample\nget(X) :- p(X). %! priority 5\nget(X) :- q(X)."
    facts, rng = [("p", "a", 0.25), ("p", "b", 0.25), ("q", "b", 0.75)], random.Random(0)
    counts = Counter(chosen(text, facts, rng=rng) for _ in range(600))
    assert counts.keys() == {"get a", "get b"}
    assert counts["get b"] / 600 == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize(
    ("text", "repeats", "expected"),
    [
        ("get(X) :- p(X). %! priority 1\nwait.", ["look"], "get a"),
        ("get(X) :- p(X). %! priority 1\nwait.", ["get a"], "wait"),
        ("get(X) :- p(X). %! priority 1\nwait.", COMMANDS, "get a"),
        ("%! pruned get/1\nwait :- q(_).", ["look"], "wait"),
    ],
)
def test_tabu_passes_over_a_command_played_in_the_scene_unless_all_were(text, repeats, expected):
    state = replace(situation([("p", "a")], COMMANDS), repeats=tuple(map(Command.parse, repeats)))
    decider = Decider(parse_rules(f"%! choice tabu\n{text}", ""))
    assert decider.choose(state, random.Random(0)).command.text == expected


def test_the_head_command_fits_every_command_by_its_text():
    assert chosen("command(C) :- said(C).", [("said", "look")]) == "look"


def test_in_format_1_command_is_a_verb_like_any_other():
    rules = parse_rules("%! format 1\ncommand(X) :- p(X).", "")
    state = situation([("p", "troll"), ("p", "look")], ["look", "command troll"])
    assert [proposal.command.text for proposal in Decider(rules).proposals(state)] == ["command troll"]
    assert parse_rules(format_rules(rules), "") == rules
