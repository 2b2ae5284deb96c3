import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st
from textworld.challenges.tw_cooking import cooking

from nesta_core.graphs import Graph
from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry import build

ENGLISH = {
    "A cracked mug sits on the windowsill.": "be_located_at(cracked mug, windowsill)",
    "The drawer holds two keys and a torch.": "be_located_at(keys, drawer); be_located_at(torch, drawer)",
    "Two knives lie in the sink.": "be_located_at(knives, sink)",
    "On top of the fridge is a jar of honey.": "be_located_at(jar of honey, fridge)",
    "Inside the box you find a map.": "be_located_at(map, box); see(map)",
    "The jar has a spoon in it.": "be_located_at(spoon, jar)",
    "The crate is filled with straw.": "be_located_at(straw, crate)",
    "The key is under the mat.": "under(key, mat)",
    "There is a pen on a desk and a hat on a hook.": "be_located_at(pen, desk); be_located_at(hat, hook)",
    "The pen is on the desk, but the coat is not on the hook.": "be_located_at(pen, desk)",
    "The bowl contains a pear but no apple.": "be_located_at(pear, bowl)",
    "You are carrying: a wet orange T-shirt, a can opener and a pair of boots.": (
        "carry(wet orange T-shirt); carry(can opener); carry(boots)"
    ),
    "You are carrying:\n  a blue shoe\n  some milk": "carry(blue shoe); carry(milk)",
    "A rubber duck floats in the tub.": "float(rubber duck); be_located_at(rubber duck, tub)",
    "The apple is on the plate, not in the bowl.": "be_located_at(apple, plate)",
    "You carry a lamp, two coins and a rope.": "carry(lamp); carry(coins); carry(rope)",
    "The door stands open.": "opened(door)",
    "The oak door is locked.": "locked(oak door)",
    "An open trash can is close by.": "opened(trash can)",
    "There is a closed gate leading north.": "closed(gate); lead(gate, north); direction(north)",
    "There are exits to the south and west.": "direction(south); direction(west)",
    "Why not try going east?": "direction(east)",
    "The box contains nothing.": "empty(box)",
    "You see a shelf. But there isn't a thing on it.": "see(shelf); empty(shelf)",
    "You see a box. It contains a marble. It is open.": "see(box); be_located_at(marble, box); opened(box)",
    "Put the apple in the bowl.": "told_put(apple); told_put(apple, bowl)",
    "prepare meal": "told_prepare(meal)",
    "You are standing on a rug.": "player_at(rug)",
    "A knife is in your hands.": "carry(knife)",
    "On the desk lie a pen and a notebook.": "be_located_at(pen, desk); be_located_at(notebook, desk)",
    "At the bottom of the chest you spot a ring.": "be_located_at(ring, chest); see(ring)",
    "The shelf holds nothing but a vase.": "be_located_at(vase, shelf)",
    "The drawer is empty except for a pencil.": "be_located_at(pencil, drawer)",
    "You see a table with a candle on it.": "see(table); be_located_at(candle, table)",
    "You see a chest. Inside is a sword.": "see(chest); be_located_at(sword, chest)",
    "A stool stands in front of the piano.": "in_front_of(stool, piano)",
    "The lamp is next to the bed.": "next_to(lamp, bed)",
    "Exits: north, south.": "direction(north); direction(south)",
    "The box holds a coin, not a key.": "be_located_at(coin, box)",
    "The box holds a coin rather than a key.": "be_located_at(coin, box)",
    "The bowl that held the apple is now empty.": "empty(bowl)",
    "You are in a cellar with a table.": "player_at(cellar)",
    "The curtains are closed.": "closed(curtains)",
    "The gate has been left open.": "opened(gate)",
    "Hanging on the wall is a mirror.": "be_located_at(mirror, wall)",
    "You see a tray. On it are two cups.": "see(tray); be_located_at(cups, tray)",
    "The boots belong in the closet.": "belong(boots, closet)",
    "A blorp sits on the wug.": "be_located_at(blorp, wug)",
}
SAYS_NOTHING = [
    "There is no apple in the bowl.",
    "The apple is not in the bowl.",
    "The bowl does not contain an apple.",
    "Neither the apple nor the pear is in the bowl.",
    "The apple is in the bowl or on the table.",
    "The key is no longer in the box.",
    "The key might be in the box.",
    "Maybe the key is in the box.",
    "The key will be in the box.",
    "The key would be in the box.",
    "The jar is almost empty.",
    "Neither drawer contains a stamp.",
    "The curtains are not closed.",
    "None of the cups are on the shelf.",
    "I think the key is in the box.",
    "You want to put the key in the box.",
    "If the key is in the box, take it.",
    "Is there an apple on the table?",
    "Is there an exit to the north?",
    "Do not eat the apple.",
    "The door isn't locked.",
    "You are carrying nothing.",
    "You can't go north.",
    "There is no exit to the east.",
    "-= Kitchen =-",
]
IBM_FACTS = [
    "make(dresser, maple); finish(maple, Danish oil)",
    "enter(kitchen); player_at(kitchen)",
    "see(dishwasher); see(fridge)",
    "put(wet hoodie, patio chair); be_located_at(wet hoodie, patio chair)",
    "mentioned(wet hoodie)",
    "stable(nightstand)",
    "stable(workbench)",
    "enter(he, room)",
    "be_located_at(clean red dress, nightstand)",
    "be_located_at(hoodie, chair)",
    "shaky(bench)",
    "player_at(corridor)",
    "carry(blue shoe); carry(green shirt)",
    "see(shoe cabinet)",
]
STYLES = [
    (
        "There is a red cap and a blue cap in the box.",
        "(a / and :op1 (c / cap :ARG1-of (r / red-02)) :op2 (c2 / cap :mod (b / blue)) :location (x / box))",
        "be_located_at(red cap, box); be_located_at(blue cap, box)",
    ),
    ("On the table is a key.", "(t / table :location-of (k / key))", "be_located_at(key, table)"),
    (
        "A key is on the table.",
        "(k / key~e.1 :ARG1-of~e.2 (b / be-located-at-91 :ARG2 (t / table~e.5)))",
        "be_located_at(key, table)",
    ),
    (
        "A key is inside the box.",
        "(b / be-located-at-91 :ARG1 (k / key) :ARG2 (i / inside :op1 (x / box)))",
        "be_located_at(key, box)",
    ),
    ("There is nothing on the table.", "(n / nothing :location (t / table))", "empty(table)"),
    ("The box is empty.", "(e / empty-02 :ARG1 (b / box))", "empty(box)"),
    ("There is no key in the box.", "(k / key :polarity - :location (b / box))", ""),
    (
        "You can't see a key.",
        "(p / possible-01 :polarity - :ARG1 (s / see-01 :ARG0 (y / you) :ARG1 (k / key)))",
        "",
    ),
]
TESTED_ELSEWHERE = ("kind", "attribute", "quantity", "wanted", "spoken_of")


