"""Turns pydantic's reports into one short error."""

from collections.abc import Iterable

from pydantic import ValidationError

from nesta_core.errors import NestaError, unknown


def explained(error: ValidationError, what: str, known: Iterable[str]) -> NestaError:
    """The first fault in `error`, where `what` says what its keys are, such as "lnn option"."""
    fault = error.errors()[0]
    key = str(fault["loc"][0]) if fault["loc"] else ""
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] == "extra_forbidden":
        return unknown(what, key, known)
    if fault["type"] == "missing":
        return NestaError(f"The {what} '{key}' needs a value.")
    if not key:
        return NestaError(f"{message}.")
    return NestaError(f"Bad value {fault['input']!r:.80} for the {what} '{key}': {message}.")
