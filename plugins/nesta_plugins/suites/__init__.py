"""Suites: games in named splits."""

from nesta_core.hooks import Offer, hookimpl


@hookimpl
def nesta_suites() -> list[Offer]:
    return [
        Offer("household", "Generated tidying games, like TWC's.", f"{__name__}.household.suite:Household"),
        Offer("twc", "The official TextWorld Commonsense games, downloaded.", f"{__name__}.twc:Twc"),
        Offer("cooking", "TextWorld's cooking games.", f"{__name__}.cooking:Cooking"),
        Offer("coin", "TextWorld's coin collector.", f"{__name__}.coin:Coin"),
        Offer("express", "TextWorldExpress's eight games (needs Java).", f"{__name__}.express:Express"),
        Offer("folder", "Your own TextWorld games: what --games selects.", f"{__name__}.folder:Folder"),
    ]
