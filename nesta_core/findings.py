"""What a checker reports."""

from dataclasses import dataclass
from typing import Literal, get_args

Basis = Literal["proved", "observed"]
Severity = Literal["fault", "warning", "note", "passed"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
"""The gravest first. Only a fault fails a check."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One verdict on a rule set."""

    severity: Severity
    code: str
    """A short, stable name for what was checked."""
    message: str
    line: int = 0
    """The line of the rule file that it is about, or 0."""
    basis: Basis = "proved"
    counterexample: str = ""
