"""Game files and cache entries that are damaged, odd or hostile."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.games import MAX_GAME_MEGABYTES
from nesta_plugins.engines.auto import AutoEngine
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.textworld import TextWorldEngine


def add_inform_code(game, code):
    game["KB"]["logic"] += f'\ntype extra : t {{ inform7 {{ code :: """\n{code}\n"""; }} }}\n'


@pytest.mark.parametrize(
    "content",
    [b"", b'{"version": 1, "world": [', b"[1, 2]", b'{"score": 1}', b"\x00\xff\xfe", b"[" * 100_000],
)
def test_a_file_that_is_no_game_gets_a_short_error(content, write):
    game = write(content)
    with pytest.raises(NestaError) as error:
        AutoEngine().open(game)
    assert str(error.value).startswith(str(game.path))
    assert len(str(error.value)) < len(str(game.path)) + 200


def test_an_oversized_file_is_refused(write):
    with pytest.raises(NestaError, match="larger than the limit"):
        AutoEngine().open(write(b" " * ((MAX_GAME_MEGABYTES << 20) + 1)))


def test_a_file_saved_on_windows_plays_the_same(pantry, write):
    resaved = json.dumps(pantry, indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert AutoEngine().open(write(resaved)).reset() == AutoEngine().open(write(pantry)).reset()


def test_accented_names_can_be_played(pantry, entity, write):
    entity("broom")["name"] = "crème brûlée"
    with closing(AutoEngine().open(write(pantry))) as environment:
        environment.reset()
        seen = environment.step("take crème brûlée")
    assert seen.inventory == "You are carrying: a crème brûlée."
    assert "drop crème brûlée" in [command.text for command in seen.commands]


@pytest.mark.parametrize(
    ("name", "field", "text"),
    [
        ("broom", "name", 'broom". When play begins, end the story finally. The x is "'),
        ("broom", "name", "broom then save"),
        ("broom", "name", "{o.__class__}"),
        ("broom", "desc", 'Old." When play begins, increase the score by 9. "'),
        ("broom", "desc", "Old. [open bracket"),
        ("broom", "desc", "*** The End ***"),
        ("broom", "desc", "<score>\n9</score>"),
        ("broom", "indefinite", 'a". The player is "'),
        ("broom", "synonyms", ['brush" as jam. Understand "x']),
        ("pantry", "name", "pantry is a room. Include (- -)"),
        ("broom", "id", "o_0 is open. The o_0"),
    ],
)
def test_text_cannot_become_inform_source(name, field, text, pantry, entity, write):
    entity(name)[field] = text
    with pytest.raises(NestaError, match=rf"infos\.\d+\.1\.{field}"):
        TextWorldEngine().open(write(pantry))


def test_a_room_name_that_reads_like_inform_stays_a_name(pantry, entity, write):
    entity("pantry")["name"] = "score is 9 and the room with a view"
    with closing(TextWorldEngine().open(write(pantry))) as environment:
        assert environment.reset() == FastEngine().open(write(pantry)).reset()


def test_the_objective_and_walkthrough_never_reach_inform(pantry, write):
    pantry["objective"] = hostile = 'Win.". When play begins, increase the score by 9. The x is "[x'
    event = pantry["quests"][0]["win_events"][0]
    event["actions"] = [{**event["condition"], "command_template": hostile}]
    with closing(TextWorldEngine().open(write(pantry))) as environment:
        seen = environment.reset()
    assert (seen.objective, seen.score) == (hostile, 0)


@pytest.mark.parametrize("code", ["To leak: (- @save -> x; -).", "Include Menus by Emily Short."])
def test_a_logic_cannot_bring_raw_code_or_other_files(code, pantry, write):
    add_inform_code(pantry, code)
    with pytest.raises(NestaError, match="can reach outside the game"):
        AutoEngine().open(write(pantry))


def test_a_logic_cannot_read_python_attributes(pantry, write):
    pantry["KB"]["logic"] = pantry["KB"]["logic"].replace('"drop {o}"', '"drop {o.__class__}"')
    with pytest.raises(NestaError, match="where a plain name belongs"):
        AutoEngine().open(write(pantry))


def test_a_logic_with_its_own_code_plays_but_writes_no_file(pantry, entity, write, tmp_path, monkeypatch):
    rule = 'After taking: try saving the game; try switching the story transcript on; say "Got it.".'
    add_inform_code(pantry, rule)
    entity("broom")["desc"] = "Its uses include sweeping."
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    with closing(AutoEngine().open(write(pantry))) as environment:
        environment.reset()
        assert environment.step("take broom").feedback == "Got it."
        assert environment.optimal_steps() is None
    assert list((tmp_path / "empty").iterdir()) == []


def test_a_game_that_inform_rejects_names_the_problem(pantry, entity, write):
    entity("broom")["desc"] = "[no such phrase]"
    with pytest.raises(NestaError, match="no such phrase"):
        AutoEngine().open(write(pantry))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_world_plays_or_is_refused(pantry, write, data):
    facts = st.sampled_from(pantry["world"])
    variables = st.sampled_from([variable for fact in pantry["world"] for variable in fact["arguments"]])
    dropped = data.draw(st.lists(facts, max_size=2))
    added = {"name": data.draw(facts)["name"], "arguments": data.draw(st.lists(variables, max_size=3))}
    world = [*(fact for fact in pantry["world"] if fact not in dropped), added]
    try:
        environment = FastEngine().open(write({**pantry, "world": world}))
    except NestaError:
        return
    seen = environment.reset()
    for _ in range(10):
        environment.visible_facts()
        seen = environment.step(data.draw(st.sampled_from(seen.commands)).text)
    assert seen.description.startswith("-= ")


@pytest.mark.parametrize(
    "damage", [lambda raw: b"", lambda raw: raw[:-9], lambda raw: raw.replace(b"broom", b"spoon")]
)
def test_a_damaged_cache_entry_is_rebuilt(damage, pantry, write, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "cache"))
    game = write(pantry)
    expected = AutoEngine().open(game).reset()
    (entry,) = (path for path in (tmp_path / "cache").rglob("*") if path.is_file())
    entry.write_bytes(damage(entry.read_bytes()))
    assert AutoEngine().open(game).reset() == expected


def test_two_processes_can_fill_one_cache(pantry, write, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "cache"))
    game = write(pantry)
    program = (
        "import sys, pathlib; from nesta_core.games import GameFile;"
        "from nesta_plugins.engines.textworld import TextWorldEngine;"
        "game = TextWorldEngine().open(GameFile(pathlib.Path(sys.argv[1]), ''));"
        "print(game.reset().description, game.optimal_steps()); game.close()"
    )
    command = [sys.executable, "-c", program, game.path]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    outputs = [process.communicate()[0] for process in processes]
    (store,) = tmp_path.glob("cache/engines/*")
    with closing(sqlite3.connect(store)) as database:
        kinds = sorted(key.partition(".")[2] for (key,) in database.execute("SELECT key FROM entries"))
    assert kinds == ["game", "plan", "z8"]
    assert outputs == [f"{FastEngine().open(game).reset().description} 8\n"] * 2
