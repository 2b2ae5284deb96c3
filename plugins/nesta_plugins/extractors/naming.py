"""The names of a graph's things, rebuilt from the sentence with no token alignments."""

import re
from itertools import pairwise

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.morphology import is_form_of
from nesta_plugins.common.english.vocabulary import AUXILIARIES, FUNCTION_WORDS, NUMBERS, WORD, word_set

STATES = {
    **dict.fromkeys(["open", "opened"], "opened"),
    **dict.fromkeys(["close", "closed", "shut"], "closed"),
    **dict.fromkeys(["lock", "locked"], "locked"),
    **dict.fromkeys(["unlock", "unlocked"], "unlocked"),
    "empty": "empty",
}
"""Words for how a thing is at present. They are facts about it and no part of its name."""
_PREMODIFYING_STATES = STATES.keys() - {"close", "lock", "unlock"}
_AMOUNTS = word_set("many few more much")
_TOKEN = re.compile(rf"{WORD.pattern}|\S")


class Namer:
    """Finds each concept's word, and grows the name from there over the words that modify it."""

    def __init__(self, root: Node, sentence: str) -> None:
        self._forms = _TOKEN.findall(sentence)
        self._words = [form.lower() for form in self._forms]
        self._root = root
        self._spans: dict[Node, range] = {}

    def name(self, thing: Node) -> str:
        span = self._span(thing)
        if not span:
            return " ".join(_proper_name(thing)) or thing.lemma
        forms = [self._forms[at] for at in span if not self._is_state(at, span)]
        if "looking" in forms[1:-1]:
            # `a normal looking box`
            forms = forms[forms.index("looking", 1) + 1 :]
        elif span.start == 0 and forms[0][1:].islower() and not thing.has("name"):
            forms[0] = forms[0].lower()
        return " ".join(forms).removeprefix("pair of ")

    def states(self, thing: Node) -> list[str]:
        """What the words before the noun say of its state: `a closed box`."""
        span = self._span(thing)
        return [STATES[self._words[at]] for at in span if self._is_state(at, span)]

    def is_in_name(self, modifier: Node, thing: Node) -> bool:
        return any(is_form_of(self._words[at], modifier.lemma) for at in self._span(thing))

    def is_unrealised(self, event: Node) -> bool:
        """Whether the event only will or would happen. AMR has no tense, so the words must tell."""
        verbs = ("be", event.lemma)
        return any(
            (word in ("will", "would") or word.endswith("'ll")) and following in verbs
            for word, following in pairwise(self._words)
        )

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
            foreign = {node.lemma for node in self._root.reachable()} - own
            heads = [at for at, word in enumerate(self._words) if is_form_of(word, lemma)]
            taken = {at for span in self._spans.values() for at in span}

            def fit(span: range) -> tuple[bool, int, bool]:
                explained = sum(any(is_form_of(self._words[at], word) for word in own) for at in span)
                return span[-1] not in taken, explained, self._words[span[-1]] == lemma

            spans = [self._grow(head, own, foreign) for head in heads]
            self._spans[thing] = max(spans, key=fit, default=range(0))
        return self._spans[thing]

    def _grow(self, head: int, own: set[str], foreign: set[str]) -> range:
        def belongs(at: int) -> bool:
            word = self._words[at]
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
                if node is not thing or not role.startswith(("location", "domain", "direction", "op"))
            ]
    return found


def _proper_name(thing: Node) -> list[str]:
    return [part.strip('"') for name in thing.all("name") for _, part in name.edges if isinstance(part, str)]


def _is_content(word: str) -> bool:
    return word[0].isalnum() and word not in FUNCTION_WORDS and word not in NUMBERS and word not in _AMOUNTS
