"""The learners judge a clause by arrays of their own. It must play under the Decider as they predicted."""

import random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.episodes import Situation
from nesta_core.examples import Example
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_plugins.learners.clauses import ClauseWriter
from nesta_plugins.learners.commands import command_tables
from nesta_plugins.learners.options import InductionOptions

THINGS = ["axe", "bell", "cup", "drum"]
COMMANDS = [f"pick {a}" for a in THINGS] + [f"put {a} on {b}" for a in THINGS for b in THINGS[:2]]


def random_example(rng):
    facts = [Fact(name, (a,)) for name in ("red", "big") for a in THINGS if rng.random() < 0.5]
    facts += [
        Fact(name, (a, b)) for name in ("near", "like") for a in THINGS for b in THINGS if rng.random() < 0.2
    ]
    facts += [Fact("size", (a, str(rng.randint(-2, 12)))) for a in THINGS]
    facts += [Fact("dark", ())] * (rng.random() < 0.5)
    # These truths are exact in binary, so that both sides agree on ties.
    facts += [Fact("likely", (a,), rng.choice([0.25, 0.75, 0.875, 1])) for a in THINGS if rng.random() < 0.7]
    returns = {Command.parse(text): rng.choice([1.0, -1.0]) for text in sorted(rng.sample(COMMANDS, 7))}
    return Example(Facts(facts), returns)


def random_feature(space, rng):
    return space.feature(rng.randrange(len(space.table[1])))


def played(rules, example):
    """The command that is played, if a clause fires."""
    seen = Observation("", "", "", "", "", tuple(example.returns), 0)
    best = Decider(rules).best_firing(Situation(seen, example.facts))
    return best and best.command


def negates_a_graded_fact(body):
    """The arrays read such a fact as crisp, so they predict where the clause fires but not its choice."""
    return any(
        literal.atom.predicate == "likely" and (literal.negated or feature.absent)
        for feature in body
        for literal in feature.literals
    )


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_a_body_plays_the_commands_that_its_arrays_predict(seed):
    rng = random.Random(seed)
    examples = [random_example(rng) for _ in range(10)]
    for template, table in command_tables(examples, InductionOptions(), np.random.default_rng(0)).items():
        rows = [
            command for example in examples for command in example.returns if command.template == template
        ]
        table.space.add_links(rng.choice(table.space.links))
        for _ in range(3):
            table.space.add_tests(random_feature(table.space, rng))
        for _ in range(15):
            body = tuple(dict.fromkeys(random_feature(table.space, rng) for _ in range(rng.randint(1, 2))))
            writer = ClauseWriter([])
            text = format_rules(RuleSet((writer.clause(template, body), *writer.definitions)))
            rules = parse_rules(text, "written")
            predicted = {table.examples[row]: rows[row] for row in reversed(table.best_rows(body))}
            for number, example in enumerate(examples):
                command = played(rules, example)
                assert (command is not None) == (number in predicted), text
                assert command == predicted.get(number) or negates_a_graded_fact(body), text
