"""The third set's puzzles in which a reward takes several commands."""

from functools import partial
from itertools import pairwise

from nesta_plugins.suites.puzzles.puzzle import Moves, Puzzle, indefinite


class Barter(Puzzle):
    """Three trades lead to the prize. At each, a rival offers a thing that nobody wants."""

    def set_up(self) -> None:
        things = self.draw("thing", 7)
        chain, self.junk = things[:4], things[4:]
        self.carried, self.prize = chain[:1], chain[-1]
        self.objective = f"Obtain the {self.prize}."
        deals = [*pairwise(chain), *zip(chain, self.junk, strict=False)]
        self.deals = dict(sorted(zip(self.draw("person", 6), deals, strict=True)))

    def describe(self) -> str:
        offers = (
            f" The {who} wants {indefinite([price])} and offers {indefinite([ware])}."
            for who, (price, ware) in self.deals.items()
        )
        return "You are in the bazaar." + "".join(offers)

    def moves(self) -> Moves:
        return {f"trade with {who}": partial(self.trade, who) for who in self.deals}

    def trade(self, who: str) -> str:
        price, ware = self.deals[who]
        if price not in self.carried:
            return f"The {who} is not interested."
        del self.deals[who]
        self.carried = [ware]
        if ware in self.junk:
            return self.lose(f"Nobody will take the {ware} from you.")
        answer = f"You receive the {ware}."
        return self.reward(answer) if ware == self.prize else answer


class Diver(Puzzle):
    """Salvaging uses air, so the diver must surface for more before it runs out."""

    LITRES_PER_THING = 10
    objective = f"Salvage everything and then surface. Each thing takes {LITRES_PER_THING} litres of air."

    def set_up(self) -> None:
        self.sunken = sorted(self.draw("thing", 4))
        self.fill_tank()

    def fill_tank(self) -> None:
        self.air = self.rng.randint(12, 29)

    def describe(self) -> str:
        things = f" You see {indefinite(self.sunken)}." if self.sunken else ""
        return f"You are in the wreck. Your tank holds {self.air} litres of air.{things}"

    def moves(self) -> Moves:
        moves: Moves = {f"salvage {thing}": partial(self.salvage, thing) for thing in self.sunken}
        return moves | {"surface": self.surface}

    def salvage(self, thing: str) -> str:
        if self.air < self.LITRES_PER_THING:
            return self.lose("You run out of air.")
        self.air -= self.LITRES_PER_THING
        self.sunken.remove(thing)
        self.carried.append(thing)
        return f"You pull the {thing} free."

    def surface(self) -> str:
        if not self.sunken:
            return self.reward("The crew cheers.")
        self.fill_tank()
        return "You swap your tank and dive again."


class Electrician(Puzzle):
    """A lamp's own switch must be off while it is repaired, and every switch must be on at the end."""

    objective = "Repair the broken lamp without getting a shock, and leave every switch on."

    def set_up(self) -> None:
        lamps = self.draw("colour", 3, "lamp")
        self.switch_of = dict(zip(lamps, self.draw("metal", 3, "switch"), strict=True))
        self.broken = lamps[:1]
        self.off: set[str] = set()
        self.clues = self.shuffled(
            f"The {switch} controls the {lamp}." for lamp, switch in self.switch_of.items()
        )

    def describe(self) -> str:
        states = [
            f"The {switch} is {'off' if switch in self.off else 'on'}."
            for switch in sorted(self.switch_of.values())
        ]
        faults = [f"The {lamp} is broken." for lamp in self.broken]
        return " ".join(["You are in the theatre.", self.clues, *states, *faults])

    def moves(self) -> Moves:
        moves: Moves = {}
        for lamp, switch in self.switch_of.items():
            moves[f"repair {lamp}"] = partial(self.repair, lamp)
            moves[f"turn {'on' if switch in self.off else 'off'} {switch}"] = partial(self.flip, switch)
        return moves

    def repair(self, lamp: str) -> str:
        if self.switch_of[lamp] not in self.off:
            return self.lose("You touch a live wire.")
        if lamp not in self.broken:
            return f"The {lamp} needs no repair."
        self.broken.remove(lamp)
        return f"You repair the {lamp}."

    def flip(self, switch: str) -> str:
        self.off ^= {switch}
        if self.off or self.broken:
            return f"The {switch} clicks."
        return self.reward("The stage lights up.")


class Permit(Puzzle):
    """Each person sends the player on to the next, and helps only one who was sent. Time is short."""

    objective = "Get a permit. You have time for only four consultations."

    def set_up(self) -> None:
        self.people = self.draw("person", 5)
        self.referrals = self.people[:3]
        self.consultations_left = 4
        self.opening = f"The receptionist refers you to the {self.referrals[0]}."

    def describe(self) -> str:
        return f"You are in the ministry. You see {indefinite(sorted(self.people))}."

    def moves(self) -> Moves:
        return {f"consult {who}": partial(self.consult, who) for who in self.people}

    def consult(self, who: str) -> str:
        if self.referrals == [who]:
            return self.reward(f"The {who} hands you the permit.")
        self.consultations_left -= 1
        if not self.consultations_left:
            return self.lose("The ministry closes for the day.")
        if who != self.referrals[0]:
            return f"The {who} shrugs."
        del self.referrals[0]
        return f"The {who} refers you to the {self.referrals[0]}."
