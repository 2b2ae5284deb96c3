"""Which command to try where the rules are stuck: Thompson sampling over kinds of command."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt

from nesta_core.episodes import Choice, Episode, Situation
from nesta_core.facts import NO_FACTS, THRESHOLD, kinds_of
from nesta_core.history_predicates import DONE_PREFIX, FUTILE_PREFIX
from nesta_core.observation import Command, Template
from nesta_core.plans import Plans
from nesta_plugins.policies.rule_agent.bandits import Bandit
from nesta_plugins.policies.rule_agent.dead_ends import DeadEnds

_BY_COUNT = 0.25
"""The share of choices that take the kind least tried, however it has paid."""
_REPEAT = 0.2
"""The chance that a command stays on offer after it was played, so that no sequence is ruled out."""
_ARMS = "arms"

Kind = tuple[Template, Hashable]
"""A command's template, with the predicates that memory and knowledge hold of its arguments."""


class Explorer:
    """Chooses a kind of command, and then the kinds of thing to play it on.

    Both records are shared by all games, so one reward for a thing that the goal names draws play to such
    things everywhere.
    """

    def __init__(self) -> None:
        self._kinds, self._arguments = Bandit(), Bandit()
        self._tries: Counter[Kind] = Counter()
        self.dead_ends = DeadEnds()

    def choose(
        self,
        game: str,
        situation: Situation,
        commands: Sequence[Command],
        rng: random.Random,
        context: Hashable = None,
        since: int = 0,
    ) -> Choice:
        """Arguments have a record for each `context`. Those played since the step `since` are put off."""
        safe = self.dead_ends.survivors(game, situation, commands, rng)
        new = [command for command in safe if command not in situation.repeats or rng.random() < _REPEAT]
        kinds = _by_kind(situation, new or safe)
        if rng.random() < _BY_COUNT:
            kind = min(kinds, key=lambda kind: (self._tries[kind], rng.random()))
        else:
            kind = self._kinds.choose(kinds, rng)
        self._tries[kind] += 1

        kind_of = kinds_of(situation.facts)

        def arm(command: Command) -> tuple[Hashable, Hashable]:
            return (context, command.verb), tuple(kind_of.get(name, name) for name in command.args)

        played, arms = Counter(map(arm, situation.history[since:])), list(map(arm, kinds[kind]))
        fewest = min(played[one] for one in arms)
        fresh = [one for one in arms if played[one] == fewest or rng.random() < _REPEAT]
        arguments = self._arguments.choose(dict.fromkeys(fresh), rng)
        alike = [command for command, one in zip(kinds[kind], arms, strict=True) if one == arguments]
        return Choice(
            min(alike, key=lambda c: (situation.history.count(c), rng.random())), {_ARMS: (kind, arguments)}
        )

    def review(self, episode: Episode, plans: Plans) -> None:
        """An explored step pays 1 if its episode needed it, and a bonus if it only showed something new."""
        self.dead_ends.record(episode)
        seen = set(episode.situations[0].observation.commands)
        for index, step in enumerate(episode.steps):
            before, after = step.situation.observation, episode.situations[index + 1].observation
            fatal = episode.is_fatal(index)
            # Nearly any command makes its own undoing possible, so one new command is no discovery.
            discovered = len(set(after.commands) - seen) > 1
            seen.update(after.commands)
            if _ARMS in step.choice.notes:
                kind, arguments = step.choice.notes[_ARMS]
                needed = index in plans and step.command in plans[index].first_commands
                novel = not fatal and (discovered or bool(episode.told(index)))
                self._arguments.update(arguments, needed)
                # After the last reward, nothing shows whether a step that changed the scene was needed.
                if index in plans or fatal or after.scene == before.scene:
                    self._kinds.update(kind, needed or novel / sqrt(1 + self._kinds.plays(kind[0])))


def _by_kind(situation: Situation, commands: Sequence[Command]) -> dict[Kind, list[Command]]:
    tables = [
        (predicate, table)
        for source in ("knowledge", "memory")
        if source in situation.sources
        for predicate, table in sorted(situation.sources[source].tables.items())
        if not predicate.startswith((DONE_PREFIX, FUTILE_PREFIX))
    ]
    known: dict[tuple[str, ...], tuple[str, ...]] = {}

    def predicates_of(*args: str) -> tuple[str, ...]:
        if args not in known:
            known[args] = tuple([name for name, table in tables if table.get(args, 0.0) >= THRESHOLD])
        return known[args]

    roles: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for predicate, table in situation.sources.get("knowledge", NO_FACTS).tables.items():
        for args, truth in table.items():
            if truth >= THRESHOLD:
                roles[args[:1]].add(predicate)
    kinds: defaultdict[Kind, list[Command]] = defaultdict(list)
    for command in commands:
        text, verb, args = command
        relations = predicates_of(*args) + predicates_of(*args[::-1]) if len(args) > 1 else ()
        kinds[
            Template(verb, len(args)),
            (predicates_of(text), predicates_of(*args[:1]), frozenset(roles[args[:1]]), relations),
        ].append(command)
    return kinds
