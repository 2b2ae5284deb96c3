"""What only a sentence's words can tell, because AMR leaves out tense, articles and word order."""

import re
from itertools import pairwise

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.lexicon import ADJECTIVES
from nesta_plugins.common.english.morphology import is_form_of
from nesta_plugins.common.english.quotations import SET_OFF
from nesta_plugins.common.english.units import FULL_NAMES, unit_of
from nesta_plugins.common.english.vocabulary import NUMBERS, NUMERAL, WORD, word_set

_TOKEN = re.compile(rf"(?<!\w)-(?=\d)[\d.]*\d|{WORD.pattern}|\S")
_CONDITION = re.compile(
    r"\b(?:unless|if(?! you (?:could|can(?! see| find)|have \w+(?:ed|en)|manage)\b| it's not too much))\b",
    re.I,
)
"""An order that waits only on the player's own success, or on politeness, is still an order."""
_SEEMING = word_set("seem seems seemed appear appears appeared happen happens manage managed")
_IRREGULAR_DEGREES = {"good": ("better", "best"), "bad": ("worse", "worst"), "far": ("farther", "farthest")}


class Wording:
    def __init__(self, sentence: str) -> None:
        self.forms: list[str] = _TOKEN.findall(sentence)
        self.words = [form.lower() for form in self.forms]
        self.is_question = sentence.rstrip("\"'”)! ").endswith("?")
        self.is_conditional = bool(_CONDITION.search(sentence))
        self.sets_off_speech = bool(SET_OFF.search(sentence))
        self.is_quotation = len(self.words) > 2 and self.words[0] == self.words[-1] in ('"', "'")

    def is_unrealised(self, event: Node) -> bool:
        """Whether the event only will or would happen."""
        if event.concept == "like-02":
            return False
        if self.is_infinitive(event) and not _SEEMING.intersection(self.words):
            return True
        return any(
            (word in ("will", "would") or word.endswith("'ll")) and following in ("be", event.lemma)
            for word, following in pairwise(self.words)
        )

    def is_infinitive(self, event: Node) -> bool:
        return event.is_frame and ("to", event.lemma.partition("-")[0]) in pairwise(self.words)

    def is_simple_present(self, event: Node) -> bool:
        """Whether the verb is written as in `opens` and `open`, and not as in `opened` or `has shut`."""
        forms = [word for word in self.words if is_form_of(word, event.lemma)]
        if not forms or {"has", "have", "had"}.intersection(self.words):
            return False
        return all(form == event.lemma or form.endswith("s") for form in forms)

    def is_gerund(self, event: Node) -> bool:
        return any(word.endswith("ing") and is_form_of(word, event.lemma) for word in self.words)

    def adjective(self, state: Node) -> str | None:
        """The adjective that a frame stands for here, such as `hungry` for `hunger-01`."""
        return next((word for word in self.words if ADJECTIVES.get(word) == state.concept), None)

    def degree(self, adjective: Node, degree: str) -> str:
        """An adjective as the sentence grades it: `heavier`, `most_useful`."""
        plain = self.adjective(adjective) or adjective.lemma
        if degree in ("more", "most"):
            ending = "er" if degree == "more" else "est"
            stems = (plain, plain[:-1], plain + plain[-1:], plain[:-1] + "i")
            forms = [stem + ending for stem in stems] + list(_IRREGULAR_DEGREES.get(plain, ()))
            if inflected := next((word for word in self.words if word in forms), None):
                return inflected
        return f"{'as' if degree == 'equal' else degree}_{plain}"

    def unit(self, unit: Node) -> str:
        """A unit as the sentence spells it, which may be short."""
        for word in self.words:
            short = unit_of(NUMERAL.sub("", word))
            if short and FULL_NAMES.get(short) == unit.lemma:
                return short
        return unit.lemma

    def in_spoken_order(self, numbers: list[str]) -> list[str]:
        spoken = [str(NUMBERS.get(word, word)) for word in self.words]
        return sorted(numbers, key=spoken.index) if set(numbers) <= set(spoken) else numbers
