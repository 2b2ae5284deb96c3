"""Cases for the kinds that supply facts. Each returns what it saw, so that two tries can be compared."""

from collections.abc import Sequence
from dataclasses import replace

import penman

from nesta_core.facts import Fact, Facts
from nesta_core.games import Edge
from nesta_core.graphs import Graph
from nesta_core.knowledge import Fittable, Infers, Knowledge, Query, StatesEdges
from nesta_core.observation import Command, Observation
from nesta_core.protocols import Extractor, Memory, Parser
from nesta_registry.discovery.conformance import samples
from nesta_registry.discovery.conformance.expectations import (
    ProtocolError,
    all_typed,
    expect,
    through_json,
    typed,
    valid_facts,
)


def _graphs(parser: Parser, sentences: Sequence[str]) -> list[Graph | None]:
    graphs: list[Graph | None] = typed(parser.parse(sentences), list, "parse()")
    expect(
        len(graphs) == len(sentences), f"parse() gave {len(graphs)} results for {len(sentences)} sentences"
    )
    for sentence, graph in zip(sentences, graphs, strict=True):
        if graph is not None:
            expect(typed(graph, Graph, "parse()").sentence == sentence, f"'{sentence}' got another's graph")
            expect(graph.formalism in ("amr", "dependencies"), f"'{graph.formalism}' is no known formalism")
            try:
                penman.decode(graph.penman)
            except penman.DecodeError as error:
                raise ProtocolError(
                    f"the graph of '{sentence:.60}' is not PENMAN: {graph.penman:.80}"
                ) from error
    return graphs


def parses_plain_sentences(parser: Parser) -> object:
    expect(typed(parser.backend, str, "backend"), "backend is empty")
    graphs = _graphs(parser, samples.SENTENCES)
    expect(any(graphs), "parse() failed on every plain sentence")
    expect(_graphs(parser, samples.SENTENCES[-1:]) == graphs[-1:], "a graph depends on the rest of its batch")
    return parser.backend, graphs


def survives_odd_sentences_and_none(parser: Parser) -> object:
    return _graphs(parser, samples.ODD_SENTENCES), _graphs(parser, ())


def _extracted(extractor: Extractor, sentences: Sequence[str]) -> object:
    graphs = samples.composition().perception.reader.graphs("\n".join(sentences)).values()
    return [valid_facts(extractor.extract(graph), "extract()") for graph in graphs if graph]


def extracts_valid_facts(extractor: Extractor) -> object:
    return _extracted(extractor, samples.SENTENCES)


def survives_odd_graphs(extractor: Extractor) -> object:
    lone = valid_facts(extractor.extract(Graph("Hello", "(h / hello)", "amr")), "extract()")
    return lone, _extracted(extractor, samples.ODD_SENTENCES)


def _query() -> Query:
    names = [command.args for s in samples.episodes()[0].situations for command in s.observation.commands]
    return Query(
        entities=tuple(sorted({name for args in names for name in args})),
        subjects=frozenset(args[0] for args in names if len(args) > 1),
        targets=frozenset(name for args in names for name in args[1:]),
        supplied=tuple(samples.games()[0].supplied()),
    )


def keeps_earlier_facts(source: Knowledge) -> object:
    earlier = Fact("found_earlier", ("thing",))
    facts = valid_facts(source.relate(_query(), Facts([earlier])), "relate()")
    expect(earlier in facts, "relate() dropped what earlier sources found; return `known | yours`")
    if isinstance(source, StatesEdges):
        all_typed(source.edges(_query().supplied), Edge, "edges()")
    return facts


def survives_odd_names_and_none(source: Knowledge) -> object:
    odd = Query(
        (samples.AWKWARD_NAME, "zzyzx"), frozenset({samples.AWKWARD_NAME}), targets=frozenset({"zzyzx"})
    )
    return [valid_facts(source.relate(query, Facts()), "relate()") for query in (odd, Query(()))]


def _inferred(source: Knowledge) -> object:
    if not isinstance(source, Infers):
        return None
    turns = [(_query(), situation.facts) for situation in samples.episodes()[0].situations]
    return [
        valid_facts(source.infer(query, facts), "infer()") for query, facts in [*turns, (Query(()), Facts())]
    ]


def infers_valid_facts(source: Knowledge) -> object:
    first = _inferred(source)
    expect(_inferred(source) == first, "infer() depends on its earlier calls; use only its arguments")
    return first


def _answers(source: Knowledge) -> object:
    return valid_facts(source.relate(_query(), Facts()), "relate()"), _inferred(source)


def loads_what_it_fitted(source: Knowledge) -> object:
    if not isinstance(source, Fittable):
        return None
    source.fit(samples.episodes())
    saved = through_json(typed(source.save(), list, "save()"), "save()'s items")
    fitted = _answers(source)
    source.fit(samples.episodes())
    expect(_answers(source) == fitted, "fit() counts an episode twice when it is given twice")
    source.load([])
    source.load(saved)
    expect(_answers(source) == fitted, "load(save()) changes answers")
    return saved


def _remembered(memory: Memory, turns: Sequence[tuple[Command | None, Observation]]) -> object:
    record = memory.begin(samples.composition().perception.reader.read)
    returned, copies = [], []
    for command, observation in turns:
        returned.append(record(command, observation))
        copies.append(valid_facts(returned[-1], "the recorder"))
    unchanged = [sorted(facts) for facts in returned] == copies
    expect(unchanged, "the recorder changed facts that it had returned; copy a table before changing it")
    return copies


def starts_each_episode_afresh(memory: Memory) -> object:
    episode = samples.episodes()[0]
    turns = [(s.history[-1] if s.history else None, s.observation) for s in episode.situations]
    first = _remembered(memory, turns)
    expect(_remembered(memory, turns) == first, "one episode's memories reach the next; keep them in begin()")
    return first


def survives_empty_turns(memory: Memory) -> object:
    over = replace(samples.BARE, commands=(), done=True)
    return _remembered(memory, [(None, samples.BARE), (samples.BARE.commands[0], over)])
