"""The report as one HTML page that needs no other file and no network."""

import json
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from nesta_core.wording import counted
from nesta_registry.reports import notes, tables
from nesta_registry.reports.comparison import Comparison
from nesta_registry.reports.measures import METRICS
from nesta_registry.reports.page import charts
from nesta_registry.reports.page.episodes import EpisodeData
from nesta_registry.reports.page.rule_cards import clause_key, rule_cards

COLOURS = 14
"""As many as the style sheet has."""
_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"counted": counted, "clause_key": clause_key, "as_published": tables.as_published}
_TEMPLATES.globals |= {"charts": charts, "decimals": METRICS}


def render(comparison: Comparison, by_task: Sequence[tables.Table], title: str) -> str:
    episodes = EpisodeData(comparison)
    data = json.dumps({"pool": list(episodes.pool), "runs": episodes.runs}, separators=(",", ":"))
    columns = list(comparison.measures)
    return _TEMPLATES.get_template("page.html.jinja").render(
        title=title,
        comparison=comparison,
        columns=columns,
        results=[run.result for group in comparison.groups for run in group.runs],
        colours={variant: f"c{index % COLOURS}" for index, variant in enumerate(comparison.variants)},
        costs=tables.COSTS,
        conditions=list(notes.conditions(comparison)),
        method=notes.method(comparison),
        by_task=by_task,
        curves=list(charts.learning_curves(comparison)),
        efficiency=[chart for column in columns if (chart := charts.efficiency(comparison, column))],
        cards=rule_cards(comparison),
        episodes=episodes,
        # With no "<" in it, the data cannot end the script element that holds it.
        data=data.replace("<", "\\u003c"),
    )
