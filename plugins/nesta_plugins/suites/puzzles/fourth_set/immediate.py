"""The fourth set's puzzles in which every right command scores at once."""

from functools import partial
from itertools import pairwise, permutations

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, indefinite


class Ballot(Puzzle):
    """Voters come one at a time, and some come back. Only memory tells who has voted."""

    objective = "Run a fair election. Nobody may vote twice."
    max_score = 6

    def set_up(self) -> None:
        voters = self.draw("person", 4)
        # One more visit than is scored, so that the queue is never empty.
        self.queue = voters + self.rng.sample(voters, 3)
        self.rng.shuffle(self.queue)
        self.voted: set[str] = set()

    def describe(self) -> str:
        return f"You are in the polling station. You see {indefinite(self.queue[:1])}."

    def moves(self) -> Moves:
        who = self.queue[0]
        return {
            f"register {who}": partial(self.decide, who not in self.voted),
            f"challenge {who}": partial(self.decide, who in self.voted),
        }

    def decide(self, right: bool) -> str:
        self.voted.add(self.queue.pop(0))
        return self.reward("The queue moves on.") if right else self.lose("The election is void.")


class Matchmaker(Puzzle):
    """Two people make a couple only if each admires the other."""

    objective = "Make two happy couples."
    max_score = 2

    def set_up(self) -> None:
        self.singles = self.draw("person", 5)
        ring = list(pairwise([*self.singles, self.singles[0]]))
        self.admiration = ring + [(admired, who) for who, admired in (ring[0], ring[2])]
        self.clues = self.shuffled(f"The {who} admires the {admired}." for who, admired in self.admiration)

    def describe(self) -> str:
        return f"You are in the ballroom. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"introduce {who} to {other}": partial(self.introduce, who, other)
            for who, other in permutations(self.singles, 2)
        }

    def introduce(self, who: str, other: str) -> str:
        if (who, other) not in self.admiration or (other, who) not in self.admiration:
            return self.lose("The evening ends in tears.")
        self.singles.remove(who)
        self.singles.remove(other)
        return self.reward("The couple dances away.")


class Chef(Puzzle):
    """A dish can be cooked only if the player has every spice that it requires."""

    objective = "Cook two dishes."
    max_score = 2

    def set_up(self) -> None:
        spices, self.dishes = self.draw("spice", 6), self.draw("dish", 5)
        self.carried, missing = spices[:4], spices[4:]
        self.possible = self.dishes[:2]
        clues = []
        for dish in self.dishes:
            required = self.rng.sample(self.carried, self.rng.randint(2, 3))
            if dish not in self.possible:
                required[0] = self.rng.choice(missing)
            clues += [f"The {dish} requires {spice}." for spice in required]
        self.clues = self.shuffled(clues)

    def describe(self) -> str:
        return f"You are in the galley. {self.clues}"

    def inventory(self) -> str:
        return " ".join(f"You have some {spice}." for spice in sorted(self.carried))

    def moves(self) -> Moves:
        return {f"cook {dish}": partial(self.cook, dish) for dish in self.dishes}

    def cook(self, dish: str) -> str:
        self.dishes.remove(dish)
        if dish not in self.possible:
            return self.lose(f"The {dish} tastes of nothing.")
        return self.reward(f"The {dish} is delicious.")


class Medic(Puzzle):
    """The right care depends on how many of two symptoms a patient has. The game does not say so."""

    CARE_BY_SYMPTOMS = ("discharge", "treat", "isolate")
    objective = "Give every patient the right care."
    max_score = 3

    def set_up(self) -> None:
        self.patients = {
            who: [trait for trait in ("dizzy", "hungry", "pale") if self.rng.random() < 0.5]
            for who in self.draw("person", 3)
        }

    def describe(self) -> str:
        notes = (
            f" You see {indefinite([who])}." + "".join(f" The {who} is {trait}." for trait in traits)
            for who, traits in self.patients.items()
        )
        return "You are in the clinic." + "".join(notes)

    def moves(self) -> Moves:
        return {
            f"{care} {who}": partial(self.attend, care, who)
            for care in self.CARE_BY_SYMPTOMS
            for who in self.patients
        }

    def attend(self, care: str, who: str) -> str:
        symptoms = {"dizzy", "pale"}.intersection(self.patients.pop(who))
        if care != self.CARE_BY_SYMPTOMS[len(symptoms)]:
            return self.lose("The matron takes over.")
        return self.reward("The matron agrees.")
