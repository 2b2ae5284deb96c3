"""The third set's puzzles in which every right command scores at once."""

from functools import partial
from itertools import product

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, indefinite


class Cards(Puzzle):
    """A card must share its colour or its animal with the card that was played last."""

    objective = "Play three cards. Each card must match the colour or the animal of the card on the pile."
    max_score = 3

    def set_up(self) -> None:
        deck = [
            f"{colour} {beast}" for colour, beast in product(self.draw("colour", 4), self.draw("beast", 4))
        ]
        while True:
            self.top, *self.carried = cards = self.rng.sample(deck, 5)
            if all(self.matches(cards[turn], cards[turn + 1 :]) == [cards[turn + 1]] for turn in range(3)):
                break

    @staticmethod
    def matches(top: str, hand: list[str]) -> list[str]:
        return [card for card in hand if set(card.split()) & set(top.split())]

    def describe(self) -> str:
        colour, beast = self.top.split()
        return f"You are in the casino. The top card is {colour} and shows {indefinite([beast])}."

    def moves(self) -> Moves:
        return {f"play {card}": partial(self.play, card) for card in self.carried}

    def play(self, card: str) -> str:
        if card not in self.matches(self.top, self.carried):
            return self.lose("The other players call you a cheat.")
        self.carried.remove(card)
        self.top = card
        return self.reward(f"You play the {card}.")


class Decorator(Puzzle):
    """A room must be painted in the one colour that neither of its neighbours has."""

    objective = "Paint the bare rooms. Neighbouring rooms must have different colours."
    max_score = 2

    def set_up(self) -> None:
        rooms, self.paints = self.draw("room", 6), self.draw("colour", 3)
        self.right_paint: dict[str, str] = {}
        clues = []
        for bare, *neighbours in (rooms[:3], rooms[3:]):
            self.right_paint[bare], *used = self.rng.sample(self.paints, 3)
            for neighbour, paint in zip(neighbours, used, strict=True):
                clues += [f"The {bare} is next to the {neighbour}.", f"The {neighbour} is {paint}."]
        self.clues = self.shuffled(clues)

    def describe(self) -> str:
        return f"You are in an old house. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"paint {room} in {paint}": partial(self.paint, room, paint)
            for room in self.right_paint
            for paint in self.paints
        }

    def paint(self, room: str, paint: str) -> str:
        if paint != self.right_paint.pop(room):
            return self.lose("The owner sends you away.")
        return self.reward(f"The {room} looks splendid.")


class Spies(Puzzle):
    """The spies are the two people who share their workplace with nobody."""

    objective = "Arrest both spies. A spy always works alone."
    max_score = 2

    def set_up(self) -> None:
        self.people, places = self.draw("person", 6), self.draw("building", 4)
        self.spies = self.people[:2]
        workplaces = zip(self.people, places + places[2:], strict=True)
        self.clues = self.shuffled(f"The {who} works at the {place}." for who, place in workplaces)

    def describe(self) -> str:
        return f"You are in the embassy. {self.clues}"

    def moves(self) -> Moves:
        return {f"arrest {who}": partial(self.arrest, who) for who in self.people}

    def arrest(self, who: str) -> str:
        self.people.remove(who)
        if who not in self.spies:
            return self.lose("You have the wrong person, and the spies get away.")
        return self.reward(f"The {who} surrenders.")


class Aquarium(Puzzle):
    """A fish lives only in water that is neither too cold nor too warm for it."""

    objective = "Stock two tanks, each with a fish that can live in it."
    max_score = 2

    def set_up(self) -> None:
        self.carried = self.draw("fish", 4)
        while True:
            # Limits are odd and temperatures even, so that no case is on the edge.
            lowest = {fish: self.rng.randrange(3, 27, 2) for fish in sorted(self.carried)}
            self.limits = {fish: (low, low + self.rng.randrange(2, 9, 2)) for fish, low in lowest.items()}
            self.degrees, self.next_degrees = self.rng.sample(range(6, 28, 2), 2)
            if [self.suited(self.degrees), self.suited(self.next_degrees)] == [
                self.carried[:1],
                self.carried[1:2],
            ]:
                break

    def suited(self, degrees: int) -> list[str]:
        return [fish for fish, (low, high) in self.limits.items() if low < degrees < high]

    def describe(self) -> str:
        needs = (
            f" The {fish} needs at least {low} degrees. The {fish} tolerates {high} degrees."
            for fish, (low, high) in self.limits.items()
        )
        return f"You are in the pet shop. The thermometer shows {self.degrees} degrees." + "".join(needs)

    def moves(self) -> Moves:
        return {f"release {fish}": partial(self.release, fish) for fish in self.carried}

    def release(self, fish: str) -> str:
        if fish not in self.suited(self.degrees):
            return self.lose(f"The {fish} dies.")
        self.carried.remove(fish)
        del self.limits[fish]
        self.degrees = self.next_degrees
        return self.reward(f"The {fish} swims happily, and you move to the next tank.")
