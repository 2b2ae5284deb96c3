"""AMR graphs as linked nodes, and their PENMAN form."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import penman

from nesta_plugins.common.english.vocabulary import NUMERAL

_SENSE = re.compile(r"(?<=[^\W\d])-\d\d+$")


@dataclass(eq=False, slots=True)
class Node:
    """A concept with its edges as they are written, so that an inverted role ends in `-of`."""

    concept: str
    edges: list[tuple[str, Node | str]] = field(default_factory=list)

    def add(self, role: str, target: Node | str | None) -> Node:
        if target is not None and target is not self and (role, target) not in self.edges:
            self.edges.append((role, target))
        return self

    def all(self, *roles: str) -> list[Node]:
        return [target for role, target in self.edges if role in roles and isinstance(target, Node)]

    def has(self, role: str) -> bool:
        return any(mine == role for mine, _ in self.edges)

    def links(self) -> list[tuple[str, Node]]:
        return [(role, target) for role, target in self.edges if isinstance(target, Node)]

    def reachable(self) -> Iterator[Node]:
        """This node and those under it, each once, in written order."""
        seen, waiting = set(), [self]
        while waiting:
            node = waiting.pop()
            if node not in seen:
                seen.add(node)
                yield node
                waiting.extend(target for _, target in reversed(node.links()))

    @property
    def lemma(self) -> str:
        """The concept without its PropBank sense number."""
        return _SENSE.sub("", self.concept)

    @property
    def is_frame(self) -> bool:
        return self.lemma != self.concept

    @property
    def is_number(self) -> bool:
        """Whether the node is a number that is an argument, which PENMAN writes as a constant."""
        return bool(NUMERAL.fullmatch(self.concept))

    def constants(self, *roles: str) -> list[str]:
        return [target for role, target in self.edges if role in roles and isinstance(target, str)]

    def replace(self, old: Node, new: Node) -> None:
        """Put one node in the place of another, everywhere under this one."""
        for node in list(self.reachable()):
            node.edges = [(role, new if target is old else target) for role, target in node.edges]


def encode(root: Node) -> str:
    variables: dict[Node, str] = {}
    initials: Counter[str] = Counter()

    def branch(node: Node | str) -> Any:
        if isinstance(node, str):
            return node
        if node.is_number and not node.edges and node is not root:
            return node.concept
        if node in variables:
            return variables[node]
        concept = re.sub(r"[^\w-]+", "-", node.concept).strip("-") or "thing"
        initial = concept[0] if "a" <= concept[0] <= "z" else "x"
        initials[initial] += 1
        variables[node] = initial + (str(initials[initial]) if initials[initial] > 1 else "")
        return variables[node], [("/", concept)] + [(f":{role}", branch(to)) for role, to in node.edges]

    return str(penman.format(penman.Tree(branch(root)), indent=4))


def decode(text: str) -> Node:
    tree = penman.parse(text)
    nodes = {variable: Node("") for variable, _ in tree.nodes()}
    for variable, edges in tree.nodes():
        for role, target in edges:
            # `~e.3` is a token alignment, which only some parsers give.
            name = re.sub(r"~[\w.,]+$", "", target[0] if isinstance(target, tuple) else target or "")
            if role == "/":
                nodes[variable].concept = name.strip('"').lower()
            elif role.startswith((":ARG", ":op", ":domain")) and NUMERAL.fullmatch(name):
                nodes[variable].add(role[1:].partition("~")[0], Node(name))
            else:
                nodes[variable].add(role[1:].partition("~")[0], nodes.get(name, name))
    return nodes.get(tree.node[0], Node("amr-empty"))
