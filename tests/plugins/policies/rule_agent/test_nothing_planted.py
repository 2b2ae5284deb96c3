"""With other verbs, or other appliances doing the work, the same code learns other rules and effects."""

import json
from itertools import pairwise, product

from nesta_core.rules.syntax import parse_rules
from nesta_registry import run

DOMAIN = """(define (domain pottery) (:requirements :adl :typing) (:types spot item)
  (:predicates (here ?s - spot) (lies ?i - item ?s - spot) (holding ?i - item)
               (heats ?s - spot) (wets ?s - spot) (hot ?i - item) (wet ?i - item))
  (:action walk :parameters (?from - spot ?s - spot)
    :precondition (and (here ?from) (not (here ?s))) :effect (and (not (here ?from)) (here ?s)))
  (:action take :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (lies ?i ?s) (forall (?other - item) (not (holding ?other))))
    :effect (and (not (lies ?i ?s)) (holding ?i)))
  (:action put :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (holding ?i)) :effect (and (not (holding ?i)) (lies ?i ?s)))
  (:action heat :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (heats ?s) (holding ?i)) :effect (hot ?i))
  (:action soak :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (wets ?s) (holding ?i)) :effect (wet ?i)))"""
PROBLEM = """(define (problem order) (:domain pottery)
  (:objects bench_bar_a shelf_bar_a {heater}_bar_a {wetter}_bar_a - spot {wanted}_bar_a {other}_bar_a - item)
  (:init (here bench_bar_a) (lies {wanted}_bar_a bench_bar_a) (lies {other}_bar_a bench_bar_a)
         (heats {heater}_bar_a) (wets {wetter}_bar_a))
  (:goal (and ({state} {wanted}_bar_a) (lies {wanted}_bar_a shelf_bar_a))))"""
GRAMMAR = '''grammar :: """
    {
        "intro": [{"rhs": "You are in a pottery. #contents#\\n\\n#task#"}],
        "task": [{"rhs": "Your task is to: put a STATE WANTED on shelf."}],
        "contents": [{"rhs": "{#things# | here(s:spot)}"}],
        "things": [{"rhs": "On the {s}, you see [{'a ' + i.name | lies(i:item, s:spot)}]."}],
        "list_empty": [{"rhs": "nothing"}],
        "list_separator": [{"rhs": ", "}],
        "list_last_separator": [{"rhs": ", and "}]
    }
""";
action walk { template :: "go to {s}"; feedback :: "You arrive at {s}. #contents#"; }
action take { template :: "TAKE {i} from {s}"; feedback :: "You pick up the {i} from the {s}."; }
action put { template :: "PUT {i} on {s}"; feedback :: "You put the {i} on the {s}."; }
action heat { template :: "TREAT {i} with {s}"; feedback :: "The {i} is hot."; }
action soak { template :: "TREAT {i} with {s}"; feedback :: "The {i} is wet."; }
'''
WARES = {"train": ["vase", "bowl", "jug", "tile", "cup", "mug"], "test": ["urn", "plate", "teapot", "brick"]}


def learned(folder, verbs, heater, wetter):
    """One verb works both appliances, so only what each was seen to do tells them apart."""
    for split, wares in WARES.items():
        (folder / split).mkdir(parents=True)
        for number, ((wanted, other), state) in enumerate(product(pairwise(wares), ["hot", "wet"])):
            grammar = GRAMMAR
            for word, filled in (verbs | {"STATE": state, "WANTED": wanted}).items():
                grammar = grammar.replace(word, filled)
            problem = PROBLEM.format(heater=heater, wetter=wetter, wanted=wanted, other=other, state=state)
            game = {"pddl_domain": DOMAIN, "pddl_problem": problem, "grammar": grammar}
            (folder / split / f"{number}.tw-pddl").write_text(json.dumps(game))
    result = run(games=folder, max_steps=20, checker="none").result
    assert result.splits["test"].won == 1, result.rules
    return parse_rules(result.rules, "rules.lp")


def verbs_of(rules):
    return {clause.head.predicate for level in rules.levels for clause in level} - {"go", "go_to"}


def effects_of(rules):
    return {(effect["tool"], effect["state"]) for effect in rules.fitted["effects"]}


def test_the_rules_and_effects_are_those_of_the_games(tmp_path):
    plain = learned(tmp_path / "plain", {"TAKE": "take", "PUT": "put", "TREAT": "treat"}, "kiln", "trough")
    odd = learned(tmp_path / "odd", {"TAKE": "snarf", "PUT": "plonk", "TREAT": "zorch"}, "trough", "kiln")
    assert verbs_of(plain) == {"take", "put", "treat"}
    assert verbs_of(odd) == {"snarf", "plonk", "zorch"}
    assert effects_of(plain) == {("kiln", "hot"), ("trough", "wet")}
    assert effects_of(odd) == {("trough", "hot"), ("kiln", "wet")}
