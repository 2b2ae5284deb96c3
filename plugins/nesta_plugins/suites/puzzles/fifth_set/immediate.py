"""The fifth set's puzzles in which every right command scores at once."""

from functools import partial

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle


class Foreman(Puzzle):
    """Each job goes to the cheapest of the reliable people who are left."""

    objective = "Hire two reliable workers. Always choose the lowest price."
    max_score = 2

    def set_up(self) -> None:
        people = self.draw("person", 5)
        self.fees = dict(sorted(zip(people, self.rng.sample(range(2, 40), 5), strict=True)))
        self.reliable = people[:3]

    def describe(self) -> str:
        bids = (
            f" The {who} charges {fee} dollars."
            f" The {who} is {'reliable' if who in self.reliable else 'careless'}."
            for who, fee in self.fees.items()
        )
        return "You are in the shipyard." + "".join(bids)

    def moves(self) -> Moves:
        return {f"hire {who}": partial(self.hire, who) for who in self.fees}

    def hire(self, who: str) -> str:
        if who != min(self.reliable, key=lambda worker: self.fees[worker]):
            return self.lose("The owner finds a better foreman.")
        self.reliable.remove(who)
        del self.fees[who]
        return self.reward(f"The {who} sets to work.")


class Canteen(Puzzle):
    """A person gets the dish of their team, unless they prefer another."""

    objective = "Bring everyone the right meal."
    max_score = 3

    def set_up(self) -> None:
        people, self.dishes = self.draw("person", 3), self.draw("dish", 4)
        usual = dict(zip(self.draw("colour", 2, "team"), self.dishes, strict=False))
        clues = [f"The {team} eats the {dish}." for team, dish in usual.items()]
        fussy = people[: self.rng.randint(1, 2)]
        self.meals: dict[str, str] = {}
        for who in people:
            team = self.rng.choice(list(usual))
            self.meals[who] = usual[team]
            clues.append(f"The {who} belongs to the {team}.")
            if who in fussy:
                self.meals[who] = self.rng.choice([dish for dish in self.dishes if dish != usual[team]])
                clues.append(f"The {who} prefers the {self.meals[who]}.")
        self.clues = self.shuffled(clues)

    def describe(self) -> str:
        return f"You are in the canteen. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"bring {dish} to {who}": partial(self.bring, dish, who)
            for dish in self.dishes
            for who in self.meals
        }

    def bring(self, dish: str, who: str) -> str:
        if dish != self.meals.pop(who):
            return self.lose(f"The {who} complains.")
        return self.reward(f"The {who} thanks you.")


class Curator(Puzzle):
    """A thing may be exhibited only if two different people praise it."""

    objective = "Exhibit two masterpieces. One opinion is not enough."
    max_score = 2

    def set_up(self) -> None:
        self.things, critics = self.draw("thing", 5), self.draw("person", 4)
        self.masterpieces = self.things[:2]
        clues = []
        for thing in self.things:
            first, second, third = self.rng.sample(critics, 3)
            verdict = "praises" if thing in self.masterpieces else "ignores"
            clues += [f"The {first} praises the {thing}.", f"The {second} {verdict} the {thing}."]
            if self.rng.random() < 0.5:
                clues.append(f"The {third} ignores the {thing}.")
        self.clues = self.shuffled(clues)

    def describe(self) -> str:
        return f"You are in the academy. {self.clues}"

    def moves(self) -> Moves:
        return {f"exhibit {thing}": partial(self.exhibit, thing) for thing in self.things}

    def exhibit(self, thing: str) -> str:
        self.things.remove(thing)
        if thing not in self.masterpieces:
            return self.lose("The newspapers mock your show.")
        return self.reward("A crowd gathers.")


class Tribunal(Puzzle):
    """A witness lies if what they say disagrees with what the player knows."""

    objective = "Fine both false witnesses."
    max_score = 2

    def set_up(self) -> None:
        self.witnesses, rooms = self.draw("person", 5), self.draw("room", 3)
        self.liars = self.witnesses[:2]
        truth = dict(zip(self.draw("thing", 3), rooms, strict=True))
        statements = []
        for who in self.witnesses:
            thing, room = self.rng.choice(list(truth.items()))
            if who in self.liars:
                room = self.rng.choice([other for other in rooms if other != room])
            statements.append(f"The {who} says that the {thing} is in the {room}.")
        evidence = self.shuffled(f"The {thing} is in the {room}." for thing, room in truth.items())
        self.clues = f"{evidence} {self.shuffled(statements)}"

    def describe(self) -> str:
        return f"You are in the courtroom. {self.clues}"

    def moves(self) -> Moves:
        return {f"fine {who}": partial(self.fine, who) for who in self.witnesses}

    def fine(self, who: str) -> str:
        self.witnesses.remove(who)
        if who not in self.liars:
            return self.lose("The trial collapses.")
        return self.reward(f"The {who} pays.")
