"""Training as in the paper: rounds of epsilon-greedy play, with the rules learned anew from all of it."""

import random
from collections.abc import Callable, Hashable

from nesta_core.episodes import Choice, Episode
from nesta_core.games import Game
from nesta_core.plans import plans_as_played
from nesta_core.rules.decision import Decider, kept_commands
from nesta_core.rules.model import RuleSet
from nesta_core.training import Training
from nesta_plugins.policies.rule_agent.learning import learn_rules
from nesta_plugins.policies.rule_agent.options import RuleAgentOptions

_EARLY_ROUNDS = 4
_SPACING = 1.4
"""Learning reads every step so far. After the early rounds it is spaced out, so that time stays linear."""


def train_epsilon_greedy(
    training: Training, pinned: RuleSet, options: RuleAgentOptions, rng: Callable[..., random.Random]
) -> RuleSet:
    episodes = list(training.demonstrations)

    def learned() -> RuleSet:
        if training.perception:
            training.perception.knowledge.fit(episodes)
        return learn_rules(
            training, {episode: plans_as_played(episode) for episode in episodes}, pinned, options.choice
        )

    rules, learned_at = learned() if episodes else pinned, 0
    for round_ in range(1, training.episodes + 1):
        won = {episode.digest for episode in episodes if episode.won}
        for game in training.games:
            game_rng = rng("train", game.name, round_ - 1)
            episodes.append(_play(training, game, rules, options.exploration, game.digest in won, game_rng))
        if round_ == training.episodes or round_ <= _EARLY_ROUNDS or round_ >= _SPACING * learned_at:
            rules, learned_at = learned(), round_
    return rules


def _play(
    training: Training, game: Game, rules: RuleSet, epsilon: float, was_won: bool, rng: random.Random
) -> Episode:
    """Explore uniformly where no clause fires, where the rules repeat themselves, and with chance epsilon."""
    decider, play = Decider(rules), training.start(game)
    played: set[Hashable] = set()
    while not play.over:
        seen = play.situation.observation
        scene = (seen.description, seen.inventory, seen.score)
        choice = decider.choose(play.situation, rng)
        if not choice.notes.get("fired") or (scene, choice.command) in played or rng.random() < epsilon:
            # A game that has never been won may need a template that the others did not.
            choice = Choice(
                rng.choice(kept_commands(seen.commands, rules.pruned) if was_won else seen.commands)
            )
        played.add((scene, choice.command))
        play.step(choice)
    training.record(play.episode)
    return play.episode
