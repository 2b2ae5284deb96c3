"""How well, and how fast, knowledge sources rank the places of tidying games.

    python benchmarks/knowledge.py FOLDER... --conceptnet FILE

Each FOLDER holds games that are trained on together. Every game is scored with all its rooms in sight,
after fitting to the right placements of the folder's other games. Answers are read from the games' quests.
"""

import json
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from nesta_core.facts import THRESHOLD
from nesta_core.knowledge import KnowledgeChain, Query
from nesta_plugins.suites.layout import read_split
from nesta_registry import build

CHAINS = ("supplied", "supplied,similarity", "conceptnet", "similarity", "conceptnet,similarity")


class Case(NamedTuple):
    query: Query
    homes: dict[str, list[str]]


def read_cases(folder: Path) -> list[Case]:
    cases = []
    for game in read_split(folder, build("engine", "auto")):
        data = json.loads((folder / f"{game.name}.json").read_text(encoding="utf-8"))
        infos = dict(data["infos"])
        places = frozenset(info["name"] for info in infos.values() if info["type"] in ("c", "s"))
        homes: dict[str, list[str]] = {}
        for event in (event for quest in data["quests"] for event in quest["win_events"]):
            for fact in event["condition"]["preconditions"]:
                thing, place = (infos[argument["name"]]["name"] for argument in fact["arguments"])
                homes.setdefault(thing, []).append(place)
        entities = tuple(sorted({*places, *homes}))
        query = Query(entities, frozenset(homes), game.supplied(), held_out=game.digest, targets=places)
        cases.append(Case(query, homes))
    return cases


def placements_of(cases: list[Case]) -> list[dict[str, str]]:
    """What `similarity` would have fitted if training had put every thing in its right place."""
    return [
        {"thing": thing, "place": places[0], "game": case.query.held_out[:12]}
        for case in cases
        for thing, places in case.homes.items()
    ]


def measure(chain: KnowledgeChain, folders: list[list[Case]]) -> tuple[float, float, float]:
    """Wrong places tried per object, the share whose right place is crisply true, and seconds a query."""
    wrong, crisp, seconds = [], [], []
    for cases in folders:
        chain.load({"similarity": placements_of(cases)})
        for query, homes in cases:
            start = time.process_time()
            facts = chain.relate(query)
            seconds.append(time.process_time() - start)
            for thing, right in homes.items():
                best = max(facts.truth("atlocation", thing, place) for place in right)
                others = [facts.truth("atlocation", thing, place) for place in query.targets - set(right)]
                # Ties are tried in random order.
                wrong.append(sum(t > best for t in others) + others.count(best) / (len(right) + 1))
                crisp.append(best >= THRESHOLD)
    return mean(wrong), mean(crisp), median(seconds)


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--conceptnet", required=True, type=Path, help="A file of ConceptNet's edges.")
def main(folders: tuple[Path, ...], conceptnet: Path) -> None:
    cases = [read_cases(folder) for folder in folders]
    options = {"conceptnet": {"path": conceptnet}}
    print(sum(len(case.homes) for games in cases for case in games), "objects\n")
    print("| Knowledge | Wrong tries per object | Right place is true | ms a query, new / known names |")
    print("|---|---|---|---|")
    for names in CHAINS:
        chain = KnowledgeChain({n: build("knowledge", n, **options.get(n, {})) for n in names.split(",")})
        wrong, crisp, first = measure(chain, cases)
        again = measure(chain, cases)[2]
        print(f"| `{names}` | {wrong:.2f} | {crisp:.0%} | {first * 1000:.2f} / {again * 1000:.2f} |")


if __name__ == "__main__":
    main()
