"""The second set's puzzles in which every right command scores at once."""

from functools import partial

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, indefinite


class Angler(Puzzle):
    """A fish bites only on its own bait, in its own water."""

    max_score = 2

    def set_up(self) -> None:
        fish, self.carried, self.waters = self.draw("fish", 3), self.draw("bait", 3), self.draw("water", 3)
        self.fish_at = dict(zip(zip(self.carried, self.waters, strict=True), fish, strict=True))
        self.wanted = fish[:2]
        self.objective = f"Catch {indefinite(self.wanted)}."
        self.clues = self.shuffled(
            sentence
            for (bait, water), name in self.fish_at.items()
            for sentence in (f"The {name} feeds on {bait}.", f"The {name} lives in the {water}.")
        )

    def describe(self) -> str:
        return f"You are in the countryside. {self.clues}"

    def inventory(self) -> str:
        return "You are carrying " + " and ".join(f"some {bait}" for bait in sorted(self.carried)) + "."

    def moves(self) -> Moves:
        return {
            f"cast {bait} into {water}": partial(self.cast, bait, water)
            for bait in self.carried
            for water in self.waters
        }

    def cast(self, bait: str, water: str) -> str:
        self.carried.remove(bait)
        fish = self.fish_at.get((bait, water))
        if fish not in self.wanted:
            return self.lose("Your line snaps.")
        return self.reward(f"You catch the {fish}.")


class Arena(Puzzle):
    """A weapon is made of a metal, which pierces the hide of one beast."""

    objective = "Defeat every beast."
    max_score = 2

    def set_up(self) -> None:
        self.carried, metals, hides = self.draw("weapon", 4), self.draw("metal", 4), self.draw("hide", 4)
        beasts = self.draw("beast", 2)
        self.weakness = dict(zip(beasts, self.carried, strict=False))
        self.clues = self.shuffled(
            [f"The {arm} is made of {metal}." for arm, metal in zip(self.carried, metals, strict=True)]
            + [f"The {metal} pierces the {hide}." for metal, hide in zip(metals, hides, strict=True)]
            + [f"The {beast} is covered in {hide}." for beast, hide in zip(beasts, hides, strict=False)]
        )

    def describe(self) -> str:
        return f"You are in the arena. {self.clues}"

    def moves(self) -> Moves:
        return {
            f"attack {beast} with {weapon}": partial(self.attack, beast, weapon)
            for beast in self.weakness
            for weapon in self.carried
        }

    def attack(self, beast: str, weapon: str) -> str:
        if weapon != self.weakness.pop(beast):
            return self.lose(f"The {weapon} bounces off, and the {beast} kills you.")
        return self.reward(f"The {beast} flees.")


class Burglar(Puzzle):
    """A thing can be stolen only if none of those who guard it is awake."""

    objective = "Steal two things without being caught."
    max_score = 2

    def set_up(self) -> None:
        self.things, people = self.draw("thing", 5), self.draw("person", 4)
        asleep, awake = people[:2], people[2:]
        self.safe = self.things[:2]
        clues = [f"The {who} is {'asleep' if who in asleep else 'awake'}." for who in people]
        for thing in self.things:
            guards = self.rng.sample(asleep, self.rng.randint(0, 1))
            if thing not in self.safe:
                guards.append(self.rng.choice(awake))
            clues += [f"The {who} guards the {thing}." for who in guards]
        self.clues = self.shuffled(clues)

    def describe(self) -> str:
        return f"You are in the museum. You see {indefinite(sorted(self.things))}. {self.clues}"

    def moves(self) -> Moves:
        return {f"steal {thing}": partial(self.steal, thing) for thing in self.things}

    def steal(self, thing: str) -> str:
        if thing not in self.safe:
            return self.lose("Someone raises the alarm.")
        self.things.remove(thing)
        self.carried.append(thing)
        return self.reward(f"You take the {thing}.")


class Doorman(Puzzle):
    """Visitors come one at a time, and only adults may enter."""

    LEAST_AGE = 18
    objective = f"Admit the adults and refuse everyone else. An adult is at least {LEAST_AGE} years old."
    max_score = 4

    def set_up(self) -> None:
        self.queue = [(who, self.rng.randint(13, 22)) for who in self.draw("person", 4)]

    def describe(self) -> str:
        clues = (
            f" You see {indefinite([who])}. The {who} is {age} years old." for who, age in self.queue[:1]
        )
        return "You are in the lobby." + "".join(clues)

    def moves(self) -> Moves:
        if not self.queue:
            return {}
        who, age = self.queue[0]
        return {
            f"admit {who}": partial(self.decide, age >= self.LEAST_AGE),
            f"refuse {who}": partial(self.decide, age < self.LEAST_AGE),
        }

    def decide(self, right: bool) -> str:
        del self.queue[0]
        return self.reward("The manager smiles.") if right else self.lose("The manager fires you.")
