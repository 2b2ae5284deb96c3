from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules
from nesta_plugins.policies.rule_agent.simplification import without_subsumed


def test_a_subsumed_clause_goes_with_its_definitions_unless_it_is_pinned():
    text = "eat(X). %! priority 2\neat(X) :- not bad(X). %! priority 1\nbad(X) :- rotten(X).\n"
    text += "rotten(X) :- soft(X).\n"
    rules = parse_rules(text, "rules")
    assert list(map(str, without_subsumed(rules, RuleSet()).clauses)) == ["eat(X)."]
    assert without_subsumed(rules, pinned=rules) == rules
