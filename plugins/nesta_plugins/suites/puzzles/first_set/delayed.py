"""The first set's puzzles in which a reward takes several commands."""

from functools import partial

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, answering, indefinite


class Assay(Puzzle):
    """Only weighing tells a genuine coin from a light one."""

    LEAST_GRAMS = 10
    objective = (
        f"Keep the genuine coins and discard the rest. A genuine coin weighs at least {LEAST_GRAMS} grams."
    )
    max_score = 4

    def set_up(self) -> None:
        self.grams = {coin: self.rng.randint(5, 14) for coin in self.draw("metal", 4, "coin")}

    def describe(self) -> str:
        coins = f" You see {indefinite(list(self.grams))}." if self.grams else ""
        return f"You are in the mint.{coins}"

    def moves(self) -> Moves:
        moves: Moves = {}
        for coin, grams in self.grams.items():
            moves[f"weigh {coin}"] = answering(f"The {coin} weighs {grams} grams.")
            moves[f"keep {coin}"] = partial(self.sort, coin, genuine=True)
            moves[f"discard {coin}"] = partial(self.sort, coin, genuine=False)
        return moves

    def sort(self, coin: str, genuine: bool) -> str:
        if genuine != (self.grams.pop(coin) >= self.LEAST_GRAMS):
            return self.lose("The inspector finds your mistake.")
        return self.reward("The inspector nods.")


class Alibi(Puzzle):
    """Each suspect, when questioned, clears another. The thief is the one whom nobody clears."""

    objective = "Accuse the thief. Anyone who was seen at the fair is innocent."

    def set_up(self) -> None:
        thief, *innocent = self.draw("person", 4)
        self.thief = thief
        self.saw = dict(zip(innocent, innocent[1:] + innocent[:1], strict=True))
        self.saw[thief] = self.rng.choice(innocent)

    def describe(self) -> str:
        return f"You are in the police station. You see {indefinite(sorted(self.saw))}."

    def moves(self) -> Moves:
        moves: Moves = {}
        for suspect, other in self.saw.items():
            moves[f"question {suspect}"] = answering(f'The {suspect} says, "I saw the {other} at the fair."')
            moves[f"accuse {suspect}"] = partial(self.accuse, suspect)
        return moves

    def accuse(self, suspect: str) -> str:
        if suspect != self.thief:
            return self.lose(f"The {suspect} is innocent, and the thief escapes.")
        return self.reward(f"The {suspect} confesses.")


class Forge(Puzzle):
    """The right weapon must be taken, heated, hammered and quenched. The game only answers."""

    def set_up(self) -> None:
        self.weapons = self.draw("weapon", 3)
        self.wanted = self.rng.choice(self.weapons)
        self.hot: set[str] = set()
        self.hammered: set[str] = set()
        self.objective = f"Your task is to finish the {self.wanted}."
        self.opening = f"You are in the smithy. On the bench you see {indefinite(self.weapons)}."

    def moves(self) -> Moves:
        if not self.carried:
            return {f"take {weapon}": partial(self.take, weapon) for weapon in self.weapons}
        (weapon,) = self.carried
        acts = {"drop": self.drop, "heat": self.heat, "hammer": self.hammer, "quench": self.quench}
        return {f"{verb} {weapon}": partial(act, weapon) for verb, act in acts.items()}

    def take(self, weapon: str) -> str:
        self.carried.append(weapon)
        return f"You pick up the {weapon}."

    def drop(self, weapon: str) -> str:
        self.carried.remove(weapon)
        return f"You put the {weapon} on the bench."

    def heat(self, weapon: str) -> str:
        if weapon in self.hot:
            return self.lose(f"The {weapon} melts.")
        self.hot.add(weapon)
        return f"You heat the {weapon} in the fire."

    def hammer(self, weapon: str) -> str:
        if weapon not in self.hot:
            return self.lose(f"The {weapon} cracks.")
        self.hammered.add(weapon)
        return f"You hammer the {weapon}. It is flat now."

    def quench(self, weapon: str) -> str:
        self.hot.discard(weapon)
        if weapon not in self.hammered:
            return f"The {weapon} is cold now."
        if weapon != self.wanted:
            return self.lose(f"Nobody ordered the {weapon}.")
        return self.reward(f"The {weapon} is finished.")


class Lairs(Puzzle):
    """Three rooms in a row have three doors each, and two of the three lead to a beast."""

    def set_up(self) -> None:
        (self.prize,) = self.draw("thing", 1)
        self.objective = f"Find the {self.prize} and take it."
        rooms = self.draw("room", 8)
        self.room, *self.route = rooms[:4]
        self.lairs = rooms[4:]
        self.furnish()

    def furnish(self) -> None:
        if not self.route:
            self.doors, self.clues = {}, f"You see {indefinite([self.prize])}."
            return
        lairs = self.rng.sample(self.lairs, 2)
        self.doors = dict(zip(self.draw("colour", 3, "door"), [self.route[0], *lairs], strict=True))
        beasts = zip(self.draw("beast", 2), lairs, strict=True)
        self.clues = self.shuffled(
            [f"The {door} leads to the {room}." for door, room in self.doors.items()]
            + [f"{indefinite([beast]).capitalize()} lurks in the {lair}." for beast, lair in beasts]
        )

    def describe(self) -> str:
        return f"You are in the {self.room}. {self.clues}"

    def moves(self) -> Moves:
        if not self.route:
            return {f"take {self.prize}": partial(self.reward, f"You take the {self.prize}.")}
        return {f"go through {door}": partial(self.enter, room) for door, room in self.doors.items()}

    def enter(self, room: str) -> str:
        if room in self.lairs:
            return self.lose("Something leaps out and eats you.")
        self.room = self.route.pop(0)
        self.furnish()
        return "The door slams behind you."
