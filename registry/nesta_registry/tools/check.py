"""Checks a rule file: by itself, and in play if games are named."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from nesta_core.component import Progress, silent
from nesta_core.episodes import Episode
from nesta_core.errors import unknown
from nesta_core.files import read_text
from nesta_core.findings import SEVERITIES, Finding
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import MAX_MEGABYTES, inspect_rules
from nesta_core.wording import counted
from nesta_registry.config.settings import Config
from nesta_registry.discovery.catalog import catalog
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.evaluation import evaluate
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.results import SplitResult
from nesta_registry.runs.rule_components import with_components_of


class Verdict(BaseModel):
    """What checking a rule file found. `print` shows it as the command does."""

    file: Path
    findings: list[Finding]
    splits: dict[str, SplitResult] = {}
    """The scores of the games that were played for the check."""

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "fault"]

    def __str__(self) -> str:
        lines = []
        for finding in sorted(self.findings, key=lambda f: SEVERITIES.index(f.severity)):
            place = f"{self.file}:{finding.line}" if finding.line else self.file
            lines.append(f"{place}: {finding.severity} [{finding.code}, {finding.basis}] {finding.message}")
            lines += [f"    {finding.counterexample}"] if finding.counterexample else []
        lines += [
            f"Played {name}: score {split.score:.2f}, {split.steps:.1f} steps."
            for name, split in self.splits.items()
        ]
        count = Counter(finding.severity for finding in self.findings)
        scope = "" if self.splits else " No games were played, so the commands' names are unchecked."
        tally = [
            counted(count[kind], kind)
            for kind in ("fault", "warning", "note")
            if count[kind] or kind != "warning"
        ]
        return "\n".join([*lines, f"{', '.join(tally)}.{scope}"])


def check_rules(file: Path | str, progress: Progress = silent, **settings: Any) -> Verdict:
    """Check a rule file. With `games`, `suite` or `level` among the settings, it plays every split too."""
    file = Path(file)
    config = Config.of(settings, rules=file)
    rules, faults = inspect_rules(read_text(file, MAX_MEGABYTES))
    faults += _unknown_sources(rules)
    if faults:
        faults += _other_faults(rules, faults, config)
        return Verdict(file=file, findings=sorted(faults, key=lambda fault: fault.line))
    experiment = Experiment(config, progress)
    composition = experiment.composition
    splits: dict[str, SplitResult] = {}
    episodes: list[Episode] = []
    if config.model_fields_set & {"games", "suite", "level"}:
        for split, games in composition.splits.items():
            splits[split], played = evaluate(split, games, composition, experiment.perception)
            episodes += played
    findings = composition.component("checker").check(rules, episodes, composition.predicates)
    return Verdict(file=file, findings=findings, splits=splits)


def _unknown_sources(rules: RuleSet) -> Iterator[Finding]:
    """`fitted` lines that no knowledge source would ever be handed."""
    sources = [listing.offer.name for listing in catalog().listings if listing.kind == "knowledge"]
    for name in rules.fitted:
        if name not in sources:
            message = str(unknown("knowledge source", name[:40], sources))
            yield Finding("fault", "unknown-source", message, rules.lines[f"fitted {name}"])


def _other_faults(rules: RuleSet, faults: list[Finding], config: Config) -> list[Finding]:
    """The checker's faults in what is sound of a file that cannot be played, to save the user a round."""
    if any(fault.code in ("recursion", "limit") for fault in faults):
        return []
    broken = {fault.line for fault in faults}
    # A predicate with a broken definition could hold of anything, like a fact.
    undefined = {clause.head.template for clause in rules.clauses if clause.line in broken} & rules.derived
    sound = replace(
        rules,
        clauses=tuple(clause for clause in rules.clauses if clause.line not in broken),
        constraints=tuple(constraint for constraint in rules.constraints if constraint.line not in broken),
    )
    composition = Composition(with_components_of(rules, config))
    findings = composition.component("checker").check(sound, [], composition.predicates | undefined)
    return [finding for finding in findings if finding.severity == "fault"]
