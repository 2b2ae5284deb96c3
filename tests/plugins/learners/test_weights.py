"""The LNN's weights: trained on the returns, saved in the rule file, and played."""

import random

import pytest

from nesta_core.episodes import Situation
from nesta_core.examples import Example
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_registry import build


def orchard(vital, minor):
    """Fruit with both qualities pays. Without the minor one it is useless, and without the other harmful."""
    rng = random.Random(0)
    examples = []
    for number in range(80):
        fruit = {f"fruit {number}.{n}": [q for q in (vital, minor) if rng.random() < 0.6] for n in range(5)}
        returns = {
            Command.parse(f"pick {name}"): float(minor in own) if vital in own else -1.0
            for name, own in fruit.items()
        }
        examples.append(Example(Facts(Fact(q, (name,)) for name, own in fruit.items() for q in own), returns))
    return examples


def weights(rules):
    (clause,) = [clause for clause in rules.clauses if len(clause.body) == 2]
    return {literal.atom.predicate: literal.weight for literal in clause.body}


@pytest.mark.parametrize(("vital", "minor"), [("ripe", "red"), ("red", "ripe")])
def test_the_literal_whose_failure_costs_more_weighs_more_and_the_file_keeps_it(vital, minor):
    rules = build("learner", "lnn").fit(orchard(vital, minor))
    assert weights(rules)[vital] > 1.5 * weights(rules)[minor]
    assert weights(parse_rules(format_rules(rules), "saved")) == weights(rules)


@pytest.mark.parametrize(("vital", "minor"), [("ripe", "red"), ("red", "ripe")])
def test_the_saved_weights_choose_between_imperfect_commands(vital, minor):
    saved = parse_rules(format_rules(build("learner", "lnn").fit(orchard(vital, minor))), "saved")
    facts = [
        Fact(vital, ("fig",)),
        Fact(minor, ("fig",), 0.7),
        Fact(minor, ("date",)),
        Fact(vital, ("date",), 0.75),
    ]
    seen = Observation("", "", "", "", "", (Command.parse("pick date"), Command.parse("pick fig")), 0)
    assert Decider(saved).best(Situation(seen, Facts(facts))).command.text == "pick fig"


def test_the_loss_falls():
    learner = build("learner", "lnn")
    learner.fit(orchard("ripe", "red"))
    assert learner.losses == sorted(learner.losses, reverse=True)
    assert learner.losses[-1] < learner.losses[0] / 2


@pytest.mark.parametrize(("name", "options"), [("lnn", {"weights": False}), ("greedy", {}), ("clingo", {})])
def test_without_trained_weights_all_are_1_and_there_is_no_loss(name, options):
    learner = build("learner", name, **options)
    assert weights(learner.fit(orchard("ripe", "red"))) == {"ripe": 1, "red": 1}
    assert learner.losses == []


def test_a_pinned_clause_keeps_its_weights():
    pinned = parse_rules("pick(X) :- ripe(X), red(X).", "pinned")
    assert weights(build("learner", "lnn").fit(orchard("ripe", "red"), pinned)) == {"ripe": 1, "red": 1}


def test_a_weak_graded_fact_does_not_lower_the_weight_of_a_literal_that_rules_a_command_out():
    rng, examples = random.Random(0), []
    for number in range(60):
        fresh, tried, other = (f"fruit {number}.{n}" for n in rng.sample(range(3), 3))
        facts = [Fact("likely", (fresh,), 0.7), Fact("likely", (tried,), 0.8), Fact("tried", (tried,))]
        returns = {
            Command.parse(f"pick {name}"): float(name == fresh) for name in sorted([fresh, tried, other])
        }
        examples.append(Example(Facts([*facts, Fact("likely", (other,), 0.2)]), returns))
    assert weights(build("learner", "lnn").fit(examples))["tried"] >= 1
