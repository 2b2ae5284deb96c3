"""The admissible commands that an order or a speaker spells out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nesta_core.facts import Args, Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_plugins.memories.predicates import ORDER_PREFIX

_SAYS = re.compile(r" (?:says|said|shouts|whispers|tells you|orders|commands|asks)\b[,:]? *")
_QUOTATION = re.compile(r"""["“]([^"”]*)["”]|['‘](.*?)['’](?!\w)|([^.!?\n]*)""")
_CLAUSE_END = re.compile(r"[.!?,;:\n]")
_FILLERS = {"a", "an", "the", "please", "now", "then"}

Orders = dict[Args, list[str]]
"""The verbs that are ordered, by their arguments."""


class SpelledCommands:
    def __init__(self) -> None:
        self._orders: dict[str, Orders] = {}
        self._speech: tuple[tuple[str, str], ...] = ()
        self._facts = Facts()

    def set_orders(self, source: str, reading: Facts) -> None:
        """Replace the orders of one source by those in a reading."""
        self._orders.pop(source, None)
        for predicate, table in reading.tables.items():
            if predicate.startswith(ORDER_PREFIX):
                for args in table:
                    verbs = self._orders.setdefault(source, {}).setdefault(args, [])
                    verbs.append(predicate.removeprefix(ORDER_PREFIX))

    def hear(self, text: str) -> None:
        """If anyone speaks in a text, that is now the latest speech."""
        self._speech = _quotations(text) or self._speech

    def facts(self, now: Observation) -> Facts:
        facts = [*self._instructed(now.commands), *self._quoted(now.commands)]
        if facts or self._facts.tables:
            self._facts = Facts(facts)
        return self._facts

    def _instructed(self, commands: tuple[Command, ...]) -> Iterator[Fact]:
        for orders in self._orders.values():
            for text, verb, args in [command for command in commands if command.args in orders]:
                # "Go to the attic" is read as `told_go(attic)`, and its command as `go_to(attic)`.
                if verb in orders[args] or verb.partition("_")[0] in orders[args]:
                    yield Fact("instructed", (text,))

    def _quoted(self, commands: tuple[Command, ...]) -> Iterator[Fact]:
        for speaker, clause in self._speech:
            yield from (Fact("quoted", (speaker, c.text)) for c in commands if _plain(c.text) == clause)


@lru_cache(maxsize=1 << 12)
def _quotations(text: str) -> tuple[tuple[str, str], ...]:
    """Each speaker in a text, with each clause that they say."""
    found = []
    for says in _SAYS.finditer(text):
        speaker = _plain(_CLAUSE_END.split(text[: says.start()])[-1])
        if speaker and (quotation := _QUOTATION.match(text, says.end())):
            clauses = _CLAUSE_END.split("".join(quotation.groups("")))
            found += [(speaker, _plain(clause)) for clause in clauses if clause]
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def _plain(text: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", text.lower()) if word not in _FILLERS)
