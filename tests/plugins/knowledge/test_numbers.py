import pytest

from nesta_core.facts import Fact, Facts
from nesta_core.knowledge import Query
from nesta_registry import build


def inferred(*written):
    facts = Facts(Fact(predicate, tuple(args)) for predicate, *args in (text.split(",") for text in written))
    return {str(fact) for fact in build("knowledge", "numbers").infer(Query(()), facts)}


@pytest.mark.parametrize(
    ("order", "answer"),
    [
        ("told_add,6,6", "12"),
        ("told_add,60,30,10", "100"),
        ("told_subtract,5,12", "7"),
        ("told_subtract,12,5", "-7"),
        ("told_minus,12,5", "7"),
        ("told_multiply,-3,0", "0"),
        ("told_divide,36,6", "6"),
        ("told_divide,5,2", "2.5"),
        ("told_double,0.5", "1"),
    ],
)
def test_an_ordered_calculation_has_its_answer(order, answer):
    assert inferred(order) == {f"answer({answer})"}


@pytest.mark.parametrize(
    "order", ["told_divide,1,0", "told_add,salt,soup", "told_add,3", "told_take", "add,1,2"]
)
def test_anything_else_has_none(order):
    assert not inferred(order)


@pytest.mark.parametrize(
    ("facts", "magnitude"),
    [
        (["quantity,x,15", "unit,x,kg"], 15_000_000),
        (["quantity,x,15", "unit,x,mg"], 15),
        (["quantity,x,1.5", "unit,x,Litres"], 1500),
        (["quantity,x,2", "weigh,x,12", "unit,x,pound"], 5_443_108),
        (["cost,x,3", "unit,x,pounds"], 300),
        (["last,x,2", "unit,x,minutes"], 120_000),
        (["quantity,x,6"], 6),
    ],
)
def test_a_measure_becomes_a_whole_number_of_base_units(facts, magnitude):
    assert inferred(*facts) == {f"magnitude(x, {magnitude})"}


def test_an_unknown_unit_or_an_ambiguous_measure_gives_no_magnitude():
    assert not inferred("quantity,x,3", "unit,x,crate")
    assert not inferred("weigh,x,3", "cost,x,5", "unit,x,kg", "unit,x,dollar")


@pytest.mark.parametrize(
    ("measures", "met"),
    [(["weigh,jar,7"], ["bin"]), (["weigh,jar,-7"], ["box"]), (["weigh,jar,5"], []), (["weigh,cup,7"], [])],
)
def test_a_condition_is_met_once_its_thing_is_measured_beyond_the_bound(measures, met):
    orders = ["wanted_if_above,bin,5.0", "wanted_if_below,box,5.0"]
    links = ["wanted_depending_on,bin,jar", "wanted_depending_on,box,jar"]
    facts = inferred(*orders, *links, *measures, "unit,jar,stone-weight")
    assert facts == {f"condition_met({thing})" for thing in met}
