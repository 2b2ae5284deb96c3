"""Explains a step of a run: what was seen, the facts and their origins, and why the command was chosen."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

from pydantic import BaseModel

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD, Fact
from nesta_core.rules.model import Atom, RuleSet
from nesta_core.wording import counted
from nesta_registry.runs.folder import Run, load_run
from nesta_registry.tools.episode_lookup import find_episode, rules_of
from nesta_registry.tools.rule_trace import Case, Reasons, reasons


class Origin(BaseModel):
    """A fact, and where it came from."""

    predicate: str
    args: tuple[str, ...]
    truth: float
    source: str
    """`text`, `knowledge` or `memory`."""
    step: int
    """The step since which it has held, or 0 if it has from the start."""
    command: str | None
    """That step's command."""

    def __str__(self) -> str:
        since = f"step {self.step}, `{self.command}`" if self.step else "the start"
        return f"{self.source}, since {since}"


class Explanation(BaseModel):
    """One step. `print` shows it as the command does."""

    game: str
    step: int
    """From 1."""
    command: str
    reward: float
    text: dict[str, str]
    """What the player saw before the step."""
    facts: list[Origin]
    reasons: Reasons | None
    """None if the policy plays no rules."""
    notes: dict[str, Any]
    """What the policy itself recorded."""

    @classmethod
    def of(cls, episode: Episode, index: int, rules: RuleSet | None) -> Explanation:
        step = episode.steps[index]
        seen = step.situation.observation
        text = {"feedback": seen.feedback, "description": seen.description, "inventory": seen.inventory}
        return cls(
            game=episode.game,
            step=index + 1,
            command=step.command.text,
            reward=step.reward,
            text=text,
            facts=[
                _origin(episode, index, source, fact)
                for source, facts in step.situation.sources.items()
                for fact in sorted(facts)
            ],
            reasons=reasons(rules, step.situation, step.command) if rules else None,
            notes=dict(step.choice.notes),
        )

    @property
    def reason(self) -> str:
        """Why the command was chosen, on one line."""
        return self.reasons.summary if self.reasons else "The policy plays no rules."

    def _grounds(self) -> str:
        if self.reasons is None:
            noted = (f"  {key}: {value}" for key, value in self.notes.items())
            return "\n".join([f"Chosen: {self.command}", "  The policy plays no rules.", *noted])
        chosen, rival = self.reasons.chosen, self.reasons.runner_up
        lines = [f"Chosen: {self.command}", *(self._case(chosen) if chosen else ())]
        lines += [f"Runner-up: {rival.command}", *self._case(rival)] if rival else []
        return "\n".join([*lines, self.reasons.why])

    def __str__(self) -> str:
        reward = f", for a reward of {self.reward:g}" if self.reward else ""
        texts = dict(self.text)
        if texts["description"].strip() in texts["feedback"]:
            del texts["feedback"]
        sections = [
            f"Step {self.step} of {self.game}: {self.command}{reward}",
            *(
                f"{name.title()}\n{indent(_compact(text), '  ')}"
                for name, text in texts.items()
                if text.strip()
            ),
            "\n".join(self._fact_lines()),
            self._grounds(),
        ]
        return "\n\n".join(filter(None, sections))

    def _fact_lines(self) -> Iterator[str]:
        holding = {
            f"{Atom(fact.predicate, fact.args)}{'' if fact.truth == 1 else f' {fact.truth:.2f}'}": fact
            for fact in self.facts
            if fact.truth >= THRESHOLD
        }
        if self.facts:
            yield "Facts"
        width = max(map(len, holding), default=0)
        yield from (f"  {text:<{width}}  {fact}" for text, fact in holding.items())
        if weak := sum(fact.truth < THRESHOLD for fact in self.facts):
            yield f"  and {counted(weak, 'fact')} with truth below {THRESHOLD}, which --json lists"

    def _case(self, case: Case) -> Iterator[str]:
        yield f"  {case}"
        width = max((len(premise.literal) for premise in case.premises), default=0)
        for premise in case.premises:
            origins = [
                fact
                for fact in self.facts
                if (fact.predicate, fact.args) == (premise.predicate, premise.args)
            ]
            origin = max(origins, key=lambda fact: fact.truth, default="")
            verdict = "holds" if premise.holds else "fails"
            numbers = f"weight {premise.weight:.2f}  {verdict} {premise.truth:.2f}  {premise.bounds}"
            yield f"    {premise.literal:<{width}}  {numbers}  {origin}".rstrip()


def explain(run: Run | Path | str, step: int, **which: Any) -> Explanation:
    """A step, from 1, of an evaluation episode. `game`, `split`, `episode` and `lost` pick which one."""
    run = run if isinstance(run, Run) else load_run(run)
    episode = find_episode(run, **which)
    if not 1 <= step <= len(episode.steps):
        raise NestaError(f"{episode.game} has no step {step}. Choose from 1 to {len(episode.steps)}.")
    return Explanation.of(episode, step - 1, rules_of(run))


def _origin(episode: Episode, index: int, source: str, fact: Fact) -> Origin:
    lacking = (
        n for n in reversed(range(index)) if not episode.situations[n].facts.truth(fact.predicate, *fact.args)
    )
    supplier = next(lacking, None)
    step, command = (0, None) if supplier is None else (supplier + 1, episode.steps[supplier].command.text)
    return Origin(**fact._asdict(), source=source, step=step, command=command)


def _compact(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())
