"""The first set's puzzles in which every right command scores at once."""

from functools import partial

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle


class Courier(Puzzle):
    """Each thing goes to the building where its owner lives."""

    objective = "Deliver everything that you carry to its owner's home."
    max_score = 2

    def set_up(self) -> None:
        self.carried, people = self.draw("thing", 2), self.draw("person", 4)
        self.homes = self.draw("building", 4)
        self.address = dict(zip(self.carried, self.homes, strict=False))
        self.clues = self.shuffled(
            [f"The {thing} belongs to the {who}." for thing, who in zip(self.carried, people, strict=False)]
            + [f"The {who} lives in the {home}." for who, home in zip(people, self.homes, strict=True)]
        )

    def describe(self) -> str:
        return f"You are in the post office. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"deliver {thing} to {home}": partial(self.deliver, thing, home)
            for thing in self.carried
            for home in self.homes
        }

    def deliver(self, thing: str, home: str) -> str:
        self.carried.remove(thing)
        if home != self.address[thing]:
            return self.lose("That was the wrong address, and you lose your job.")
        return self.reward(f"The {thing} arrives safely.")


class Levers(Puzzle):
    """A lever turns a wheel, which raises a gate. Only two of the gates may be opened."""

    max_score = 2

    def set_up(self) -> None:
        levers, wheels = self.draw("metal", 5, "lever"), self.draw("metal", 5, "wheel")
        gates = self.draw("colour", 5, "gate")
        self.gate_of, self.wanted = dict(zip(levers, gates, strict=True)), gates[:2]
        self.objective = f"Open the {gates[0]} and the {gates[1]}."
        self.clues = self.shuffled(
            sentence
            for lever, wheel, gate in zip(levers, wheels, gates, strict=True)
            for sentence in (f"The {lever} turns the {wheel}.", f"The {wheel} raises the {gate}.")
        )

    def describe(self) -> str:
        return f"You are in the gatehouse. {self.clues}"

    def moves(self) -> Moves:
        return {f"pull {lever}": partial(self.pull, lever) for lever in self.gate_of}

    def pull(self, lever: str) -> str:
        gate = self.gate_of.pop(lever)
        if gate not in self.wanted:
            return self.lose(f"Water pours through the {gate}, and you drown.")
        return self.reward(f"The {gate} opens.")


class Banquet(Puzzle):
    """A guest can eat only the dish that contains nothing that they hate."""

    objective = "Serve each guest a dish that they will eat."
    max_score = 2

    def set_up(self) -> None:
        self.guests, self.dishes = self.draw("person", 2), self.draw("dish", 4)
        while True:
            self.spices = {name: self.draw("spice", 2) for name in self.guests + self.dishes}
            suitable = [[dish for dish in self.dishes if self.suits(dish, guest)] for guest in self.guests]
            if len(suitable[0]) == len(suitable[1]) == 1 and suitable[0] != suitable[1]:
                break
        self.clues = self.shuffled(
            f"The {name} {'hates' if name in self.guests else 'contains'} {' and '.join(spices)}."
            for name, spices in self.spices.items()
        )

    def suits(self, dish: str, guest: str) -> bool:
        return set(self.spices[dish]).isdisjoint(self.spices[guest])

    def describe(self) -> str:
        return f"You are in the dining room. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"serve {dish} to {guest}": partial(self.serve, dish, guest)
            for dish in self.dishes
            for guest in self.guests
        }

    def serve(self, dish: str, guest: str) -> str:
        self.dishes.remove(dish)
        self.guests.remove(guest)
        if not self.suits(dish, guest):
            return self.lose(f"The {guest} storms out.")
        return self.reward(f"The {guest} enjoys the meal.")


class Bridges(Puzzle):
    """A wagon must be unloaded if, and only if, it is too heavy for its bridge."""

    objective = "Get every wagon across the river. Unload a wagon only if you have to."
    max_score = 4

    def set_up(self) -> None:
        wagons, bridges = self.draw("colour", 4, "wagon"), self.draw("metal", 4, "bridge")
        self.crossings: list[tuple[str, str, int, int]] = []
        for wagon, bridge in zip(wagons, bridges, strict=True):
            weight, limit = self.rng.sample(range(2, 40), 2)
            self.crossings.append((wagon, bridge, weight, limit))

    def describe(self) -> str:
        clues = (
            f" The {wagon} weighs {weight} tons. The {bridge} supports {limit} tons."
            for wagon, bridge, weight, limit in self.crossings[:1]
        )
        return "You are on the river bank." + "".join(clues)

    def moves(self) -> Moves:
        if not self.crossings:
            return {}
        wagon, bridge, weight, limit = self.crossings[0]
        return {
            f"cross {bridge} with {wagon}": partial(self.cross, weight < limit, "The bridge collapses."),
            f"unload {wagon}": partial(self.cross, weight > limit, "You waste the day, and miss the market."),
        }

    def cross(self, right: bool, failure: str) -> str:
        del self.crossings[0]
        return self.reward("The goods reach the other side.") if right else self.lose(failure)