def shown(facts):
    """The facts, less those of kinds, attributes, amounts and goals, which have tests of their own."""
    return {str(fact) for fact in facts if not fact.predicate.startswith(TESTED_ELSEWHERE)}


def listed(text):
    return set(filter(None, text.split("; ")))


def extracted(sentence, graph):
    return shown(build("extractor", "triples").extract(Graph(sentence, graph, "amr")))


@pytest.fixture(scope="module", params=["amr", "spacy"])
def reader(request):
    return EnglishReader(build("parser", request.param), build("extractor", "triples"))


@pytest.mark.parametrize("text", ENGLISH)
def test_ordinary_english_gives_its_facts_and_no_others(reader, text):
    assert shown(reader.read(text)) == listed(ENGLISH[text])


@pytest.mark.parametrize("text", SAYS_NOTHING)
def test_what_is_not_asserted_gives_no_facts(reader, text):
    assert shown(reader.read(text)) == set()


def test_every_line_of_a_recipe_is_read_without_names():
    reader = EnglishReader(build("parser", "amr"), build("extractor", "triples"))
    verbs = [*cooking.TYPES_OF_COOKING_VERBS.values(), *cooking.TYPES_OF_CUTTING_VERBS.values()]
    lines = {food: f"mentioned({food})" for food in cooking.FOODS}
    lines |= {f"{verb} the {food}": f"told_{verb}({food})" for verb in verbs for food in cooking.FOODS}
    assert shown(reader.read("Ingredients:\n" + "\n".join(lines))) == set(lines.values())


def test_a_neural_parsers_real_outputs(shared_data):
    trees = penman.iterparse((shared_data / "amr" / "ibm-parser-textworld.txt").read_text())
    found = [extracted(tree.metadata["snt"], penman.format(tree)) for tree in trees]
    assert found == list(map(listed, IBM_FACTS))


@pytest.mark.parametrize(("sentence", "graph", "facts"), STYLES)
def test_other_styles_of_amr(sentence, graph, facts):
    assert extracted(sentence, graph) == listed(facts)


def test_unary_splits_each_relation():
    extractor = build("extractor", "unary")
    facts = EnglishReader(build("parser", "amr"), extractor).read(
        "There is a key on the table. You hold a map."
    )
    assert shown(facts) == {"be_located_at(key)", "be_located_at(table)", "carry(map)"}
    assert {(fact.predicate, 1) for fact in facts} <= extractor.predicates


def test_none_gives_no_facts_even_of_known_names():
    reader = EnglishReader(build("parser", "amr"), build("extractor", "none"))
    assert shown(reader.read("You are carrying a sliced carrot.", ["carrot"])) == set()


@given(st.data())
def test_any_graph_gives_facts_that_clingo_can_name(data):
    concepts = st.sampled_from(
        ["and", "box", "see-01", "you", "be-located-at-91", "not-01", "é-01", "open-01"]
    )
    roles = st.sampled_from(["ARG0", "ARG1", "ARG1-of", "ARG2", "op1", "location", "location-of", "domain"])
    size = data.draw(st.integers(1, 6))
    triples = [(f"v{n}", ":instance", data.draw(concepts)) for n in range(size)]
    edges = {n: [(data.draw(roles), n + 1)] * (n + 1 < size) for n in range(size)}
    for _ in range(3):
        edges[data.draw(st.integers(0, size - 1))].append(
            (data.draw(roles), data.draw(st.integers(0, size - 1)))
        )
    graph = ""
    for n in reversed(range(size)):
        inner = [
            f":{role} {graph if at == 0 and n + 1 < size else f'v{to}'}"
            for at, (role, to) in enumerate(edges[n])
        ]
        graph = f"(v{n} / {triples[n][2]} {' '.join(inner)})"
    for fact in build("extractor", "triples").extract(Graph("You see an open box.", graph, "amr")):
        assert fact.predicate.isascii() and fact.predicate.isidentifier() and fact.predicate != "not"
        assert fact.args and all(fact.args)
        assert fact.predicate != "be_located_at" or len(fact.args) == 2
