"""F1 of the facts read from ordinary English, with no names known.

    python benchmarks/parser_english.py [--parser NAME] [--model DIR]

The sentences and their facts are in parser_english.yaml. The predicates of a game's true state count,
and so does `empty`.
"""

import argparse
from pathlib import Path

import yaml

from nesta_core.observation import Template
from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry import build
from nesta_registry.tools.parser_accuracy import VISIBLE, Tally

SCORED = VISIBLE | {Template("empty", 1)}


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flags.add_argument("--parser", default="amr")
    flags.add_argument("--model", help="an amrlib model for the parser amr")
    arguments = flags.parse_args()
    options = {"model": arguments.model, "beams": 1} if arguments.model else {}
    reader = EnglishReader(build("parser", arguments.parser, **options), build("extractor", "triples"))
    labels = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    reader.graphs("\n".join(labels))
    tally = Tally()
    for text, listed in labels.items():
        true = set(filter(None, listed.split("; ")))
        read = {str(fact) for fact in reader.read(text) if (fact.predicate, len(fact.args)) in SCORED}
        tally.right += len(read & true)
        tally.false += len(read - true)
        tally.missed += len(true - read)
        if read != true:
            print(f"{text}  false: {sorted(read - true)}, missed: {sorted(true - read)}")
    print(f"{tally.right} right, {tally.false} false, {tally.missed} missed, F1 {tally.f1:.3f}")


if __name__ == "__main__":
    main()
