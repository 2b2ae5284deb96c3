import json
from dataclasses import replace

import pytest

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD, Fact, Facts
from nesta_core.games import Edge
from nesta_core.knowledge import KnowledgeChain, Query
from nesta_core.observation import Command, Observation, Template
from nesta_registry import build

LAUNDRY = ["washing machine", "clothes drier", "bench"]
HOUSE = [*LAUNDRY, "fridge", "trash can", "shoe cabinet", "bookcase"]


@pytest.fixture(scope="module")
def similarity():
    return build("knowledge", "similarity")


@pytest.fixture
def chain(similarity):
    similarity.load([])
    return KnowledgeChain({"supplied": build("knowledge", "supplied"), "similarity": similarity})


def query(things, places, *pairs, others=(), **fields):
    edges = [Edge(thing, "atlocation", place) for thing, place in pairs]
    entities = tuple(sorted({*things, *places, *others}))
    return Query(entities, frozenset(things), edges, targets=frozenset(places), **fields)


def ranking(facts, thing):
    return [fact.args[1] for fact in sorted(facts, key=lambda fact: -fact.truth) if fact.args[0] == thing]


def true_places(facts, thing):
    return {place for _, (subject, place), truth in facts if subject == thing and truth >= THRESHOLD}


def episode(digest, *moves, facts=()):
    situation = Situation(Observation("", "", "", "", "", (), 0), Facts(facts))
    steps = tuple(Step(situation, Choice(Command.parse(text)), reward) for text, reward in moves)
    return Episode(digest, digest, steps, situation, 1)


def test_every_place_has_a_rank_of_its_own_and_exits_have_none(chain):
    facts = chain.relate(query(["novel", "zorbdax"], HOUSE, others=["east"]))
    assert ranking(facts, "novel")[0] == "bookcase"
    assert sorted(ranking(facts, "zorbdax")) == sorted(HOUSE)
    assert len({fact.truth for fact in facts}) == 2 * len(HOUSE)
    assert all(0.01 < fact.truth < 1 for fact in facts)


def test_the_graph_explains_an_invented_name_and_leaves_a_way_out(chain):
    facts = chain.relate(query(["zorbdax"], HOUSE, ("zorbdax", "bench"), ("zorbdax", "fridge")))
    assert true_places(facts, "zorbdax") == {"bench", "fridge"}
    assert len(ranking(facts, "zorbdax")) == len(HOUSE)


def test_an_edge_carries_over_to_synonyms_at_both_ends(chain):
    asked = query(["couch pillow"], ["fridge", "bench"])
    assert ranking(chain.relate(asked), "couch pillow")[0] == "bench"
    edge = Edge("sofa pillow", "atlocation", "refrigerator")
    told = chain.relate(replace(asked, supplied=[edge]))
    assert told.truth("atlocation", "couch pillow", "fridge") > chain.relate(asked).truth(
        "atlocation", "couch pillow", "fridge"
    )


def test_rewarded_conditions_order_the_places_that_the_graph_states(chain):
    chain.fit([episode("a", ("stow wet hoodie on clothesline", 1), ("stow dirty jeans in washer", 1))])
    dresses = ["wet azure dress", "dirty yellow dress"]
    facts = chain.relate(query(dresses, LAUNDRY, ("dress", "washing machine"), ("dress", "clothes drier")))
    assert [ranking(facts, dress)[0] for dress in dresses] == ["clothes drier", "washing machine"]


def test_nothing_is_true_while_the_stated_place_is_out_of_sight(chain):
    facts = chain.relate(query(["milk"], ["fridge", "bench"], ("milk", "doorstep")))
    assert ranking(facts, "milk")[0] == "fridge"
    assert not true_places(facts, "milk")


def test_a_stated_container_counts_before_it_is_opened(chain):
    facts = chain.relate(query(["milk"], ["bench"], ("milk", "fridge"), others=["fridge"]))
    assert true_places(facts, "milk") == {"fridge"}


def test_the_best_guess_becomes_true_once_the_house_is_explored(chain):
    asked = query(["zorbdax", "novel"], HOUSE)
    searching = chain.relate(asked)
    assert not true_places(searching, "zorbdax")
    assert not chain.infer(asked, searching)
    seen = searching | Facts([Fact("explored", ())])
    explored = searching | chain.infer(asked, seen)
    assert ranking(searching, "zorbdax")[0] in true_places(explored, "zorbdax")
    assert true_places(explored, "novel") == {"bookcase"}
    assert ranking(explored, "zorbdax") == ranking(searching, "zorbdax")
    assert chain.infer(asked, seen) is chain.infer(asked, seen)


def test_numbered_names_of_one_kind_rank_alike(chain):
    facts = chain.relate(query(["novel 1", "novel 2"], ["bookcase 1", "bookcase 2", "fridge 1"]))
    assert len({fact.truth for fact in facts if "bookcase" in fact.args[1]}) == 1
    assert ranking(facts, "novel 2")[-1] == "fridge 1"


