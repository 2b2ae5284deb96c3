"""The names of a graph's things, rebuilt from the sentence with no token alignments."""

from itertools import takewhile

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.lexicon import NOUNS
from nesta_plugins.common.english.morphology import is_form_of, singular
from nesta_plugins.common.english.units import unit_of
from nesta_plugins.common.english.verb_classes import RESULTS
from nesta_plugins.common.english.vocabulary import (
    ANAPHORS,
    AUXILIARIES,
    COMPASS,
    DETERMINERS,
    FUNCTION_WORDS,
    INDEFINITE,
    NUMBERS,
    NUMERAL,
    PASSAGES,
    PREPOSITIONS,
    SEQUENCE_WORDS,
    word_set,
)
from nesta_plugins.extractors.meaning import DIMENSIONS, STATES, owner, superlatives
from nesta_plugins.extractors.wording import Wording

_PREMODIFYING_STATES = STATES.keys() - {"close", "lock", "unlock"}
_AMOUNTS = word_set("many few more much")
_CONDITIONS = word_set("cold wet dirty raw") | set(RESULTS.values()) - {"on", "off"} | _PREMODIFYING_STATES
"""Adjectives for a state that an act can change."""


class Namer:
    """Finds each concept's word, and grows the name from there over the words that modify it."""

    def __init__(self, root: Node, wording: Wording) -> None:
        self._forms, self._words = wording.forms, wording.words
        self._root = root
        self._spans: dict[Node, range] = {}

    def name(self, thing: Node) -> str:
        span = self._span(thing)
        if not span or thing.lemma in ANAPHORS - {"thing"}:
            return " ".join(_proper_name(thing)) or thing.lemma
        forms = [self._forms[at] for at in span if not self._is_state(at, span)]
        if "looking" in forms[1:-1]:
            # `a normal looking box`
            forms = forms[forms.index("looking", 1) + 1 :]
        elif span.start == 0 and forms[0][1:].islower() and not thing.has("name"):
            forms[0] = forms[0].lower()
        return " ".join(forms + self._far_side(span)).removeprefix("pair of ").removesuffix("'s")

    def owner_name(self, thing: Node) -> str:
        """The tank's name in `the tank's temperature` and `the tank temperature`, or else the thing's."""
        name = self.name(thing := owner(thing))
        return (thing.lemma in DIMENSIONS and name.rpartition(" ")[0]) or name

    def specification(self, thing: Node) -> tuple[str, list[str]]:
        """The name of a thing that is asked for, and the states that it should be in: `two hot mugs`.

        After `the`, such an adjective picks a thing out, and so belongs to its name.
        """
        words, span = self.name(thing).split() or [""], self._span(thing)
        is_counted = bool(thing.constants("quant"))
        if is_counted and len(words) > 1:
            words = [word for word in words if word not in thing.constants("quant")] or words
        if superlatives(thing):
            words = words[2:] if words[0] in ("most", "least") and len(words) > 2 else words
            words = [word for word in words[:-1] if not word.endswith("est")] + words[-1:]
        start, states = self._start_of_phrase(thing), []
        if is_counted or self._before(start) in INDEFINITE | {"all", "every", "any"}:
            states = [STATES.get(w, w) for w in self._words[start : span.stop - 1] if w in _CONDITIONS]
            words = [word for word in words[:-1] if word not in _CONDITIONS] + words[-1:]
        if is_counted or superlatives(thing) or "all" in (self._before(start), self._before(start - 1)):
            words[-1] = singular(words[-1])
        return " ".join(words), states

    def preposition(self, thing: Node) -> str:
        """The preposition that the thing follows, if any."""
        start = self._span(thing).start
        before = self._before(start - (self._before(start) in DETERMINERS))
        return before if before in PREPOSITIONS else ""

    def has_article(self, node: Node) -> bool:
        return self._before(self._start_of_phrase(node)) in DETERMINERS

    def is_predicated(self, quality: Node, thing: Node) -> bool:
        """Whether the words are `the gem, which is blue`, which AMR writes as `the blue gem`."""
        start = self._span(quality).start
        return start > self._span(thing).start and self._before(start) in ("is", "are")

    def is_written(self, node: Node) -> bool:
        return bool(self._span(node))

    def _start_of_phrase(self, thing: Node) -> int:
        """Where the words after the article start, even in `a hot and clean mug`."""
        start = self._span(thing).start
        while self._before(start) in ("and", ",") and self._before(start - 1) in _CONDITIONS:
            start -= 2
        return start

    def _before(self, at: int) -> str:
        return self._words[at - 1] if at > 0 else ""

    def _far_side(self, span: range) -> list[str]:
        """The rest of the name in `a door to the kitchen`."""
        if self._words[span[-1]] not in PASSAGES or self._words[span.stop : span.stop + 2] != ["to", "the"]:
            return []
        rest = list(
            takewhile(
                lambda form: _is_content(form.lower()) or form == "outside", self._forms[span.stop + 2 :]
            )
        )
        is_place = bool(rest) and rest[0].lower() not in COMPASS | {"left", "right"}
        return ["to", *rest] if is_place else []

    def states(self, thing: Node) -> list[str]:
        """What the words before the noun say of its state: `a closed box`."""
        span = self._span(thing)
        return [STATES[self._words[at]] for at in span if self._is_state(at, span)]

    def is_in_name(self, modifier: Node, thing: Node) -> bool:
        return any(is_form_of(self._words[at], modifier.lemma) for at in self._span(thing))

    def is_bare_phrase(self) -> bool:
        """Whether the sentence is a name alone, as a line of a list is."""
        inner = self._words[1:] if self._words[:1] in (["a"], ["an"], ["some"], ["the"]) else self._words
        return bool(inner) and all(word == "of" or _is_content(word) or word in NUMBERS for word in inner)

    def bare_phrase(self) -> str:
        start = next(
            at for at, word in enumerate(self._words) if _is_content(word) or at + 1 == len(self._words)
        )
        return " ".join(self._forms[start:])

    def _is_state(self, at: int, span: range) -> bool:
        return at + 1 < span.stop and self._words[at] in _PREMODIFYING_STATES

    def _span(self, thing: Node) -> range:
        if thing not in self._spans:
            lemma = (_proper_name(thing) or [thing.lemma])[-1].lower()
            own = {node.lemma for node in _modifiers(thing)} | {w.lower() for w in _proper_name(thing)}
            own |= set(thing.constants("mod", "quant"))
            foreign = {node.lemma for node in self._root.reachable()} - own
            heads = [
                at
                for at, word in enumerate(self._words)
                if is_form_of(word, lemma) or NOUNS.get(singular(word)) == thing.concept
            ]
            taken = {at for span in self._spans.values() for at in span}

            def fit(span: range) -> tuple[bool, int, bool]:
                explained = sum(any(is_form_of(self._words[at], word) for word in own) for at in span)
                return span[-1] not in taken, explained, self._words[span[-1]] == lemma

            spans = [self._with_amount(self._grow(head, own, foreign), thing) for head in heads]
            self._spans[thing] = max(spans, key=fit, default=range(0))
        return self._spans[thing]

    def _with_amount(self, span: range, thing: Node) -> range:
        """The span with its measure, as in `30g of tin`, and its label, as in `shelf 1`."""
        start, stop = span.start, span.stop
        if (
            thing.all("quant")
            and self._before(start) == "of"
            and unit_of(NUMERAL.sub("", self._before(start - 1)))
        ):
            start -= 3 if NUMERAL.fullmatch(self._before(start - 2)) else 2
        following = self._words[stop] if stop < len(self._words) else ""
        return range(start, stop + (following.isdecimal() and following in thing.constants("mod")))

    def _grow(self, head: int, own: set[str], foreign: set[str]) -> range:
        def belongs(at: int) -> bool:
            word = self._words[at]
            if word in SEQUENCE_WORDS and self._before(at) not in DETERMINERS:
                return False
            if not _is_content(word):
                # `a can opener`
                return word in AUXILIARIES and at > 0 and self._words[at - 1] in ("a", "the")
            return any(is_form_of(word, lemma) for lemma in own) or not any(
                is_form_of(word, f) for f in foreign
            )

        start, stop = head, head + 1
        # A word that the graph lacks belongs only if a determiner shows that the phrase began before it.
        while start > 0 and belongs(start - 1):
            start -= 1
        if start == 0 or self._words[start - 1] not in FUNCTION_WORDS - word_set("you i he she we they it"):
            while start < head and not any(is_form_of(self._words[start], lemma) for lemma in own):
                start += 1
        if self._words[stop : stop + 1] == ["of"]:
            end = stop + 1
            while end < len(self._words) and any(is_form_of(self._words[end], lemma) for lemma in own):
                end += 1
            stop = end if end > stop + 1 else stop
        return range(start, stop)


def _modifiers(thing: Node) -> list[Node]:
    """The thing and the nodes under it that can be words of its name."""
    found, waiting = [], [thing]
    while waiting:
        node = waiting.pop()
        if node not in found:
            found.append(node)
            waiting += [
                target
                for role, target in node.links()
                if node is not thing or not role.startswith(("location", "domain", "direction", "op", "time"))
            ]
    return found


def _proper_name(thing: Node) -> list[str]:
    return [part.strip('"') for name in thing.all("name") for _, part in name.edges if isinstance(part, str)]


def _is_content(word: str) -> bool:
    return word[0].isalnum() and word not in FUNCTION_WORDS and word not in NUMBERS and word not in _AMOUNTS
