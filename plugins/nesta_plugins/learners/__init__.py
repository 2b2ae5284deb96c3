"""Learners: episodes to rules."""

from nesta_core.hooks import Offer, hookimpl


@hookimpl
def nesta_learners() -> list[Offer]:
    return [
        Offer("lnn", "Logical Neural Network conjunctions, trained on the returns.", f"{__name__}.lnn:Lnn"),
        Offer("greedy", "A control for lnn: bodies grown a literal at a time.", f"{__name__}.greedy:Greedy"),
        Offer(
            "clingo",
            "The smallest clauses that explain the rewards, by optimisation.",
            f"{__name__}.smallest:Smallest",
        ),
    ]
