"""Knowledge sources: graded background facts."""

from nesta_core.hooks import Offer, hookimpl


@hookimpl
def nesta_knowledge() -> list[Offer]:
    return [
        Offer("supplied", "The graph that comes with each game.", f"{__name__}.supplied:Supplied"),
        Offer(
            "similarity",
            "Carries known places over to unseen names with a sentence encoder.",
            f"{__name__}.similarity:Similarity",
        ),
        Offer(
            "sightings",
            "Learns in training where each kind of thing usually lies.",
            f"{__name__}.sightings:Sightings",
        ),
        Offer("effects", "Learns in training what each kind of tool does.", f"{__name__}.effects:Effects"),
        Offer("numbers", "Does sums and converts units.", f"{__name__}.numbers:Numbers"),
        Offer("conceptnet", "ConceptNet's AtLocation edges.", f"{__name__}.conceptnet:ConceptNet"),
        Offer("none", "No background knowledge.", f"{__name__}.none:NoKnowledge"),
    ]
