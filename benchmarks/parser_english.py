"""F1 of the facts read from labelled texts, with no names known.

    python benchmarks/parser_english.py [--parser NAME] [--model DIR]

In parser_english.yaml, the predicates of a game's true state count, and so does `empty`. In
parser_constructions.yaml, so do those of goals and speech and every other predicate that a label uses.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import yaml

from nesta_core.facts import Fact
from nesta_core.observation import Template
from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry import build
from nesta_registry.tools.parser_accuracy import VISIBLE, Tally

STATES = VISIBLE | {Template("empty", 1)}
GOAL_OR_SPEECH = ("told_", "wanted", "said_", "speak_of")


def load(name: str) -> dict:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def is_state(fact: Fact) -> bool:
    return (fact.predicate, len(fact.args)) in STATES


def score(reader: EnglishReader, labels: dict[str, str], counts: Callable[[Fact], bool]) -> Tally:
    reader.graphs("\n\n".join(labels))
    tally = Tally()
    for text, listed in labels.items():
        true = set(filter(None, listed.split("; ")))
        read = set(map(str, filter(counts, reader.read(text))))
        tally.right += len(read & true)
        tally.false += len(read - true)
        tally.missed += len(true - read)
        if read != true:
            print(f"  {text!r}  false: {sorted(read - true)}, missed: {sorted(true - read)}")
    return tally


def report(title: str, tally: Tally) -> None:
    print(f"{title}: {tally.right} right, {tally.false} false, {tally.missed} missed, F1 {tally.f1:.3f}")


def score_constructions(reader: EnglishReader) -> None:
    sections = load("parser_constructions.yaml")
    labels = {text: listed for section in sections.values() for text, listed in section.items()}
    used = {fact.partition("(")[0] for listed in labels.values() for fact in listed.split("; ")}

    def counts(fact: Fact) -> bool:
        return is_state(fact) or fact.predicate in used or fact.predicate.startswith(GOAL_OR_SPEECH)

    report(f"{len(labels)} texts of goals, kinds, numbers, order and speech", score(reader, labels, counts))
    misread = [
        fact
        for section in ("goals", "order", "speech")
        for text, listed in sections[section].items()
        for fact in reader.read(text)
        if not fact.predicate.startswith((*GOAL_OR_SPEECH, "before", "see")) and str(fact) not in listed
    ]
    print(f"Goals or speech read as present state: {len(misread)}", *misread)


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flags.add_argument("--parser", default="amr")
    flags.add_argument("--model", help="an amrlib model for the parser amr")
    arguments = flags.parse_args()
    options = {"model": arguments.model, "beams": 1} if arguments.model else {}
    reader = EnglishReader(build("parser", arguments.parser, **options), build("extractor", "triples"))
    labels = load("parser_english.yaml")
    report(f"{len(labels)} texts of places and states", score(reader, labels, is_state))
    score_constructions(reader)


if __name__ == "__main__":
    main()
