"""Clauses that join, compare and invent predicates, judged on examples with names that training never had."""

import random

import pytest

from nesta_core.episodes import Situation
from nesta_core.examples import Example
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_registry import build

pytestmark = pytest.mark.parametrize("learner", ["lnn", "greedy", "clingo"])


def names(rng, kind, count):
    return [f"{kind} {number}" for number in rng.sample(range(10**6), count)]


def picking(things, right, facts):
    returns = {Command.parse(f"pick {thing}"): 1.0 if thing in right else -1.0 for thing in sorted(things)}
    return Example(Facts(Fact(predicate, tuple(args)) for predicate, *args in facts), returns)


def owned_by_the_thirsty(rng):
    cups, guests = names(rng, "cup", 4), names(rng, "guest", 4)
    owners = [("own", guest, cup) for guest, cup in zip(guests, cups, strict=True)]
    return picking(cups, cups[:1], [*owners, ("thirsty", guests[0])])


def owned_by_a_friend_of_the_host(rng):
    cups, guests, others = (names(rng, kind, 4) for kind in ("cup", "guest", "other"))
    owners = [("own", guest, cup) for guest, cup in zip(guests, cups, strict=True)]
    friends = [("like", other, guest) for other, guest in zip(others, guests, strict=True)]
    return picking(cups, cups[:1], [*owners, *friends, ("host", others[0])])


def tallest(rng):
    heights = dict(zip(names(rng, "tree", 4), rng.sample(range(1, 200), 4), strict=True))
    facts = [("height", tree, str(height)) for tree, height in heights.items()]
    return picking(heights, [max(heights, key=heights.get)], facts)


def within_budget(rng):
    budget = rng.randrange(10, 200)
    prices = [budget - rng.randint(1, 9), *(budget + rng.randint(1, 9) for _ in range(3))]
    hats = names(rng, "hat", 4)
    facts = [("price", hat, str(price)) for hat, price in zip(hats, prices, strict=True)]
    return picking(hats, hats[:1], [*facts, ("budget", str(budget))])


def fits_the_climate(rng):
    degrees, plants = rng.randrange(20, 200), names(rng, "plant", 4)
    offsets = [(-9, 9), (5, 19), (-19, -5), rng.choice([(1, 7), (-7, -1)])]
    facts = [("show", "thermometer", str(degrees))]
    for plant, (low, high) in zip(plants, offsets, strict=True):
        facts += [("need", plant, str(degrees + low)), ("bear", plant, str(degrees + high))]
    return picking(plants, plants[:1], facts)


def ripe_unless_frosty(rng):
    degrees, (fruit, coat) = rng.choice([*range(1, 8), *range(12, 30)]), names(rng, "thing", 2)
    facts = [("show", "thermometer", str(degrees)), ("ripe", fruit), ("warm", coat)]
    return picking([fruit, coat], [fruit if degrees > 10 else coat], facts)


def liked_by_two(rng):
    cakes, guests = names(rng, "cake", 4), names(rng, "guest", 5)
    likes = [("like", guest, cake) for guest, cake in zip(guests, [*cakes, cakes[0]], strict=True)]
    return picking(cakes, cakes[:1], likes)


def unguarded(rng):
    gates, dogs = names(rng, "gate", 4), names(rng, "dog", 8)
    guards = [("guard", dog, gates[number % 4]) for number, dog in enumerate(dogs)]
    awake = [("awake", dogs[number + rng.choice([0, 4])]) for number in (1, 2, 3)]
    return picking(gates, gates[:1], [*guards, *awake])


def drawn(make, seed, count=60):
    rng = random.Random(seed)
    return [make(rng) for _ in range(count)]


def share_right(rules, examples):
    """Played from the rules' printed form, as a user would get them."""
    decider = Decider(parse_rules(format_rules(rules), "learned"))
    right = 0
    for example in examples:
        seen = Observation("", "", "", "", "", tuple(example.returns), 0)
        right += example.returns[decider.choose(Situation(seen, example.facts), random.Random(0)).command] > 0
    return right / len(examples)


@pytest.mark.parametrize(
    "make",
    [
        owned_by_the_thirsty,
        owned_by_a_friend_of_the_host,
        tallest,
        within_budget,
        fits_the_climate,
        liked_by_two,
        unguarded,
    ],
)
def test_a_relation_is_learned_and_holds_of_new_things(learner, make):
    rules = build("learner", learner).fit(drawn(make, seed=0))
    assert share_right(rules, drawn(make, seed=1)) == 1
    assert not any(clause.names for clause in rules.clauses)
    assert len(rules.clauses) - len(rules.definitions) == 1


def test_there_is_none_such_that_is_an_invented_predicate(learner):
    rules = build("learner", learner).fit(drawn(unguarded, seed=0))
    ((action,),), (definition,) = rules.levels, rules.definitions
    assert [(literal.negated, literal.atom) for literal in action.body] == [(True, definition.head)]
    assert {literal.atom.predicate for literal in definition.body} == {"guard", "awake"}


def test_a_number_that_no_command_names_can_decide(learner):
    rules = build("learner", learner).fit(drawn(ripe_unless_frosty, seed=0))
    assert share_right(rules, drawn(ripe_unless_frosty, seed=1)) == 1


def test_a_threshold_is_learned(learner):
    def ripe_or_not(rng):
        (cheese,), age = names(rng, "cheese", 1), rng.randint(2, 11)
        worth = 1.0 if age > 6 else -1.0
        returns = {Command.parse(f"pick {cheese}"): worth, Command.parse("wait"): -worth}
        return Example(Facts([Fact("age", (cheese, str(age)))]), returns)

    rules = build("learner", learner).fit(drawn(ripe_or_not, seed=0, count=120))
    assert share_right(rules, drawn(ripe_or_not, seed=1)) == 1
    assert {name for clause in rules.clauses for name in clause.names} == {"6"}


def test_a_join_beats_a_name_that_explains_training_as_well(learner):
    def always_the_mug(rng):
        cups, guests = ["mug", *names(rng, "cup", 3)], names(rng, "guest", 4)
        owners = [("own", guest, cup) for guest, cup in zip(guests, cups, strict=True)]
        return picking(cups, ["mug"], [*owners, ("thirsty", guests[0])])

    rules = build("learner", learner).fit(drawn(always_the_mug, seed=0))
    assert share_right(rules, drawn(owned_by_the_thirsty, seed=1)) == 1


def test_a_name_is_learned_where_nothing_else_explains_the_returns(learner):
    def mug(rng):
        return picking(["mug", *names(rng, "cup", 3)], ["mug"], [])

    assert list(map(str, build("learner", learner).fit(drawn(mug, seed=0)).clauses)) == ['pick("mug").']
    rules = build("learner", learner, constants=False).fit(drawn(mug, seed=0))
    assert not any(clause.names for clause in rules.clauses)


def test_a_pinned_definition_is_used_where_no_join_is_allowed(learner):
    pinned = parse_rules("toasted(X) :- own(Y,X), like(Z,Y), host(Z).", "pinned")
    make = owned_by_a_friend_of_the_host
    alone = build("learner", learner, max_variables=0).fit(drawn(make, seed=0))
    helped = build("learner", learner, max_variables=0).fit(drawn(make, seed=0), pinned)
    assert set(map(str, helped.clauses)) == {"pick(X) :- toasted(X).", str(pinned.clauses[0])}
    assert share_right(alone, drawn(make, seed=1)) < 0.5
    assert share_right(helped, drawn(make, seed=1)) == 1
