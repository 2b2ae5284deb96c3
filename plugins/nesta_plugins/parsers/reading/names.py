"""Aligning the phrases of a text with the names that a game's commands use."""

from collections.abc import Collection, Reversible
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from nesta_plugins.common.english.morphology import singular, stem
from nesta_plugins.common.english.noun_phrases import noun_phrase
from nesta_plugins.common.english.vocabulary import ANAPHORS, COMPASS, NUMERAL, PREPOSITIONS, WORD

Words = tuple[str, ...]
Namesakes = frozenset[frozenset[str] | None]
"""For each noun of a sentence, the names that have it, or None."""


def words_of(phrase: str) -> Words:
    return tuple(WORD.findall(phrase.lower().replace("’", "'")))


def root_noun(words: Words) -> str:
    """The noun that says what kind of thing the words name, stemmed."""
    return stem(noun_phrase(" ".join(words)).noun)


@dataclass(frozen=True, slots=True)
class _Name:
    words: Words
    root: str
    spellings: dict[Words, str]
    mentions: tuple[Words, ...]
    """Its spellings and their endings, which a text uses for short."""
    last_words: tuple[str, ...]
    """How its mentions end."""
    nouns: frozenset[str]
    """A sentence that means the name has one of these."""


@lru_cache(maxsize=1 << 16)
def _analysed(name: str) -> _Name:
    words = words_of(name)
    spellings = dict.fromkeys([words, words_of(name.replace(" to ", " to the "))], name)
    unlabelled = words[:-1] if _label(words) else words
    endings = [form[start:] for form in (words, unlabelled) for start in range(len(unlabelled))]
    mentions = [
        mention
        for mention in dict.fromkeys([*spellings, *endings])
        if mention
        and mention[-1] not in COMPASS
        and mention[0] not in PREPOSITIONS
        and not NUMERAL.fullmatch(" ".join(mention))
        and (mention in spellings or (mention[0] not in ANAPHORS and "to" not in words))
    ]
    nouns = frozenset([root_noun(words), *map(_noun_stem, unlabelled[-1:])])
    last_words = tuple({mention[-1] for mention in mentions})
    return _Name(words, root_noun(words), spellings, tuple(mentions), last_words, nouns)


@lru_cache(maxsize=1 << 14)
def nouns_of(sentence: str) -> Words:
    """The stems of the words that may be the noun of a name."""
    return tuple(chain.from_iterable(map(_nouns_between_spaces, sentence.split())))


@lru_cache(maxsize=1 << 16)
def _nouns_between_spaces(text: str) -> tuple[str, ...]:
    return tuple(map(_noun_stem, words_of(text)))


@lru_cache(maxsize=1 << 16)
def _noun_stem(word: str) -> str:
    return stem(singular(word.removesuffix("'s")))


class NameIndex:
    """All the names that a player knows, by their nouns."""

    def __init__(self, names: Collection[str]) -> None:
        self.in_game = bool(names)
        self._by_noun: dict[str, frozenset[str]] = {}
        for name in names:
            for noun in _analysed(name).nouns:
                self._by_noun[noun] = self._by_noun.get(noun, frozenset()) | {name}

    def namesakes(self, nouns: Words) -> Namesakes:
        return frozenset(map(self._by_noun.get, nouns))


class Names:
    """The known names that bear on a sentence."""

    def __init__(self, namesakes: Namesakes, in_game: bool) -> None:
        self.in_game = in_game
        """Whether the player knows any names at all."""
        self.known = {name for group in namesakes if group for name in group}
        self.spellings: dict[Words, str] = {}
        self.mentions: set[Words] = set()
        """The ways to mention a name, which may be masked."""
        self.last_words: set[str] = set()
        self._analyses = list(map(_analysed, sorted(self.known, reverse=True)))
        self._readings: dict[str, dict[str, Words]] = {}
        for name in self._analyses:
            self.spellings |= name.spellings
            self.mentions.update(name.mentions)
            self.last_words.update(name.last_words)
        self.longest = max(map(len, self.spellings), default=1)
        """The most words in a mention."""

    def is_ambiguous(self, phrase: str) -> bool:
        """Whether the name that a phrase means depends on what was spoken of before."""
        readings = self._readings_of(phrase)
        is_kind = not phrase[-1:].isdecimal() and any(name[-1].isdecimal() for name in readings)
        return len(readings) > 1 or is_kind

    def align(self, phrase: str, recent: Reversible[str] = ()) -> tuple[str, Words]:
        """The name meant by a phrase that is not itself one, and the other words, which describe the thing.

        A phrase that could mean several names, or any numbered one, means the latest of them in `recent`,
        or else only itself.
        """
        readings = self._readings_of(phrase)
        for name in reversed(recent) if self.is_ambiguous(phrase) else readings:
            if name in readings:
                return name, readings[name]
        return phrase, ()

    def _readings_of(self, phrase: str) -> dict[str, Words]:
        if phrase not in self._readings:
            self._readings[phrase] = self._possible(words_of(phrase))
        return self._readings[phrase]

    def _possible(self, words: Words) -> dict[str, Words]:
        """The longest names with this root noun that the words spell out, or else those that they shorten."""
        if words in self.spellings:
            return {self.spellings[words]: ()}
        if words == ("floor",):
            # Every room has one, so it is not short for `dance floor`.
            return {}
        said, label = _stems(words), _label(words)
        root = root_noun(words)
        namesakes = [name.words for name in self._analyses if name.root == root]
        kin = {name: _stems(name) for name in namesakes if not label or name[-1] == label}
        within = [name for name in kin if kin[name] <= said]
        longest = max(map(len, within), default=0)
        meant = [name for name in within if len(name) == longest] or [
            name for name in kin if said < kin[name]
        ]
        others = {name: tuple(word for word in words if stem(word) not in kin[name]) for name in meant}
        # A preposition starts a phrase about another thing.
        return {
            self.spellings[name]: rest if PREPOSITIONS.isdisjoint(rest) else ()
            for name, rest in others.items()
        }


def _label(words: Words) -> str:
    return words[-1] if len(words) > 1 and words[-1].isdecimal() else ""


def _stems(words: Words) -> set[str]:
    return set(map(stem, words))
