"""Rules for what may modify either a verb or a noun: prepositions, adverbs and adverbial clauses."""

from typing import Protocol

from nesta_plugins.common.english import lexicon
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.units import unit_of
from nesta_plugins.common.english.vocabulary import BEARINGS, BESIDE, COMPASS, ON_OR_IN

_PREPOSITION_TAGS = ("IN", "TO", "RB", "RP", "VBG")
_OF_ADJECTIVES = ("for", "from", "about", "with", "to")
"""After an adjective they mark its argument."""


class Converter(Protocol):
    question: bool
    present: bool
    """Whether the main verb is in the present tense."""

    def person(self, pronoun: str) -> Node:
        """The sentence's one node for a personal pronoun."""

    def bind(self, pronoun: str, node: Node) -> None:
        """Let a pronoun mean a node, unless it has been used already."""

    def convert(self, word: Word, subject: Node | None = None) -> Node:
        """The meaning of a word's subtree. `subject` is understood where the words give none."""


def modify(converter: Converter, node: Node, word: Word, subject: Node | None = None) -> None:
    """Add the word's modifiers to its node."""
    for child in word.children:
        if _denies(child):
            node.add("polarity", "-")
            if child.lemma == "never":
                node.add("time", Node("ever"))
        elif idiom := _idiom(child):
            node.add(idiom[0], Node(idiom[1]))
        elif child.relation in ("prep", "agent", "dative") and child.tag in _PREPOSITION_TAGS:
            _preposition(converter, node, word, child, subject)
        elif child.relation in ("advmod", "npadvmod", "prt"):
            _adverb(converter, node, word, child)
        elif child.relation == "advcl":
            _adverbial_clause(converter, node, child, subject)


def complement(preposition: Word) -> Word | None:
    """A preposition's object, through a second preposition as in `out of`."""
    inner = preposition.first("prep")
    return preposition.first("pobj", "pcomp") or (complement(inner) if inner else None)


def is_place(word: Word) -> bool:
    """Whether the word heads a prepositional phrase that says where."""
    target = complement(word) if word.lemma in ON_OR_IN | BESIDE else None
    return target is not None and not target.is_verb and target.lemma not in lexicon.TIMES


def _idiom(word: Word) -> tuple[str, str] | None:
    if word.relation not in ("prep", "advmod", "npadvmod"):
        return None
    words = sorted((part for part in word.subtree() if part.relation != "punct"), key=lambda w: w.position)
    return lexicon.IDIOMS.get(" ".join(part.form.lower() for part in words))


def _denies(word: Word) -> bool:
    return (
        word.relation == "neg"
        or word.lemma in ("never", "no")
        or (word.lemma, word.relation) == ("neither", "det")
        or (word.form == "longer" and word.has("no"))
    )


def _preposition(converter: Converter, node: Node, head: Word, word: Word, subject: Node | None) -> None:
    target = complement(word)
    if target is None or word.first("neg"):
        return
    if (word.lemma, target.lemma) == ("in", "order") and (aim := target.first("acl", "relcl")):
        node.add("purpose", converter.convert(aim, subject))
        return
    meaning = converter.convert(target, subject if target.is_verb else None)
    affirmed = [other for other in word.all("conj") if not other.first("neg")]
    others = [converter.convert(other) for other in map(complement, affirmed) if other]
    if others:
        operands = enumerate([meaning, *others], 1)
        meaning = Node("or" if word.has("or") else "and", [(f"op{n}", part) for n, part in operands])
    if word.lemma == "without":
        meaning.add("polarity", "-")
    if word.lemma in BEARINGS:
        meaning = Node("relative-position", [("op1", meaning), ("direction", Node(word.lemma[:-3]))])
    elif word.lemma in BESIDE or word.lemma in ("after", "before", "until"):
        meaning = Node(word.lemma).add("op1", meaning)
    if word.lemma in lexicon.PREPOSITION_FRAMES:
        head_role, frame, object_role = lexicon.PREPOSITION_FRAMES[word.lemma]
        node.add(f"{head_role}-of", Node(frame).add(object_role, meaning))
    elif word.lemma == "with" and head.is_noun and (back := _pointing_back(meaning)):
        meaning.edges.remove(back)
        node.add("location-of", meaning)
    else:
        node.add(_role(node, head, word, target), meaning)


def _pointing_back(thing: Node) -> tuple[str, Node] | None:
    """The place in `a bowl with an apple in it`, which is the bowl."""
    places = (place for place in thing.all("location") if place.concept in ("it", "they", "inside", "top"))
    return next((("location", place) for place in places if not place.edges), None)


