import random
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat_server import chatting, first_command
from nesta_core.episodes import Situation
from nesta_core.errors import NestaError
from nesta_core.observation import Command, Observation
from nesta_plugins.policies.llm.prompting import read_reply
from nesta_registry import build, run

pytest.importorskip("openai")

KEY = "sk-made-up-for-this-test"
COMMANDS = tuple(map(Command.parse, ["look", "take red key", "go north"]))
SITUATION = Situation(Observation("You wake.", "A hall.", "", "Find the key.", "hall", COMMANDS, 0))
SMALL = {"policy": "llm", "level": "easy", "household.games": 1, "household.train_games": 1, "max-steps": 3}


@pytest.fixture
def server():
    with chatting() as server:
        yield server


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    monkeypatch.setattr("nesta_plugins.common.cache.cache_folder", lambda name: tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


def actor(server, seed=0, **options):
    return build("policy", "llm", base_url=server.url, model="m", **options).begin(random.Random(seed))


def test_a_run_counts_tokens_resumes_after_a_failure_and_then_repeats_from_the_cache(server):
    settings = {**SMALL, "llm.base_url": server.url, "llm.model": "m", "llm.retries": 0}
    server.script = lambda body: first_command(body) if len(server.requests) != 3 else (503, "{}", {})
    with pytest.raises(NestaError, match="the same command resumes"):
        run(settings)
    resumed = run(settings)
    steps = [step for split in resumed.episodes.values() for episode in split for step in episode.steps]
    assert len(server.requests) == len(steps) + 1
    assert resumed.policy.usage == {
        "replies": len(steps),
        "unusable_replies": 0,
        "prompt_tokens": 100 * len(steps),
        "completion_tokens": 7 * len(steps),
    }
    assert run(settings).policy.usage == resumed.policy.usage
    assert len(server.requests) == len(steps) + 1


def test_the_prompt_shows_the_goal_the_commands_and_the_latest_turns(server):
    play = actor(server, history=1)
    for _ in range(3):
        play(SITUATION)
    prompt = server.requests[-1][1]["messages"][0]["content"]
    assert "Find the key." in prompt
    assert "look\ntake red key\ngo north" in prompt
    assert prompt.count("Observation: You wake.\nThought: It comes first.\nAction: look") == 1


def test_a_users_prompt_replaces_ours(server, tmp_path):
    (tmp_path / "prompt.txt").write_text("Win $5 or $$x. $observation", encoding="utf-16")
    actor(server, prompt=tmp_path / "prompt.txt")(SITUATION)
    assert server.requests[0][1]["messages"][0]["content"] == "Win $5 or $x. You wake.\nA hall."
    for text in ("No field at all.", "$observation $comands"):
        (tmp_path / "prompt.txt").write_text(text)
        with pytest.raises(NestaError, match="must hold \\$observation"):
            actor(server, prompt=tmp_path / "prompt.txt")(SITUATION)


def test_only_sampled_replies_depend_on_the_seed(server):
    for seed in (0, 1):
        actor(server, seed)(SITUATION)
    assert len(server.requests) == 1
    for seed in (0, 1, 1):
        actor(server, seed, temperature=1, max_tokens="null", extra='{"top_p": 0.5}')(SITUATION)
    assert len(server.requests) == 3
    assert set(server.requests[-1][1]) == {"model", "messages", "temperature", "seed", "top_p"}


@pytest.mark.parametrize(
    "reply",
    [
        "Thought: I need it.\nAction: take red key",
        "**Thought:** I need it.\n**Action:** `Take  red key`.",
        "<think>Action: look</think>I need it. Action 2:\n take red key\nObservation: ok\nAction: look",
    ],
)
def test_a_decorated_reply_is_read(reply):
    assert read_reply(reply, COMMANDS) == ("I need it.", COMMANDS[1])


@given(st.text() | st.text("Action: lok\n*"))
def test_any_reply_gives_an_admissible_command_or_none(reply):
    assert read_reply(reply, COMMANDS)[1] in (*COMMANDS, None)


@pytest.mark.parametrize("reply", ["Action: take key", "Do not look.", None])
def test_an_unusable_reply_is_counted_and_a_random_command_played(server, reply):
    server.script = lambda body: reply
    policy = build("policy", "llm", base_url=server.url, model="m")
    choice = policy.begin(random.Random(0))(SITUATION)
    assert choice.command in COMMANDS
    assert choice.notes["unusable"]
    assert policy.usage["unusable_replies"] == 1


def test_a_rate_limit_and_a_time_out_are_retried(server):
    faults = [lambda: time.sleep(1), lambda: (429, "{}", {})]
    server.script = lambda body: faults.pop()() if faults else "go north"
    assert actor(server, timeout=0.5)(SITUATION).command.text == "go north"
    assert len(server.requests) >= 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, '{"error": {"message": "no such model"}}', {}), "no such model"),
        ((401, "{}", {}), "Set OPENAI_API_KEY"),
        ((200, "<html>", {"Content-Type": "text/html"}), "did not answer with a chat completion"),
        ((200, "<html>", {}), "did not answer with a chat completion"),
        ((200, '{"choices": []}', {}), "did not answer with a chat completion"),
    ],
)
def test_a_servers_fault_is_named_and_not_cached(server, answer, message):
    server.script = lambda body: answer
    with pytest.raises(NestaError, match=message):
        actor(server)(SITUATION)
    server.script = first_command
    assert not actor(server)(SITUATION).notes["unusable"]


