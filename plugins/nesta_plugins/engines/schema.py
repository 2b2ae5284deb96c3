"""The parts of a TextWorld `.json` game that play depends on, and what each may contain.

TextWorld pastes names and descriptions into Inform source as they are. Only a game that fits
this schema gets there, and whatever the schema leaves out (walkthroughs, metadata) never does.
"""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

MAX_ENTITIES = 2_000
MAX_FACTS = 20_000
MAX_QUESTS = 1_000
MAX_TEXT = 20_000
MAX_LOGIC = 200_000

_NAME = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ0-9 '&_-]{0,100}")
_SUBSTITUTION = re.compile(r"\[[\w '-]+\]")
# Besides Inform's own marks, the signs by which TextWorld finds the score and the ending in the output.
_MARKUP = re.compile(r'["“”\[\]\x00-\x08\x0b-\x1f]|\*\*\*|</?(?:description|inventory|score|moves)>')


def _name(text: str) -> str:
    if not _NAME.fullmatch(text) or "then" in text.lower().split():
        raise ValueError(
            f"the name {text[:40]!r} may have up to 100 Latin letters, digits, spaces and ' & _ -, "
            "and not the word 'then'"
        )
    return text


def _description(text: str) -> str:
    if mark := _MARKUP.search(_SUBSTITUTION.sub("", text)):
        raise ValueError(f"the description {text[:30]!r} may not contain {mark[0]!r}")
    return text


Identifier = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_/-]{0,60}$")]
Name = Annotated[str, AfterValidator(_name)]
Description = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_description)]


class Variable(BaseModel):
    name: Identifier
    type: Identifier


class Proposition(BaseModel):
    name: Identifier
    arguments: Annotated[list[Variable], Field(max_length=8)]


class Condition(BaseModel):
    name: Identifier
    preconditions: Annotated[list[Proposition], Field(min_length=1, max_length=MAX_FACTS)]
    postconditions: list[Proposition]


class Event(BaseModel):
    condition: Condition


class Quest(BaseModel):
    desc: str | None = None
    reward: Annotated[int, Field(ge=-10_000, le=10_000)]
    win_events: list[Event]
    fail_events: list[Event]
    optional: bool = False
    repeatable: bool = False


class Entity(BaseModel):
    id: Identifier
    type: Identifier
    name: Name | None = None
    desc: Description | None = None
    definite: Name | None = None
    indefinite: Name | None = None
    synonyms: list[Name] | None = None


class Knowledge(BaseModel):
    logic: Annotated[str, Field(max_length=MAX_LOGIC)]


class GameData(BaseModel):
    version: Literal[1] = 1
    world: Annotated[list[Proposition], Field(min_length=1, max_length=MAX_FACTS)]
    quests: Annotated[list[Quest], Field(max_length=MAX_QUESTS)]
    infos: Annotated[list[tuple[Identifier, Entity]], Field(max_length=MAX_ENTITIES)]
    KB: Knowledge
    objective: Annotated[str, Field(max_length=MAX_TEXT)] | None = None

    @model_validator(mode="after")
    def _entities_are_declared(self) -> Self:
        declared = {entity.id: entity.type for key, entity in self.infos if key == entity.id}
        for fact in self.world:
            for variable in fact.arguments:
                if declared.get(variable.name) != variable.type:
                    raise ValueError(f"the world has a {variable.name} that 'infos' does not describe")
        return self
