"""All the runs of words that the parser is shown a plain word for: names, verbs, bearings and numbers."""

from collections.abc import Iterator

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.morphology import singular
from nesta_plugins.common.english.vocabulary import COMPASS, NUMERAL
from nesta_plugins.parsers.chunks import CLAIMED, Chunk, name_chunks
from nesta_plugins.parsers.verbs import orders, present_verbs, reporting_verbs


def stand_ins(words: list[Word]) -> list[Chunk]:
    verbs = [_verb(words, at, "VB") for at in list(orders(words))]
    is_order = bool(verbs)
    verbs = verbs or [_verb(words, at, tag) for at, tag in present_verbs(words)]
    verbs += [_verb(words, at, "VBZ")._replace(plain="says") for at in reporting_verbs(words)]
    return [*verbs, *_bearings(words), *_negative_numbers(words), *name_chunks(words, is_order)]


def _verb(words: list[Word], at: int, tag: str) -> Chunk:
    verb = words[at]
    plain = verb.form if verb.is_verb else "takes" if tag == "VBZ" else "take" if at else "Take"
    verb.lemma, verb.tag = singular(verb.form.lower()) if tag == "VBZ" else verb.form.lower(), tag
    verb.relation = CLAIMED
    return Chunk(at, at + 1, [verb], plain)


def _negative_numbers(words: list[Word]) -> Iterator[Chunk]:
    for at, word in enumerate(words):
        if word.form.startswith("-") and NUMERAL.fullmatch(word.form):
            word.tag = "CD"
            yield Chunk(at, at + 1, [word], word.form[1:])


def _bearings(words: list[Word]) -> Iterator[Chunk]:
    """`south of` and `to the south of` are one preposition."""
    forms = [word.form.lower() for word in words]
    for at, (point, link, following) in enumerate(zip(forms, forms[1:], forms[2:], strict=False)):
        if point in COMPASS and link == "of" and following not in ("here", "you"):
            start = at - 2 if forms[max(at - 2, 0) : at] == ["to", "the"] else at
            if forms[start - 1] != "the":
                bearing = Word(words[start].position, f"{point} of", f"{point}-of", "IN", "prep")
                yield Chunk(start, at + 2, [bearing], "near")
