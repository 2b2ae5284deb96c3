"""F1 of the facts read from held-out games, against their true state.

    python benchmarks/parser_accuracy.py TWC_FOLDER [--model DIR] [--no-names]

Official games count with their `valid` and `test` splits, and generated ones with `test`. The custom
games are those of `tw-make custom`, half of them with adjectives in their names.
"""

import argparse
from pathlib import Path

import textworld
from textworld.generator import make_game

from nesta_core.files import cache_folder, staged
from nesta_registry import score_parser
from nesta_registry.tools.parser_accuracy import Tally

SEED = 7000
"""No rule was developed on the games of this seed."""
GAMES = 20


def custom_games(seeds: range, split: str) -> Path:
    folder = cache_folder("benchmarks") / f"custom-{seeds.start}-{seeds.stop}"
    for seed in seeds:
        file = folder / split / f"custom-{seed}.json"
        if not file.exists():
            options = textworld.GameOptions()
            options.seeds, options.nb_rooms, options.nb_objects, options.quest_length = seed, 4, 16, 3
            options.grammar.include_adj = seed % 2 == 1
            with staged(file) as draft:
                make_game(options).save(str(draft))
    return folder


def generated(suite: str) -> dict:
    options = {"seed": SEED, "games": GAMES, "train_games": 1}
    return {"suite": suite, "set": {f"{suite}.{name}": value for name, value in options.items()}}


def total(configs: list[dict], splits: tuple[str, ...], settings: dict) -> Tally:
    scored = [score_parser(config, **settings) for config in configs]
    results = [accuracy.splits[split] for accuracy in scored for split in splits]
    return Tally(**{field: sum(getattr(result, field) for result in results) for field in Tally.model_fields})


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flags.add_argument("twc", type=Path, metavar="TWC_FOLDER", help="holds easy, medium and hard")
    flags.add_argument("--model", help="score this amrlib model in place of the built-in parsers")
    flags.add_argument("--no-names", action="store_true", help="withhold the names that commands show")
    arguments = flags.parse_args()
    parsers = {"amr": {"parser": "amr"}, "spacy": {"parser": "spacy"}}
    if arguments.model:
        parsers = {arguments.model: {"set": {"amr.model": arguments.model, "amr.beams": 1}}}
    games = {
        "official": (
            [{"games": arguments.twc / level} for level in ("easy", "medium", "hard")],
            ("valid", "test"),
        ),
        "household": ([generated("household")], ("test",)),
        "cooking": ([generated("cooking")], ("test",)),
        "custom": ([{"games": custom_games(range(SEED, SEED + GAMES), "test")}], ("test",)),
    }
    print("| Games | Parser | Right | False | Missed | F1 | Unstated | F1 with those |\n" + "|---" * 8 + "|")
    for name, (configs, splits) in games.items():
        for label, settings in parsers.items():
            t = total(configs, splits, {**settings, "use_names": not arguments.no_names})
            cells = [
                name,
                label,
                t.right,
                t.false,
                t.missed,
                f"{t.f1:.4f}",
                t.unstated,
                f"{t.f1_with_unstated:.3f}",
            ]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
