import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from loopback import serving
from nesta_core.errors import NestaError
from nesta_plugins.common import minilm
from nesta_plugins.knowledge import encoder
from nesta_plugins.knowledge.encoder import Encoder

TEXTS = ["fridge", "refrigerator", "Where should I put the old and very wet tennis shoes?"]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def offline(script, **variables):
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", **variables}
    command = [sys.executable, "-c", f"import sys; from {encoder.__name__} import Encoder; {script}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_vectors_do_not_depend_on_the_batch_or_the_cache(cache):
    together = Encoder()(TEXTS)
    assert together[0] @ together[1] > 0.8 > together[0] @ together[2]
    assert np.array_equal(Encoder()(TEXTS), together)
    shutil.rmtree(cache)
    singly = Encoder()
    assert np.array_equal([singly([text])[0] for text in TEXTS], together)


def test_a_warm_cache_needs_no_model_and_no_heavy_import(tmp_path):
    Encoder()(TEXTS)
    heavy = "{'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    done = offline(f"print(Encoder()({TEXTS}).shape, {heavy})", HF_HUB_CACHE=str(tmp_path / "empty"))
    assert done.stdout == "(3, 384) set()\n"


def test_new_names_need_no_network_once_the_model_is_here(monkeypatch):
    Encoder()(["fridge"])
    lookups = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: lookups.append(address) or [])
    assert Encoder()(["freezer"]).any()
    assert not lookups


def test_offline_with_empty_caches_it_says_what_to_supply(tmp_path):
    done = offline("Encoder()(['fridge'])", HF_HUB_CACHE=str(tmp_path / "empty"))
    message = done.stderr.splitlines()[-1]
    assert "all-MiniLM-L6-v2" in message
    assert "similarity.model=FOLDER" in message


def test_a_hub_that_does_not_answer_is_not_waited_for(tmp_path):
    with serving(tmp_path) as address:
        pass  # Now nothing listens there.
    done = offline("Encoder()(['a'])", HF_HUB_OFFLINE="0", HF_ENDPOINT=address, HF_HUB_CACHE=str(tmp_path))
    assert "could not be downloaded" in done.stderr
    assert "Retrying" not in done.stderr


def test_damaged_weights_are_refused_although_they_would_load(tmp_path):
    folder = minilm.fetched("skip this test")
    model = tmp_path / "hub" / folder.parents[1].name
    copy = shutil.copytree(folder, model / "snapshots" / folder.name)
    with (copy / "model.safetensors").open("r+b") as weights:
        weights.seek(50_000_000)
        weights.write(bytes(4096))
    done = offline("Encoder()(['fridge'])", HF_HUB_CACHE=str(model.parent))
    assert f"{model}: the model is damaged" in done.stderr


def test_a_corrupt_entry_or_database_is_computed_again(cache):
    expected = Encoder()(TEXTS)
    (path,) = cache.glob("embeddings/*.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entries SET value = zeroblob(768) WHERE key = 'fridge'")
    assert np.array_equal(Encoder()(TEXTS), expected)
    path.write_bytes(b"not a database" * 100)
    assert np.array_equal(Encoder()(TEXTS), expected)
    assert path.read_bytes().startswith(b"SQLite")


def test_a_local_folder_is_used_and_its_faults_are_named(tmp_path):
    expected = Encoder()(TEXTS)
    folder = tmp_path / "my model"
    shutil.copytree(minilm.downloaded(), folder)
    assert np.array_equal(Encoder(folder)(TEXTS), expected)
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(NestaError, match="my model: cannot load"):
        Encoder(folder)(TEXTS)
    (folder / "tokenizer.json").unlink()
    with pytest.raises(NestaError, match=r"tokenizer\.json: No such file"):
        Encoder(folder)(TEXTS)


def test_too_many_terms_are_refused():
    with pytest.raises(NestaError, match="past the limit"):
        Encoder()(list(map(str, range(encoder.MAX_TERMS + 1))))
