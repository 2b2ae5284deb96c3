"""Suites: games in named splits."""

from nesta_core.hooks import Offer, hookimpl


@hookimpl
def nesta_suites() -> list[Offer]:
    return [
        Offer("household", "Generated tidying games, like TWC's.", f"{__name__}.household.suite:Household"),
        Offer("twc", "The official TextWorld Commonsense games, downloaded.", f"{__name__}.twc:Twc"),
        Offer("cooking", "TextWorld's cooking games.", f"{__name__}.cooking:Cooking"),
        Offer("coin", "TextWorld's coin collector.", f"{__name__}.coin:Coin"),
        Offer("alfworld", "ALFWorld's official text games, downloaded.", f"{__name__}.alfworld:AlfWorld"),
        Offer("express", "TextWorldExpress's eight games (needs Java).", f"{__name__}.express:Express"),
        Offer(
            "scienceworld",
            "ScienceWorld's thirty tasks (needs Java).",
            f"{__name__}.scienceworld.suite:ScienceWorld",
        ),
        Offer("puzzles", "Sixteen small games of one mechanic each.", f"{__name__}.puzzles.suite:Puzzles"),
        Offer("gymnasium", "Your own Gymnasium text environment.", f"{__name__}.gymnasium.suite:Gymnasium"),
        Offer(
            "folder",
            "Your own TextWorld or ALFWorld games: what --games selects.",
            f"{__name__}.folder:Folder",
        ),
    ]
