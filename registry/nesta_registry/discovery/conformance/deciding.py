"""Cases for the kinds that learn, check and play rules, and for every other policy."""

import random
from contextlib import closing
from dataclasses import replace

from nesta_core.episodes import Choice, Situation
from nesta_core.findings import SEVERITIES, Finding
from nesta_core.observation import Template
from nesta_core.perception import Perceiver
from nesta_core.play import Playthrough
from nesta_core.protocols import Checker, Experience, Learner, Policy, Pruner, Symbolic
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_core.training import Trainable, Training
from nesta_registry.discovery.conformance import samples
from nesta_registry.discovery.conformance.expectations import all_typed, expect, through_json, typed

_RULES = "wait(X) :- carry(X), not tried(X)."


def keeps_rewarded_templates(pruner: Pruner) -> object:
    episodes = samples.episodes()
    with samples.restarts() as restart:
        pruned = all_typed(typed(pruner.prune(episodes, restart), frozenset, "prune()"), Template, "prune()")
    paid = {step.command.template for episode in episodes for step in episode.steps if step.reward > 0}
    lost = ", ".join(map(str, sorted(paid.intersection(pruned))))
    expect(not lost, f"prune() dropped {lost}, which was rewarded")
    return sorted(pruned)


def prunes_nothing_without_evidence(pruner: Pruner) -> None:
    with samples.restarts() as restart:
        expect(not pruner.prune([], restart), "prune() dropped a template although it saw no episode")


def _printed(value: object, source: str) -> str:
    """The text of rules that a rule file can hold."""
    text = format_rules(typed(value, RuleSet, source))
    parse_rules(text, f"the rules from {source}")
    return text


def learns_playable_rules(learner: Learner) -> object:
    return _printed(learner.learn(Experience(samples.episodes())), "learn()")


def keeps_pinned_clauses(learner: Learner) -> object:
    pinned = parse_rules(_RULES, "pinned")
    rules = typed(learner.learn(Experience(samples.episodes(), pinned=pinned)), RuleSet, "learn()")
    expect(str(pinned.clauses[0]) in map(str, rules.clauses), "learn() left out experience.pinned.clauses")
    return _printed(rules, "learn()")


def survives_no_reward_and_no_episodes(learner: Learner) -> object:
    episode = samples.episodes()[0]
    first = episode.steps[0]
    unrewarded = replace(episode, steps=(replace(first, reward=0),), final=first.situation)
    return [_printed(learner.learn(Experience(episodes)), "learn()") for episodes in ([unrewarded], [])]


def _findings(checker: Checker, rules: RuleSet, played: bool) -> list[Finding]:
    found = checker.check(rules, samples.episodes()[:1] if played else [], samples.composition().predicates)
    findings = all_typed(typed(found, list, "check()"), Finding, "check()")
    for finding in findings:
        expect(finding.severity in SEVERITIES, f"'{finding.severity}' is no severity")
    return findings


def reports_findings(checker: Checker) -> object:
    return [_findings(checker, parse_rules(_RULES, "rules"), played) for played in (True, False)]


def survives_no_rules(checker: Checker) -> object:
    return _findings(checker, RuleSet(), played=False)


def _chosen(value: object, situation: Situation) -> Choice:
    choice = typed(value, Choice, "the actor")
    admissible = choice.command in situation.observation.commands
    expect(admissible, f"the actor chose {choice.command!r}, which is not in situation.observation.commands")
    through_json(dict(choice.notes), "a Choice's notes")
    return choice


def _trained(policy: Policy) -> Policy:
    if isinstance(policy, Trainable) and typed(policy.default_episodes, int, "default_episodes"):
        composition = samples.composition()
        others = composition.component("pruner"), composition.component("learner")
        with closing(
            Training(samples.games(), 1, samples.MAX_STEPS, composition.perception, *others)
        ) as training:
            policy.train(training)
        expect(training.outcomes, "train() counted no episode; pass each to training.record()")
    if isinstance(policy, Symbolic):
        _printed(policy.rules, "the attribute rules")
    return policy


def _played(policy: Policy) -> list[str]:
    game = samples.games()[0]
    perception = samples.composition().perception if getattr(policy, "reads_facts", True) else None
    actor = policy.begin(random.Random(0))
    with closing(game.open()) as environment:
        play = Playthrough(game, environment, perception, samples.MAX_STEPS)
        episode = play.finish(lambda situation: _chosen(actor(situation), situation))
    return [step.command.text for step in episode.steps]


def trains_and_plays_each_episode_afresh(policy: Policy) -> object:
    first = _played(_trained(policy))
    expect(
        _played(policy) == first,
        "one game was played in two ways with the same rng; draw only from it, and keep state inside begin()",
    )
    return first


def survives_an_empty_turn(policy: Policy) -> object:
    situation = Perceiver(samples.composition().perception, samples.games()[0], False).perceive(
        samples.BARE, ()
    )
    return _chosen(_trained(policy).begin(random.Random(0))(situation), situation).command
