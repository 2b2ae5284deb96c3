from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.observation import Command, Observation
from nesta_plugins.suites.simulators.cached import CachedEnvironment


class Echo:
    """A game whose answer is every command played so far."""

    engine = "echo"

    def __init__(self, cache_size):
        self.cache_size, self.played, self.calls = cache_size, [], 0

    def reset(self):
        self.replay([])
        return self.observation()

    def step(self, command):
        self.calls += 1
        self.played.append(command)
        return self.observation()

    def replay(self, commands):
        self.calls += 1
        self.played = list(commands)

    def observation(self):
        commands = (Command("a", "a"), Command("b", "b"))
        return Observation("".join(self.played), "", "", "", "", commands, self.played.count("a"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 20), st.lists(st.tuples(st.text("ab", max_size=6), st.text("ab", max_size=3))))
def test_a_cache_of_any_size_changes_no_answer(size, episodes):
    environment = CachedEnvironment(Echo(size))
    for commands, aside in episodes:
        environment.reset()
        for count, command in enumerate(commands, 1):
            snapshot = environment.snapshot()
            assert all(map(snapshot.advance, aside)) and snapshot.score == aside.count("a")
            assert environment.step(command).feedback == commands[:count]


def test_known_commands_do_not_reach_the_simulator():
    simulator = Echo(100)
    environment = CachedEnvironment(simulator)
    for command in "abab":
        environment.step(command)
    calls, snapshot = simulator.calls, environment.snapshot()
    assert list(map(snapshot.advance, "abcab")) == [True, True, False, True, True]
    assert simulator.calls == calls
