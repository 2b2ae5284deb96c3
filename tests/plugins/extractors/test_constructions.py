"""Goals, kinds, numbers, order, speech and the results of acts."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.graphs import Graph
from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry import build

LABELLED = Path(__file__).parents[3] / "benchmarks" / "parser_constructions.yaml"
GOAL_OR_SPEECH = ("told_", "wanted", "said_", "speak_of", "before")

ONCE_MISREAD = {
    "Your goal is to open the trunk.": "told_open(trunk); wanted(trunk); wanted_state(trunk, opened)",
    "Your job is to: place a pear on the bench.": (
        "told_place(pear); told_place(pear, bench); wanted(pear); wanted_at(pear, bench)"
    ),
    "You are in the sewing room.": (
        "player_at(sewing room); kind(sewing room, room); attribute(sewing room, sewing)"
    ),
    "The trunk is not locked, but it is closed.": "closed(trunk)",
    "You see a box. The trunk is not locked. It is closed.": "see(box); closed(trunk)",
    "You see a gate (that is closed).": "see(gate); closed(gate)",
    "You see a bag (in which is a coin).": "see(bag); be_located_at(coin, bag)",
    "You are in a meadow south of a barn.": "player_at(meadow); south_of(meadow, barn)",
    "The hall lies to the north of the yard.": "north_of(hall, yard)",
    "North of here is a barn.": "direction(north); lead(north, barn)",
    "A sign reading 'Go away!' hangs on the gate.": "be_located_at(sign, gate)",
    "A voice whispers: take the torch.": "said_told_take(torch); speak_of(voice, torch)",
    "If the lamp is above -10.0 degrees celsius, focus on the box.": (
        "wanted_if_above(box, -10.0); wanted_depending_on(box, lamp)"
    ),
    "The key opens the safe.": "open(key, safe)",
    "The key unlocks the door.": "unlock(key, door)",
    "The guard has shut the gate.": "closed(gate)",
    "The guard opened the gate.": "opened(gate)",
    "You see an opened oven.": "see(oven); opened(oven)",
    "Time passes.": "",
}
ONE_GOAL = [
    "Put a clean bowl on the shelf.",
    "Your task is to: clean some bowl and put it in shelf.",
    "Your goal is to get a clean bowl onto the shelf.",
    "I'd like you to rinse a bowl and leave it on the shelf.",
    "Could you wash the bowl and move it to the shelf?",
    "Objective: Scrub the bowl. Place it on the shelf.",
    "The goal is for you to set a clean bowl on the shelf.",
    "A clean bowl must be placed on the shelf.",
    "Make sure that a clean bowl is on the shelf.",
]
CONDITIONAL_ORDERS = {
    "If the tank temperature is below 5 degrees, put the key in the box.": (
        "wanted_if_below(box, 5); wanted_depending_on(box, tank)"
    ),
    "If the price of the key is above 5, buy it.": "wanted_if_above(key, 5)",
    "If the tank is hot, take the key.": "wanted_if(key, hot); wanted_depending_on(key, tank)",
    "If the box is not locked, open it.": "wanted_unless(box, locked)",
    "Take the key unless it is hot.": "wanted_unless(key, hot)",
    "If the key is hot, do not take it.": "",
    "If you are hungry, take the key.": "",
}
NEURAL_STYLES = [
    (
        "The drum weighs 12 kg.",
        "(w / weigh-01 :ARG1 (d / drum) :ARG3 (m / mass-quantity :quant 12 :unit (k / kilogram)))",
        "weigh(drum, 12); unit(drum, kg)",
    ),
    (
        "The drum is heavier than the pearl.",
        "(h / have-degree-91 :ARG1 (d / drum) :ARG2 (v / heavy) :ARG3 (m / more) :ARG4 (p / pearl))",
        "heavier(drum, pearl)",
    ),
    (
        "Add the sage before the mint.",
        "(a / add-02 :mode imperative :ARG0 (y / you) :ARG1 (s / sage) :time (b / before :op1 (m / mint)))",
        "told_add(sage); told_add(mint); wanted(sage); wanted(mint); before(sage, mint)",
    ),
    (
        'The baker says: "I want a rope."',
        "(s / say-01 :ARG0 (p / person :ARG0-of (b / bake-01)) :ARG1 (w / want-01 :ARG0 p :ARG1 (r / rope)))",
        "said_want(baker, rope); speak_of(baker, rope)",
    ),
    (
        "Your task is to open the trunk.",
        "(t / task-01 :ARG1 (y / you) :ARG2 (o / open-01 :ARG0 y :ARG1 (k / trunk)))",
        "told_open(trunk); wanted(trunk); wanted_state(trunk, opened)",
    ),
    (
        "Your goal is to open the trunk.",
        "(o / open-01 :ARG0 (y / you) :ARG1 (k / trunk) :domain (g / goal :poss y))",
        "told_open(trunk); wanted(trunk); wanted_state(trunk, opened)",
    ),
    (
        "Your goal is to open the trunk.",
        "(h / have-purpose-91 :ARG1 (y / you) :ARG2 (o / open-01 :ARG0 y :ARG1 (k / trunk)))",
        "told_open(trunk); wanted(trunk); wanted_state(trunk, opened)",
    ),
    (
        "Put two hot mugs on the shelf.",
        "(p / put-01 :mode imperative :ARG0 (y / you) :ARG1 (m / mug :quant 2 :ARG1-of (h / hot-05))"
        " :ARG2 (s / shelf))",
        "told_put(mug); told_put(mug, shelf); wanted(mug); wanted_at(mug, shelf); wanted_count(mug, 2); "
        "wanted_state(mug, hot)",
    ),
    (
        "Subtract 4 from 19.",
        "(s / subtract-01 :ARG2 19 :ARG1 4 :ARG0 (y / you) :mode imperative)",
        "told_subtract(4, 19)",
    ),
    (
        "The forge is east of the market.",
        "(b / be-located-at-91 :ARG1 (f / forge)"
        " :ARG2 (r / relative-position :op1 (m / market) :direction (e / east)))",
        "east_of(forge, market)",
    ),
]


def listed(text):
    return set(filter(None, text.split("; ")))


@pytest.fixture(scope="module")
def reader():
    return EnglishReader(build("parser", "amr"), build("extractor", "triples"))


def read(reader, text, *names, only=""):
    return {str(fact) for fact in reader.read(text, names) if fact.predicate.startswith(only)}


@pytest.mark.parametrize("text", ONCE_MISREAD)
def test_a_text_gives_its_facts_and_no_false_ones(reader, text):
    assert read(reader, text) == listed(ONCE_MISREAD[text])


@pytest.mark.parametrize("names", [(), ("bowl 1", "shelf 1", "shelf 2")])
@pytest.mark.parametrize("text", ONE_GOAL)
def test_every_wording_of_a_goal_comes_out_alike(reader, text, names):
    facts = read(reader, text, *names) - read(reader, text, *names, only="told_")
    assert facts == {"wanted(bowl)", "wanted_at(bowl, shelf)", "wanted_state(bowl, clean)"}


@pytest.mark.parametrize("names", [(), ("box", "key", "tank")])
@pytest.mark.parametrize("text", CONDITIONAL_ORDERS)
def test_an_order_with_a_condition_wants_nothing_outright(reader, text, names):
    assert read(reader, text, *names, only=GOAL_OR_SPEECH) == listed(CONDITIONAL_ORDERS[text])


def test_a_measure_belongs_to_its_thing(reader):
    order = "Measure the temperature of the tank, which is in the shed."
    assert read(reader, order, "tank", only="be_located_at") == {"be_located_at(tank, shed)"}
    assert read(reader, "The drum has a weight of 3 pounds.", "drum", only="weigh") == {"weigh(drum, 3)"}


def test_the_labelled_texts_are_read(reader):
    sections = yaml.safe_load(LABELLED.read_text(encoding="utf-8"))
    labels = {text: listed(facts) for section in sections.values() for text, facts in section.items()}
    reader.graphs("\n\n".join(labels))
    found = sum(len(true & read(reader, text)) for text, true in labels.items())
    assert found / sum(map(len, labels.values())) >= 0.95
    for text in [*sections["goals"], *sections["speech"]]:
        assert read(reader, text) - read(reader, text, only=(*GOAL_OR_SPEECH, "see")) <= labels[text]


@pytest.mark.parametrize(("sentence", "graph", "facts"), NEURAL_STYLES)
def test_graphs_in_a_neural_parsers_style_give_the_same_facts(reader, sentence, graph, facts):
    extracted = reader.extractor.extract(Graph(sentence, graph, "amr"))
    assert set(map(str, extracted)) == listed(facts) == read(reader, sentence)


def test_a_numbered_name_matches_only_itself(reader):
    text = "On the shelf 1, you see a mug 2, and a cd 1."
    assert read(reader, text, "mug 1", "shelf 2", only=("be_", "kind")) == {
        "be_located_at(mug 2, shelf 1)",
        "be_located_at(cd 1, shelf 1)",
        "kind(mug 2, mug)",
        "kind(cd 1, cd)",
        "kind(shelf 1, shelf)",
    }


def test_an_aside_to_the_player_does_not_become_the_topic(reader):
    text = "You see a shelf. Make a note of this. But there isn't a thing on it."
    assert read(reader, text, "shelf") == {"see(shelf)", "empty(shelf)"}


def test_a_door_leads_in_a_direction_and_a_direction_to_a_room(reader):
    text = "To the South you see a screen door. To the East you see the hall."
    assert read(reader, text, "screen door", only="lead") == {"lead(screen door, south)", "lead(east, hall)"}


@settings(max_examples=30)
@given(st.integers(-999, 10**6), st.integers(-999, 10**6))
def test_any_two_numbers_keep_their_order(reader, first, second):
    text = f"Your task is to solve this problem: divide {first:,} by {second} ."
    assert read(reader, text, "box", only="told_divide") == {f"told_divide({first}, {second})"}


@settings(max_examples=20)
@given(st.permutations(["sage", "mint", "dill", "rue"]), st.sampled_from([" ", "\n"]))
def test_any_sequence_of_orders_is_read_in_that_order(reader, herbs, gap):
    steps = zip(["First", "Then", "Next", "Finally"], herbs, strict=True)
    text = gap.join(f"{word} add the {herb}." for word, herb in steps)
    expected = {f"before({x}, {y})" for at, x in enumerate(herbs) for y in herbs[at + 1 :]}
    assert read(reader, text, *herbs, only="before") == expected


def test_unary_gives_no_fact_of_two_things():
    reader = EnglishReader(build("parser", "amr"), build("extractor", "unary"))
    facts = reader.read("First add the sage. Then add the mint. You hold a diced red onion.", ["red onion"])
    assert {len(fact.args) for fact in facts} == {1}
