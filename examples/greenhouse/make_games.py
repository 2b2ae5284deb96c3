"""Writes .tw-pddl games of the greenhouse: python make_games.py FOLDER"""

import json
import random
import sys
from pathlib import Path

HERE = Path(__file__).parent
SPECIES = ["fern", "orchid", "cactus", "tulip"]
SPLITS = {"train": range(10), "test": range(10, 15)}


def game(seed: int) -> dict[str, str]:
    """An object whose id is `fern_bar_ANYTHING` is shown to the player as `fern 1`, `fern 2` and so on."""
    rng = random.Random(seed)
    benches = ["bench_bar_a", "bench_bar_b", "shelf_bar_a"]
    plants = {
        f"{kind}_bar_{letter}": kind for letter, kind in zip("abcd", rng.choices(SPECIES, k=4), strict=True)
    }
    wanted = rng.choice(list(plants.values()))
    facts = [
        "(here bench_bar_a) (has_tap sink_bar_a) (shut cupboard_bar_a) (vessel can_bar_a)",
        f"(lies can_bar_a {rng.choice([*benches, 'cupboard_bar_a'])})",
        *(f"(plant {plant} {kind}) (lies {plant} {rng.choice(benches)})" for plant, kind in plants.items()),
    ]
    problem = f"""(define (problem watering) (:domain greenhouse)
  (:objects {" ".join(benches)} sink_bar_a cupboard_bar_a - spot
            {" ".join(plants)} can_bar_a - item
            {" ".join(SPECIES)} - species)
  (:init {" ".join(facts)})
  (:goal (forall (?i - item) (imply (plant ?i {wanted}) (watered ?i)))))"""
    return {
        "pddl_domain": (HERE / "domain.pddl").read_text(encoding="utf-8"),
        "pddl_problem": problem,
        "grammar": (HERE / "grammar.twl2").read_text(encoding="utf-8").replace("SPECIES", wanted),
    }


if __name__ == "__main__":
    for split, seeds in SPLITS.items():
        folder = Path(sys.argv[1], split)
        folder.mkdir(parents=True, exist_ok=True)
        for seed in seeds:
            (folder / f"greenhouse-{seed}.tw-pddl").write_text(json.dumps(game(seed)), encoding="utf-8")
