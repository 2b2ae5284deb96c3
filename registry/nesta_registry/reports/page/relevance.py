"""How much attention a policy paid to each of its graphs, by the template of the command played."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from nesta_registry.runs.transcripts import Transcript

Relevance = dict[str, dict[str, float]]
"""By template, each graph's mean weight."""


def mean_relevance(transcripts: Iterable[Transcript]) -> Relevance:
    weights: dict[str, dict[str, list[float]]] = {}
    for turn in (turn for transcript in transcripts for turn in transcript.turns):
        attention = turn.notes.get("attention")
        # A lone graph has all the weight, which says nothing.
        if turn.command and isinstance(attention, Mapping) and len(attention) > 1:
            for graph, paid in attention.items():
                if isinstance(paid, Mapping) and isinstance(weight := paid.get("weight"), int | float):
                    weights.setdefault(str(turn.command.template), {}).setdefault(graph, []).append(weight)
    return {
        template: {graph: fmean(values) for graph, values in graphs.items()}
        for template, graphs in sorted(weights.items())
    }
