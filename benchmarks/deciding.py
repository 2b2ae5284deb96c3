"""Processor time to choose a command with the rules of deciding.lp, among about 30 commands and 300 facts.

The episodes are made up, in the shape of ALFWorld's: a walk through 26 places that changes a few facts
at each step. The rules are ordered so that most steps reach one of the last clauses.

python benchmarks/deciding.py
"""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from nesta_core.episodes import Situation
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.syntax import read_rules

STEPS = 25


def walk(rng: random.Random) -> Iterator[Situation]:
    places = [f"place{n % 9} {n}" for n in range(26)]
    where = {f"thing{n % 20} {n}": rng.choice(places) for n in range(90)}
    goal = [Fact("wanted", ("mug",)), Fact("wanted_state", ("mug", "hot")), Fact("wanted", ("mug 1",))]
    goal += [Fact("wanted_at", ("mug 1", place)) for place in places[:3]]
    goal += [Fact("usually_at", ("mug", place), rng.uniform(0.05, 0.6)) for place in places]
    facts = Facts([*goal, *(Fact("kind", (name, name.split()[0])) for name in [*places, *where])])
    facts |= Facts(Fact("seen_in", (thing, "room")) for thing in where)
    history: tuple[Command, ...] = ()
    for here in rng.sample(places, STEPS):
        things = [thing for thing, place in where.items() if place == here]
        news = [Fact(predicate, (here,)) for predicate in ("visited", "tried", "done_go_to")]
        facts |= Facts([*news, *(Fact("be_located_at", (thing, here)) for thing in things)])
        facts = Facts.from_tables({**facts.tables, "player_at": {(here,): 1.0}})
        texts = [f"go to {place}" for place in places if place != here]
        texts += [*(f"take {thing} from {here}" for thing in things), f"examine {here}", "look", "inventory"]
        history += (Command.parse(f"go to {here}"),)
        yield Situation(
            Observation("", "", "", "", "", tuple(map(Command.parse, texts)), 0), facts, {}, history
        )


def main() -> None:
    rules, rng = read_rules(Path(__file__).with_suffix(".lp")), random.Random(0)
    episodes = [list(walk(rng)) for _ in range(200)]
    situations = [situation for episode in episodes for situation in episode]
    started = time.process_time()
    for episode in episodes:
        decider = Decider(rules)
        for situation in episode:
            decider.choose(situation, rng)
    microseconds = 1e6 * (time.process_time() - started) / len(situations)
    facts = sum(len(situation.facts) for situation in situations) / len(situations)
    commands = sum(len(situation.observation.commands) for situation in situations) / len(situations)
    size = f"{len(rules.clauses)} clauses, {commands:.0f} commands, {facts:.0f} facts"
    print(f"{size}: {microseconds:.0f} µs a step")


if __name__ == "__main__":
    main()
