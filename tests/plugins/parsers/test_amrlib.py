"""The amrlib back end, with a tiny T5 that learns two shapes of sentence by heart."""

import io
import json
import shutil
import tarfile

import pytest
import torch

from loopback import serving
from nesta_core.component import Context, silent
from nesta_core.errors import NestaError
from nesta_plugins.parsers import bart_tokenizer, published
from nesta_registry import build, parse

LESSONS = {
    "You are carrying a basket.": "( carry-01 :ARG0 ( you ) :ARG1 ( basket ) )",
    "There is a bottle on the basket.": "( bottle :location ( basket ) )",
    "Hmm.": ") )",
}
RELEASE = published.MODELS["parse_xfm_bart_base"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    pytest.importorskip("amrlib")
    import tokenizers
    import transformers

    words = ["<pad>", "</s>", "<unk>", *sorted(set(" ".join([*LESSONS, *LESSONS.values()]).split()))]
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: n for n, w in enumerate(words)}, "<unk>"))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    backend.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="<pad>", eos_token="</s>"
    )
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 1, "num_heads": 4, "dropout_rate": 0.0}
    torch.manual_seed(0)
    t5 = transformers.T5ForConditionalGeneration(
        transformers.T5Config(vocab_size=len(words), decoder_start_token_id=0, **sizes)
    )
    batch = tokenizer(list(LESSONS), text_target=list(LESSONS.values()), padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(t5.parameters(), lr=0.01)
    for _ in range(120):
        t5(batch.input_ids, batch.attention_mask, labels=batch.labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    t5.config.task_specific_params = {
        "parse_amr": {"model_name_or_path": "t5", "max_in_len": 12, "max_out_len": 20}
    }
    folder = tmp_path_factory.mktemp("models") / "tiny model"
    t5.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder / "amrlib_meta.json").write_text(json.dumps({"inference_module": ".parse_xfm.inference"}))
    return folder


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Serves an archive from the loopback address, in place of the published one."""
    file = tmp_path / "site" / RELEASE / f"model_{RELEASE}.tar.gz"
    file.parent.mkdir(parents=True)
    with serving(tmp_path / "site") as address:
        monkeypatch.setattr(published, "RELEASES", address)
        yield file


def test_a_model_sees_masks_and_the_facts_have_names(model):
    text = "You are carrying a blorp and a wet T-shirt."
    result = parse(text, names=["blorp", "wet T-shirt"], set={"amr.model": str(model)}, device="cpu")
    assert [fact[1] for fact in result.facts if fact[0] == "carry"] == ["blorp", "wet T-shirt"]
    assert list(result.graphs) == ["You are carrying a basket."]
    assert result.backend.startswith("amrlib") and "tiny model" in result.backend


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("beams", [1, 4])
def test_auto_parses_on_cuda_and_finds_the_graphs_that_the_cpu_does(model, beams):
    sentences = ["You are carrying a basket.", "There is a bottle on the basket."]
    auto, cpu = Context(device="auto"), Context(device="cpu")
    graphs = [
        [
            graph.penman
            for graph in build("parser", "amr", context, model=str(model), beams=beams).parse(sentences)
        ]
        for context in (auto, cpu)
    ]
    assert auto.devices == {"cuda"}
    assert graphs[0] == graphs[1]


def test_a_failed_or_overlong_sentence_spoils_no_other(model):
    sentences = ["Hmm.", "There is a bottle on the basket.", "You are carrying " * 9]
    failed, parsed, overlong = build("parser", "amr", model=str(model), beams=1).parse(sentences)
    assert (failed, overlong) == (None, None)
    assert ":location" in parsed.penman


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("CUDA error: device-side assert triggered")])
def test_a_crash_of_the_model_is_not_cached_as_a_failed_sentence(model, monkeypatch, error):
    import transformers

    def crash(*arguments, **options):
        raise error

    settings = {"set": {"amr.model": str(model)}, "device": "cpu"}
    with monkeypatch.context() as patch:
        patch.setattr(transformers.T5ForConditionalGeneration, "generate", crash)
        with pytest.raises(NestaError, match="the model failed"):
            parse("You are carrying a basket.", **settings)
    assert parse("You are carrying a basket.", **settings).facts == [("carry", "basket")]


def test_a_model_with_no_tokenizer_gets_the_pinned_one_and_then_needs_no_network(
    model, tmp_path, monkeypatch
):
    import huggingface_hub

    copy = shutil.copytree(model, tmp_path / "copy", ignore=shutil.ignore_patterns("tokenizer*"))
    config = json.loads((copy / "config.json").read_text())
    config["task_specific_params"]["parse_amr"] |= {
        "model_name_or_path": "facebook/bart-large",
        "max_in_len": 1,
    }
    (copy / "config.json").write_text(json.dumps(config))
    try:
        bart_tokenizer.fetched(copy, silent)
    except NestaError as error:
        pytest.skip(str(error))
    monkeypatch.delattr(bart_tokenizer, "_download")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    # The tokenizer finds the sentence too long for this model.
    assert build("parser", "amr", model=str(copy)).parse(["You see a key."]) == [None]
    assert build("parser", "amr", model=RELEASE).downloads() == {RELEASE: False, bart_tokenizer.NAME: True}


def test_changed_weights_change_the_backend(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    before = build("parser", "amr", model=str(copy)).backend
    (copy / "model.safetensors").write_bytes(b"damaged")
    parser = build("parser", "amr", model=str(copy))
    assert parser.backend != before
    with pytest.raises(NestaError, match="cannot load the model"):
        parser.parse(["Hmm."])


def test_a_published_model_is_downloaded_once(model, publish):
    with tarfile.open(publish, "w:gz") as tar:
        tar.add(model, f"model_{RELEASE}")
    settings = {"amr.model": "parse_xfm_bart_base"}
    assert parse("You are carrying a key.", names=["key"], set=settings).facts == [("carry", "key")]
    publish.unlink()
    assert parse("There is a bottle on the basket.", set=settings).facts == [
        ("be_located_at", "bottle", "basket")
    ]


@pytest.mark.parametrize(("name", "kind"), [("../../escaped", tarfile.REGTYPE), ("m/link", tarfile.SYMTYPE)])
def test_an_unsafe_archive_leaves_nothing(publish, tmp_path, name, kind):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, "elsewhere"
    with tarfile.open(publish, "w:gz") as tar:
        tar.addfile(member, io.BytesIO())
    with pytest.raises(NestaError, match="not a usable model"):
        parse("Hmm.", set={"amr.model": RELEASE})
    assert [
        path for path in (tmp_path / "cache").rglob("*") if path.is_file() and path.suffix != ".lock"
    ] == []


def test_a_wrong_model_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(NestaError, match="Did you mean 'parse_xfm_bart_base'"):
        parse("Hmm.", set={"amr.model": "parse_xfm_bart_bas"})
    with pytest.raises(NestaError, match=r"no amrlib_meta\.json"):
        parse("Hmm.", set={"amr.model": str(tmp_path)})
