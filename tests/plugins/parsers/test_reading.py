import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nesta_core.facts import Fact, Facts
from nesta_core.graphs import Graph
from nesta_plugins.common.english.noun_phrases import name_facts
from nesta_plugins.common.english.vocabulary import FUNCTION_WORDS
from nesta_plugins.extractors.triples import Triples
from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry import build


@pytest.fixture(scope="module")
def reader():
    return EnglishReader(build("parser", "amr"), build("extractor", "triples"))


def read(reader, text, *names):
    """The facts, less those that only describe a name."""
    facts = reader.read(text, names)
    return {str(fact) for fact in facts if fact not in name_facts(fact.args[0])}


def test_things_are_spelled_as_the_commands_spell_them(reader):
    text = "The Chest of Drawers contains a wet orange t-shirt and a bbq."
    assert read(reader, text, "chest of drawers", "wet orange T-shirt", "BBQ") == {
        "be_located_at(wet orange T-shirt, chest of drawers)",
        "be_located_at(BBQ, chest of drawers)",
    }


def test_words_before_a_name_describe_the_thing(reader):
    text = "You are carrying: a sliced fried red potato and a pair of gray socks."
    assert read(reader, text, "red potato", "gray socks") == {
        "carry(red potato)",
        "sliced(red potato)",
        "fried(red potato)",
        "attribute(red potato, sliced)",
        "attribute(red potato, fried)",
        "carry(gray socks)",
    }


def test_a_root_noun_means_its_only_name_or_the_one_just_used(reader):
    assert read(reader, "The chest is open.", "oak chest", "key") == {"opened(oak chest)"}
    assert read(reader, "The chest is open.", "oak chest", "iron chest") == {"opened(chest)"}
    assert "opened(iron chest)" in read(
        reader, "You see an iron chest. The chest is open.", "oak chest", "iron chest"
    )


def test_an_unknown_thing_is_not_taken_for_a_known_namesake(reader):
    text = "red onion\norange bell pepper\nfry the yellow apple"
    assert read(reader, text, "white onion", "orange", "red bell pepper", "red apple") == {
        "mentioned(red onion)",
        "mentioned(orange bell pepper)",
        "told_fry(yellow apple)",
        "wanted(yellow apple)",
        "wanted_state(yellow apple, fried)",
    }


def test_masks_leave_the_grammar_alone(reader):
    text = "You can see a can on the bottle. There is a closed gate leading north."
    assert read(reader, text, "can", "gate", "north") >= {
        "be_located_at(can, bottle)",
        "closed(gate)",
        "direction(north)",
    }


def test_an_and_between_clauses_is_no_list(reader):
    text = "There is a key on a box and a hat on a hook."
    facts = read(reader, text, "key", "box", "hat", "hook")
    assert facts == {"be_located_at(key, box)", "be_located_at(hat, hook)"}


def test_a_text_as_people_paste_it(reader):
    text = "\ufeffOn the long oak table in front of the great fireplace there’s a small\r\nbrass key.\r\n"
    assert "be_located_at(small brass key, long oak table)" in read(reader, text)


invented = st.lists(
    st.text("abeiklmoprz", min_size=3, max_size=7).filter(lambda word: word not in FUNCTION_WORDS),
    min_size=1,
    max_size=3,
).map(" ".join)


@given(st.lists(invented, min_size=2, max_size=9, unique=True))
def test_any_list_of_known_names_is_one_shape(reader, names):
    holder, *things = names
    items = ", ".join(f"a {thing}" for thing in things[:-1])
    text = f"The {holder} contains {items + ' and ' * bool(items)}a {things[-1]}."
    assert read(reader, text, *names) == {f"be_located_at({thing}, {holder})" for thing in things}
    assert list(reader.graphs(text, names)) == ["The basket contains a bottle."]


