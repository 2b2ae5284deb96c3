"""Settings from YAML files, flags and keywords."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_registry import Config, build, load_result, run, sweep
from nesta_registry.config.yaml_files import read_yaml
from nesta_registry.sweeps.grid import points
from sweeping import BASE, outcomes

PLAIN = "max-steps: 10\nknowledge: [supplied, similarity]\nset:\n  lnn.discount: 0.5\n"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
TOY = "suite: ladders\npolicy: climber\n"


def saved(content, name="my sëttings.yaml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def nesta(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(toy):
    pass


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace(" ", "\xa0"),
        PLAIN.replace("max-steps: 10", "--Max_Steps: 010"),
        PLAIN.replace("[supplied, similarity]", "Supplied, similarity"),
        PLAIN.replace("set:\n  ", ""),
        PLAIN.replace("lnn.discount:", "learner.lnn:\n    discount:"),
        PLAIN.replace("set:\n  lnn.", "learner.lnn:\n  "),
        f"---\n# A comment\n\n{PLAIN}level:\n",
    ],
)
def test_ordinary_variations_give_the_same_settings(text):
    assert Config.of(saved(text)) == Config.of(
        {"lnn.discount": 0.5}, max_steps=10, knowledge="supplied,similarity"
    )


def test_flags_win_over_the_file_and_the_file_over_the_preset():
    config = Config.of(saved("preset: paper\nmemory: episodic\nseed: 1\nlnn.discount: 0.7"), seed=2)
    assert (config.extractor, config.memory, config.seed) == ("unary", "episodic", 2)
    options = config.options("learner", "lnn")
    assert (options["discount"], options["negation"]) == (0.7, False)


def test_a_later_choice_replaces_an_earlier_one_however_it_is_written():
    assert Config.of({"level": "easy"}, {"household.level": "hard"}).options("suite", "household") == {
        "level": "hard"
    }
    assert Config.of({"level": "easy"}, {"coin.level": "hard"}).level == "easy"
    assert Config.of({"pin": "a.lp"}, rules="b.lp").pin is None
    assert Config.of({"suite": "coin", "level": "easy"}, games="mine").level is None
    assert Config.of({"games": "mine"}, suite="coin").games is None


@pytest.mark.parametrize("name", ["2027", "001", "2027-01-04", "my gämes", "~nobody-at-all/games"])
def test_a_folder_keeps_its_name(name):
    assert Config.of(saved(f"games: {name}")).games == Path(name)


def test_a_tilde_is_the_home_folder_in_settings_and_options():
    assert Config.of(saved("rules: ~/mine.lp")).rules == Path.home() / "mine.lp"
    assert build("suite", "ladders", heights="~/heights").options.heights == Path.home() / "heights"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("- seed", "holds no settings"),
        (PLAIN[:30], ":2: .*expected ',' or ']'"),
        (b"seed: \x81", "not UTF-8"),
        ("max-steps: 1\nmax_steps: 2", ":2: 'max_steps' is given twice"),
        ("seed: 1\n---\nseed: 2", ":2: expected a single document"),
        ("sede: 1", "Did you mean 'seed'"),
        ("learner: lmn", "Did you mean 'lnn'"),
        ("preset: papr", "Did you mean 'paper'"),
        ("max-steps: 1:30", "Bad value '1:30'"),
        ('games: "a\\0b"', "NUL"),
        ("json: perhaps", "Bad value 'perhaps' for the setting 'json'"),
        ("twc.level: easy", "ambiguous"),
        ("seed: !!python/object/apply:os.getpid []", "takes no tag"),
        ("plugin: mine.py", "never load code"),
        ("base: {}\ngrid: {seed: [0]}", "nesta sweep"),
        ('{"splits": {}}', "config.yaml"),
        pytest.param(BOMB, "once aliases are expanded", id="alias bomb"),
        ("seed: &itself [*itself]", "once aliases are expanded"),
        pytest.param("seed: " + "[" * 10_000, "nested more than 20 deep", id="deep"),
        pytest.param("#" * 2**20 + "\n", "limit of 1 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_by_name(content, message):
    with pytest.raises(NestaError, match=f"^my sëttings.yaml.*{message}"):
        Config.of(saved(content))


def test_out_and_json_are_keys_like_any_flag():
    done = nesta("run", "--config", saved(f"{TOY}out: 2027-01-04\njson: true"))
    assert json.loads(done.stdout) == json.loads(Path("2027-01-04/result.json").read_text())
    assert not {"out", "json"} & load_result("2027-01-04").config.keys()


def test_out_in_a_file_holds_in_python_and_yields_to_the_flag():
    file = saved(f"{TOY}out: named")
    assert nesta("run", "--config", file, "--out", "flagged").stdout.startswith("split")
    assert not Path("named").exists()
    run(file)
    assert load_result("named").config == load_result("flagged").config


def test_a_sweep_has_its_own_out():
    sweep({"base": BASE | {"out": "unused", "json": True}, "grid": {"seed": [0]}}, "swept")
    assert len(outcomes("swept")) == 1
    assert not Path("unused").exists()
    with pytest.raises(NestaError, match="'out' cannot be an axis"):
        sweep({"base": BASE, "grid": {"out": ["a", "b"]}}, "other")


WORDS = ["base", "grid", "set", "seed", "games", "knowledge", "preset", "out", "lnn", "lnn.discount", "a=b"]
VALUES = ["", "~", "1", "010", "1e3", ".inf", "no", "2027-13-45", "<<", "=", "&a x", "*a", "!!int x", "é"]
documents = st.recursive(
    st.sampled_from(WORDS + VALUES),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(WORDS + VALUES), inner, max_size=3).map(
            lambda pairs: f"{{{', '.join(f'{key}: {value}' for key, value in pairs.items())}}}"
        )
    ),
    max_leaves=8,
)


@given(st.sampled_from(WORDS), documents)
def test_any_document_gives_settings_that_read_back_or_a_clear_error(key, value):
    file = Path(saved(f"{key}: {value}"))
    with suppress(NestaError):
        assert points(read_yaml(file))
    try:
        settings = Config.of(file).settings()
    except NestaError as error:
        assert str(error).startswith(str(file))
    else:
        assert Config.of(settings).settings() == settings
