"""What learning from demonstrations needs beyond learning from the agent's own episodes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from nesta_core.episodes import Choice, Episode
from nesta_core.observation import Template
from nesta_core.rules.model import RuleSet
from nesta_core.training import Training


def with_fitted_knowledge(training: Training) -> Sequence[Episode]:
    """The demonstrations, played again if the knowledge sources learn facts from them that they lacked."""
    if not (training.demonstrations and training.perception):
        return training.demonstrations
    knowledge = training.perception.knowledge
    before = knowledge.save()
    knowledge.fit(training.demonstrations)
    if knowledge.save() == before:
        return training.demonstrations
    episodes = []
    for shown in training.demonstrations:
        play = training.start(training.by_digest[shown.digest])
        for step in shown.steps:
            if step.command in play.situation.observation.commands:
                play.step(Choice(step.command))
        episodes.append(play.episode)
        training.record(episodes[-1])
    return episodes


def with_scoring_pruned(rules: RuleSet, demonstrations: Sequence[Episode]) -> RuleSet:
    """The rules, with the templates that usually change the score kept from the blind fallback.

    Demonstrations do not show what a wrong command of such a template costs.
    """
    scored: defaultdict[Template, list[bool]] = defaultdict(list)
    for episode in demonstrations:
        for step in episode.steps:
            scored[step.command.template].append(step.reward != 0)
    scoring = {template for template, outcomes in scored.items() if fmean(outcomes) >= 0.5}
    return replace(rules, pruned=rules.pruned | scoring)
