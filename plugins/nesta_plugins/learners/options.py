"""The settings of the built-in learners."""

from typing import Literal

from pydantic import Field

from nesta_core.component import Component


class InductionOptions(Component.Options):
    credit: Literal["causal", "discounted"] = "causal"
    """Credit the steps that replays show to be needed, or all steps by discounted returns as in the paper."""
    discount: float = Field(default=0.98, gt=0, le=1)
    """With discounted credit, the discount per step."""
    negation: bool = True
    """Allow negated literals."""
    constants: bool = True
    """Allow a clause to name a thing or a value."""
    max_literals: int = Field(default=5, ge=1, le=6)
    """The longest body."""
    max_variables: int = Field(default=2, ge=0, le=2)
    """The most variables of a body that its command does not bind."""
    literal_cost: float = Field(default=0.05, ge=0)
    """What the objective charges for a literal, for each unit of the logarithm of the examples' weight."""
    imprecision_cost: float = Field(default=2.0, ge=0)
    """Its charge, in literals, for a clause that would always choose a useless command by itself."""
    significance: bool = True
    """Drop a literal that pays for itself only through one or two games."""
    guard: bool = True
    """Add `not tried` to a clause that guesses by a graded fact."""
    information: bool = True
    """Credit a command that only tells something, if the rules rely on what it tells."""


class LnnOptions(InductionOptions):
    several_clauses: bool = True
    """Learn an ordered list of clauses. If false, one weighted conjunction per action, as in the paper."""
    weights: bool = True
    """Train the weights of the chosen clauses on the returns. If false, they are all 1."""
    outlier_rejection: bool = True
    """With one conjunction per action, train on one subset of the data per literal and keep the best fit."""
    min_support: float = Field(default=0.05, ge=0, le=1)
    """The least share of a template's rewarding steps that such a subset must hold."""
    top_share: float = Field(default=1.0, gt=0, le=1)
    """The share of each subset to train on, highest returns first."""
    alpha: float = Field(default=0.95, ge=0.9, lt=1)
    """The LNN's threshold of truth."""
