"""Aligning the phrases of a text with the names that a game's commands use."""

from collections.abc import Collection, Reversible

from nesta_plugins.common.english.morphology import stem
from nesta_plugins.common.english.vocabulary import ANAPHORS, COMPASS, PREPOSITIONS, WORD

Words = tuple[str, ...]
_AFTER_ROOT = ("of", "with", "for", "in", "on")


def words_of(phrase: str) -> Words:
    return tuple(WORD.findall(phrase.lower().replace("’", "'")))


def root_noun(words: Words) -> str:
    """The word before the first preposition, or else the last word, stemmed."""
    end = next((at for at, word in enumerate(words) if at and word in _AFTER_ROOT), len(words))
    return stem(words[end - 1]) if words else ""


class Names:
    """The things that a player knows by name."""

    def __init__(self, names: Collection[str]) -> None:
        self.spellings = {words_of(name): name for name in sorted(names, reverse=True)}
        self._readings: dict[str, dict[str, Words]] = {}
        self._by_root: dict[str, list[Words]] = {}
        for words in self.spellings:
            self._by_root.setdefault(root_noun(words), []).append(words)
        self.by_last_word: dict[str, list[Words]] = {}
        """What may be masked, longest first: the names, and their endings, which a text uses for short."""
        endings = {words[start:] for words in self.spellings for start in range(len(words))}
        for words in sorted(endings, key=lambda words: (-len(words), words)):
            short = words not in self.spellings
            if (
                words[-1] not in COMPASS
                and words[0] not in PREPOSITIONS
                and not (short and words[0] in ANAPHORS)
            ):
                self.by_last_word.setdefault(words[-1], []).append(words)

    def align(self, phrase: str, recent: Reversible[str] = ()) -> tuple[str, Words]:
        """The name that a phrase means, and the phrase's other words, which describe the thing.

        A phrase that could mean several names means the latest of them in `recent`, or else only itself.
        """
        if phrase not in self._readings:
            self._readings[phrase] = self._possible(words_of(phrase))
        readings = self._readings[phrase]
        among = reversed(recent) if len(readings) > 1 else readings
        for name in among:
            if name in readings:
                return name, readings[name]
        return phrase, ()

    def _possible(self, words: Words) -> dict[str, Words]:
        """The longest names with this root noun that the words spell out, or else those that they shorten."""
        if words in self.spellings:
            return {self.spellings[words]: ()}
        if words == ("floor",):
            # Every room has one, so it is not short for `dance floor`.
            return {}
        said = _stems(words)
        kin = {name: _stems(name) for name in self._by_root.get(root_noun(words), ())}
        within = [name for name in kin if kin[name] <= said]
        longest = max(map(len, within), default=0)
        meant = [name for name in within if len(name) == longest] or [
            name for name in kin if said < kin[name]
        ]
        others = {name: tuple(word for word in words if not _stems((word,)) <= kin[name]) for name in meant}
        # A preposition starts a phrase about another thing.
        return {
            self.spellings[name]: rest if PREPOSITIONS.isdisjoint(rest) else ()
            for name, rest in others.items()
        }


def _stems(words: Words) -> set[str]:
    return set(map(stem, words))
