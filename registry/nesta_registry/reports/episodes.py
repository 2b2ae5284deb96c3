"""What the page shows of recorded episodes: each step's text and facts, and why its command was played."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from nesta_core.episodes import Episode, Situation, Step
from nesta_core.facts import Facts
from nesta_core.rules.evaluation import literal_truth, matcher, with_derived
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules
from nesta_registry.reports.collecting import Entry
from nesta_registry.reports.comparison import Comparison, Group
from nesta_registry.runs.folder import load_run

MAX_EPISODES = 120
MAX_STEPS = 200
MAX_FACTS = 200
"""Of each source in one step, the truest first."""


class EpisodeData:
    """JSON for the episode view. Texts repeat from step to step, so each is stored once, in `pool`."""

    def __init__(self, comparison: Comparison) -> None:
        self.pool: dict[str | tuple[int, ...], int] = {}
        self.runs: list[dict[str, Any]] = []
        self.relevance: dict[tuple[str, str], dict[str, dict[str, float]]] = {}
        """By variant and place: the mean relevance of each graph to each action template."""
        groups = list(comparison.groups.values())[:MAX_EPISODES]
        for group in groups:
            self._add(group, MAX_EPISODES // len(groups))

    def _add(self, group: Group, budget: int) -> None:
        first = group.runs[0]
        splits = load_run(first.folder).episodes
        rules = rules_of(first)
        episodes = [
            {
                "name": f"{split}: {episode.game}",
                "score": episode.score,
                "length": len(episode.steps),
                "turns": self._turns(episode, rules),
            }
            for split, played in splits.items()
            for episode in _spread(played, max(1, budget // len(splits)))
        ]
        name = f"{group.variant} · {group.place} · seed {first.result.config['seed']}"
        self.runs.append({"name": name, "episodes": episodes})
        if _mean_relevance(splits.values()):
            others = (split for run in group.runs[1:] for split in load_run(run.folder).episodes.values())
            self.relevance[group.variant, group.place] = _mean_relevance([*splits.values(), *others])

    def _turns(self, episode: Episode, rules: RuleSet) -> list[dict[str, Any]]:
        turns = [self._seen(step.situation) | _decision(step, rules) for step in episode.steps[:MAX_STEPS]]
        return turns if len(episode.steps) > MAX_STEPS else [*turns, self._seen(episode.final)]

    def _seen(self, situation: Situation) -> dict[str, Any]:
        seen = situation.observation
        texts = {
            name: self._pooled(getattr(seen, name).strip())
            for name in ("feedback", "description", "inventory")
        }
        facts = {source: [len(facts), self._facts(facts)] for source, facts in situation.sources.items()}
        return texts | {"points": seen.score, "facts": facts}

    def _facts(self, facts: Facts) -> int:
        truest = sorted(facts, key=lambda fact: (-fact.truth, fact))[:MAX_FACTS]
        return self._pooled(tuple(self._pooled(str(fact)) for fact in truest))

    def _pooled(self, item: str | tuple[int, ...]) -> int:
        return self.pool.setdefault(item, len(self.pool))


def rules_of(entry: Entry) -> RuleSet:
    return (
        parse_rules(entry.result.rules, str(entry.folder / "result.json"))
        if entry.result.rules
        else RuleSet()
    )


def _spread(episodes: Sequence[Episode], count: int) -> list[Episode]:
    """Episodes at even intervals from the best to the worst."""
    ranked = sorted(episodes, key=lambda episode: (-episode.score, len(episode.steps)))
    if len(ranked) <= count:
        return ranked
    return [ranked[round(index * (len(ranked) - 1) / max(1, count - 1))] for index in range(count)]


def _decision(step: Step, rules: RuleSet) -> dict[str, Any]:
    notes = step.choice.notes
    decision = {"command": step.command.text, "reward": step.reward, "notes": notes}
    clause = next((clause for clause in rules.clauses if str(clause) == notes.get("clause")), None)
    if clause:
        facts = with_derived(rules, step.situation.facts)
        if match := matcher(clause).match(step.command, facts):
            decision["literals"] = [
                [str(literal.replaced(match.binding)), *literal_truth(literal, match.binding, facts)]
                for literal in clause.body
            ]
    return decision


def _mean_relevance(splits: Iterable[Sequence[Episode]]) -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, list[float]]] = {}
    for step in (step for split in splits for episode in split for step in episode.steps):
        # A lone graph has all the weight, which says nothing.
        if isinstance(attention := step.choice.notes.get("attention"), Mapping) and len(attention) > 1:
            for graph, paid in attention.items():
                if isinstance(paid, Mapping) and isinstance(weight := paid.get("weight"), int | float):
                    weights.setdefault(str(step.command.template), {}).setdefault(graph, []).append(weight)
    return {
        template: {graph: fmean(values) for graph, values in graphs.items()}
        for template, graphs in sorted(weights.items())
    }
