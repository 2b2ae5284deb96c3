"""Dependency trees, with Penn Treebank tags and spaCy's English labels, and their PENMAN form."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import penman

QUOTED = '"'
"""The lemma of the mark under a clause that is quoted."""


@dataclass(eq=False, slots=True)
class Word:
    position: int
    form: str
    lemma: str
    tag: str
    relation: str
    """How it depends on its head."""
    children: list[Word] = field(default_factory=list)

    def all(self, *relations: str) -> list[Word]:
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> Word | None:
        return next(iter(self.all(*relations)), None)

    def has(self, *lemmas: str) -> bool:
        return any(child.lemma in lemmas for child in self.children)

    def subtree(self) -> Iterator[Word]:
        yield self
        for child in self.children:
            yield from child.subtree()

    def move(self, word: Word, head: Word) -> None:
        """Give a word of this tree another head, unless that would make a cycle."""
        if head not in word.subtree():
            for above in self.subtree():
                above.children = [child for child in above.children if child is not word]
            head.children.append(word)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


def encode(root: Word) -> str:
    """`(w2 / "lemma" :form "Form" :tag "NN" :det (w1 / ...))`, where a variable gives the word's position."""

    def branch(word: Word) -> Any:
        labels = {"/": word.lemma, ":form": word.form, ":tag": word.tag}
        quoted = [(role, json.dumps(text, ensure_ascii=False)) for role, text in labels.items()]
        return f"w{word.position}", quoted + [(f":{c.relation}", branch(c)) for c in word.children]

    return str(penman.format(penman.Tree(branch(root)), indent=4, compact=True))


def decode(text: str) -> Word:
    def word(relation: str, branch: Any) -> Word:
        variable, edges = branch
        labels = {role: json.loads(target) for role, target in edges if isinstance(target, str)}
        children = [word(role[1:], target) for role, target in edges if not isinstance(target, str)]
        return Word(int(variable[1:]), labels[":form"], labels["/"], labels[":tag"], relation, children)

    return word("ROOT", penman.parse(text).node)
