"""The policy against `transformers serve`, with a small model."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from nesta_registry import run

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def address():
    for module in ("openai", "fastapi", "uvicorn", "accelerate"):
        pytest.importorskip(module, reason="needs nesta[llm] and transformers[serving]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--dtype", "float32"]
    with subprocess.Popen(
        [*command, "--device", "cpu", "--host", "127.0.0.1", "--port", str(port)]
    ) as server:
        try:
            wait_until_healthy(server, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def wait_until_healthy(server, url):
    deadline = time.monotonic() + 600
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urlopen(url, timeout=5):
            return
        time.sleep(0.5)
    pytest.fail("transformers serve did not start")


def test_a_small_model_plays_and_its_tokens_are_counted(address):
    small = {"level": "easy", "household.games": 1, "household.train_games": 1, "max-steps": 1}
    finished = run(small, {"llm.base_url": address, "llm.model": MODEL, "llm.max_tokens": 12}, policy="llm")
    notes = [episode.steps[0].choice.notes for (episode,) in finished.episodes.values()]
    assert all(note["reply"] and note["prompt_tokens"] > 100 for note in notes)
    assert 0 < finished.policy.usage["completion_tokens"] <= 12 * len(notes)
