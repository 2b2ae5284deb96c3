"""A composed agent and its games: training, evaluation and the check of its rules."""

import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from nesta_core.component import Progress, silent
from nesta_core.episodes import Episode
from nesta_core.errors import NestaError, unknown
from nesta_core.games import Game
from nesta_core.perception import Perception
from nesta_core.protocols import Symbolic
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_rules, parse_rules, read_rules
from nesta_core.training import Monitor, Trainable, Training, unmonitored
from nesta_registry.config.settings import Config
from nesta_registry.runs.checkpoints import checkpoint_folder
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.demonstrations import find_demonstrations, replay_demonstrations, replay_gold_paths
from nesta_registry.runs.evaluation import evaluate
from nesta_registry.runs.folder import Run
from nesta_registry.runs.garbage_collection import rare_collections
from nesta_registry.runs.results import Result, TrainResult
from nesta_registry.runs.rule_components import (
    components_of,
    knowledge_used_by,
    with_components_of,
    with_training_record,
)
from nesta_registry.runs.source_code import versions


class Experiment:
    """With `rules` in the configuration, the agent is ready to play. Otherwise `train` comes first."""

    def __init__(self, config: Config, progress: Progress = silent) -> None:
        given = config.rules or config.pin
        rules = read_rules(given) if given else None
        self.config = config = with_components_of(rules, config) if rules else config
        self._pinned = rules if rules and config.pin else RuleSet()
        self.checkpoints = checkpoint_folder(config)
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
        if config.demonstrations:
            self._require_taker("--demonstrations")

    @property
    def learns(self) -> bool:
        config = self.config
        if config.rules or not isinstance(self.policy, Trainable):
            return False
        return bool(config.episodes is not None or config.demonstrations or self.policy.default_episodes)

    def training_games(self) -> list[Game]:
        if "train" not in self.composition.splits:
            raise NestaError(
                f"{self.composition.source} has no training games. Put some in a folder named train, "
                "or play a rule file with --rules."
            )
        return self.composition.splits["train"]

    def evaluated_splits(self) -> dict[str, list[Game]]:
        splits = self.composition.splits
        by_lower_case = {split.lower(): split for split in splits}
        for name in self.config.evaluate:
            if name not in by_lower_case:
                raise unknown("split", name, splits)
        named = {split: games for split, games in splits.items() if split.lower() in self.config.evaluate}
        held_out = {split: games for split, games in splits.items() if split != "train"}
        return named or held_out or splits

    @rare_collections()
    def train(self, monitor: Monitor = unmonitored) -> TrainResult:
        if not self.learns:
            return TrainResult()
        composition, config, games = self.composition, self.config, self.training_games()
        self.evaluated_splits()  # A slip in --evaluate is refused before training, not after it.
        started = time.perf_counter()
        demonstrations = self._demonstrations(games)
        training = Training(
            games,
            self.policy.default_episodes if config.episodes is None else config.episodes,
            config.max_steps,
            self.perception,
            composition.component("pruner"),
            composition.component("learner"),
            composition.context.progress,
            flexible=config.episodes is None,
            demonstrations=demonstrations,
            monitor=monitor,
        )
        with closing(training):
            self.policy.train(training)
        demonstrated = sum(len(episode.steps) for episode in demonstrations)
        return TrainResult(
            episodes=len(training.outcomes),
            steps=demonstrated + sum(outcome.steps for outcome in training.outcomes),
            replay_steps=training.replay_steps,
            demonstrations=len(demonstrations),
            demonstration_steps=demonstrated,
            seconds=time.perf_counter() - started,
            games={game.name: game.digest for game in games},
            curve=training.outcomes,
            losses=[loss for loss in getattr(self.policy, "losses", ()) if math.isfinite(loss)],
        )

    def _demonstrations(self, games: Sequence[Game]) -> list[Episode]:
        """The user's demonstrations, and then the gold paths that the suite was asked for."""
        composition, path = self.composition, self.config.demonstrations
        if any(game.gold_path for game in games):
            self._require_taker("the suite's gold paths")
        given = find_demonstrations(path, composition.splits) if path else []
        episodes = replay_demonstrations(given, self.perception, composition.context.progress)
        episodes += replay_gold_paths(games, self.perception, composition.context.progress)
        if self.config.episodes == 0 and not episodes:
            raise NestaError("--episodes 0 leaves nothing to learn from. Raise it, or give --demonstrations.")
        return episodes

    def _require_taker(self, source: str) -> None:
        if not getattr(self.policy, "takes_demonstrations", False):
            raise NestaError(
                f"The policy '{self.config.policy}' cannot learn from demonstrations. "
                f"Leave out {source}, or use --policy rules."
            )

    def perception_for_play(self) -> Perception | None:
        """The rule agent reads facts only through its rules, so it needs only the knowledge that they use."""
        if self.perception is None or self.config.policy != "rules":
            return self.perception
        return replace(self.perception, knowledge=knowledge_used_by(self.policy.rules, self.composition))

    def evaluate(self, train: TrainResult) -> Run:
        composition = self.composition
        text = self._print_rules()
        perception = self.perception_for_play()
        played = {
            split: evaluate(split, games, composition, perception)
            for split, games in self.evaluated_splits().items()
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
            usage=getattr(self.policy, "usage", {}),
            train=train,
            splits={split: summary for split, (summary, _) in played.items()},
        )
        return Run(result, episodes, self.policy)

    def _print_rules(self) -> str | None:
        """The rule file's text. Learned rules are read back from it, so what is printed is what is played."""
        if not isinstance(self.policy, Symbolic):
            return None
        rules = replace(self.policy.rules, components=components_of(self.config))
        if self.config.rules:
            return format_rules(rules)
        text = format_rules(with_training_record(rules, self._pinned, self.composition))
        self.policy.rules = parse_rules(text, "rules.lp")
        self.composition.perception.knowledge.load(self.policy.rules.fitted)
        return text
