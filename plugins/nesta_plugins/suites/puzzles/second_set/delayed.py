"""The second set's puzzles in which a reward takes several commands."""

from functools import partial
from itertools import pairwise

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, answering


class Dealer(Puzzle):
    """A bargain is worth more than it costs, and only an appraisal tells its worth."""

    objective = "Buy every bargain and reject everything else."
    max_score = 4

    def set_up(self) -> None:
        self.offers = {thing: self.rng.sample(range(2, 40), 2) for thing in self.draw("thing", 4)}

    def describe(self) -> str:
        prices = (f" The {thing} costs {price} dollars." for thing, (price, _) in self.offers.items())
        return "You are in the antique shop." + "".join(prices)

    def moves(self) -> Moves:
        moves: Moves = {}
        for thing, (price, worth) in self.offers.items():
            moves[f"appraise {thing}"] = answering(f"The {thing} is worth {worth} dollars.")
            moves[f"buy {thing}"] = partial(self.decide, thing, price < worth)
            moves[f"reject {thing}"] = partial(self.decide, thing, price > worth)
        return moves

    def decide(self, thing: str, right: bool) -> str:
        del self.offers[thing]
        return self.reward("Your partner approves.") if right else self.lose("Your partner walks out.")


class Rumours(Puzzle):
    """Each person, when asked, names a different hiding place. Only one of them is honest."""

    def set_up(self) -> None:
        people, places, (self.prize,) = (
            self.draw("person", 4),
            self.draw("building", 4),
            self.draw("thing", 1),
        )
        self.claims, self.hiding_place = dict(zip(people, places, strict=True)), places[0]
        self.objective = f"Find the {self.prize}. You have time for only one search."
        self.clues = self.shuffled(
            [f"The {people[0]} is honest.", *(f"The {who} is a liar." for who in people[1:])]
        )

    def describe(self) -> str:
        return f"You are in the village square. {self.clues}"

    def moves(self) -> Moves:
        moves: Moves = {}
        for who, place in self.claims.items():
            moves[f"ask {who}"] = answering(f"The {who} says that the {self.prize} is in the {place}.")
            moves[f"search {place}"] = partial(self.search, place)
        return moves

    def search(self, place: str) -> str:
        if place != self.hiding_place:
            return self.lose("You find nothing, and night falls.")
        return self.reward(f"You find the {self.prize}.")


class Piles(Puzzle):
    """The wanted thing is at the bottom of one of two piles, which must be cleared from the top."""

    def set_up(self) -> None:
        things = self.draw("thing", 6)
        height = self.rng.randint(3, 4)
        self.piles, self.wanted = [things[:height], things[height:]], things[0]
        self.objective = f"Get the {self.wanted} out of the storeroom."

    def describe(self) -> str:
        places = sorted(pair for pile in self.piles for pair in pairwise([*reversed(pile), "floor"]))
        return "You are in the storeroom." + "".join(f" The {top} is on the {base}." for top, base in places)

    def moves(self) -> Moves:
        return {f"remove {thing}": partial(self.remove, thing, pile) for pile in self.piles for thing in pile}

    def remove(self, thing: str, pile: list[str]) -> str:
        if thing != pile[-1]:
            return self.lose("The pile topples and buries you.")
        pile.pop()
        answer = f"You remove the {thing}."
        return self.reward(answer) if thing == self.wanted else answer


class Storm(Puzzle):
    """Every window of the house must be closed before the player sleeps. The game only answers."""

    objective = "A storm is coming. Close every window in the house, and then sleep."

    def set_up(self) -> None:
        self.room, *others = self.rooms = self.draw("room", 4)
        self.windows = dict(zip(others, self.draw("colour", 3, "window"), strict=True))
        self.opened = set(self.rng.sample(list(self.windows.values()), self.rng.randint(2, 3)))
        self.opening = f"You are in the {self.room}."

    def moves(self) -> Moves:
        moves: Moves = {f"go to {room}": partial(self.go, room) for room in self.rooms if room != self.room}
        if window := self.windows.get(self.room):
            verb = "close" if window in self.opened else "open"
            moves[f"{verb} {window}"] = partial(self.swing, verb, window)
        return moves | {"sleep": self.sleep}

    def go(self, room: str) -> str:
        self.room = room
        answer = f"You walk into the {room}."
        if window := self.windows.get(room):
            answer += f" The {window} is {'open' if window in self.opened else 'closed'}."
        return answer

    def swing(self, verb: str, window: str) -> str:
        self.opened ^= {window}
        return f"You {verb} the {window}."

    def sleep(self) -> str:
        return self.lose("The rain floods the house.") if self.opened else self.reward("You sleep soundly.")