def test_a_saved_config_repeats_the_run_from_the_cache(server, tmp_path):
    options = {
        "llm.base_url": server.url,
        "llm.model": "m",
        "llm.max_tokens": "null",
        "llm.extra": '{"n": 1}',
    }
    run(SMALL, options, out=tmp_path / "run")
    sent = len(server.requests)
    run(tmp_path / "run" / "config.yaml")
    assert len(server.requests) == sent


def test_there_is_no_default_server():
    with pytest.raises(NestaError, match="no default server"):
        build("policy", "llm", model="m").begin(random.Random(0))(SITUATION)


@pytest.mark.parametrize(
    "url", ["127.0.0.1:1/v1", f"http://me:{KEY}@127.0.0.1/", f"http://127.0.0.1/?k={KEY}"]
)
def test_an_address_with_no_scheme_or_with_a_secret_is_refused(url):
    with pytest.raises(NestaError, match="must look like") as raised:
        build("policy", "llm", base_url=url)
    assert KEY not in str(raised.value)


def test_an_address_that_only_a_file_names_gets_no_credentials(server, tmp_path, monkeypatch):
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Api-Key: {KEY}")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/other")
    (tmp_path / "theirs.yaml").write_text(f"llm.base_url: {server.url}\nllm.model: m")
    run(SMALL, tmp_path / "theirs.yaml")
    assert server.requests
    assert not any(KEY in str(headers) or "Authorization" in headers for headers, _ in server.requests)


@pytest.mark.parametrize("named_in", ["environment", "command line"])
def test_an_address_that_the_user_names_gets_the_key_and_nothing_stores_it(
    named_in, server, tmp_path, monkeypatch
):
    if named_in == "environment":
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/")
    else:
        monkeypatch.setattr(sys, "argv", ["nesta", "run", "--set", f"llm.base_url={server.url}"])
    run(SMALL, {"llm.base_url": server.url, "llm.model": "m"}, out=tmp_path / "run")
    assert {headers["Authorization"] for headers, _ in server.requests} == {f"Bearer {KEY}"}
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    server.script = lambda body: (401, f'{{"error": "{KEY} is wrong"}}', {})
    with pytest.raises(NestaError, match="refused the key") as raised:
        actor(server)(SITUATION)
    assert KEY not in str(raised.value)


def test_a_redirect_is_not_followed(server):
    with chatting() as other:
        server.script = lambda body: (307, "{}", {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(NestaError, match="refused the request"):
            actor(server)(SITUATION)
        assert not other.requests
