"""A sentence's graph together with its words, as every rule of extraction needs them."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.vocabulary import ANAPHORS, identifier
from nesta_plugins.extractors.derived_nouns import restore_nouns
from nesta_plugins.extractors.meaning import PLAYER, Roles, is_named, is_surroundings
from nesta_plugins.extractors.naming import Namer
from nesta_plugins.extractors.pronouns import resolve_pronouns
from nesta_plugins.extractors.speech import resolve_speakers
from nesta_plugins.extractors.wording import Wording


class Sentence:
    def __init__(self, root: Node, text: str) -> None:
        self.wording = Wording(text)
        restore_nouns(root, self.wording)
        resolve_pronouns(root, self.wording)
        resolve_speakers(root, self.wording)
        self.root = root
        self.roles = Roles(root)
        self.namer = Namer(root, self.wording)

    def is_players(self, act: Node) -> bool:
        """Whether no one but the player does the act."""
        return all(agent.lemma in PLAYER for agent in self.roles(act, "ARG0"))

    def is_object(self, node: Node) -> bool:
        """Whether the node is a named thing that is neither the player nor the player's surroundings."""
        return is_named(node) and node.lemma not in PLAYER and not is_surroundings(node)

    def about(self, predicate: str, *things: Node, values: tuple[str, ...] = ()) -> list[Fact]:
        """The fact about these things, less the player, or none if one of them has no name."""
        others = [thing for thing in things if thing.lemma not in PLAYER]
        if others and all(is_named(thing) or thing.lemma in ANAPHORS for thing in others):
            return self.fact(predicate, *map(self.namer.name, others), *values)
        return []

    def fact(self, predicate: str, *names: str) -> list[Fact]:
        """The fact, or none if clingo could not name it."""
        name = identifier(predicate)
        return [Fact(name, names)] if name and all(names) else []
