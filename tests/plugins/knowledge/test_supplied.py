import pytest
from hypothesis import given
from hypothesis import strategies as st

from nesta_core.facts import THRESHOLD, Fact, Facts
from nesta_core.games import Edge
from nesta_core.knowledge import Query
from nesta_registry import build


def relate(names, *pairs, relation="atlocation", known=Facts()):  # noqa: B008
    edges = [Edge(thing, relation, place) for thing, place in pairs]
    return build("knowledge", "supplied").relate(Query(tuple(names), supplied=edges), known)


@pytest.mark.parametrize(
    ("term", "name"),
    [
        ("moccasin", "blue moccasins"),
        ("red pepper", "red hot pepper"),
        ("t shirt", "wet orange T-shirt"),
        ("tea pot", "teapot"),
        ("teapot", "old tea pot"),
        ("cheese", "block of cheese"),
        ("bottle", "bottle of milk"),
        ("knife", "dirty knives"),
        ("glove", "gloves"),
        ("key", "spare keys"),
        ("berries", "berry"),
        ("glass", "wine glasses"),
        ("white cap", "brown cap"),
        ("crème", "Cre\u0300me"),
    ],
)
def test_a_shortened_term_finds_its_thing(term, name):
    assert relate([name, "shelf"], (term, "shelf")).truth("atlocation", name, "shelf") >= 0.9


@pytest.mark.parametrize(
    ("term", "name"), [("cap", "cape"), ("robe", "wardrobe"), ("pan", "pants"), ("?", "!")]
)
def test_a_like_spelling_is_no_match(term, name):
    assert not relate([name, "shelf"], (term, "shelf"))


def test_the_more_specific_match_is_the_truer():
    facts = relate(["old derby hat", "rack", "box"], ("hat", "rack"), ("derby hat", "box"))
    truths = [facts.truth("atlocation", "old derby hat", place) for place in ("box", "rack")]
    assert truths[0] > truths[1] > 0.9


def test_a_shared_root_yields_to_a_fitting_term():
    facts = relate(["wet red cap", "rack", "line"], ("white cap", "rack"), ("red cap", "line"))
    assert facts.truth("atlocation", "wet red cap", "rack") < THRESHOLD


def test_a_place_is_shortened_but_not_swapped_for_another_of_its_kind():
    facts = relate(
        ["boot", "mug", "shoe cabinet", "side table"], ("boot", "cabinet"), ("mug", "coffee table")
    )
    assert facts.truth("atlocation", "boot", "shoe cabinet") > 0.9
    assert 0 < facts.truth("atlocation", "mug", "side table") < THRESHOLD


def test_an_exact_place_outranks_a_longer_name():
    facts = relate(["salt", "shelf", "suspended shelf"], ("salt", "shelf"))
    assert facts.truth("atlocation", "salt", "shelf") == 1
    assert facts.truth("atlocation", "salt", "suspended shelf") < THRESHOLD


def test_relatedto_states_a_place_and_other_relations_do_not(caplog):
    names, pair = ["bathrobe", "wall hook"], ("bathrobe", "hook")
    assert relate(names, pair, relation="relatedto").truth("atlocation", *names) > 0.9
    assert not relate(names, pair, relation="lives in")
    assert "says only 'lives in'" in caplog.text


def test_earlier_facts_are_kept_when_a_game_has_no_graph():
    known = Facts([Fact("edible", ("apple",))])
    assert relate(["apple", "east"], known=known) == known
    assert build("knowledge", "none").relate(Query(("apple",)), known) == known


names = st.lists(st.sampled_from(["red", "caps", "cap", "of", "tea", "pot", "teapot", "-"]), max_size=4).map(
    " ".join
)


@given(st.lists(names, unique=True), st.lists(st.tuples(names, names)))
def test_facts_are_graded_among_the_entities_whatever_the_order(entities, pairs):
    facts = relate(entities, *pairs)
    assert all(0 < truth <= 1 and len(set(args) & set(entities)) == 2 for _, args, truth in facts)
    assert facts == relate(entities[::-1], *pairs[::-1])


def test_an_edge_of_weight_zero_is_not_true():
    edges = [Edge("pear", "atlocation", "bowl", 0.1), Edge("pear", "atlocation", "bathtub", 0)]
    facts = build("knowledge", "supplied").relate(Query(("bathtub", "bowl", "pear"), supplied=edges), Facts())
    assert list(facts) == [Fact("atlocation", ("pear", "bowl"))]
