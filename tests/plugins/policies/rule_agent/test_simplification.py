from nesta_core.episodes import Situation
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules
from nesta_plugins.policies.rule_agent.simplification import with_defaults_last, without_subsumed

RULES = parse_rules("wait. %! priority 2\neat(X) :- ripe(X). %! priority 1\n", "rules")


def offering(*texts):
    observation = Observation("", "", "", "", "", tuple(map(Command.parse, texts)), 0.0)
    return Situation(observation, Facts([Fact("ripe", ("fig",))]))


def heads(rules):
    return [clause.head.predicate for clause in rules.by_priority]


def test_a_default_goes_last_only_if_training_never_showed_the_order():
    apart, together = [offering("wait"), offering("eat fig")], [offering("wait", "eat fig")]
    assert heads(with_defaults_last(RULES, apart, RuleSet())) == ["eat", "wait"]
    assert heads(with_defaults_last(RULES, together, RuleSet())) == ["wait", "eat"]
    assert heads(with_defaults_last(RULES, apart, pinned=RULES)) == ["wait", "eat"]


def test_a_subsumed_clause_goes_with_its_definitions_unless_it_is_pinned():
    text = "eat(X). %! priority 2\neat(X) :- not bad(X). %! priority 1\nbad(X) :- rotten(X).\n"
    rules = parse_rules(text, "rules")
    assert list(map(str, without_subsumed(rules, RuleSet()).clauses)) == ["eat(X)."]
    assert without_subsumed(rules, pinned=rules) == rules
