"""What the page shows of recorded episodes: each step's text and facts, and why its command was played."""

from typing import Any

from nesta_core.episodes import Episode, Situation, Step
from nesta_core.facts import Fact, Facts
from nesta_core.rules.model import Clause, RuleSet
from nesta_core.rules.syntax import format_clause
from nesta_core.wording import counted
from nesta_registry.reports.collecting import Entry
from nesta_registry.reports.comparison import Comparison
from nesta_registry.reports.grouping import Group
from nesta_registry.reports.page.relevance import Relevance, mean_relevance
from nesta_registry.reports.page.sampling import sample, worst_run
from nesta_registry.runs.folder import load_transcripts
from nesta_registry.runs.results import why_ended
from nesta_registry.tools.rule_trace import reasons

MAX_RUNS = 120
EPISODE_BUDGET = 120
"""Shared among the runs and splits. Each split keeps its worst and its best episode even beyond it."""
MAX_STEPS = 200
MAX_FACTS = 200
"""Of each source in one step, the truest first."""
_ENDINGS = {
    "won": "The game was won.",
    "lost": "The game ended without a win.",
    "no commands": "The game offered no more commands.",
    "step limit": "The step limit was reached, with the game not yet won.",
}


class EpisodeData:
    """JSON for the episode view. Texts repeat from step to step, so each is stored once, in `pool`."""

    def __init__(self, comparison: Comparison) -> None:
        self.pool: dict[str | tuple[int, ...], int] = {}
        self.runs: list[dict[str, Any]] = []
        self.relevance: list[tuple[Group, Relevance]] = []
        self._comparison = comparison
        self._split_names = {(column.level, column.split): column.name for column in comparison.measures}
        groups = comparison.groups[:MAX_RUNS]
        for group in groups:
            self._add(group, EPISODE_BUDGET // len(groups))

    def _add(self, group: Group, budget: int) -> None:
        run = worst_run(group)
        sampled = sample(run, max(2, budget // len(run.result.splits)))
        splits = [
            {
                "name": self._split_names[group.level, split],
                "played": sum(len(game.endings) for game in run.result.splits[split].games),
                "episodes": [self._episode(transcript.episode(), run) for transcript in transcripts],
            }
            for split, transcripts in sampled.items()
        ]
        seed = f"seed {run.seed}" + (f", the worst of {len(group.runs)}" if len(group.runs) > 1 else "")
        variant = self._comparison.label(group.variant, group.level)
        self.runs.append({"name": f"{variant} · {group.games_name} · {seed}", "splits": splits})
        if any(map(mean_relevance, sampled.values())):
            of_seeds = (load_transcripts(other.folder, other.result) for other in group.runs)
            self.relevance.append((group, mean_relevance(one for seed in of_seeds for one in seed)))

    def _episode(self, episode: Episode, run: Entry) -> dict[str, Any]:
        ending, points = why_ended(episode), episode.final.observation.score
        has_score = episode.max_score != float("inf")
        outcome = f"score {episode.score:.2f}" if has_score else f"{points:g} points"
        length = counted(len(episode.steps), "step")
        listed: dict[int, list[int]] = {}
        turns = [
            self._seen(step.situation, listed) | self._decision(step, run)
            for step in episode.steps[:MAX_STEPS]
        ]
        return {
            "name": f"{ending}, {outcome}, {length} · {episode.game}",
            "length": len(episode.steps),
            "ending": f"{_ENDINGS[ending]} {outcome.capitalize()} after {length}.",
            "turns": [*turns, self._seen(episode.final, listed)],
        }

    def _seen(self, situation: Situation, listed: dict[int, list[int]]) -> dict[str, Any]:
        """`listed` holds the episode's sets of facts by identity, as successive steps mostly share them."""
        seen = situation.observation
        texts = {
            name: self._pooled(getattr(seen, name).strip())
            for name in ("objective", "feedback", "description", "inventory")
        }
        for facts in situation.sources.values():
            if id(facts) not in listed:
                listed[id(facts)] = [len(facts), self._facts(facts)]
        by_source = {source: listed[id(facts)] for source, facts in situation.sources.items()}
        return texts | {"points": seen.score, "facts": by_source}

    def _facts(self, facts: Facts) -> int:
        truest = sorted(facts, key=_truest_first)[:MAX_FACTS]
        return self._pooled(tuple(self._pooled(str(fact)) for fact in truest))

    def _decision(self, step: Step, run: Entry) -> dict[str, Any]:
        decision = {"command": step.command.text, "reward": step.reward, "notes": step.choice.notes}
        if run.rules is None:
            how = f"The policy '{run.result.config['policy']}' chose it, and has no rules."
            return decision | {"why": self._pooled(how)}
        found = reasons(run.rules, step.situation, step.command)
        decision |= {"fired": bool(found.chosen and found.chosen.fires), "why": self._pooled(found.why)}
        if case := found.chosen:
            clause = _clause_of(run.rules, case.line, case.clause)
            decision |= {"rule": self._pooled(format_clause(clause)), "value": case.value}
            decision["literals"] = [[self._pooled(p.literal), p.holds, p.truth] for p in case.premises]
        if case := found.runner_up:
            decision["runnerUp"] = self._pooled(case.command)
        return decision

    def _pooled(self, item: str | tuple[int, ...]) -> int:
        return self.pool.setdefault(item, len(self.pool))


def _clause_of(rules: RuleSet, line: int, text: str) -> Clause:
    return next(clause for clause in rules.clauses if clause.line == line and str(clause) == text)


def _truest_first(fact: Fact) -> tuple[float, Fact]:
    return -fact.truth, fact
