"""Aligning the phrases of a text with the names that a game's commands use."""

from collections.abc import Collection, Reversible
from functools import lru_cache
from typing import NamedTuple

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


class _Name(NamedTuple):
    words: Words
    root: str
    spellings: tuple[Words, ...]
    mentions: tuple[Words, ...]
    """Its spellings and their endings, which a text uses for short."""
    nouns: frozenset[str]
    """A sentence that means the name has one of these."""


@lru_cache(maxsize=1 << 16)
def _analysed(name: str) -> _Name:
    words = words_of(name)
    spellings = dict.fromkeys([words, words_of(name.replace(" to ", " to the "))])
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
    return _Name(words, root_noun(words), tuple(spellings), tuple(mentions), nouns)


@lru_cache(maxsize=1 << 14)
def nouns_of(sentence: str) -> frozenset[str]:
    """The stems of the words that may be the noun of a name."""
    return frozenset().union(*map(_nouns_between_spaces, sentence.split()))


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

    def namesakes(self, nouns: frozenset[str]) -> Namesakes:
        return frozenset(map(self._by_noun.get, nouns))


class Names:
    """The known names that bear on a sentence."""

    def __init__(self, namesakes: Namesakes, in_game: bool) -> None:
        names = {name for group in namesakes if group for name in group}
        self.in_game = in_game
        """Whether the player knows any names at all."""
        self.spellings: dict[Words, str] = {}
        self.by_last_word: dict[str, set[Words]] = {}
        """The ways to mention a name, which may be masked."""
        self.longest = 1
        """The most words in a mention."""
        self._known = names
        self._by_root: dict[str, list[Words]] = {}
        self._readings: dict[str, dict[str, Words]] = {}
        for name in sorted(names, reverse=True):
            words, root, spellings, mentions, _ = _analysed(name)
            self._by_root.setdefault(root, []).append(words)
            for spelling in spellings:
                self.spellings[spelling] = name
                self.longest = max(self.longest, len(spelling))
            for mention in mentions:
                self.by_last_word.setdefault(mention[-1], set()).add(mention)

    def __contains__(self, name: str) -> bool:
        return name in self._known

    def is_ambiguous(self, phrase: str) -> bool:
        """Whether the name that a phrase means depends on what was spoken of before."""
        if phrase in self._known:
            return False
        readings = self._readings_of(phrase)
        is_kind = not phrase[-1:].isdecimal() and any(name[-1].isdecimal() for name in readings)
        return len(readings) > 1 or is_kind

    def align(self, phrase: str, recent: Reversible[str] = ()) -> tuple[str, Words]:
        """The name that a phrase means, and the phrase's other words, which describe the thing.

        A phrase that could mean several names, or any numbered one, means the latest of them in `recent`,
        or else only itself.
        """
        if phrase in self._known:
            return phrase, ()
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
        namesakes = self._by_root.get(root_noun(words), ())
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