def _role(node: Node, head: Word, preposition: Word, target: Word) -> str:
    if preposition.relation == "agent":
        return "ARG0"
    if target.lemma in COMPASS and preposition.lemma != "from":
        return "direction"
    if target.lemma in lexicon.TIMES and preposition.lemma != "of":
        return "duration" if preposition.lemma == "for" else "time"
    if not head.is_noun and (governed := lexicon.GOVERNED.get(f"{head.lemma}-{preposition.lemma}")):
        return governed
    if preposition.lemma in BESIDE:
        return "ARG2" if head.is_verb and head.lemma in ("put", "lie", "stand", "sit") else "location"
    if preposition.lemma == "for" and target.tag == "PRP":
        return "beneficiary"
    if preposition.lemma == "of" or (
        node.is_frame and head.tag == "JJ" and preposition.lemma in _OF_ADJECTIVES
    ):
        return ("ARG2" if node.has("ARG1") else "ARG1") if node.is_frame else "poss"
    if preposition.lemma == "with" and (head.lemma == "be" or head.lemma in lexicon.UNDERGOERS):
        return "accompanier"
    if preposition.lemma == "use" or (preposition.lemma == "with" and head.first("dobj")):
        return "instrument"
    role = lexicon.PREPOSITION_ROLES.get(preposition.lemma, "mod")
    return "mod" if role == "ARG2" and not node.is_frame else role


def _adverb(converter: Converter, node: Node, head: Word, word: Word) -> None:
    lemma = word.lemma
    if f"{head.lemma}-{lemma}" == node.lemma or (head.is_verb and lemma in lexicon.HEDGES):
        return
    if word.tag == "WRB":
        _question_adverb(converter, node, head, lemma)
    elif lemma == "inside" and word.position == 1 and not word.children:
        # `Inside is a key` leaves out `it`.
        node.add("location", converter.person("it"))
    elif lemma == "so" and head.is_verb and word.position < head.position:
        node.add("ARG1-of", Node("cause-01"))
    elif lemma == "first" and head.is_verb:
        node.add("ord", Node("ordinal-entity").add("value", "1"))
    elif lemma == "ago" and (span := word.first("npadvmod", "advmod")):
        node.add("time", Node("before").add("op1", Node("now")).add("quant", converter.convert(span)))
    else:
        meaning = converter.convert(word)
        role = "ARG1-of" if meaning.is_frame and word.tag.startswith("RB") else _adverb_role(head, lemma)
        # In `over on the shelf`, the phrase under the adverb says where.
        places = meaning.all("location") if role in ("location", "direction", "mod") else []
        node.add("location", places[0]) if places else node.add(role, meaning)


def _adverb_role(head: Word, lemma: str) -> str:
    if lemma in COMPASS:
        return "direction"
    if lemma in lexicon.TIMES:
        return "extent" if head.tag == "JJ" and unit_of(lemma) else "time"
    role = lexicon.ADVERB_ROLES.get(lemma, "manner" if lemma.endswith("ly") and head.is_verb else "mod")
    if role == "location" and head.lemma in ("go", "come", "arrive", "return"):
        return "ARG4"
    return "mod" if lemma == "too" and (head.is_verb or head.is_noun) else role


def _question_adverb(converter: Converter, node: Node, head: Word, lemma: str) -> None:
    if lemma == "why" and (converter.question or head.relation in ("ROOT", "parataxis")):
        node.add("ARG1-of", Node("cause-01").add("ARG0", Node("amr-unknown")))
    elif lemma == "how" and not head.is_verb:
        node.add("degree", Node("amr-unknown" if converter.question else "so"))
    elif converter.question and head.relation not in ("advcl", "relcl") and lemma in lexicon.QUESTION_ROLES:
        node.add(lexicon.QUESTION_ROLES[lemma], Node("amr-unknown"))


def _adverbial_clause(converter: Converter, node: Node, word: Word, subject: Node | None) -> None:
    markers = [
        child.lemma for child in word.children if child.relation == "mark" or child.tag in ("WRB", "TO")
    ]
    if word.form == "using" and (tool := word.first("dobj")):
        node.add("instrument", converter.convert(tool))
        return
    meaning = converter.convert(word, subject)
    if markers[:1] in (["before"], ["after"], ["once"], ["until"]):
        meaning = Node(markers[0]).add("op1", meaning)
    if "because" in markers or "since" in markers or "for" in markers[:1]:
        node.add("ARG1-of", Node("cause-01").add("ARG0", meaning))
    else:
        roles = [lexicon.CLAUSE_ROLES[marker] for marker in markers if marker in lexicon.CLAUSE_ROLES]
        node.add("condition" if "condition" in roles else next(iter(roles), "manner"), meaning)