def test_a_thing_that_holds_things_is_a_place_but_not_its_own(chain):
    facts = chain.relate(query(["shoe box", "shoe"], ["shoe box", "bench"]))
    assert ranking(facts, "shoe") == ["shoe box", "bench"]
    assert ranking(facts, "shoe box") == ["bench"]


def test_only_rewarded_pairs_are_fitted_and_their_own_game_does_not_see_them(chain):
    asked = query(["zorbdax"], HOUSE)
    before = chain.relate(asked)
    moves = ("stow zorbdax in fridge", 0), ("eat pie", 1), ("stow zorbdax in bookcase", 1)
    chain.fit([episode("abc", *moves), episode("abc", *moves)])
    assert chain.save() == {"similarity": [{"thing": "zorbdax", "place": "bookcase", "game": "abc"}]}
    assert ranking(chain.relate(replace(asked, held_out="other")), "zorbdax")[0] == "bookcase"
    assert chain.relate(replace(asked, held_out="abc")) == before


def test_fitting_accumulates_and_a_pair_from_two_games_is_seen_by_both(chain):
    chain.fit([episode("a", ("stow zorbdax in bookcase", 1), ("stow pie in fridge", 1))])
    chain.fit([episode("b", ("stow zorbdax in bookcase", 1))])
    assert chain.save()["similarity"] == [
        {"thing": "pie", "place": "fridge", "game": "a"},
        {"thing": "zorbdax", "place": "bookcase"},
    ]
    assert ranking(chain.relate(query(["zorbdax"], HOUSE, held_out="a")), "zorbdax")[0] == "bookcase"


@pytest.mark.parametrize(
    ("command", "fact"),
    [
        ("slice onion with knife", Fact("carry", ("knife",))),
        ("take onion from counter", Fact("carry", ("onion",))),
        ("move onion to bathtub", Fact("wanted_at", ("onion", "bathtub"))),
    ],
)
def test_using_a_tool_or_taking_or_obeying_an_order_is_no_placement(chain, command, fact):
    chain.fit([episode("a", (command, 1), facts=[fact])])
    assert chain.save() == {"similarity": []}


def test_sources_that_no_rule_needs_can_be_left_out():
    names = ["supplied", "similarity", "sightings", "numbers"]
    chain = KnowledgeChain({name: build("knowledge", name) for name in names})
    assert list(chain.needed_for([Template("usually_at", 2), Template("carry", 1)]).sources) == ["sightings"]
    assert {"supplied", "similarity"} <= set(chain.needed_for([Template("atlocation", 2)]).sources)
    assert not chain.needed_for([]).sources
    undeclared = KnowledgeChain({"mine": object(), **chain.sources})
    assert list(undeclared.needed_for([]).sources) == ["mine", *names]


def test_saved_placements_give_the_same_facts_and_a_repeated_query_the_same_object(chain):
    asked = query(["rotten pear"], HOUSE)
    chain.fit([episode("abc", ("stow rotten fish in trash can", 1))])
    fitted, saved = chain.relate(asked), json.dumps(chain.save())
    assert chain.relate(query(["rotten pear"], HOUSE)) is fitted
    chain.load({})
    assert chain.relate(asked) != fitted
    chain.load(json.loads(saved))
    assert chain.relate(asked) == fitted


@pytest.mark.parametrize("item", ["pear", {"thing": "pear"}, {"thing": "pear", "place": 3}])
def test_a_bad_placement_is_refused(chain, item):
    with pytest.raises(NestaError, match="is not a placement"):
        chain.load({"similarity": [item]})


def test_a_game_with_nothing_to_place_needs_no_encoder(tmp_path):
    chain = KnowledgeChain({"similarity": build("knowledge", "similarity", model=tmp_path)})
    assert not chain.relate(Query(("coin", "east")))


def test_a_background_graph_carries_over_to_unseen_names(similarity, chain, tmp_path):
    pairs = [("trumpet", "vault"), ("trombone", "vault"), ("carrot", "crate"), ("turnip", "crate")]
    path = tmp_path / "edges.tsv"
    for places in (["vault", "crate"], ["crate", "vault"]):
        rows = [f"{thing}\tatlocation\t{places[place == 'crate']}\n" for thing, place in pairs]
        path.write_text("".join(rows) * 3)
        sources = {"conceptnet": build("knowledge", "conceptnet", path=path), "similarity": similarity}
        facts = KnowledgeChain(sources).relate(query(["saxophone", "parsnip"], places))
        assert [ranking(facts, thing)[0] for thing in ("saxophone", "parsnip")] == places


def test_the_supplied_graph_is_not_read_unless_its_source_is_chosen(similarity, chain):
    alone = KnowledgeChain({"similarity": similarity})
    assert alone.relate(query(["milk"], HOUSE, ("milk", "bench"))) == alone.relate(query(["milk"], HOUSE))
