import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.games import Edge
from nesta_plugins.common.graph_files import MAX_LINE_LENGTH, read_edges

EDGES = [Edge("café mug", "atlocation", "top shelf"), Edge("key", "relatedto", "lock")]
DUMP = (
    '/a/[/r/AtLocation/,/c/de/ei/,/c/de/regal/]\t/r/AtLocation\t/c/de/ei\t/c/de/regal\t{"weight": 1.0}\n'
    '/a/[/r/IsA/,/c/en/tea_cup/n/,/c/en/cup/]\t/r/IsA\t/c/en/tea_cup/n\t/c/en/cup\t{"a":";","weight": 2.5}\n'
    '/a/[/r/ExternalURL/,/c/en/cup/,/x/]\t/r/ExternalURL\t/c/en/cup\thttp://example.org/cup\t{"weight": 1}\n'
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("some graphs")

    def read(content, name="graph.tsv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_edges(folder / name)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "café_mug\tatlocation\ttop_shelf\nkey relatedto lock",
        "café_mug \t atlocation top_shelf\n  key   relatedto\tlock\t\n",
        "\ufeffCafé Mug\tAtLocation\tTop Shelf\r\n\r\n\t\t\r\nKey\tRelated To\tLock\r\n",
        "cafe\u0301 mug, /r/AtLocation, top shelf,\n# a comment\nkey,related_to,lock,1\n",
        '"café mug";"AtLocation";"top shelf";"1,0"\n;;;\nkey;RelatedTo;lock;1\n',
        "/r/AtLocation\t/c/en/café_mug/n\t/c/en/top_shelf\t1.0\n/r/RelatedTo\t/c/en/key\t/c/en/lock\t1.0",
        "AtLocation,café mug,top shelf\nRelatedTo,key,lock",
        "head,relation,tail\ncafé mug,AtLocation,top shelf\nhead,relation,tail\nkey,RelatedTo,lock",
        "object,relation,place,strength\ncafé mug,AtLocation,top shelf,1\nkey,RelatedTo,lock,1",
        "My own graph\n\nid;Tail;Head;Relation\n1;top shelf;café mug;AtLocation\n2;lock;key;RelatedTo",
        "My relation table\nthing,place,relation\ncafé mug,top shelf,AtLocation\nkey,lock,RelatedTo",
        "object,relation,place,source\ncafé mug,AtLocation,top shelf,wiki\nkey,RelatedTo,lock,me",
        "thing,relation,target,source\ncafé mug,AtLocation,top shelf,wiki\nkey,RelatedTo,lock,me",
        "source,subject,relation,object\nwiki,café mug,AtLocation,top shelf\nme,key,RelatedTo,lock",
        "Source,Target,Relation,Type\ncafé mug,top shelf,AtLocation,Directed\nkey,lock,RelatedTo,Directed",
        "place,relation,head\ntop shelf,AtLocation,café mug\nlock,RelatedTo,key",
        "/c/en/café_mug\t/c/en/top_shelf\t1\t/d/x\t/r/AtLocation\n/c/en/key\t/c/en/lock\t1\t/d/x\t/r/RelatedTo",
        "café mug\tAtLocation\ttop shelf\r\nkey\tRelatedTo\tlock\r\n".encode("utf-16"),
        "café mug;AtLocation;top shelf\r\nkey;RelatedTo;lock\r\n".encode("cp1252"),
    ],
)
def test_ordinary_variations_give_the_same_edges(read, text):
    assert read(text) == EDGES


def test_a_users_own_relations_follow_the_order_of_the_file(read):
    assert read("relation isa end") == [Edge("relation", "isa", "end")]
    assert read("stove heats pan") == [Edge("stove", "heats", "pan")]
    assert read("IsA pan pot\nheats stove pan 0.5")[1] == Edge("stove", "heats", "pan", 0.5)


def test_the_dump_gives_its_english_edges_and_says_what_it_left_out(read, caplog):
    assert read(gzip.compress(DUMP.encode()), "dump.csv.gz") == [Edge("tea cup", "isa", "cup", 2.5)]
    assert "left out 2 edges" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no English edges"),
        ("head\trelation\ttail\n", "no English edges"),
        ("key atlocation box\n\nkey atlocation", "graph.tsv:3: 2 fields"),
        ("key,,box", ":1: no head"),
        ("\tisa\tbox\t1.5", ":1: no head"),
        ("key,box,AtLocation", ":1: the relation comes last"),
        ("relation,tail,weight\nisa,box,1", ":1: a header without a head"),
        ("1,2,3", ":1: no head"),
        ("red key atlocation box", ":1: the weight 'box'"),
        ("key atlocation box nan", "the weight 'nan'"),
        ("key atlocation box -1", "the weight '-1'"),
        ("head,relation,tail\nkey,isa,thing,3,4", ":2: 5 fields under a header of 3"),
        (DUMP[:-20], ":3: an assertion that is cut short"),
        ('{"key": "box", "cup": "shelf", "hat": "hook"}', ":1: "),
        (b"key atlocation \x81", "not UTF-8"),
        ("a,b,relation,c,d\n1,key,isa,thing,2", ":1: a header without a head"),
        ("key atlocation box".encode("utf-16-le"), ":1: the control character"),
        pytest.param("x" * MAX_LINE_LENGTH, "past the limit", id="long line"),
    ],
)
def test_what_cannot_be_read_is_an_error(read, content, message):
    with pytest.raises(NestaError, match=message):
        read(content)


@pytest.mark.parametrize(
    "content", [gzip.compress(DUMP.encode())[:-10], b"key atlocation box"], ids=["cut", "plain"]
)
def test_a_broken_archive_is_an_error(read, content):
    with pytest.raises(NestaError, match="not a whole gzip file"):
        read(content, "dump.csv.gz")


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(NestaError, match="No such file"):
        read_edges(tmp_path / "graph.tsv")


terms = st.lists(st.text("abcé1'-", min_size=1, max_size=5), min_size=1, max_size=3).map(" ".join)
edges = st.builds(Edge, terms, st.sampled_from(["atlocation", "isa"]), terms, st.floats(0, 100))


@given(st.lists(edges, min_size=1), st.sampled_from(["\t", " ", ",", "; "]), st.booleans())
def test_written_edges_read_back(read, edges, separator, as_uris):
    def line(head, relation, tail, weight):
        fields = (f"/r/{relation}", f"/c/en/{head}", f"/c/en/{tail}") if as_uris else (head, relation, tail)
        return separator.join(field.replace(" ", "_") for field in (*fields, str(weight)))

    assert read("\n".join(line(*edge) for edge in edges)) == edges


pieces = ["key", "isa", "/r/", "/c/en/", "/a/[", "\t", " ", ",", ";", '"', "\n", "{", "}", "1", "\0", "_"]


@given(st.lists(st.sampled_from(pieces), max_size=25).map("".join) | st.text() | st.binary())
def test_any_input_gives_whole_edges_or_a_clear_error(read, content):
    try:
        assert all(edge.head and edge.relation and edge.tail for edge in read(content))
    except NestaError as error:
        assert "graph.tsv" in str(error)
