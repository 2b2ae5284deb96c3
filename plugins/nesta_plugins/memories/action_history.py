"""What came of acting on things."""

from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation


class ActionHistory:
    def __init__(self) -> None:
        self._lasting = Facts()
        self._futile: set[Fact] = set()
        self.facts = Facts()

    def note(self, command: Command, before: Observation, now: Observation) -> None:
        if not (args := command.args):
            return
        self._lasting |= Facts([Fact("tried", args)])
        rewards = [Fact("rewarded", args), Fact("rewarded", args[:1])]
        if now.score > before.score:
            self._lasting |= Facts(rewards)
        elif now.score < before.score:
            self._lasting = Facts(fact for fact in self._lasting if fact not in rewards)
        if len(args) == 1 and now.looks_like(before):
            self._futile.add(Fact(f"futile_{command.verb}", args))
        else:
            self._futile = {fact for fact in self._futile if fact.args != args}
        self.facts = self._lasting | Facts(sorted(self._futile))

    def forget_futility(self) -> None:
        """After progress, what did nothing before may work."""
        self._futile.clear()
        self.facts = self._lasting
