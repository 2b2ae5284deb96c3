import json

import pytest

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.errors import NestaError
from nesta_core.facts import Fact, Facts
from nesta_core.knowledge import Query
from nesta_core.observation import Command
from nesta_registry import build

KINDS = [("kind", f"{kind} {number}", kind) for kind in ("kiln", "trough", "vase") for number in (1, 2)]
WANTED = ("wanted_state", "vase 2", "hard")


def facts(*stated):
    return Facts(Fact(predicate, tuple(args)) for predicate, *args in [*KINDS, *stated])


def episode(command, before, after):
    step = Step(Situation(None, facts(*before)), Choice(Command.parse(command)), 0)
    return Episode("pottery", "pottery", (step,), Situation(None, facts(*after)), 1)


def fitted(*episodes):
    effects = build("knowledge", "effects")
    for one in episodes:
        effects.fit([one])
    return effects


def inferred(effects, *stated):
    return set(map(str, effects.infer(Query(("kiln 2", "trough 2", "vase 2")), facts(*stated))))


FIRING = episode("fire vase 1 with kiln 1", [], [("attribute", "vase 1", "hard")])
SOAKING = episode("soak vase 1 with trough 1", [], [("attribute", "vase 1", "wet")])


def test_a_tool_of_the_kind_that_gave_a_state_achieves_it_for_another_thing():
    assert inferred(fitted(FIRING, SOAKING), WANTED) == {"achieves(kiln 2, vase 2)"}


def test_nothing_is_stated_before_training_without_a_goal_or_once_the_state_is_reached():
    assert inferred(fitted(), WANTED) == set()
    assert inferred(fitted(FIRING)) == set()
    assert inferred(fitted(FIRING), WANTED, ("attribute", "vase 2", "hard")) == set()


@pytest.mark.parametrize(
    "uneventful",
    [
        episode(
            "fire vase 1 with kiln 1", [("attribute", "vase 1", "hard")], [("attribute", "vase 1", "hard")]
        ),
        episode("fire vase 1 with kiln 1", [], [("attribute", "vase 2", "hard")]),
        episode("examine vase 1", [], [("attribute", "vase 1", "hard")]),
    ],
    ids=["it had the state", "another thing gained it", "no tool"],
)
def test_only_a_state_that_a_tool_gave_is_an_effect(uneventful):
    assert fitted(uneventful).save() == []


def test_effects_are_saved_as_json_and_loaded():
    saved = json.loads(json.dumps(fitted(SOAKING, FIRING, FIRING).save()))
    assert saved == [{"tool": "kiln", "state": "hard"}, {"tool": "trough", "state": "wet"}]
    loaded = fitted()
    loaded.load(saved)
    assert inferred(loaded, WANTED) == {"achieves(kiln 2, vase 2)"}


@pytest.mark.parametrize("item", [{"tool": "kiln"}, {"tool": "kiln", "state": 3}, ["kiln", "hard"], None])
def test_a_malformed_effect_is_refused_with_the_right_form(item):
    with pytest.raises(NestaError, match=r'is not an effect\. Write {"tool"'):
        fitted().load([item])
