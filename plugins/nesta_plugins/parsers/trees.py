"""Sentences to dependency trees, with spaCy."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from nesta_core.component import Progress
from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.vocabulary import (
    COMPASS,
    DETERMINERS,
    FUNCTION_WORDS,
    PLAIN_NOUNS,
    SEQUENCE_WORDS,
    WORD,
)
from nesta_plugins.parsers.attachments import correct_orders
from nesta_plugins.parsers.chunks import Chunk
from nesta_plugins.parsers.english import pipeline
from nesta_plugins.parsers.quoted_speech import with_speech, without_speech
from nesta_plugins.parsers.stand_ins import stand_ins
from nesta_plugins.parsers.tree_corrections import correct_imperative, correct_tree

if TYPE_CHECKING:  # A lazy import would load spaCy as soon as NamedTuple reads its annotations.
    from spacy.language import Language
    from spacy.tokens import Doc

MAX_DEPTH = 100
"""A deeper tree counts as a failed parse."""
_ORDER, _NOUN = ("You", "must"), ("The",)
_VERB_AND_DETERMINER = re.compile(rf"\w+(?<!ing)(?<!ly)(?<![^s]s) (?:{'|'.join(sorted(DETERMINERS))}) ")
_IDLE = re.compile(
    r":(?= (?:an?|some) )|(?:(?<= to)|(?<= is)|(?<= see)):|,(?= that (?:is|has) )|(?<=degrees) [Cc]elsius"
)
"""What adds nothing to a tree, and misleads the parser."""
_FROM_HERE = re.compile(rf"(?:\bto the )?\b({'|'.join(sorted(COMPASS))}) of (?:here|you)\b", re.IGNORECASE)
_HYPHENATED = re.compile(r"\w+(?:-\w+)+")


class _Plain(NamedTuple):
    """A sentence as the parser sees it."""

    doc: Doc
    cue: tuple[str, ...]
    positions: list[int]
    """Of its words in the real sentence, from 1."""
    hidden: dict[int, Chunk]
    """What each stand-in replaces, by its position."""


def dependency_trees(sentences: Sequence[str], progress: Progress) -> list[Word | None]:
    """A sentence's tree. What it quotes is parsed on its own, and then put in its place."""
    nlp = pipeline(progress)
    parts = [without_speech(" ".join(sentence.split()).replace(" - - ", " -- ")) for sentence in sentences]
    outer = _trees(nlp, [frame for frame, _ in parts], quoted=False)
    inner = iter(_trees(nlp, [speech for _, speeches in parts for speech in speeches], quoted=True))
    return [
        with_speech(tree, [next(inner) for _ in speeches])
        for tree, (_, speeches) in zip(outer, parts, strict=True)
    ]


def _trees(nlp: Language, sentences: Sequence[str], quoted: bool) -> list[Word | None]:
    """Each sentence is tagged, and then parsed with a plain noun standing in for each of its names."""
    texts = [_FROM_HERE.sub(r"to the \1", _IDLE.sub("", sentence)) for sentence in sentences]
    cues = [_cue(nlp, text, quoted) for text in texts]
    cued = [" ".join([*cue, t[0].lower() + t[1:]]) if cue else t for cue, t in zip(cues, texts, strict=True)]
    tagged = nlp.pipe((_tokens(nlp, text) for text in cued), disable=["parser"])
    plain = [_plain(nlp, doc, cue) for doc, cue in zip(tagged, cues, strict=True)]
    parsed = nlp.pipe(sentence.doc for sentence in plain)
    return [_tree(sentence._replace(doc=doc)) for doc, sentence in zip(parsed, plain, strict=True)]


def _cue(nlp: Language, text: str, quoted: bool) -> tuple[str, ...]:
    """Words to put first and take out again: a model trained on news misreads orders and bare names."""
    words = WORD.findall(text.lower())
    if not words or words[0] in FUNCTION_WORDS or not text.lower().startswith(words[0]):
        return ()
    if words[0] in SEQUENCE_WORDS:
        return ()
    is_command = quoted and text[0].islower() and len(words) > 1 and FUNCTION_WORDS.isdisjoint(words)
    if is_command or _VERB_AND_DETERMINER.match(text.lower()):
        return _ORDER
    if text[-1].isalnum() and FUNCTION_WORDS.intersection(words) <= {"of"}:
        return _ORDER if len(words) > 1 and nlp(text)[0].tag_ == "VB" else _NOUN
    return ()


def _tokens(nlp: Language, text: str) -> Doc:
    """spaCy's tokens, except that `T-shirt` is one word."""
    doc = nlp.make_doc(text)
    with doc.retokenize() as retokenizer:
        for match in _HYPHENATED.finditer(text):
            if span := doc.char_span(*match.span()):
                retokenizer.merge(span)
    return doc


def _words(doc: Doc, positions: Sequence[int]) -> list[Word]:
    return [Word(at, t.text, t.lemma_.lower(), t.tag_, t.dep_) for at, t in zip(positions, doc, strict=True)]


def _plain(nlp: Language, tagged: Doc, cue: tuple[str, ...]) -> _Plain:
    from spacy.tokens import Doc

    words = _words(tagged, range(1 - len(cue), len(tagged) + 1 - len(cue)))
    forms = {word.position: word.form for word in words}
    hidden = {}
    nouns = cycle(PLAIN_NOUNS)
    for chunk in stand_ins(words):
        first, *rest = (word.position for word in words[chunk.start : chunk.stop])
        hidden[first] = chunk
        forms[first] = chunk.plain or chunk.stand_in(next(nouns))
        for position in rest:
            del forms[position]
    doc = Doc(nlp.vocab, words=list(forms.values()), sent_starts=[at == 0 for at in range(len(forms))])
    return _Plain(doc, cue, list(forms), hidden)


def _tree(sentence: _Plain) -> Word | None:
    doc, cue, positions, hidden = sentence
    if len(doc) == len(cue) or any(sum(1 for _ in token.ancestors) > MAX_DEPTH for token in doc):
        return None
    words = _words(doc, positions)
    top = Word(0, "", "", "", "")
    for token in doc[len(cue) :]:
        head = next((above for above in token.ancestors if above.i >= len(cue)), None)
        (words[head.i] if head else top).children.append(words[token.i])
    # Where a cue was the root, the first word under it takes its place.
    root, *others = top.children
    root.relation, root.children, top.children = "ROOT", root.children + others, [root]
    for word in words:
        if word.position in hidden:
            hidden[word.position].restore(word)
    in_order = sorted(root.subtree(), key=lambda word: word.position)
    correct_orders(top, in_order, [w for w in in_order if w.position in hidden and w.tag == "VB"])
    correct_tree(top, in_order)
    if cue == _ORDER:
        correct_imperative(words[len(cue)])
    return top.first("ROOT")
