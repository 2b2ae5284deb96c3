"""The sixth set's puzzles in which every right command scores at once."""

from functools import partial
from itertools import batched

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle


class Pedlar(Puzzle):
    """A customer buys something new that is liked by a person who shares their taste."""

    objective = "Sell something new to both customers."
    max_score = 2

    def set_up(self) -> None:
        people, self.things = self.draw("person", 5), self.draw("thing", 6)
        tastes = list(batched(self.things, 2, strict=True))
        likes = [(who, thing) for who, taste in zip(people[2:], tastes, strict=True) for thing in taste]
        self.sales: dict[str, str] = {}
        for who, (shared, new) in zip(people[:2], tastes, strict=False):
            likes.append((who, shared))
            self.sales[who] = new
        self.clues = self.shuffled(f"The {who} likes the {thing}." for who, thing in likes)

    def describe(self) -> str:
        return f"You are in the market. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"sell {thing} to {who}": partial(self.sell, thing, who)
            for thing in self.things
            for who in self.sales
        }

    def sell(self, thing: str, who: str) -> str:
        if thing != self.sales.pop(who):
            return self.lose(f"The {who} walks away.")
        return self.reward(f"The {who} pays.")


class Inspector(Puzzle):
    """The bad dish is the one that every sick diner ate, and that no healthy diner did."""

    objective = "Ban the cause of the illness."

    def set_up(self) -> None:
        people, self.dishes = self.draw("person", 5), self.draw("dish", 5)
        count = self.rng.randint(2, 3)
        sick, healthy = people[:count], people[count:]
        self.cause = self.dishes[0]
        # The first two wrong dishes each pass one half of the test.
        diners = [sick, [*sick, self.rng.choice(healthy)], self.rng.sample(sick, count - 1)]
        while len(diners) < len(self.dishes):
            group = self.rng.sample(people, self.rng.randint(1, 3))
            if set(group) != set(sick):
                diners.append(group)
        states = self.shuffled(f"The {who} is {'sick' if who in sick else 'healthy'}." for who in people)
        meals = self.shuffled(
            f"The {who} ate the {dish}."
            for dish, group in zip(self.dishes, diners, strict=True)
            for who in group
        )
        self.clues = f"{states} {meals}"

    def describe(self) -> str:
        return f"You are in the restaurant. {self.clues}"

    def moves(self) -> Moves:
        return {f"ban {dish}": partial(self.ban, dish) for dish in self.dishes}

    def ban(self, dish: str) -> str:
        return self.reward("The outbreak ends.") if dish == self.cause else self.lose("The outbreak spreads.")


class Bailiff(Puzzle):
    """Stalls apply in turn for a stretch of one street. None may overlap a stall that was accepted before."""

    objective = "Answer every request fairly."
    max_score = 5

    def set_up(self) -> None:
        # One stall is already there, and one is never reached, so that the queue is never empty.
        first, *self.queue = stalls = self.draw("thing", self.max_score + 2, "stall")
        self.accepted = [first]
        self.stretches: dict[str, range] = {}
        for stall in stalls:
            # Stretches start at odd numbers and end at even ones, so two never just touch.
            start = self.rng.randrange(3, 23, 2)
            self.stretches[stall] = range(start, start + self.rng.choice((3, 5)))

    def describe(self) -> str:
        sentences = ["You are in the street."]
        for stall in [*self.accepted, self.queue[0]]:
            stretch = self.stretches[stall]
            sentences += [
                f"The {stall} is {'official' if stall in self.accepted else 'new'}.",
                f"The {stall} starts {stretch.start} metres from the gate.",
                f"The {stall} ends {stretch.stop} metres from the gate.",
            ]
        return " ".join(sentences)

    def moves(self) -> Moves:
        stall = self.queue[0]
        return {
            f"accept {stall}": partial(self.decide, True),
            f"decline {stall}": partial(self.decide, False),
        }

    def decide(self, accept: bool) -> str:
        stall = self.queue.pop(0)
        free = all(set(self.stretches[stall]).isdisjoint(self.stretches[other]) for other in self.accepted)
        if accept != free:
            return self.lose("The mayor dismisses you.")
        if accept:
            self.accepted.append(stall)
        return self.reward("The mayor nods.")


class Steward(Puzzle):
    """Wason's selection task. A diner's dish or ticket is seen, and a check must be able to find a cheat."""

    objective = "Check three possible cheats."
    max_score = 3

    def set_up(self) -> None:
        self.diners = self.draw("person", 7)
        (dish, *dishes), (ticket, *tickets) = self.draw("dish", 3), self.draw("colour", 3, "ticket")
        eating, holding = f"eats the {dish}", f"shows the {self.rng.choice(tickets)}"
        suspect = [eating, holding, self.rng.choice((eating, f"shows the {self.rng.choice(tickets)}"))]
        innocent = [f"eats the {self.rng.choice(dishes)}" for _ in range(self.rng.randint(1, 3))]
        innocent += [f"shows the {ticket}"] * (4 - len(innocent))
        self.suspects = self.diners[: len(suspect)]
        sights = self.shuffled(
            f"The {who} {sight}." for who, sight in zip(self.diners, suspect + innocent, strict=True)
        )
        self.clues = f"The {dish} requires the {ticket}. {sights}"

    def describe(self) -> str:
        return f"You are in the dining car. {self.clues}"

    def moves(self) -> Moves:
        return {f"check {who}": partial(self.check, who) for who in self.diners}

    def check(self, who: str) -> str:
        self.diners.remove(who)
        if who not in self.suspects:
            return self.lose(f"The {who} takes offence.")
        return self.reward("The conductor approves.")
