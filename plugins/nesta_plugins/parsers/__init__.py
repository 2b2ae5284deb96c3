"""Parsers: sentences to graphs."""

from typing import TYPE_CHECKING

from nesta_core.hooks import Offer, hookimpl

if TYPE_CHECKING:
    from nesta_core.protocols import Extractor, Parser, Reader


@hookimpl
def nesta_parsers() -> list[Offer]:
    return [
        Offer("amr", "AMR graphs, from grammar rules or an amrlib model.", f"{__name__}.amr:AmrParser"),
        Offer("spacy", "Dependency graphs.", f"{__name__}.spacy:SpacyParser"),
    ]


@hookimpl
def nesta_reader(parser: Parser, extractor: Extractor) -> Reader:
    # A lazy import would not do: pluggy reads every attribute of a plugin's module.
    from nesta_plugins.parsers.reading.reader import EnglishReader

    return EnglishReader(parser, extractor)
