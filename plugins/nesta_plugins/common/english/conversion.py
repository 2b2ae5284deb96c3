"""Dependency trees to AMR, by general rules of English grammar."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.clauses import clause
from nesta_plugins.common.english.conventions import follow_conventions
from nesta_plugins.common.english.dependencies import QUOTED, Word
from nesta_plugins.common.english.lexicon import SPEECH
from nesta_plugins.common.english.phrases import phrase
from nesta_plugins.common.english.vocabulary import INDEFINITE


def to_amr(root: Word) -> Node:
    return follow_conventions(_Converter(root).convert(root))


class _Converter:
    """Joins conjuncts, and hands each of them to the rules for clauses or for phrases."""

    def __init__(self, root: Word) -> None:
        self.question = any(word.form == "?" for word in root.subtree())
        self.present = any(verb.tag in ("VBZ", "VBP") for verb in [root, *root.all("aux", "auxpass")])
        self.referents: dict[str, Node] = {}

    def person(self, pronoun: str) -> Node:
        return self.referents.setdefault(pronoun, Node(pronoun))

    def bind(self, pronoun: str, node: Node) -> None:
        self.referents.setdefault(pronoun, node)

    def convert(self, word: Word, subject: Node | None = None) -> Node:
        spliced = [self.convert(earlier) for earlier in _spliced(word)]
        conjuncts = _conjuncts(word)
        nodes = []
        for conjunct in conjuncts:
            if conjunct.is_verb:
                node, subject = clause(self, conjunct, subject)
            else:
                node = phrase(self, conjunct, subject)
            nodes.append(node)
        links = [(c.position, c.lemma) for conjunct in conjuncts for c in conjunct.all("cc")]
        inner = [lemma for position, lemma in links if position > word.position]
        if "nor" in inner:
            nodes = [node.add("polarity", "-") for node in nodes]
        node = _joined(inner[-1] if inner else "and", nodes) if len(nodes) > 1 else nodes[0]
        if spliced:
            parts = [*spliced, node]
            node = _joined("and", [op for part in parts for op in _operands(part)])
        for position, lemma in links:
            if position < word.position and (word.relation == "ROOT" or word.has(QUOTED)):
                node = _continuing(lemma, node)
        return node


def _operands(node: Node) -> list[Node]:
    is_plain_and = node.concept == "and" and all(role.startswith("op") for role, _ in node.edges)
    return [operand for _, operand in node.links()] if is_plain_and else [node]


def _continuing(conjunction: str, node: Node) -> Node:
    """A sentence that starts with `and`, `or`, `so` or `but`."""
    if conjunction in ("and", "or"):
        return node if node.concept == conjunction else Node(conjunction).add("op2", node)
    if conjunction in ("so", "for"):
        return Node("cause-01").add("ARG1" if conjunction == "so" else "ARG0", node)
    return Node("contrast-01").add("ARG2", node)


def _joined(conjunction: str, nodes: list[Node]) -> Node:
    if conjunction in ("but", "yet"):
        first = nodes[0] if len(nodes) == 2 else _joined("and", nodes[:-1])
        return Node("contrast-01", [("ARG1", first), ("ARG2", nodes[-1])])
    return Node("or" if conjunction == "or" else "and", [(f"op{n}", node) for n, node in enumerate(nodes, 1)])


def _conjuncts(word: Word) -> list[Word]:
    """The word and those coordinated with it. A list that has no `and` is parsed as appositions."""
    found = [word]
    for child in word.children:
        if child.relation == "conj" or (child.relation == "appos" and child.has(*INDEFINITE)):
            child.relation = "conj"
            found += _conjuncts(child)
    return found


def _spliced(word: Word) -> list[Word]:
    """Clauses that only a comma joins to this one. The parser makes them its complements."""
    if word.lemma in SPEECH:
        return []
    clauses = [
        child
        for child in word.all("ccomp", "parataxis", "advcl")
        if child.position < word.position
        and not child.has(QUOTED)
        and (child.has("why") if child.relation == "advcl" else not child.first("mark"))
    ]
    word.children = [child for child in word.children if child not in clauses]
    for spliced in clauses:
        spliced.relation = "parataxis"
    return clauses
