"""The sixth set's puzzles in which a reward takes several commands."""

from functools import partial
from itertools import combinations

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, indefinite


class Gambler(Puzzle):
    """Nim with two ropes. The rival wins unless every cut leaves them equally long."""

    objective = "Take turns with your rival. The last cut wins."

    def set_up(self) -> None:
        short = self.rng.randint(2, 4)
        lengths = (short, short + self.rng.randint(1, 3))
        self.lengths = dict(sorted(zip(self.draw("colour", 2, "rope"), lengths, strict=True)))

    def describe(self) -> str:
        ropes = (f" The {rope} is {length} feet long." for rope, length in self.lengths.items())
        return "You are in the saloon." + "".join(ropes)

    def moves(self) -> Moves:
        return {
            f"cut {rope} to {rest}": partial(self.cut, rope, rest)
            for rope, length in self.lengths.items()
            for rest in range(length)
        }

    def cut(self, rope: str, rest: int) -> str:
        self.lengths[rope] = rest
        shortest, longest = sorted(self.lengths.values())
        if not longest:
            return self.reward("Your rival pays.")
        if shortest == longest:
            self.lengths[self.rng.choice(list(self.lengths))] = max(0, longest - self.rng.randint(1, 2))
        else:
            self.lengths = dict.fromkeys(self.lengths, shortest)
        return "Your rival takes a turn." if any(self.lengths.values()) else self.lose("Your rival wins.")


class Herald(Puzzle):
    """Strength is hidden, and there are just enough bouts to find the strongest. None may be wasted."""

    objective = "Crown the champion. You have time for only four bouts."

    def set_up(self) -> None:
        self.ranking = self.draw("colour", 5, "knight")
        self.bouts_left = 4

    def describe(self) -> str:
        return f"You are at the tournament. You see {indefinite(sorted(self.ranking))}."

    def moves(self) -> Moves:
        moves: Moves = {f"crown {who}": partial(self.crown, who) for who in self.ranking}
        if self.bouts_left:
            for who, other in combinations(sorted(self.ranking), 2):
                moves[f"pair {who} with {other}"] = partial(self.pair, who, other)
        return moves

    def pair(self, who: str, other: str) -> str:
        self.bouts_left -= 1
        winner, loser = sorted((who, other), key=self.ranking.index)
        return f"The {winner} defeats the {loser}."

    def crown(self, who: str) -> str:
        return self.reward("The crowd cheers.") if who == self.ranking[0] else self.lose("The crowd riots.")


class Lamplighter(Puzzle):
    """Toggling a lamp also toggles those that it feeds directly, so a move may undo an earlier one."""

    objective = "Make every lamp bright. You have time for only three moves."

    def set_up(self) -> None:
        self.lamps = self.draw("colour", 5, "lamp")
        # The wires form a tree, with no lamp more than two wires from the first.
        root, branch, leaf, *others = self.lamps
        self.feeders = {branch: root, leaf: branch} | {
            lamp: self.rng.choice((root, branch)) for lamp in others
        }
        self.clues = self.shuffled(f"The {feeder} feeds the {lamp}." for lamp, feeder in self.feeders.items())
        self.dark: set[str] = set()
        for lamp in self.rng.sample(self.lamps, self.rng.randint(2, 3)):
            self.dark ^= self.circuit(lamp)
        self.moves_left = 3

    def circuit(self, lamp: str) -> set[str]:
        return {lamp} | {fed for fed, feeder in self.feeders.items() if feeder == lamp}

    def describe(self) -> str:
        states = (
            f" The {lamp} is {'dark' if lamp in self.dark else 'bright'}." for lamp in sorted(self.lamps)
        )
        return f"You are in the square. {self.clues}" + "".join(states)

    def moves(self) -> Moves:
        return {f"toggle {lamp}": partial(self.toggle, lamp) for lamp in self.lamps}

    def toggle(self, lamp: str) -> str:
        self.dark ^= self.circuit(lamp)
        self.moves_left -= 1
        if not self.dark:
            return self.reward("The town applauds.")
        return "The wires hum." if self.moves_left else self.lose("The fuse blows.")


class Digger(Puzzle):
    """One buried room holds water and one holds gas. Each leaves its own sign in the rooms beside it."""

    objective = "Find the treasure. Water and gas are deadly."

    def set_up(self) -> None:
        self.rooms = self.draw("room", 8)
        self.dug = self.rooms[:1]
        self.water, self.gas = self.rooms[1:3]
        # The treasure can be reached safely, but only by joining the signs of two rooms.
        prizes: set[str] = set()
        while not prizes:
            self.neighbours: dict[str, set[str]] = {room: set() for room in self.rooms}
            for room, other in self.rng.sample(list(combinations(self.rooms, 2)), 10):
                self.neighbours[room].add(other)
                self.neighbours[other].add(room)
            prizes = self.reachable(joining=True) - self.reachable(joining=False)
            prizes = {room for room in prizes if self.is_deep(room)}
        self.treasure = self.rng.choice(sorted(prizes))

    def is_deep(self, room: str) -> bool:
        """Whether the room is at least three digs from the start."""
        return self.neighbours[room].isdisjoint(self.neighbours[self.rooms[0]])

    def reachable(self, joining: bool) -> set[str]:
        """The rooms that can be dug with no risk. With `joining`, two rooms may each rule out one danger."""
        safe = {self.rooms[0]}
        while True:
            dry, fresh = safe - self.neighbours[self.water], safe - self.neighbours[self.gas]
            if not joining:
                dry = fresh = dry & fresh
            found = {room for room, near in self.neighbours.items() if near & dry and near & fresh}
            if found <= safe:
                return safe
            safe |= found

    def buried(self, room: str) -> list[str]:
        return sorted(self.neighbours[room].difference(self.dug))

    def describe(self) -> str:
        sentences = ["You are in the ruins."]
        for room in self.dug:
            near = self.neighbours[room]
            sentences.append(f"The {room} is {'damp' if self.water in near else 'dry'}.")
            sentences.append(f"The {room} is {'smelly' if self.gas in near else 'fresh'}.")
            sentences += [f"The {room} adjoins the {other}." for other in self.buried(room)]
        return " ".join(sentences)

    def moves(self) -> Moves:
        return {
            f"excavate {room}": partial(self.excavate, room) for dug in self.dug for room in self.buried(dug)
        }

    def excavate(self, room: str) -> str:
        if room in (self.water, self.gas):
            return self.lose("You drown." if room == self.water else "You choke.")
        self.dug.append(room)
        return self.reward("You find the treasure.") if room == self.treasure else "You shift the rubble."