@given(
    st.text() | st.lists(st.sampled_from([*sorted(FUNCTION_WORDS), "box", "north", *",.?:"])).map(" ".join)
)
def test_no_text_breaks_the_reader(text):
    parser = build("parser", "amr")
    for graph in filter(None, parser.parse([text] if text.strip() else [])):
        assert all(fact.args for fact in build("extractor", "triples").extract(graph))


class Counting:
    """Stands in for a slow parser, and fails on questions."""

    backend = "counting 1"

    def __init__(self):
        self.seen = []

    def parse(self, sentences):
        self.seen += sentences
        return [None if "?" in s else Graph(s, "(e / empty-02 :ARG1 (b / box))", "amr") for s in sentences]


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path))
    return lambda: EnglishReader(Counting(), build("extractor", "triples"))


def test_graphs_and_failures_are_kept_on_disk(fresh):
    text = "The box is empty. Is it? The box is empty."
    cold, warm = fresh(), fresh()
    assert read(cold, text) == read(warm, text) == {"empty(box)"}
    assert (cold.parser.seen, warm.parser.seen) == (["The box is empty.", "Is it?"], [])
    assert cold.summary() == warm.summary() == {"backend": "counting 1", "sentences": 2, "failed": 1}


def test_another_backend_does_not_share_the_cache(fresh):
    fresh().read("The box is empty.")
    other = fresh()
    other.parser.backend = "counting 2"
    other.read("The box is empty.")
    assert other.parser.seen == ["The box is empty."]


@pytest.mark.parametrize("damage", [lambda b: b[:40], lambda b: b.replace(b"box", b"fox"), lambda b: b"\xff"])
def test_a_damaged_entry_is_parsed_again(fresh, tmp_path, damage):
    fresh().read("The box is empty.")
    (entry,) = tmp_path.glob("parses/*.sqlite")
    entry.write_bytes(damage(entry.read_bytes()))
    assert read(fresh(), "The box is empty.") == {"empty(box)"}


def test_a_sentence_past_the_limit_is_counted_and_not_parsed(fresh):
    reader = fresh()
    assert read(reader, "a box, " * 50_000, "box") == set()
    assert (reader.parser.seen, reader.summary()["failed"]) == ([], 1)


def test_a_warm_cache_needs_neither_spacy_nor_torch(reader):
    reader.read("There is a key on the table.")
    program = (
        "import sys; from nesta_registry import parse;"
        "print(parse('There is a key on the table.').facts, {'spacy', 'torch'} & set(sys.modules))"
    )
    output = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert output == "[('be_located_at', 'key', 'table')] set()\n"


def test_another_packages_extractor_is_asked_in_every_run(fresh):
    class Edited(Triples):
        predicate = "first"

        def extract(self, graph):
            return Facts([Fact(self.predicate, ("box",), 0.7)])

    assert read(EnglishReader(Counting(), Edited()), "The box is empty.") == {"first(box) 0.70"}
    Edited.predicate = "second"
    assert read(EnglishReader(Counting(), Edited()), "The box is empty.") == {"second(box) 0.70"}


@given(
    st.lists(st.sets(st.sampled_from(["oak chest", "iron chest", "chest 1", "key", "red key"])), max_size=4)
)
def test_what_was_read_with_other_names_changes_nothing(reader, name_sets):
    texts = [
        "You see an iron chest. The chest is open. It holds a key.",
        "The chest is open. It holds a key.",
    ]
    for names, text in product(name_sets, texts):
        assert reader.read(text, names) == EnglishReader(reader.parser, reader.extractor).read(text, names)


@pytest.mark.parametrize(
    "piece", ["(", "a (b ", '"a. ', " 'a", "a box:\n ", "Then add the mint. ", "x says: "]
)
def test_a_long_run_of_brackets_quotes_or_lists_is_read_to_its_end(fresh, piece):
    assert "empty(box)" in read(fresh(), piece * 20_000 + "\n\nThe box is empty.", "key")
