import pytest

from nesta_plugins.common.english.morphology import singular
from nesta_plugins.common.english.noun_phrases import name_facts


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mug 1", "kind=mug"),
        ("mug", "kind=mug"),
        ("red key", "kind=key, attribute=red"),
        ("6 pineapples", "kind=pineapple, quantity=6"),
        ("two ripe peaches", "kind=peach, kind=ripe peach, attribute=ripe, quantity=2"),
        ("15kg of copper", "kind=copper, quantity=15, unit=kg"),
        ("2.5 litres of milk", "kind=milk, quantity=2.5, unit=litre"),
        ("dining table 12", "kind=table, kind=dining table, attribute=dining"),
        ("block of cheese", "kind=block"),
        ("unknown substance B", "kind=substance, kind=unknown substance, attribute=unknown"),
        ("3D printer", "kind=printer, attribute=3d"),
        ("north", ""),
        ("12", ""),
        ("", ""),
    ],
)
def test_a_name_shows_its_kind_attributes_and_amount(name, expected):
    facts = name_facts(name)
    assert {f"{fact.predicate}={fact.args[1]}" for fact in facts} == set(filter(None, expected.split(", ")))
    assert all(fact.args[0] == name for fact in facts)


PLURALS = """
    knives/knife shelves/shelf gloves/glove cherries/cherry cookies/cookie tomatoes/tomato shoes/shoe
    boxes/box axes/axe glasses/glass vases/vase cds/cd feet/foot lenses/lens
"""


@pytest.mark.parametrize("forms", PLURALS.split())
def test_both_numbers_of_a_noun_have_one_singular(forms):
    plural, single = forms.split("/")
    assert singular(plural) == singular(single) == single
