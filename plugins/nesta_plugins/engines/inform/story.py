"""The text of a game, ready to be filled in from a state."""

from typing import Literal, NamedTuple

Kind = Literal["room", "door", "container", "supporter", "thing"]
Tests = tuple[tuple[int, bool], ...]
"""Sets of facts, each with whether one of its facts must hold or none may."""


class Part(NamedTuple):
    kind: Literal["text", "noun", "list", "is-are list"]
    value: str
    """The text itself, or the id of the thing to name or whose contents to list."""


class Branch(NamedTuple):
    tests: Tests
    parts: tuple[Part, ...]


Template = tuple[tuple[Branch, ...], ...]
"""A description, as a run of choices. Each prints the first of its branches whose tests pass."""


class Thing(NamedTuple):
    name: str
    kind: Kind
    article: str
    """The indefinite article, or nothing for `a` and `an`."""
    description: Template
    adjectives: tuple[tuple[tuple[int, str], ...], ...]
    """Groups of facts with a word each. The first that holds in a group goes before all that came so far."""
    rivals: tuple[str, ...]
    """The other things that Inform's parser also understands by this name."""
    is_confusable: bool
    """Whether the first word of this name also fits another thing."""


Story = dict[str, Thing]
"""Rooms and things by id, in the order in which Inform creates them."""


def with_article(name: str, article: str = "") -> str:
    return f"{article or ('an' if name[0] in 'aeiouAEIOU' else 'a')} {name}"
