"""Sorting the facts of an answer: what lasts, what the player did, and what it tells of other things."""

import re
from collections.abc import Iterable
from functools import lru_cache

from nesta_core.facts import Args, Fact, Facts
from nesta_core.observation import Command
from nesta_plugins.common.english.morphology import is_form_of
from nesta_plugins.memories.predicates import (
    CARRY,
    KIND,
    MOMENTARY_PREDICATES,
    NAME_PREDICATES,
    is_goal_or_speech,
)

_PLAYERS_VERB = re.compile(r"\b[Yy]ou (?:are )?(\w+)")
# Another subject than the player, a quotation, or an obligation.
_MORE_THAN_A_REPORT = re.compile(
    r"""(?:^|[.!?]\s)\s*(?!Your? )\S|[":“]| '|\b(?:must|should|need|have to|is to)\b"""
)
_OBSTACLES = {"closed", "locked"}
_CACHED_TEXTS = 1 << 14


@lru_cache(_CACHED_TEXTS)
def is_plain_report(text: str) -> bool:
    """Whether a text only reports the player's own act. It then need not be parsed to see its result."""
    return not _MORE_THAN_A_REPORT.search(text)


@lru_cache(_CACHED_TEXTS)
def _is_players_act(predicate: str, text: str) -> bool:
    verb = predicate.partition("_")[0]
    return any(is_form_of(word, verb) for word in _PLAYERS_VERB.findall(text))


def confirms(command: Command, text: str, reading: Facts) -> bool:
    """Whether an answer says that the player did as commanded, or did something to the command's thing."""
    return _is_players_act(command.verb, text) or any(
        _echoes(name, command, text, reading) for name in reading.tables
    )


def _echoes(predicate: str, command: Command, text: str, reading: Facts) -> bool:
    """Whether a predicate of an answer reports the player's act on the command's own thing."""
    if predicate in MOMENTARY_PREDICATES or not _is_players_act(predicate, text):
        return False
    return any(args[:1] == command.args[:1] for args in reading.tables[predicate])


def momentary_facts(command: Command | None, text: str, reading: Facts) -> Facts:
    """What the player perceives for now, such as `smell(gas)`, without the echo of the command itself."""
    return Facts.from_tables(
        {
            predicate: table
            for predicate, table in reading.tables.items()
            if not (predicate == KIND or _lasts(predicate, text) or is_goal_or_speech(predicate))
            and not (command and _echoes(predicate, command, text, reading))
        }
    )


def lasting_state(reading: Facts, text: str) -> list[Fact]:
    """The facts about how things are, without goals, the player's acts, and what holds only for a moment."""
    return [
        Fact(predicate, args, truth)
        for predicate, table in reading.tables.items()
        if _lasts(predicate, text)
        for args, truth in table.items()
        if args
    ]


@lru_cache(_CACHED_TEXTS)
def _lasts(predicate: str, text: str) -> bool:
    if predicate == KIND or predicate in MOMENTARY_PREDICATES or is_goal_or_speech(predicate):
        return False
    return predicate == CARRY or not _is_players_act(predicate, text)


def things_told_of(state: list[Fact], reading: Facts, topics: Args) -> list[Args]:
    """The subjects of some state and of a reading's goals, in facts that mention none of `topics`."""
    stated = [fact.args for fact in state if fact.predicate not in NAME_PREDICATES]
    stated += [args for name, table in reading.tables.items() if is_goal_or_speech(name) for args in table]
    return [args[:1] for args in stated if args and set(topics).isdisjoint(args)]


def is_informative(news: Iterable[Fact]) -> bool:
    """Whether new facts say more than a refusal does, which is that a thing is closed or locked."""
    return any(_OBSTACLES.isdisjoint((fact.predicate, fact.args[-1])) for fact in news)
