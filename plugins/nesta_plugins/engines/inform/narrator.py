"""Inform's output for a game in progress: descriptions, lists and the answers to commands."""

from collections.abc import Sequence
from functools import lru_cache

from nesta_plugins.engines.inform.story import Story, with_article
from nesta_plugins.engines.logic.sight import Sight
from nesta_plugins.engines.logic.task import HANDS, PLACINGS, PLAYER, Move, Task
from nesta_plugins.engines.text import tidy

_REPORTS = {
    "take {}": "You pick up {} from the ground.",
    "take {} from {}": "You take {} from {}.",
    "drop {}": "You drop {} on the ground.",
    "put {} on {}": "You put {} on {}.",
    "insert {} into {}": "You put {} into {}.",
    "open {}": "You open {}.",
    "close {}": "You close {}.",
    "lock {} with {}": "You lock {}.",
    "unlock {} with {}": "You unlock {}.",
    "eat {}": "You eat {}. Not bad.",
    "drink {}": "You drink {}. Not bad.",
    "slice {} with {}": "You slice {}.",
    "dice {} with {}": "You dice {}.",
    "chop {} with {}": "You chop {}.",
    "prepare meal": "Adding the meal to your inventory.",
}
_COOKING_REPORTS = {
    "fried": "You fried {}.",
    "grilled": "You grilled {}.",
    "roasted": "You roasted {}.",
    "burned": "You burned {}!",
}
# During these commands, and until the next one is understood, food is named with its adjectives.
_DESCRIBING = ("look", "examine {}", "inventory")
# Equal texts become one object. The limit is on all games together.
_shared = lru_cache(maxsize=1 << 14)(str)
_tidied = lru_cache(maxsize=1 << 14)(tidy)


class Narrator:
    """Follows the moves of a game, because Inform lists the thing that arrived last first."""

    def __init__(self, task: Task, story: Story) -> None:
        self._task = task
        self._story = story
        self._rank = {thing: rank for rank, thing in enumerate(story)}
        self._furniture = {thing for thing, about in story.items() if about.kind != "thing"}
        self._placings = sum(1 << index for index, fact in enumerate(task.facts) if fact[0] in PLACINGS)
        self._opened = {fact[1]: 1 << index for index, fact in enumerate(task.facts) if fact[0] == "open"}
        self.restart()

    def restart(self) -> None:
        self._state = 0
        self._last = "look"
        self._contents: dict[str, list[str]] = {place: [] for place in (HANDS, *self._furniture)}
        self._rearrange(self._task.start)
        for things in self._contents.values():
            things.sort(key=self._rank.__getitem__)
        self._look_around()

    def follow(self, state: int) -> None:
        """Move on to a new state."""
        self._rearrange(state)
        self._look_around()

    def _rearrange(self, state: int) -> None:
        before, self._state = self._state, state
        for _, thing, place in self._task.atoms(before & ~state & self._placings):
            if thing != PLAYER:
                self._contents[place].remove(thing)
        for _, thing, place in self._task.atoms(state & ~before & self._placings):
            if thing == PLAYER:
                self._room = place
            elif thing in self._story and thing not in self._furniture:
                self._contents[place].insert(0, thing)

    def _look_around(self) -> None:
        room, carried = self._room, self._contents[HANDS]
        floor = self._contents[room]
        # Each paragraph is tidied by itself, because a move leaves most of them as they were.
        paragraphs = [self._story[room].name, *self._fill(room).split("\n")]
        if floor:
            paragraphs.append(f"There is {self._list(floor)} on the floor.")
        self.description = _shared("\n".join(filter(None, map(_tidied, paragraphs))))
        self.inventory = _tidied(
            f"You are carrying: {self._list(carried)}." if carried else "You are carrying nothing."
        )

    def clarify(self, move: Move) -> str:
        """The parser's note of what it took the names to mean, if one fits several things in sight."""
        last, self._last = self._last, move.pattern
        if not any(self._story[thing].rivals for thing in move.things):
            return ""
        sight = Sight(self._task.atoms(self._state))
        pieces = move.pattern.split("{}")
        for index, thing in enumerate(move.things):
            source = move.things[1] if move.pattern == "take {} from {}" and index == 0 else None
            if any(
                rival in (self._contents[source] if source else sight) for rival in self._story[thing].rivals
            ):
                meant = (self._the(thing, last in _DESCRIBING) for thing in move.things[index:])
                return f"({pieces[1].join(meant)})\n"
        return ""

    def report(self, move: Move) -> str:
        """The answer to a move that has just been followed."""
        pattern = move.pattern
        if pattern == "look" or pattern.startswith("go "):
            return self.description
        if pattern == "inventory":
            return self.inventory
        if pattern == "examine {}":
            return _tidied(self._examine(move.things[0]))
        named = [self._the(thing) for thing in move.things]
        if pattern == "open {}" and self._contents[move.things[0]]:
            return f"You open {named[0]}, revealing {self._list(self._contents[move.things[0]])}."
        if pattern == "cook {} with {}":
            results = [fact[0] for fact in self._task.atoms(move.adds) if fact[0] in _COOKING_REPORTS]
            return _COOKING_REPORTS[results[0]].format(*named)
        return _REPORTS[pattern].format(*named)

    def _examine(self, thing: str) -> str:
        about, contents = self._story[thing], self._contents.get(thing)
        name = self._the(thing, described=True)
        is_open = about.kind == "container" and self._state & self._opened.get(thing, 0)
        if contents and (is_open or about.kind == "supporter"):
            return f"{self._fill(thing)}\n{'In' if is_open else 'On'} {name} {self._is_are(contents)}."
        if about.description:
            return self._fill(thing)
        return f"T{name[1:]} is empty." if is_open else f"You see nothing special about {name}."

    def _fill(self, thing: str) -> str:
        state, text = self._state, []
        for choice in self._story[thing].description:
            for tests, parts in choice:
                for facts, wanted in tests:
                    if (state & facts != 0) != wanted:
                        break
                else:
                    for kind, value in parts:
                        text.append(value if kind == "text" else self._substitute(kind, value))
                    break
        return "".join(text)

    def _substitute(self, kind: str, thing: str) -> str:
        if kind == "noun":
            return self._described(thing)
        return self._list(self._contents[thing]) if kind == "list" else self._is_are(self._contents[thing])

    def _is_are(self, things: Sequence[str]) -> str:
        return f"{'are' if len(things) > 1 else 'is'} {self._list(things)}"

    def _list(self, things: Sequence[str]) -> str:
        *others, last = map(self._a, things) if things else ["nothing"]
        return f"{', '.join(others)} and {last}" if others else last

    def _a(self, thing: str) -> str:
        return with_article(self._described(thing), self._story[thing].article)

    def _the(self, thing: str, described: bool = False) -> str:
        name = self._described(thing) if described else self._story[thing].name
        # TextWorld declares doors without an article, so Inform takes their names for proper nouns.
        return name if self._story[thing].kind == "door" else f"the {name}"

    def _described(self, thing: str) -> str:
        about = self._story[thing]
        name = about.name
        for group in about.adjectives:
            name = next((f"{word} {name}" for fact, word in group if self._state & fact), name)
        return name
