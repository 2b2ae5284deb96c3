"""Reads a sweep file, and spreads its grid into one configuration per cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from nesta_core.errors import NestaError, unknown
from nesta_registry.config.settings import OUTPUT_KEYS, Config, Names, Settings
from nesta_registry.config.validation import explained
from nesta_registry.config.yaml_files import flag_name
from nesta_registry.reports.published import published_table

MAX_CELLS = 10_000
_SECTIONS = ("base", "grid", "report")

Axis = dict[str, Settings]
"""The settings that each label stands for."""


@dataclass(frozen=True)
class Point:
    """One cell of the grid."""

    labels: dict[str, str]
    """Its label on each axis."""
    config: Config


class ReportChoices(BaseModel):
    """The optional section `report`: what `nesta report` shows where no flag says otherwise."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    baseline: str | None = None
    published: Names | None = None
    """None leaves the choice to the report."""


def report_choices(document: Settings) -> ReportChoices:
    try:
        choices = ReportChoices.model_validate(_settings(_sections(document).get("report"), "'report'"))
    except ValidationError as error:
        raise explained(error, "report setting", ReportChoices.model_fields) from error
    for name in choices.published or ():
        published_table(name)
    return choices


def points(document: Settings) -> list[Point]:
    """The cells, with the last axis changing fastest. An axis wins over `base` and the axes before it."""
    sections = _sections(document)
    base = _settings(sections.get("base"), "'base'")
    grid = _settings(sections.get("grid"), "'grid'")
    if not grid:
        raise NestaError("There is no grid. Add 'grid:' and under it a line such as 'seed: [0, 1, 2]'.")
    axes = {_axis_name(key, values): _axis(key, values) for key, values in grid.items()}
    if (size := prod(map(len, axes.values()))) > MAX_CELLS:
        raise NestaError(f"The grid has {size:,} cells, above the limit of {MAX_CELLS:,}. Split it up.")
    cells = []
    for chosen in product(*axes.values()):
        labels = dict(zip(axes, chosen, strict=True))
        try:
            config = Config.of(base, *(axes[name][label] for name, label in labels.items()))
        except NestaError as error:
            raise NestaError(f"Cell {described(labels)}: {error}") from error
        cells.append(Point(labels, config))
    return cells


def described(labels: Mapping[str, str]) -> str:
    return ", ".join(f"{axis}={label}" for axis, label in labels.items())


def _sections(document: Settings) -> Settings:
    sections = {flag_name(str(key)): value for key, value in document.items()}
    for key in sections:
        if key not in _SECTIONS:
            raise NestaError(f"{unknown('section', key, _SECTIONS)} Settings go under 'base:'.")
    return sections


def _axis_name(key: str, values: object) -> str:
    return key.strip() if "." in key or isinstance(values, Mapping) else flag_name(key)


def _axis(key: str, values: object) -> Axis:
    if flag_name(key) in OUTPUT_KEYS:
        raise NestaError(f"'{key}' cannot be an axis. Each cell gets its own folder under --out.")
    if isinstance(values, Mapping) and values:
        return {str(label): _settings(variant, f"The variant '{label}'") for label, variant in values.items()}
    if not isinstance(values, list | tuple | range) or not values:
        raise NestaError(f"The axis '{key}' needs a list of values. Write '{key}: [first, second]'.")
    axis: Axis = {}
    for value in values:
        if isinstance(value, Mapping):
            raise NestaError(
                f"The axis '{key}' lists a mapping. Write each as 'label: {{...}}', with no dash."
            )
        if (label := label_of(value)) in axis:
            raise NestaError(f"The axis '{key}' lists {label} twice. Remove one.")
        axis[label] = {key: value}
    return axis


def label_of(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(label_of, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "default" if value is None else str(value)


def _settings(value: object, what: str) -> Settings:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise NestaError(f"{what} must hold settings. Write them as 'key: value'.")
    return {str(key): item for key, item in value.items()}
