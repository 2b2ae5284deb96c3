"""The learners on plain examples, with no game."""

import random
import subprocess
import sys
from contextlib import nullcontext

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.component import Context
from nesta_core.examples import Example
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command
from nesta_core.rules.syntax import parse_rules
from nesta_plugins.learners import neurons, weights
from nesta_registry import build

QUALITIES = ("ripe", "red", "round", "small", "soft")
EACH_LEARNER = pytest.mark.parametrize("learner", ["lnn", "greedy", "clingo"])


def examples_of(pays, seed=0, noise=0.0, count=80):
    """Situations with five things of random qualities. Picking one pays if `pays(its qualities)`."""
    rng = random.Random(seed)
    examples = []
    for number in range(count):
        things = {f"thing {number}.{n}": {q for q in QUALITIES if rng.random() < 0.5} for n in range(5)}
        facts = Facts(Fact(quality, (name,)) for name, own in things.items() for quality in sorted(own))
        returns = {
            Command.parse(f"pick {name}"): 1.0 if pays(own) != (rng.random() < noise) else -0.5
            for name, own in things.items()
        }
        examples.append(Example(facts, returns))
    return examples


def bodies(rules):
    return {frozenset(map(str, clause.body)) for clause in rules.clauses}


@EACH_LEARNER
@settings(max_examples=5)
@given(qualities=st.permutations(QUALITIES), seed=st.integers(0, 99))
def test_finds_any_conjunction_with_a_negation(learner, qualities, seed):
    wanted, unwanted, *_ = qualities
    rules = build("learner", learner).fit(
        examples_of(lambda own: wanted in own and unwanted not in own, seed)
    )
    assert bodies(rules) == {frozenset({f"{wanted}(X)", f"not {unwanted}(X)"})}


@EACH_LEARNER
def test_finds_two_clauses_for_one_action(learner):
    rules = build("learner", learner).fit(
        examples_of(lambda own: {"ripe", "red"} <= own or {"small", "soft"} <= own, count=150)
    )
    assert bodies(rules) == {frozenset({"ripe(X)", "red(X)"}), frozenset({"small(X)", "soft(X)"})}


@EACH_LEARNER
def test_tolerates_noise(learner):
    rules = build("learner", learner).fit(examples_of(lambda own: {"ripe", "red"} <= own, noise=0.04))
    assert {str(literal) for literal in rules.clauses[0].body} == {"ripe(X)", "red(X)"}


@EACH_LEARNER
def test_keeps_pinned_clauses_and_learns_the_rest(learner):
    pinned = parse_rules("wait. pick(X) :- small(X), soft(X).", "pinned")
    examples = examples_of(lambda own: {"ripe", "red"} <= own or {"small", "soft"} <= own, count=150)
    rules = build("learner", learner).fit(examples, pinned)
    assert set(map(str, pinned.clauses)) < set(map(str, rules.clauses))
    assert frozenset({"ripe(X)", "red(X)"}) in bodies(rules)


@EACH_LEARNER
def test_learns_nothing_where_nothing_pays(learner):
    assert build("learner", learner).fit(examples_of(lambda own: False)).clauses == ()


def test_finds_the_few_useful_commands_among_thousands():
    rng, examples = random.Random(0), []
    for _ in range(12):
        things = [f"thing {n}" for n in rng.sample(range(1000), 30)]
        facts = Facts([Fact("fit", (things[0], things[1])), *(Fact("red", (name,)) for name in things[::2])])
        commands = sorted(Command(f"join {a} to {b}", "join", (a, b)) for a in things for b in things)
        examples.append(Example(facts, {c: float(c.args == tuple(things[:2])) for c in commands}))
    assert list(map(str, build("learner", "lnn").fit(examples).clauses)) == ["join(X,Y) :- fit(X,Y)."]


def test_the_papers_conjunction_meets_the_truth_table_constraints():
    learner = build("learner", "lnn", several_clauses=False, negation=False, min_support=0.9)
    (clause,) = learner.fit(examples_of(lambda own: {"ripe", "red"} <= own)).clauses
    assert {literal.atom.predicate for literal in clause.body} == {"ripe", "red"}
    alpha, weights = learner.options.alpha, [literal.weight for literal in clause.body]
    assert clause.bias - (1 - alpha) * sum(weights) >= alpha
    assert all(clause.bias - alpha * weight <= 1 - alpha for weight in weights)


def test_lnn_needs_no_game_library_and_on_the_cpu_no_torch():
    program = (
        "import sys; from nesta_plugins.learners.lnn import Lnn;"
        "from nesta_core.examples import Example; from nesta_core.facts import Fact, Facts;"
        "from nesta_core.observation import Command;"
        "returns = {Command.parse('pick fig'): -1.0, Command.parse('pick plum'): 1.0};"
        "assert Lnn().fit([Example(Facts([Fact('ripe', ('plum',))]), returns)] * 9).clauses[0].body;"
        "print([name for name in ('textworld', 'spacy', 'clingo', 'torch') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_torch_learns_the_same_rules_and_weights_as_numpy(monkeypatch):
    examples = examples_of(lambda own: "ripe" in own and "soft" not in own)
    by_numpy = build("learner", "lnn").fit(examples)
    for module in (neurons, weights):
        monkeypatch.setattr(module, "arrays_on", lambda device: nullcontext(torch))
    assert build("learner", "lnn").fit(examples) == by_numpy
    assert by_numpy.clauses[0].is_weighted


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_learns_the_same_rules():
    examples = examples_of(lambda own: "ripe" in own and "soft" not in own)
    cpu, cuda = (build("learner", "lnn", Context(device=d)).fit(examples) for d in ("cpu", "cuda"))
    assert cpu == cuda
