import random
import shutil
import tarfile

import pytest
from click.testing import CliRunner

from chat_server import chatting
from nesta_cli.main import main
from nesta_core.component import Component
from nesta_core.episodes import Choice
from nesta_core.facts import Fact, Facts
from nesta_core.graphs import Graph
from nesta_core.hooks import HOOKS, Offer
from nesta_core.observation import Command
from nesta_core.rules.model import RuleSet
from nesta_registry import check_plugin
from nesta_registry.discovery.catalog import Listing, catalog
from nesta_registry.discovery.conformance.checking import CASES, ConformanceError

FEW_GAMES = {"games": 1, "train_games": 1, "level": "easy"}


@pytest.fixture
def chat_server():
    with chatting() as server:
        yield server


def _unpack_one_game(archive, split):
    with tarfile.open(archive) as contents:
        game = next(m for m in contents if m.name.endswith(".tw-pddl") and "/train/" in m.name)
        (split / "task/trial").mkdir(parents=True)
        (split / "task/trial/game.tw-pddl").write_bytes(contents.extractfile(game).read())


def _bell():
    import gymnasium

    class Bell(gymnasium.Env):
        def reset(self, seed=None, options=None):
            return "You see a bell.", {"admissible_commands": ["ring bell"]}

        def step(self, action):
            return "It rings.", 1.0, True, False, {}

    return Bell()


# ScienceWorld's simulator is too slow for the suite. `nesta plugins check scienceworld` checks it.
BUILT_IN = [li for li in catalog().listings if li.built_in and li.address != "suite.scienceworld"]


@pytest.mark.parametrize("listing", BUILT_IN, ids=lambda li: li.address)
def test_every_built_in_conforms(listing, request, tmp_path, monkeypatch):
    fields = listing.load().Options.model_fields
    options = {key: value for key, value in FEW_GAMES.items() if key in fields}
    if listing.address == "knowledge.conceptnet":
        options["path"] = request.getfixturevalue("shared_data") / "conceptnet/AtLocation.tsv"
    if listing.address == "suite.twc":
        # The games go into a cache of their own, as if they had been downloaded.
        copy = shutil.copytree(
            request.getfixturevalue("shared_data") / "twc/easy",
            tmp_path / "easy",
            copy_function=shutil.copyfile,
        )
        monkeypatch.setattr("nesta_plugins.suites.twc.cache_folder", lambda name: copy.parent)
    if listing.address == "suite.express" and not shutil.which("java"):
        pytest.skip("java is not on PATH")
    if listing.address == "policy.llm":
        pytest.importorskip("openai")
        options |= {"base_url": request.getfixturevalue("chat_server").url, "model": "any"}
    if listing.address == "suite.alfworld":
        _unpack_one_game(request.getfixturevalue("shared_data") / "alfworld.tar.xz", tmp_path / "train")
        monkeypatch.setenv("ALFWORLD_DATA", str(tmp_path))
    if listing.address == "suite.gymnasium":
        spec = pytest.importorskip("gymnasium").envs.registration.EnvSpec("Bell-v0", _bell)
        monkeypatch.setitem(pytest.importorskip("gymnasium").registry, spec.id, spec)
        options["id"] = spec.id
    assert len(check_plugin(listing.address, **options).faults) == len(CASES[listing.kind])


def test_every_kind_has_cases():
    assert list(CASES) == list(HOOKS)


def recorder(self, read):
    def record(command, observation):
        self.count = getattr(self, "count", 0) + 1
        return Facts([Fact("turn", (str(self.count),))])

    return record


def overwriting_recorder(self, read):
    table = {}

    def record(command, observation):
        table[str(len(table)),] = 1.0
        return Facts.from_tables({"turn": table})

    return record


@pytest.mark.parametrize(
    ("kind", "members", "message"),
    [
        ("parser", {"backend": "x", "parse": lambda self, sentences: []}, "gave 0 results for 3 sentences"),
        (
            "parser",
            {"backend": "x", "parse": lambda self, sentences: [Graph(s, "(", "amr") for s in sentences]},
            "is not PENMAN",
        ),
        ("extractor", {"extract": lambda self, graph: []}, "extract() gave list, where Facts is expected"),
        ("extractor", {"extract": lambda self, graph: Facts([Fact("be-at", ("a",))])}, "no rule can name"),
        ("extractor", {"extract": lambda self, graph: Facts([Fact("at", "box")])}, "not a tuple of strings"),
        ("knowledge", {"relate": lambda self, query, known: Facts()}, "dropped what earlier sources found"),
        (
            "knowledge",
            {"relate": lambda self, query, known: known | Facts([Fact("near", ("a",), 7)])},
            "outside (0, 1]",
        ),
        (
            "knowledge",
            {"relate": lambda self, query, known: known | Facts([Fact("near", ("a",), random.random())])},
            "one seed gave two results",
        ),
        (
            "knowledge",
            {"relate": lambda self, query, known: query.entities[0] and known},
            "survives odd names and none: IndexError at test_conformance.py",
        ),
        (
            "knowledge",
            {"relate": lambda self, query, known: known, "infer": lambda self, query, facts: None},
            "infer() gave NoneType",
        ),
        ("memory", {"begin": overwriting_recorder}, "changed facts that it had returned"),
        ("memory", {"begin": recorder}, "one episode's memories reach the next"),
        (
            "pruner",
            {"prune": lambda self, played, _: frozenset(s.command.template for e in played for s in e.steps)},
            "which was rewarded",
        ),
        ("learner", {"learn": lambda self, experience: RuleSet()}, "left out experience.pinned"),
        ("checker", {"check": lambda self, *given: ["fine"]}, "gave str, where Finding is expected"),
        ("policy", {"begin": lambda self, rng: lambda seen: Choice(Command.parse("fly"))}, "which is not in"),
        (
            "policy",
            {"begin": lambda self, rng: lambda seen: Choice(random.choice(seen.observation.commands))},
            "FAILED  trains and plays each episode afresh",
        ),
        ("suite", {"splits": lambda self, engine: {}}, "no mapping with games"),
    ],
)
def test_a_violation_is_named(own_catalog, kind, members, message):
    own_catalog.listings.append(
        Listing(kind, Offer("faulty", "", type("Faulty", (Component,), members)), "test")
    )
    with pytest.raises(ConformanceError) as failure:
        check_plugin("faulty")
    assert message in str(failure.value)


def test_the_command_exits_by_the_verdict(toy):
    def status(*arguments):
        return CliRunner().invoke(main, ["plugins", "check", *arguments]).exit_code

    assert status("climber") == 0
    assert status("climber", "--set", "climber.raises_on=0") == 1
    assert status("climber", "--set", "climber.zael=1") == 2
