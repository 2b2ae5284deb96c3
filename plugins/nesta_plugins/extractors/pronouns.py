"""Resolving `it` and `them` to a thing that an earlier clause of the same sentence named."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.extractors.meaning import STATES, is_named, is_thing, members, subordinate_clauses
from nesta_plugins.extractors.wording import Wording


def resolve_pronouns(root: Node, wording: Wording) -> None:
    for node in list(root.reachable()):
        if node.concept in ("and", "contrast-01"):
            _resolve_in_turn(members(node))
        elif clauses := subordinate_clauses(node):
            is_fronted = wording.words[:1] in (["after"], ["before"], ["once"], ["when"], ["to"])
            _resolve_in_turn([*clauses, node] if is_fronted else [node, *clauses])


def _resolve_in_turn(clauses: list[Node]) -> None:
    thing: Node | None = None
    place: Node | None = None
    for clause in (clause for clause in clauses if not is_thing(clause)):
        # In `put the pear in the chest and close it`, the chest is what closes.
        meant = place if place and clause.lemma in STATES else thing
        if meant:
            own = [part for part in clause.reachable() if part.concept in ("it", "they") and not part.edges]
            for pronoun in own:
                clause.replace(pronoun, meant)
        named = (_named(part, "ARG1", "domain") for part in [clause, *clause.all("ARG1")])
        thing = next(filter(None, named), None) or _named(clause, "ARG0") or thing
        place = _named(clause, "ARG2", "destination") if clause.all("ARG0") else None


def _named(clause: Node, *roles: str) -> Node | None:
    return next((group for group in clause.all(*roles) if all(map(is_named, members(group)))), None)
