"""Fits the weights with which `similarity` adds up its evidence, and prints them beside those in use.

    python benchmarks/knowledge_weights.py FOLDER... --conceptnet FILE

Each FOLDER holds training games, as for knowledge.py. The model is a conditional logit: each thing chooses
among the places in sight and one more choice, "elsewhere". Each game is shown whole and with half of its
places, with and without its own graph, ConceptNet and the other games' placements.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from knowledge import Case, placements_of, read_cases
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from nesta_core.knowledge import KnowledgeChain
from nesta_plugins.knowledge.encoder import Array
from nesta_plugins.knowledge.grading import ELSEWHERE, WEIGHTS
from nesta_plugins.knowledge.similarity import Similarity
from nesta_registry import build

IN_USE = {**WEIGHTS, "elsewhere": ELSEWHERE}
PENALTY = 1e-5
"""The weight of the L2 penalty, beside the mean log loss."""


class Choice(NamedTuple):
    features: Array
    """One row for each place, and a last row for "elsewhere"."""
    right: list[int]


def choices_in(case: Case, earlier: KnowledgeChain, similarity: Similarity, share: float) -> Iterator[Choice]:
    everywhere, things = sorted(case.query.targets), sorted(case.homes)
    places = sorted(
        random.Random(case.query.held_out).sample(everywhere, max(1, int(share * len(everywhere))))
    )
    graphs = tuple(source.edges(case.query.supplied) for source in earlier.sources.values())
    query = replace(case.query, entities=(*things, *places), targets=frozenset(places))
    stated = earlier.relate(query).tables.get("atlocation", {})
    evidence = similarity.evidence(replace(query, graphs=graphs), stated, things, places)
    absent = np.zeros_like(evidence["stated"])
    by_thing = np.stack([evidence.get(kind, absent) for kind in IN_USE], axis=-1)
    for thing, rows in zip(things, by_thing, strict=True):
        features = np.vstack([rows, np.eye(len(IN_USE))[-1]])
        in_sight = [places.index(place) for place in case.homes[thing] if place in places]
        yield Choice(features, in_sight or list(range(len(places), len(features))))


def loss_and_gradient(weights: Array, choices: list[Choice]) -> tuple[float, Array]:
    loss, gradient = 0.0, np.zeros_like(weights)
    for features, right in choices:
        scores = features @ weights
        loss += logsumexp(scores) - logsumexp(scores[right])
        gradient += softmax(scores) @ features - softmax(scores[right]) @ features[right]
    return loss / len(choices) + PENALTY * weights @ weights, gradient / len(choices) + 2 * PENALTY * weights


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--conceptnet", required=True, type=Path, help="A file of ConceptNet's edges.")
def main(folders: tuple[Path, ...], conceptnet: Path) -> None:
    sources = {
        "supplied": build("knowledge", "supplied"),
        "conceptnet": build("knowledge", "conceptnet", path=conceptnet),
    }
    chains = [KnowledgeChain({}), *(KnowledgeChain({name: source}) for name, source in sources.items())]
    similarity = Similarity()
    choices: list[Choice] = []
    for cases, trained in product(map(read_cases, folders), (False, True)):
        similarity.load(placements_of(cases) if trained else [])
        for chain, case, share in product(chains, cases, (1.0, 0.5)):
            choices += choices_in(case, chain, similarity, share)

    in_use = np.array(list(IN_USE.values()))
    fitted = minimize(loss_and_gradient, np.zeros(len(IN_USE)), (choices,), "BFGS", jac=True).x
    print(f"{len(choices):,} choices\n\n| Evidence | Fitted | In use |\n|---|--:|--:|")
    for kind, new, old in zip(IN_USE, fitted, in_use, strict=True):
        print(f"| {kind} | {new:.1f} | {old:.1f} |")
    losses = (loss_and_gradient(weights, choices)[0] for weights in (fitted, in_use))
    print("| Loss | {:.3f} | {:.3f} |".format(*losses))


if __name__ == "__main__":
    main()
