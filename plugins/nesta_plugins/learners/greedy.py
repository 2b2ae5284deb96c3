"""The learner `greedy`, a control for the LNN: it adds the best input until none helps, as FOIL does."""

from collections.abc import Sequence

import numpy as np

from nesta_plugins.learners.induction import SHORTLIST, Induction
from nesta_plugins.learners.problems import Problem


class Greedy(Induction):
    def propose(self, problems: Sequence[Problem]) -> list[list[int]]:
        return list(map(_shortlist, problems))


def _shortlist(problem: Problem) -> list[int]:
    chosen: list[int] = []
    useful, useless = problem.useful, problem.useless
    while len(chosen) < SHORTLIST and len(problem.inputs) and useless.any():
        covered, admitted = useful @ problem.truths, useless @ problem.truths
        precision = (covered + 1e-9) / (covered + admitted + 1e-6)
        gains = covered * np.log(precision * (useful.sum() + useless.sum()) / useful.sum())
        best = int((gains / problem.costs**0.1).argmax())
        if gains[best] <= 1e-6:
            break
        chosen.append(best)
        useful, useless = useful * problem.truths[:, best], useless * problem.truths[:, best]
    return chosen
