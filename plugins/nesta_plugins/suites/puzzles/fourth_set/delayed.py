"""The fourth set's puzzles in which a reward takes several commands."""

from functools import partial
from itertools import batched, combinations

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, answering, indefinite


class Fairground(Puzzle):
    """Six cards lie face down. Looking at them tells which two show the same picture."""

    objective = "Match two pairs of cards."
    max_score = 2

    def set_up(self) -> None:
        self.pictures = dict(zip(self.draw("colour", 6, "card"), self.draw("beast", 3) * 2, strict=True))

    def describe(self) -> str:
        return f"You are in a tent. You see {indefinite(sorted(self.pictures))}."

    def moves(self) -> Moves:
        moves: Moves = {
            f"flip {card}": answering(f"The {card} shows {indefinite([beast])}.")
            for card, beast in self.pictures.items()
        }
        for card, other in combinations(sorted(self.pictures), 2):
            moves[f"match {card} with {other}"] = partial(self.match, card, other)
        return moves

    def match(self, card: str, other: str) -> str:
        if self.pictures.pop(card) != self.pictures.pop(other):
            return self.lose("The showman keeps your money.")
        return self.reward("The showman rings a bell.")


class Settler(Puzzle):
    """A building needs others to be built first, and there is no timber for any that is not needed."""

    def set_up(self) -> None:
        self.plans = self.draw("building", 6)
        self.wanted = self.plans[0]
        self.objective = f"Build the {self.wanted}. You have timber for only three buildings."
        self.requirements: list[tuple[str, str]] = []
        for last, middle, first in batched(self.plans, 3, strict=True):
            self.requirements += [(last, middle), (self.rng.choice((last, middle)), first)]
        self.clues = self.shuffled(f"The {late} requires the {early}." for late, early in self.requirements)
        self.built: list[str] = []

    def describe(self) -> str:
        finished = "".join(f" The {building} is complete." for building in sorted(self.built))
        return f"You are in the valley. {self.clues}{finished}"

    def moves(self) -> Moves:
        return {f"build {plan}": partial(self.build, plan) for plan in self.plans if plan not in self.built}

    def build(self, plan: str) -> str:
        if any(late == plan and early not in self.built for late, early in self.requirements):
            return self.lose(f"The {plan} collapses.")
        self.built.append(plan)
        if plan == self.wanted:
            return self.reward("The settlers celebrate.")
        return "The work goes well." if len(self.built) < 3 else self.lose("The timber runs out.")


class Foundry(Puzzle):
    """Each metal must be warmed or cooled, a step at a time, to exactly its own temperature."""

    STEP = 10
    objective = "Pour both ingots, each at the right temperature."
    max_score = 2

    def set_up(self) -> None:
        self.needed = {
            ingot: self.STEP * self.rng.randint(30, 60) for ingot in self.draw("metal", 2, "ingot")
        }
        self.degrees = {
            ingot: needed + self.STEP * self.rng.choice((-3, -2, -1, 1, 2, 3))
            for ingot, needed in self.needed.items()
        }

    def describe(self) -> str:
        readings = (
            f" The {ingot} measures {self.degrees[ingot]} degrees. The {ingot} needs {needed} degrees."
            for ingot, needed in self.needed.items()
        )
        return "You are in the foundry." + "".join(readings)

    def moves(self) -> Moves:
        moves: Moves = {}
        for ingot in self.needed:
            moves[f"warm {ingot}"] = partial(self.adjust, ingot, self.STEP)
            moves[f"cool {ingot}"] = partial(self.adjust, ingot, -self.STEP)
            moves[f"pour {ingot}"] = partial(self.pour, ingot)
        return moves

    def adjust(self, ingot: str, change: int) -> str:
        self.degrees[ingot] += change
        return "The needle moves."

    def pour(self, ingot: str) -> str:
        if self.needed.pop(ingot) != self.degrees[ingot]:
            return self.lose("The mould shatters.")
        return self.reward("The casting is perfect.")


class Cabbie(Puzzle):
    """Each passenger must be fetched, and names a destination only when aboard. Fuel is short."""

    objective = "Complete both fares. You have fuel for only six trips."
    max_score = 2

    def set_up(self) -> None:
        self.places, people = self.draw("building", 5), self.draw("person", 2)
        self.room, *others = self.places
        self.waiting = dict(zip(people, others[:2], strict=True))
        self.destinations = dict(zip(people, others[2:], strict=True))
        self.passenger = ""
        self.trips_left = 6

    def describe(self) -> str:
        sentences = [f"You are at the {self.room}."]
        sentences += [f"The {who} waits at the {place}." for who, place in self.waiting.items()]
        if self.passenger:
            sentences.append(f"Your passenger wants the {self.destinations[self.passenger]}.")
        return " ".join(sentences)

    def moves(self) -> Moves:
        moves: Moves = {
            f"drive to {place}": partial(self.drive, place) for place in self.places if place != self.room
        }
        if self.passenger:
            return moves | {f"drop off {self.passenger}": self.drop_off}
        here = [who for who, place in self.waiting.items() if place == self.room]
        return moves | {f"collect {who}": partial(self.collect, who) for who in here}

    def drive(self, place: str) -> str:
        if not self.trips_left:
            return self.lose("You run out of fuel.")
        self.trips_left -= 1
        self.room = place
        return f"You arrive at the {place}."

    def collect(self, who: str) -> str:
        del self.waiting[who]
        self.passenger = who
        return f"The {who} climbs aboard."

    def drop_off(self) -> str:
        who, self.passenger = self.passenger, ""
        if self.room != self.destinations[who]:
            return self.lose(f"The {who} reports you.")
        return self.reward(f"The {who} pays.")
