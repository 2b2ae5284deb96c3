"""The first wrong step of a lost episode, and its cause."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.errors import NestaError
from nesta_core.facts import Facts
from nesta_core.observation import Command, Observation, Template
from nesta_core.rules.syntax import parse_rules
from nesta_registry import load_run, run
from nesta_registry.tools.causes import Causes, TrueView
from nesta_registry.tools.loss import explain_loss
from nesta_registry.tools.route_search import RouteSearch
from random_rules import situation
from scripted import play, write_study

GAMES = {"level": "easy", "knowledge": "supplied", "set": ["household.games=2"], "max_steps": 6}
RULES = """\
put(X,Y) :- carry(X), atlocation(X,Y).     %! priority 2
insert(X,Y) :- carry(X), atlocation(X,Y).  %! priority 2
take(X) :- not rewarded(X).
take(X,Y) :- not rewarded(X).
open(X) :- closed(X).
"""


def played(folder, text, **settings):
    (folder / "my.lp").write_text(text)
    return run(GAMES | settings, rules=folder / "my.lp", out=folder / "run")


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """A run in which looking around outranks all else."""
    folder = tmp_path_factory.mktemp("idle")
    played(folder, f"{RULES}look. %! priority 9 bias 0.9")
    (folder / "my.lp").unlink()
    return folder / "run"


def test_the_command_names_the_first_wrong_step_and_its_cause(idle):
    shown = CliRunner().invoke(main, ["explain", str(idle)]).stdout
    assert "look.  %! bias 0.90" in shown
    assert "First wrong step: 1, `look`." in shown
    assert "Cause: wrong priority." in shown
    loss = json.loads(CliRunner().invoke(main, ["explain", str(idle), "--lost", "--json"]).stdout)
    assert (loss["step"], loss["kind"], loss["evidence"]) == (1, "wrong priority", "search")
    assert (idle / "rules.lp").read_text().splitlines()[loss["line"] - 1].startswith("look.")


def test_a_won_episode_of_the_game_stands_in_for_search(idle, tmp_path):
    lost, won = load_run(idle), played(tmp_path, RULES)
    both = replace(lost, episodes={"valid": [won.episodes["valid"][0], lost.episodes["valid"][0]]})
    loss = explain_loss(both)
    assert (loss.step, loss.evidence) == (1, "won episode")
    assert loss.better == [step.command.text for step in won.episodes["valid"][0].steps]
    with pytest.raises(NestaError, match="Every episode was won"):
        explain_loss(won)


def test_an_episode_that_was_only_cut_short_has_no_wrong_step(tmp_path):
    cut = played(tmp_path, RULES, max_steps=1, level="medium")
    idle = next(e for split in cut.episodes.values() for e in split if e.steps[0].command.verb == "take")
    loss = explain_loss(cut, game=idle.game)
    assert (loss.step, loss.kind) == (None, "step limit")


@pytest.mark.parametrize(
    ("commands", "start", "better"),
    [
        (["take candle", "go east", "go west", "go east", "go west"], 2, ["put candle on shelf"]),
        (["look", "go east", "go west"], 0, ["take candle", "go east", "put candle on shelf"]),
    ],
)
def test_search_finds_where_the_episode_came_nearest(commands, start, better, tmp_path):
    game = write_study(tmp_path / "study.json", ("on", "candle", "shelf"))
    with closing(game.open()) as environment:
        route = RouteSearch(play(game, commands), environment).nearest(seconds=60)
    assert (route.start, list(route.commands)) == (start, better)


class Dial:
    """Won by turning up twelve times. Turning down undoes one turn, and every state looks new."""

    max_score = 1.0

    def reset(self):
        self.history = []
        return self._observe()

    def step(self, command):
        self.history.append(command)
        return self._observe()

    def _observe(self):
        won = self.history.count("turn gauge") - self.history.count("turn knob") == 12
        commands = tuple(map(Command.parse, ["turn knob", "kick wall", "wait", "turn gauge"]))
        return Observation("", str(self.history), "", "Raise the gauge.", "", commands, float(won), won, won)


def test_a_route_too_long_for_exhaustive_search_is_found_by_walks_and_shortened():
    dial = Dial()
    steps, seen = [], dial.reset()
    for text in ["turn gauge", "turn knob", "turn knob"]:
        steps.append(Step(Situation(seen), Choice(Command.parse(text)), 0.0))
        seen = dial.step(text)
    route = RouteSearch(Episode("dial", "", tuple(steps), Situation(seen), 1.0), dial).nearest(seconds=3)
    assert route == (1, ("turn gauge",) * 11)


@pytest.mark.parametrize(
    ("text", "facts", "true_facts", "kind", "words"),
    [
        ("get(X) :- p(X).", [], None, "missing fact", 'lacks p("b")'),
        ("get(X) :- r(X,Y), p(Y).", [("r", "b", "c")], None, "missing fact", 'lacks p("c")'),
        ("get(X) :- r(X,Y), not p(Y).", [], None, "missing fact", 'lacks r("b",Y).'),
        ("get(X) :- ok(X).\nok(X) :- p(X), q(X).", [("p", "b")], None, "missing fact", 'lacks q("b")'),
        ("get(X) :- not p(X).", [("q", "c")], [("p", "a")], "missing fact", 'lack of p("a"), which is true'),
        ("get(X) :- not p(X).", [("p", "b")], None, "wrong fact", 'but for p("b"), from text'),
        ("get(X) :- p(X).", [("p", "a")], [("p", "b")], "wrong fact", 'p("a"), which is false'),
        ("get(X) :- k(X).", [("k", "a", 0.9), ("k", "b", 0.6)], None, "wrong fact", 'k("a") from knowledge'),
        ("get(X) :- k(X).", [("k", "a")], None, "wrong fact", 'knowledge gives k("a")'),
        ("%! pruned get/1\nwait :- p(_).", [], None, "no clause", "get/1 is pruned"),
        ("get(X).", [], None, "no clause", "no clause prefers"),
        ("get(X) :- p(X).", [], [("p", "c")], "no clause", 'rightly fails on p("b")'),
        ('get(X) :- r(X,"hot").', [("r", "b", "cold")], None, "no clause", "rightly fails"),
        ('get(X) :- X != "b".', [], None, "no clause", "rightly fails"),
        ("get(X) :- p(X). %! priority 1\nget(X).", [("p", "a")], None, "wrong priority", "1, against 0"),
    ],
)
def test_why_one_command_was_played_for_another(text, facts, true_facts, kind, words):
    state = situation(facts, ["get a", "get b", "wait"])
    sources = {
        source: Facts(fact for fact in state.facts if (fact.predicate == "k") == (source == "knowledge"))
        for source in ("text", "knowledge")
    }
    view = TrueView(situation(true_facts or ()).facts, frozenset([Template("p", 1)] if true_facts else []))
    causes = Causes(parse_rules(text, ""), replace(state, sources=sources), view)
    cause = causes.of(Command.parse("get a"), Command.parse("get b"))
    assert cause.kind == kind
    assert words in cause.message
