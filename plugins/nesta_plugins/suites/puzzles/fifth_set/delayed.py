"""The fifth set's puzzles in which a reward takes several commands."""

from functools import partial
from itertools import combinations, pairwise

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle


class Menagerie(Puzzle):
    """Some beasts are in one another's cages, and only one cage is free. One must first step aside."""

    objective = "Get every beast into its own cage. You have time for only five moves."

    def set_up(self) -> None:
        beasts, (self.free, *cages) = self.draw("beast", 4), self.draw("colour", 5, "cage")
        self.homes = dict(sorted(zip(beasts, cages, strict=True)))
        strays = self.rng.randint(2, 3)
        cages.insert(strays - 1, cages.pop(0))
        self.cages = dict(zip(beasts, cages, strict=True))
        self.moves_left = 5

    def describe(self) -> str:
        places = (
            f" The {beast} is in the {self.cages[beast]}. The {beast} owns the {home}."
            for beast, home in self.homes.items()
        )
        return f"You are in the zoo. The {self.free} is empty." + "".join(places)

    def moves(self) -> Moves:
        return {f"move {beast} to {self.free}": partial(self.move, beast) for beast in self.homes}

    def move(self, beast: str) -> str:
        self.cages[beast], self.free = self.free, self.cages[beast]
        self.moves_left -= 1
        if self.cages == self.homes:
            return self.reward("The beasts settle down.")
        return f"The {beast} growls." if self.moves_left else self.lose("The visitors arrive too soon.")


class Parade(Puzzle):
    """A line must be sorted by swapping neighbours before it marches."""

    objective = "Sort the line by height, and then give the order to march. Taller people go behind."

    def set_up(self) -> None:
        self.line = self.draw("person", 4)
        self.heights = dict(zip(self.line, sorted(self.rng.sample(range(150, 200), 4)), strict=True))
        while not 2 <= self.inversions() <= 4:
            self.rng.shuffle(self.line)

    def inversions(self) -> int:
        return sum(self.heights[front] > self.heights[back] for front, back in combinations(self.line, 2))

    def describe(self) -> str:
        heights = [f"The {who} is {self.heights[who]} centimetres tall." for who in sorted(self.line)]
        places = [f"The {back} is behind the {front}." for front, back in pairwise(self.line)]
        return " ".join(["You are in the barracks.", *heights, *places])

    def moves(self) -> Moves:
        moves: Moves = {
            f"swap {front} with {back}": partial(self.swap, place)
            for place, (front, back) in enumerate(pairwise(self.line))
        }
        return moves | {"march": self.march}

    def swap(self, place: int) -> str:
        self.line.insert(place, self.line.pop(place + 1))
        return "They change places."

    def march(self) -> str:
        return self.lose("The general frowns.") if self.inversions() else self.reward("The general salutes.")


class Fugitive(Puzzle):
    """The guards move at every turn. The player must hide while one is about to enter the next room."""

    objective = "Escape without meeting a guard."

    def set_up(self) -> None:
        self.rooms = self.draw("room", 5)
        self.room, *self.route = self.rooms
        self.headings = {guard: self.rng.choice(self.route) for guard in self.draw("colour", 2, "guard")}
        self.patrol()

    def patrol(self) -> None:
        self.posts = self.headings
        # Guards favour the next room, so that rushing seldom wins.
        choices = self.rooms + self.route[:1]
        self.headings = {
            guard: self.rng.choice([room for room in choices if room != post])
            for guard, post in self.posts.items()
        }

    def describe(self) -> str:
        guards = (
            f" The {guard} leaves the {self.posts[guard]}. The {guard} approaches the {heading}."
            for guard, heading in self.headings.items()
        )
        return f"You are in the {self.room}." + "".join(guards)

    def moves(self) -> Moves:
        moves: Moves = {f"enter {room}": self.enter for room in self.route[:1]}
        return moves | {"hide": self.hide}

    def hide(self) -> str:
        self.patrol()
        return "You keep still."

    def enter(self) -> str:
        self.room = self.route.pop(0)
        if self.room in self.headings.values():
            return self.lose("A guard seizes you.")
        self.patrol()
        return "Nobody notices you." if self.route else self.reward("You climb out, and are free.")


class Pilgrim(Puzzle):
    """Each beast on the road fears one amulet, and only one amulet can be worn at a time."""

    objective = "Pass every beast on the road."
    max_score = 2

    def set_up(self) -> None:
        self.carried, beasts = self.draw("metal", 3, "amulet"), self.draw("beast", 3)
        self.fears = dict(zip(beasts, self.carried, strict=True))
        self.clues = self.shuffled(f"The {beast} fears the {amulet}." for beast, amulet in self.fears.items())
        self.ahead = beasts[:2]
        self.worn = ""

    def describe(self) -> str:
        danger = "".join(f" The {beast} blocks the road." for beast in self.ahead[:1])
        charm = f" The {self.worn} is glowing." if self.worn else ""
        return f"You are in the forest. {self.clues}{danger}{charm}"

    def moves(self) -> Moves:
        moves: Moves = {f"pass {beast}": self.advance for beast in self.ahead[:1]}
        if self.worn:
            return moves | {f"remove {self.worn}": self.remove}
        return moves | {f"wear {amulet}": partial(self.wear, amulet) for amulet in self.carried}

    def wear(self, amulet: str) -> str:
        self.worn = amulet
        return "You fasten the chain."

    def remove(self) -> str:
        self.worn = ""
        return "You undo the chain."

    def advance(self) -> str:
        beast = self.ahead.pop(0)
        if self.worn != self.fears[beast]:
            return self.lose(f"The {beast} devours you.")
        return self.reward(f"The {beast} cowers.")
