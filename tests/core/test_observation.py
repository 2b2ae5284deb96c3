import random

import pytest

from nesta_core.errors import NestaError
from nesta_core.observation import Command


def reading(text, names=(), templates=()):
    command = Command.parse(text, names, templates)
    assert command.text == text
    return f"{command.verb}({'|'.join(command.args)})"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wait", "wait()"),
        ("look around", "look()"),
        ("go up", "go(up)"),
        ("go inside", "go(inside)"),
        ("go to inside", "go_to(inside)"),
        ("go to desk 1", "go_to(desk 1)"),
        ("pick up rope", "pick_up(rope)"),
        ("pick the rope up", "pick_up(rope)"),
        ("look at map", "look_at(map)"),
        ("look at map with lens", "look_at(map|lens)"),
        ("trade rope for coin", "trade(rope|coin)"),
        ("put mug 1 in/on desk 1", "put(mug 1|desk 1)"),
        ("put down rope", "put_down(rope)"),
        ("move mug 1 to desk 1", "move(mug 1|desk 1)"),
        ("focus on red box", "focus_on(red box)"),
        ("turn on lamp", "turn_on(lamp)"),
        ("turn lamp off", "turn_off(lamp)"),
        ("ask baker about key", "ask(baker|key)"),
        ("take bottle of milk out of the fridge", "take(bottle of milk|fridge)"),
        ("get out of bed", "get_out_of(bed)"),
        ("connect a to b", "connect(a|b)"),
        ("Take  Brass Key", "take(Brass Key)"),
    ],
)
def test_reads_an_english_imperative(text, expected):
    assert reading(text) == expected


def test_a_known_name_stays_whole():
    names = {"jack in the box", "down jacket", "pin up", "the end", "shelf"}
    assert reading("put jack in the box on shelf", names) == "put(jack in the box|shelf)"
    assert reading("take down jacket", names) == "take(down jacket)"
    assert reading("take pin up", names) == "take(pin up)"
    assert reading("read the end", names) == "read(the end)"


TEMPLATES = ("open {}", "open_door: open door to {}", "move {o} to {c}", "switch {} on", "prepare meal")


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("open door to north", (), "open_door(north)"),
        ("open door to north", {"door to north"}, "open(door to north)"),
        ("open jar for jam", (), "open(jar for jam)"),
        ("move key to hall to box", {"key to hall", "box"}, "move(key to hall|box)"),
        ("move key to hall to box", {"pear"}, "move(key|hall to box)"),
        ("switch lamp on desk on", (), "switch_on(lamp on desk)"),
        ("prepare meal", (), "prepare_meal()"),
        ("prepare meal kit", (), "prepare(meal kit)"),
        ("pick up rope", (), "pick_up(rope)"),
    ],
)
def test_declared_templates_come_before_grammar(text, names, expected):
    assert reading(text, names, TEMPLATES) == expected


def test_a_template_needs_a_verb():
    with pytest.raises(NestaError, match="must begin with a verb"):
        Command.parse("north", templates=["{}"])


@pytest.mark.parametrize("templates", [(), ("swap {} with {}",)])
def test_any_two_known_names_are_read_back(templates):
    rng = random.Random(0)
    for _ in range(300):
        names = [
            f"{noun} {rng.choice(['with', 'in', 'up', 'out of', 'for'])} {rng.random()}" for noun in "xy"
        ]
        assert Command.parse("swap {} with {}".format(*names), names, templates).args == tuple(names)
