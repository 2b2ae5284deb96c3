import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from nesta_core.observation import Command
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import parse_rules
from nesta_registry.tools.rule_trace import reason_for, reasons
from random_rules import THINGS, rule_sets, situation, situations


def explained(text, facts, history=()):
    rules, state = parse_rules(text, ""), situation(facts, ["get a", "get b", "wait"], history)
    return reasons(rules, state, Decider(rules).choose(state, random.Random(0)).command)


@pytest.mark.parametrize(
    ("text", "facts", "history", "runner_up", "why"),
    [
        ("get(X) :- p(X). %! priority 2\nwait.", [("p", "a")], [], "wait", "priority 2 beats 0"),
        ("get(X) :- p(X).", [("p", "a", 0.6), ("p", "b", 0.9)], ["get b"], "get a", "value 0.9 beats 0.6"),
        ("get(X) :- p(X).\nwait.", [("p", "a", 0.6)], [], "get a", "value 1 beats 0.6"),
        ("get(X) :- p(X).\nwait.", [("p", "a", 0.6)], ["wait"], "wait", "played more often, 1 to 0"),
        ("get(X).", [], ["get a"], "get a", "played more often, 1 to 0"),
        ("get(X).", [], [], "get b", "alphabet"),
        ("get(X) :- p(X).", [("p", "a"), ("p", "b", 0.3)], [], "get b", 'fails on p("b")'),
        ("get(X) :- not q(X).", [("q", "a")], [], "get a", 'fails on not q("a")'),
        (
            "get(X) :- p(X).",
            [("p", "a", 0.2), ("p", "b", 0.3)],
            [],
            "get a",
            "No clause fires, and the value",
        ),
        ("wait.", [], [], None, "No clause matches any other"),
        ("get(X) :- r(X,Y).", [], [], None, "least played"),
    ],
)
def test_why_the_runner_up_lost(text, facts, history, runner_up, why):
    found = explained(text, facts, history)
    assert (found.runner_up and found.runner_up.command) == runner_up
    assert why in found.why


def test_premises_show_the_binding_and_derived_facts():
    chosen = explained(
        "get(X) :- r(X,Y), good(Y).\ngood(Y) :- p(Y).", [("r", "b", "c"), ("p", "c", 0.8)]
    ).chosen
    assert [(p.literal, p.truth) for p in chosen.premises] == [('r("b","c")', 1), ('good("c")', 0.8)]


def test_a_drawn_command_comes_with_its_chance():
    rules = parse_rules("%! choice sample\nget(X) :- p(X).", "")
    state = situation([("p", "a", 0.25), ("p", "b", 0.75)], ["get a", "get b"])
    assert "25%" in reasons(rules, state, Command.parse("get a")).why


@pytest.mark.parametrize(
    ("text", "facts", "value", "bounds"),
    [
        ("get(X) :- r(X,Y), not q(Y). %! bias 1.1 weights 1 0.5", [("r", "a", "b", 0.8)], 0.9, (0.9, 0.9)),
        ("get(X) :- r(X,Y), not q(Y). %! bias 1.1 weights 1 0.5", [("r", "a", "far", 0.8)], 0.9, (0.4, 0.9)),
        ("get(X) :- p(X), not ok(X).\nok(X) :- r(X,Y), q(Y).", [("p", "a")], 1, (1, 1)),
        ("get(X) :- p(X), not ok(X).\nok(X) :- r(X,Y), q(Y).", [("p", "a"), ("r", "a", "far")], 1, (0, 1)),
    ],
)
def test_an_absent_fact_about_a_thing_out_of_view_widens_the_bounds(text, facts, value, bounds):
    chosen = explained(text, facts).chosen
    assert (chosen.value, chosen.bounds) == (value, bounds)


@settings(max_examples=40)
@given(rule_sets(), situations())
def test_the_value_lies_within_the_bounds(rules, state):
    in_view = tuple(command for command in state.observation.commands if THINGS[0] not in command.args)
    state = replace(state, observation=replace(state.observation, commands=in_view))
    if chosen := reasons(rules, state, Decider(rules).choose(state, random.Random(0)).command).chosen:
        assert chosen.bounds.lower - 1e-6 <= chosen.value <= chosen.bounds.upper + 1e-6


def test_the_reason_on_one_line():
    state = situation([("p", "b")], ["get a", "get b"])
    assert (
        reason_for(parse_rules("get(X) :- p(X).", ""), state, Command.parse("get b")) == 'By line 1: p("b")'
    )
