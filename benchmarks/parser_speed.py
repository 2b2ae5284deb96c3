"""CPU time of the parser and of `EnglishReader.read`, on random play in the household suite's test games.

python benchmarks/parser_speed.py
"""

import random
import time
from contextlib import closing

from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition
from nesta_registry.tools.parser_accuracy import wander


def microseconds_each(work, items) -> float:
    start = time.process_time()
    for item in items:
        work(*item)
    return (time.process_time() - start) / len(items) * 1e6


def main() -> None:
    composition = Composition(Config.of())
    reads = []
    for game in composition.splits["test"]:
        with closing(game.open()) as environment:
            for seen, names in wander(environment, random.Random(0), 200):
                reads += [(seen.description, names), (seen.inventory, names)]
    distinct = list(dict.fromkeys(reads))
    parser, extractor = composition.component("parser"), composition.component("extractor")
    first = EnglishReader(parser, extractor)
    shapes = list({sentence: None for read in distinct for sentence in first.graphs(*read)})
    parser.parse(shapes[:1])
    reader = EnglishReader(parser, extractor)
    rows = {
        "Parse a shape, in one batch": microseconds_each(parser.parse, [[shapes]]) / len(shapes),
        "Load a shape's graph and extract its facts": microseconds_each(reader.graphs, [["\n".join(shapes)]])
        / len(shapes),
        "Read a new text of known shapes": microseconds_each(reader.read, distinct),
        "Read a text again": microseconds_each(reader.read, reads),
    }
    print(f"{len(reads)} texts, {len(distinct)} distinct, {len(shapes)} shapes of sentence")
    for label, cost in rows.items():
        print(f"| {label} | {cost:.1f} µs |")


if __name__ == "__main__":
    main()
