from itertools import product

import clingo
import pytest
from hypothesis import given, settings

from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD
from nesta_core.rules.decision import Decider
from nesta_core.rules.evaluation import Matcher, with_derived
from nesta_core.rules.model import Atom, compares
from nesta_core.rules.syntax import parse_rules
from random_rules import THINGS, clauses, rule_sets, situation, situations


def clingo_firing(rules, state):
    """Each clause and command that fire, by clingo's own reading of the printed clauses."""
    program = [f"{Atom(fact.predicate, fact.args)}." for fact in state.facts if fact.truth >= THRESHOLD]
    program += [f"admissible({Atom(command.verb, command.args)})." for command in state.observation.commands]
    program += [f"admissible({Atom('command', (command.text,))})." for command in state.observation.commands]
    for index, clause in enumerate(rules.clauses):
        body = ", ".join([f"admissible({clause.head})", *map(str, clause.body)])
        is_derived = clause.head.template in rules.derived
        program.append(str(clause) if is_derived else f"fires({index},{clause.head}) :- {body}.")
    control = clingo.Control(["--warn=no-atom-undefined"])
    control.add("\n".join(program))
    control.ground()
    with control.solve(yield_=True) as models:
        (atoms,) = [model.symbols(atoms=True) for model in models]
    fired = [atom.arguments for atom in atoms if atom.name == "fires"]
    return {(rules.clauses[n.number], str(head)) for n, head in fired}


def brute_force(clause, command, facts):
    """The meaning that docs/rules.md gives, by trying every binding."""
    free = sorted(
        {variable for literal in clause.body for variable in literal.atom.variables} | clause.head.variables
    )
    outcomes = []
    for values in product(THINGS, repeat=len(free)):
        binding = dict(zip(free, values, strict=True))
        if clause.head.replaced(binding).terms != command.args:
            continue
        fires, value = True, clause.bias
        for atom, negated, weight in clause.body:
            args = atom.replaced(binding).terms
            truth = (
                float(compares(atom.predicate, *args))
                if atom.is_comparison
                else facts.truth(atom.predicate, *args)
            )
            fires &= (truth >= THRESHOLD) != negated
            value -= weight * (truth if negated else 1 - truth)
        outcomes.append((fires, min(1.0, max(0.0, value))))
    return max(outcomes, default=(False, 0.0))


@settings(max_examples=150)
@given(rule_sets(), situations())
def test_clauses_fire_exactly_where_clingo_derives_them(rules, state):
    proposals = Decider(rules).proposals(state)
    assert {
        (p.clause, str(p.clause.head.replaced(p.match.binding))) for p in proposals if p.match.fires
    } == clingo_firing(rules, state)


@settings(max_examples=150)
@given(clauses(), situations())
def test_a_firing_clause_has_the_value_of_its_best_binding(clause, state):
    for command in state.observation.commands:
        if command.template == clause.head.template:
            match = Matcher(clause).match(command, state.facts)
            fires, value = brute_force(clause, command, state.facts)
            assert (match is not None and match.fires) == fires
            assert match.value == value if fires else match is None or match.value <= value


@given(clauses(weighted=False), situations())
def test_with_unit_weights_every_value_is_that_of_the_best_binding(clause, state):
    for command in state.observation.commands:
        if command.template == clause.head.template:
            match = Matcher(clause).match(command, state.facts)
            assert (match.strength if match else (False, 0.0)) == brute_force(clause, command, state.facts)


@given(clauses(), situations())
def test_the_order_of_literals_does_not_decide_firing(clause, state):
    backwards = type(clause)(clause.head, clause.body[::-1], bias=clause.bias)
    for command in state.observation.commands:
        if command.template == clause.head.template:
            first, second = (Matcher(c).match(command, state.facts) for c in (clause, backwards))
            assert bool(first and first.fires and first.strength) == bool(
                second and second.fires and second.strength
            )


def test_a_fact_of_truth_one_half_holds_and_its_negation_does_not():
    state = situation([("p", "a", 0.5)], ["get a"])
    (command,) = state.observation.commands
    holds, negated = parse_rules("get(X) :- p(X). get(X) :- not p(X).", "").clauses
    assert Matcher(holds).match(command, state.facts).strength == (True, 0.5)
    assert Matcher(negated).match(command, state.facts).strength == (False, 0.5)


def test_a_derived_fact_stays_on_its_clause_s_side_of_the_threshold():
    rules = parse_rules("get(X) :- both(X). both(X) :- p(X), q(X).", "")
    facts = [("p", "a", 0.6), ("q", "a", 0.6), ("p", "b", 0.9), ("q", "b", 0.4), ("p", "c"), ("q", "c", 0.8)]
    derived = with_derived(rules, situation(facts).facts)
    assert [derived.truth("both", thing) for thing in "abc"] == pytest.approx([0.5, 0.3, 0.8])


def test_a_join_that_blows_up_is_stopped_with_its_line():
    rules = parse_rules("\nget(X) :- p(A), p(B), p(C), p(D).", "")
    with pytest.raises(NestaError, match="2"):
        Decider(rules).best(situation([("p", f"thing {n}") for n in range(400)], ["get a"]))
