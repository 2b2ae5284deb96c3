"""Parsers: sentences to graphs."""

from nesta_core.hooks import Offer, hookimpl
lazy from nesta_core.protocols import Extractor, Parser, Reader
lazy from nesta_plugins.parsers.reading.reader import EnglishReader


@hookimpl
def nesta_parsers() -> list[Offer]:
    return [
        Offer("amr", "AMR graphs, from grammar rules or an amrlib model.", f"{__name__}.amr:AmrParser"),
        Offer("spacy", "Dependency graphs.", f"{__name__}.spacy:SpacyParser"),
    ]


@hookimpl
def nesta_reader(parser: Parser, extractor: Extractor) -> Reader:
    return EnglishReader(parser, extractor)
