"""Fits the weights of the chosen clauses, so that a clause's value estimates a command's return."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from nesta_core.examples import Example
from nesta_core.rules.evaluation import Matcher, Tables, definitions_of
from nesta_core.rules.model import Clause, RuleSet, compares
from nesta_plugins.common.devices import arrays_on
from nesta_plugins.learners.arrays import Floats, stacked

ITERATIONS = 20
_EXAMPLES = 120
_PRIOR = 2.0
"""The pull of each weight toward 1, in examples."""
_LEAST_WEIGHT = 0.1
_PROBE_WEIGHT = 0.6
"""With this weight on each literal, a command has a value if at most one of them is false."""


def with_fitted_weights(
    rules: RuleSet, examples: Sequence[Example], fixed: Collection[str], device: str
) -> tuple[RuleSet, list[float]]:
    """The rules with weights on each action clause whose text is not `fixed`, and the loss curve."""
    clauses = [clause for level in rules.levels for clause in level]
    rows = list(_near_matches(rules, clauses, examples[:: -(-len(examples) // _EXAMPLES)]))
    if not (rows := [row for row in rows if row[2] and str(clauses[row[0]]) not in fixed]):
        return rules, []
    owners, returns, falsities = zip(*rows, strict=True)
    membership = np.eye(len(clauses), dtype=np.float32)[list(owners)]
    falsity = stacked(list(map(np.array, falsities)))
    weights, losses = _least_squares(membership, falsity, np.array(returns, np.float32), device)
    fitted = {
        clause: _weighted(clause, own)
        for clause, own in zip(clauses, weights, strict=True)
        if str(clause) not in fixed
    }
    return replace(rules, clauses=tuple(fitted.get(clause, clause) for clause in rules.clauses)), losses


def _least_squares(
    membership: Floats, falsity: Floats, returns: Floats, device: str
) -> tuple[list[list[float]], list[float]]:
    """Each clause's weights, and the loss curve. A row is a command, and `membership` marks its clause."""
    # Above 1, a graded fact's weight would leave its weaker guesses with no value to be ranked by.
    highest = np.where(membership.T @ ((falsity > 0) & (falsity < 1)) > 0, 1, 2).astype(np.float32)
    with arrays_on(device) as xp:
        membership, falsity, returns, highest = (
            xp.asarray(array, device=device) for array in (membership, falsity, returns, highest)
        )
        step = 0.25 / (membership.T @ falsity**2 + _PRIOR)
        weights, losses = xp.ones_like(highest), []
        for _ in range(ITERATIONS):
            errors = 1 - (membership @ weights * falsity).sum(axis=-1) - returns
            # Only a useful command can be valued too low. Raising another's value would get it played.
            errors = errors * ((errors > 0) | (returns > 0))
            loss = (errors**2).sum() + _PRIOR * ((weights - 1) ** 2).sum()
            gradient = 2 * (_PRIOR * (weights - 1) - membership.T @ (errors[:, None] * falsity))
            weights = xp.minimum((weights - step * gradient).clip(min=_LEAST_WEIGHT), highest)
            losses.append(round(float(loss) / len(returns), 5))
        return weights.tolist(), losses


def _weighted(clause: Clause, weights: list[float]) -> Clause:
    padded = [*weights, *[1.0] * len(clause.body)]
    return replace(
        clause,
        body=tuple(
            literal._replace(weight=round(weight, 2))
            for literal, weight in zip(clause.body, padded, strict=False)
        ),
    )


def _near_matches(
    rules: RuleSet, clauses: Sequence[Clause], examples: Sequence[Example]
) -> Iterator[tuple[int, float, list[float]]]:
    """Each clause's number, with the return and the literals' falsities of each command that nearly fits it.

    A clause sees only the examples in which no higher one fires.
    """
    probes = [Matcher(_weighted(clause, [_PROBE_WEIGHT] * len(clause.body))) for clause in clauses]
    definitions = definitions_of(rules)
    for example in examples:
        tables = Tables(example.facts, definitions)
        for number, (clause, probe) in enumerate(zip(clauses, probes, strict=True)):
            offered = [c for c in example.returns if rules.arguments(clause.head.template, c) is not None]
            matches = probe.match_all(offered, tables) if offered else []
            for command, match in matches:
                falsities = []
                for atom, negated, _ in clause.body:
                    args = tuple(match.binding[term] for term in atom.terms)
                    truth = (
                        float(compares(atom.predicate, *args))
                        if atom.is_comparison
                        else tables[atom.template].get(args, 0.0)
                    )
                    falsities.append(truth if negated else 1 - truth)
                yield number, example.returns[command], falsities
            if any(match.fires for _, match in matches):
                break
