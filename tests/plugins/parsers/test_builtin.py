import asyncio
import random
import shutil

import penman
import pytest
import rattler
import smatch

from nesta_core.errors import NestaError
from nesta_core.files import cache_folder
from nesta_plugins.parsers.english import MODEL
from nesta_registry import build


def graph_of(sentence, parser="amr"):
    (graph,) = build("parser", parser).parse([sentence])
    return penman.decode(graph.penman)


def test_amr_has_propbank_frames():
    expected = "(p / possible-01 :ARG1 (s / see-01 :ARG0 (y / you) :ARG1 (c / cabinet :mod (s2 / shoe))))"
    assert graph_of("You can see a shoe cabinet.") == penman.decode(expected)


def test_a_shared_subject_is_one_node():
    expected = "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b) :polarity -)"
    assert graph_of("The boy does not want to go.") == penman.decode(expected)


def test_spacy_gives_dependencies():
    graph = graph_of('You take the "red" key.', "spacy")
    assert {("w2", ":nsubj", "w1"), ("w2", ":instance", '"take"'), ("w2", ":dobj", "w7")} <= set(
        graph.triples
    )


@pytest.mark.parametrize(
    ("file", "target"), [("ibm-parser-textworld.txt", 0.9), ("little-prince-dev.txt", 0.67)]
)
def test_smatch(shared_data, monkeypatch, file, target):
    random.seed(0)
    monkeypatch.setattr(random, "seed", lambda: None)
    golds = list(penman.iterparse((shared_data / "amr" / file).read_text()))
    rows = []
    for gold, graph in zip(
        golds, build("parser", "amr").parse([g.metadata["snt"] for g in golds]), strict=True
    ):
        smatch.match_triple_dict.clear()
        pair = (graph.penman if graph else "(a / amr-empty)", penman.format(penman.Tree(gold.node)))
        rows.append(smatch.get_amr_match(*(" ".join(text.split()) for text in pair)))
    assert smatch.compute_f(*map(sum, zip(*rows, strict=True)))[2] >= target


def test_damaged_weights_are_refused_although_they_would_load(tmp_path, monkeypatch):
    build("parser", "amr").parse(["You see a key."])
    model = shutil.copytree(cache_folder("models") / MODEL, tmp_path / "models" / MODEL)
    with (model / "tok2vec" / "model").open("r+b") as weights:
        weights.seek(3_000_000)
        weights.write(bytes(4096))
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path))
    with pytest.raises(NestaError, match=r"wrong checksum.*Delete the folder"):
        build("parser", "amr").parse(["You see a key."])


def test_offline_with_no_model_says_where_to_put_it(tmp_path, monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError("no route")

    monkeypatch.setenv("NESTA_CACHE", str(tmp_path))
    monkeypatch.setattr(rattler, "Gateway", offline)
    parser = build("parser", "amr")
    with pytest.raises(NestaError, match=r"no route.*copy the model's folder.*en_core_web_sm-3\.8\.0"):
        parser.parse(["You see a key."])
    assert parser.downloads() == {"en_core_web_sm-3.8.0": False}


def test_the_model_is_fetched_inside_a_running_event_loop(tmp_path, monkeypatch):
    class Offline:
        def __init__(self, *arguments, **options):
            pass

        async def query(self, *arguments, **options):
            raise ConnectionError("the index was asked")

    async def notebook_cell():
        build("parser", "amr").parse(["You see a key."])

    monkeypatch.setenv("NESTA_CACHE", str(tmp_path))
    monkeypatch.setattr(rattler, "Gateway", Offline)
    with pytest.raises(NestaError, match="the index was asked"):
        asyncio.run(notebook_cell())
