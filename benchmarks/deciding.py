"""Processor time to choose a command with 30 weighted clauses, among about 30 commands and 300 facts.

The episodes are made up, in the shape of ALFWorld's: a walk through 26 places that changes a few facts
at each step. The rules are ordered so that most steps reach one of the last clauses.

python benchmarks/deciding.py
"""

import random
import time
from collections.abc import Iterator
from dataclasses import replace

from nesta_core.episodes import Situation
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules

STEPS = 25
DEFINITIONS = """
holding_wanted :- carry(X), wanted(X).
lacking(X) :- wanted_state(X,S), carry(X), not attribute(X,S).
holds_wanted(Y) :- be_located_at(X,Y), wanted(X).
"""
ACTIONS = """
move(X,Y) :- wanted_at(X,Y), not lacking(X).
heat(X,Y) :- wanted_state(X,"hot"), not attribute(X,"hot").
cool(X,Y) :- wanted_state(X,"cool"), not attribute(X,"cool").
clean(X,Y) :- wanted_state(X,"clean"), not attribute(X,"clean").
use(X) :- wanted_with(Y,X), carry(Y).
take(X,Y) :- wanted(X), not wanted_at(X,Y), not holding_wanted.
take(X,Y) :- kind(X,K), wanted_count(K,N), not done_move(X).
take(X,Y) :- wanted_with(X,Z), not carry(X).
open(X) :- wanted_at(Y,X), carry(Y), closed(X).
open(X) :- kind(K,L), wanted(K), usually_at(L,X), not holding_wanted, not done_open(X).
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"hot"), kind(X,"microwave").
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"cool"), kind(X,"fridge").
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"clean"), kind(X,"sinkbasin").
go_to(X) :- carry(Y), wanted_at(Y,X), not lacking(Y).
go_to(X) :- be_located_at(Z,X), wanted_with(Y,Z), carry(Y).
go_to(X) :- holds_wanted(X), not holding_wanted, not objective(X).
go_to(X) :- be_located_at(Y,X), wanted_count(Y,N), not done_move(Y).
move(X,Y) :- not wanted(X), carry(X).
close(X) :- opened(X), wanted_at(Y,X), be_located_at(Y,X).
examine(X) :- wanted_with(X,Y), player_at(Y).
command(C) :- instructed(C).
open(X) :- closed(X), not holding_wanted.
go_to(X) :- usually_at(K,X), wanted(K), not visited(X), not holding_wanted.
go_to(X) :- kind(X,K), not visited(X), not holding_wanted.
go_to(X) :- closed(X), not done_open(X).
go_to(X) :- not visited(X).
look :- not done_look.
"""


def decision_list() -> RuleSet:
    actions = ACTIONS.strip().splitlines()
    ranked = [f"{clause} %! priority {len(actions) - n}" for n, clause in enumerate(actions)]
    rules = parse_rules("\n".join(["%! choice tabu", DEFINITIONS, *ranked]), "benchmark")
    weighted = [
        replace(clause, body=tuple(literal._replace(weight=1.3) for literal in clause.body), bias=1.1)
        for clause in rules.clauses
    ]
    return replace(rules, clauses=tuple(weighted))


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
    rules, rng = decision_list(), random.Random(0)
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
