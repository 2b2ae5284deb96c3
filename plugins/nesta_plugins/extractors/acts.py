"""What holds after the player has done something: `You take the key` leaves the key in hand."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.verb_classes import ARRIVING, MOVING, RESULTS, TAKING
from nesta_plugins.extractors.meaning import PLAYER, is_light, is_on_player
from nesta_plugins.extractors.sentence import Sentence


def results(sentence: Sentence, act: Node) -> list[Fact]:
    role, lemma = sentence.roles, act.lemma
    themes = [theme for theme in role(act, "ARG1") if theme.lemma not in PLAYER]
    goals = role(act, "ARG2", "ARG3", "ARG4", "destination")
    if lemma in TAKING:
        goals = [goal for goal in goals if sentence.namer.preposition(goal) in ("to", "into")]
    if lemma in RESULTS:
        return [f for theme in themes for f in sentence.about("attribute", theme, values=(RESULTS[lemma],))]
    if lemma in MOVING and themes and (places := role.holders(goals or _landing(sentence, act))):
        return [fact for theme in themes for place in places for fact in _placed(sentence, theme, *place)]
    if lemma in TAKING:
        things = [theme for theme in themes if not is_light(act, theme)]
        return [fact for thing in things for fact in sentence.about("carry", thing)]
    if lemma in ARRIVING and (not themes or lemma in ("enter", "reach")):
        places = role.holders(themes or goals)
        reached = [place for relation, place in places if relation == "be_located_at"]
        return [fact for place in reached[:1] for fact in sentence.about("player_at", place)]
    return []


def _landing(sentence: Sentence, act: Node) -> list[Node]:
    """`You drop the key on the floor` moves it there, and `You take the key on the floor` does not."""
    return [] if act.lemma in TAKING else sentence.roles(act, "location")


def _placed(sentence: Sentence, thing: Node, relation: str, holder: Node) -> list[Fact]:
    if is_on_player(holder):
        return sentence.about("carry", thing)
    return sentence.about(relation, thing, holder)
