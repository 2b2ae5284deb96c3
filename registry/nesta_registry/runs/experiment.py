"""Runs an experiment: compose, train, evaluate, check."""

import hashlib
import json
import math
import platform
import shutil
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.files import cache_folder
from nesta_core.games import Game
from nesta_core.observation import Template
from nesta_core.perception import Perception
from nesta_core.protocols import Symbolic
from nesta_core.rules.model import RuleSet
from nesta_core.rules.predicates import templates_in
from nesta_core.rules.syntax import format_rules, parse_rules, read_rules
from nesta_core.training import Trainable, Training
from nesta_registry.config.settings import Config, Output, Settings, read_config
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.evaluation import evaluate
from nesta_registry.runs.folder import Run, UnsavedError, require_free
from nesta_registry.runs.garbage_collection import rare_collections
from nesta_registry.runs.results import Result, TrainResult
from nesta_registry.runs.rule_components import with_components_of

LIBRARIES = ("nesta", "textworld", "spacy", "amrlib", "torch", "transformers", "clingo", "textworld-express")


def run(
    *config: Config | Settings | Path | str,
    out: Path | str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Run:
    """Train an agent and evaluate it. Settings have the flags' names: `run(level="easy", max_steps=30)`."""
    layers = [read_config(layer) if isinstance(layer, Path | str) else layer for layer in config]
    folder = Output.of(*(layer for layer in layers if isinstance(layer, Mapping)), {"out": out}).out
    if folder:
        require_free(folder)
    experiment = Experiment(Config.of(*layers, **settings), progress)
    train = experiment.train()
    finished = experiment.evaluate(train)
    if folder:
        try:
            finished.save(folder)
        except NestaError as error:
            raise UnsavedError(f"The run finished, but is not saved. {error}", finished) from error
    shutil.rmtree(experiment.checkpoints, ignore_errors=True)
    return finished


class Experiment:
    """A composed agent and its games. With `rules` in the configuration, it is ready to play."""

    def __init__(self, config: Config, progress: Progress = silent) -> None:
        given = config.rules or config.pin
        rules = read_rules(given) if given else None
        self.config = config = with_components_of(rules, config) if rules else config
        self._pinned = rules if rules and config.pin else RuleSet()
        self.checkpoints = _checkpoint_folder(config)
        self.composition = Composition(config, progress, self.checkpoints)
        self.policy = self.composition.component("policy")
        reads_facts = getattr(self.policy, "reads_facts", True)
        self.perception: Perception | None = self.composition.perception if reads_facts else None
        if rules:
            if not isinstance(self.policy, Symbolic):
                raise NestaError(f"The policy '{config.policy}' plays no rules. Use --policy rules.")
            self.policy.rules = rules
            if config.rules:
                self.composition.perception.knowledge.load(rules.fitted)

    @property
    def learns(self) -> bool:
        if self.config.rules or not isinstance(self.policy, Trainable):
            return False
        return bool(self.config.episodes or self.policy.default_episodes)

    def training_games(self) -> list[Game]:
        if "train" not in self.composition.splits:
            raise NestaError(
                f"{self.composition.source} has no training games. Put some in a folder named train, "
                "or play a rule file with --rules."
            )
        return self.composition.splits["train"]

    @rare_collections()
    def train(self) -> TrainResult:
        if not self.learns:
            return TrainResult()
        composition, config, games = self.composition, self.config, self.training_games()
        training = Training(
            games,
            config.episodes or self.policy.default_episodes,
            config.max_steps,
            self.perception,
            composition.component("pruner"),
            composition.component("learner"),
            composition.context.progress,
            flexible=config.episodes is None,
        )
        started = time.perf_counter()
        with closing(training):
            self.policy.train(training)
        return TrainResult(
            episodes=len(training.outcomes),
            steps=sum(outcome.steps for outcome in training.outcomes),
            replay_steps=training.replay_steps,
            seconds=time.perf_counter() - started,
            games={game.name: game.digest for game in games},
            curve=training.outcomes,
            losses=[loss for loss in getattr(self.policy, "losses", ()) if math.isfinite(loss)],
        )

    def evaluate(self, train: TrainResult) -> Run:
        composition = self.composition
        text = self._print_rules()
        held_out = {split: games for split, games in composition.splits.items() if split != "train"}
        played = {
            split: evaluate(split, games, composition, self.perception)
            for split, games in (held_out or composition.splits).items()
        }
        episodes = {split: episodes for split, (_, episodes) in played.items()}
        findings = []
        if text is not None:
            composition.context.progress("Checking the rules", 0, 0)
            everything = [episode for split in episodes.values() for episode in split]
            checker = composition.component("checker")
            findings = checker.check(self.policy.rules, everything, composition.predicates)
        result = Result(
            config=composition.resolved_settings(),
            versions=versions(),
            device="cuda" if "cuda" in composition.context.devices else "cpu",
            knowledge=list(self.config.knowledge) if self.perception else [],
            parser=self.perception.reader.summary() if self.perception else None,
            rules=text,
            findings=findings,
            train=train,
            splits={split: summary for split, (summary, _) in played.items()},
        )
        return Run(result, episodes, self.policy)

    def _print_rules(self) -> str | None:
        """The rule file's text. Learned rules are read back from it, so what is printed is what is played."""
        if not isinstance(self.policy, Symbolic):
            return None
        config, knowledge = self.config, self.composition.perception.knowledge
        components = {
            "extractor": config.extractor,
            "knowledge": ",".join(config.knowledge),
            "memory": config.memory,
        }
        rules = replace(self.policy.rules, components=components)
        if config.rules:
            return format_rules(rules)
        text = format_rules(replace(rules, predicates=self._undeclared(rules), fitted=knowledge.save()))
        self.policy.rules = parse_rules(text, "rules.lp")
        knowledge.load(self.policy.rules.fitted)
        return text

    def _undeclared(self, rules: RuleSet) -> frozenset[Template]:
        """The predicates that training met and no component declares. A pinned clause's may be slips."""
        pinned = set(map(str, self._pinned.clauses))
        met = templates_in(clause for clause in rules.clauses if str(clause) not in pinned)
        return self._pinned.predicates.union(met) - self.composition.predicates - rules.derived


def _checkpoint_folder(config: Config) -> Path:
    identity = json.dumps([config.settings(), versions()], sort_keys=True)
    return cache_folder("checkpoints") / hashlib.sha256(identity.encode()).hexdigest()[:24]


def versions() -> dict[str, str]:
    installed = {name: found.version for name in LIBRARIES for found in metadata.distributions(name=name)}
    return {"python": platform.python_version(), "platform": sys.platform, **installed}
