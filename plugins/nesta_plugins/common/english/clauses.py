"""Rules for clauses: a verb's arguments, the copula, mood and modality."""

from nesta_plugins.common.english import lexicon
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.coreference import bound_pronouns, resolve_participants
from nesta_plugins.common.english.dependencies import QUOTED, Word
from nesta_plugins.common.english.modifiers import Converter, is_place, modify
from nesta_plugins.common.english.phrases import predicate
from nesta_plugins.common.english.verb_classes import MEASURING
from nesta_plugins.common.english.vocabulary import GOAL_NOUNS

_SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_MAIN = ("ROOT", "conj", "parataxis")


def clause(converter: Converter, verb: Word, understood: Node | None) -> tuple[Node, Node | None]:
    """The clause's meaning, and the subject that a following conjunct shares."""
    imperative = _is_imperative(converter, verb, understood)
    is_request = _is_request(converter, verb)
    named = verb.first(*_SUBJECTS)
    subject = converter.convert(named) if named else converter.person("you") if imperative else understood
    for pronoun in bound_pronouns(named, verb) if named else ():
        converter.bind(pronoun, subject or Node(pronoun))
    node = _predicate(converter, verb, subject, imperative)
    if imperative or is_request:
        node.add("mode", "imperative")
    if is_request or verb.has("please"):
        node.add("polite", "+")
    if is_request:
        converter.question = False
        return node, None
    node = _with_modals(verb, node)
    for hedge in (child for child in verb.children if child.lemma in lexicon.HEDGES):
        node = Node(lexicon.HEDGES[hedge.lemma]).add("ARG1", node)
    asks = converter.question and verb.relation == "ROOT" and verb.lemma not in lexicon.SPEECH
    if asks and all(part.concept != "amr-unknown" for part in node.reachable()):
        _ask(node)
    return node, None if imperative else subject


def _predicate(converter: Converter, verb: Word, subject: Node | None, imperative: bool) -> Node:
    if verb.lemma == "be":
        node = _copular(converter, verb, subject)
    elif verb.lemma == "let" and imperative and (proposal := verb.first("ccomp")):
        node = converter.convert(proposal)
    elif verb.lemma == "make" and (action := verb.first("ccomp")) and action.has("effort", "attempt"):
        action.children = [child for child in action.children if child.relation != "nsubj"]
        node = Node("attempt-01").add("ARG0", subject).add("ARG1", converter.convert(action, subject))
        modify(converter, node, verb, subject)
    elif verb.lemma in ("have", "go", "ought") and (action := verb.first("xcomp")) and action.has("to"):
        node = converter.convert(action, subject)
        if verb.lemma == "have":
            node = Node("obligate-01").add("ARG2", node)
        elif verb.lemma == "ought":
            node = Node("recommend-01").add("ARG1", node)
        modify(converter, node, verb, subject)
    else:
        node = _verbal(converter, verb, subject)
    return node


def _is_imperative(converter: Converter, verb: Word, understood: Node | None) -> bool:
    quoted = verb.relation == "ccomp" and not verb.first("mark")
    return (
        verb.tag == "VB"
        and (verb.relation in _MAIN or quoted)
        and understood is None
        and not converter.question
        and not verb.first(*_SUBJECTS, "expl")
        and not verb.has("why")
        and all(auxiliary.lemma == "do" for auxiliary in verb.all("aux"))
    )


def _ask(node: Node) -> None:
    """A negative question expects agreement."""
    if ("polarity", "-") in node.edges and not node.has("mode"):
        node.edges.remove(("polarity", "-"))
        node.add("ARG1-of", Node("request-confirmation-91"))
    else:
        node.add("polarity", Node("amr-unknown"))


def _is_request(converter: Converter, verb: Word) -> bool:
    """`Could you open the door?` asks for an act, and not for an answer."""
    auxiliary = verb.first("aux")
    if not (converter.question and auxiliary and auxiliary.position <= 2 and verb.has("you")):
        return False
    is_polite = auxiliary.form.lower() in ("could", "would", "will") or verb.has("please")
    return is_polite and verb.lemma not in ("like", "be", "believe")


def _frame(verb: Word) -> Node:
    for particle in verb.all("prt", "advmod", "prep"):
        if (verb.lemma, particle.lemma) == ("go", "on") and verb.first("ccomp"):
            return Node("go-on-25")
        if not particle.first("pobj") and (frame := lexicon.PHRASAL.get(f"{verb.lemma}-{particle.lemma}")):
            return Node(frame)
    if verb.lemma in ("look", "appear") and verb.first("acomp", "xcomp", "oprd"):
        return Node(f"{verb.lemma}-02")
    if verb.lemma == "like" and verb.has("would", "'d"):
        return Node("like-02")
    if verb.form == "got" and verb.has("have", "'ve"):
        return Node("have-03")
    if verb.lemma == "make" and verb.first("ccomp"):
        return Node("make-02")
    return Node(lexicon.VERBS.get(verb.lemma, f"{verb.lemma}-01"))


def _verbal(converter: Converter, verb: Word, subject: Node | None) -> Node:
    node = _frame(verb)
    objects = [converter.convert(word) for word in verb.all("dobj", "attr")]
    clauses = verb.all("ccomp", "xcomp", "acomp", "oprd")
    if node.concept in ("seem-01", "appear-02", "look-02") and clauses:
        node.add("ARG1", converter.convert(clauses[0], subject))
        modify(converter, node, verb, subject)
        return node
    passive = verb.first("auxpass", "nsubjpass") or (verb.tag == "VBN" and not verb.has("have", "'ve", "'s"))
    acts_on_nothing = verb.lemma in lexicon.UNDERGOERS and not objects and not verb.first("xcomp")
    is_measure = verb.lemma in MEASURING and any(map(_is_amount, objects))
    node.add(
        "ARG1" if passive or acts_on_nothing or is_measure or verb.lemma == "become" else "ARG0", subject
    )
    if is_measure and objects[0].concept in ("more", "less"):
        comparison = Node("have-quant-91").add("ARG3", Node(objects[0].concept))
        objects = [comparison.add("ARG4", next(iter(objects[0].all("mod")), None))]
    for receiver in verb.all("dative"):
        if receiver.tag not in ("IN", "TO"):
            node.add("ARG2", converter.convert(receiver))
    # An infinitive's subject is the object before it, if there is one.
    controller = objects[0] if objects else subject
    complements = [_complement(converter, word, controller) for word in clauses]
    quoted = [meaning for word, meaning in zip(clauses, complements, strict=True) if word.has(QUOTED)]
    if verb.lemma in lexicon.REPLYING and complements:
        node.add("ARG2", complements.pop())
    elif (verb.lemma in lexicon.SPEECH or quoted) and complements:
        objects, complements = complements, objects
    if len(objects) == 1 and verb.first("dobj") and ("polarity", "-") in objects[0].edges:
        # AMR denies the verb in `has no key`.
        objects[0].edges.remove(("polarity", "-"))
        node.add("polarity", "-")
    for argument in objects + complements:
        second = "ARG3" if node.concept == "weigh-01" else "ARG2"
        node.add(second if node.has("ARG1") else "ARG1", argument)
    modify(converter, node, verb, subject)
    for content in quoted:
        resolve_participants(node, content)
    return node


def _complement(converter: Converter, word: Word, controller: Node | None) -> Node:
    """In `know how to swim`, what is known is the manner."""
    meaning = converter.convert(word, None if word.relation == "ccomp" else controller)
    for adverb in [] if converter.question or word.has(QUOTED) else word.all("advmod"):
        if adverb.tag == "WRB" and adverb.lemma in lexicon.QUESTION_ROLES:
            return Node("thing").add(f"{lexicon.QUESTION_ROLES[adverb.lemma]}-of", meaning)
    return meaning


def _is_amount(node: Node) -> bool:
    return node.is_number or node.has("quant") or node.concept in ("more", "less")


def _copular(converter: Converter, verb: Word, subject: Node | None) -> Node:
    said = verb.first("acomp") or verb.first("attr", "dobj", "xcomp", "ccomp")
    place = next(filter(is_place, verb.all("prep")), None)
    # `There is a key`, and `On the table is a key`, name their subject after the verb.
    if said and said.relation != "acomp" and (verb.first("expl") or (place and not verb.first(*_SUBJECTS))):
        subject, said = converter.convert(said), None
    if said and subject and subject.concept == "it" and (delayed := verb.all("xcomp", "ccomp")):
        subject = converter.convert(delayed[0]) if delayed[0] is not said else None
    if said and subject and said.tag == "VB":
        # In `Your goal is to win`, the one who has the goal is to win.
        player = converter.person("you") if subject.concept in GOAL_NOUNS | {"all", "need-01"} else None
        owners = [owner for owner in subject.all("poss") if owner.concept not in ("game", "quest")]
        node = subject.add("domain", converter.convert(said, next(iter(owners), player)))
    elif said:
        node = converter.convert(said, None if said.is_verb else subject)
        for part in node.all("op1", "op2", "op3") or [node]:
            if subject and said.is_verb:
                predicate(part, subject)
    elif subject and (switch := next(filter(_is_switch, verb.children), None)):
        verb.children.remove(switch)
        node = Node(switch.lemma).add("domain", subject)
    else:
        return _located(converter, verb, subject)
    modify(converter, node, verb, subject)
    return node


def _located(converter: Converter, verb: Word, subject: Node | None) -> Node:
    """A copula with only a place after it, or with nothing."""
    node = Node("be-located-at-91").add("ARG1", subject)
    modify(converter, node, verb, subject)
    if subject and not node.has("location") and verb.first("expl"):
        node.edges += [edge for edge in subject.edges if edge[0] == "location"]
        subject.edges = [edge for edge in subject.edges if edge[0] != "location"]
    if node.has("location") or subject is None:
        node.edges = [("ARG2" if role == "location" else role, target) for role, target in node.edges]
        return node
    for role, target in node.edges:
        subject.add(role, target)
    return subject


def _is_switch(word: Word) -> bool:
    """Whether the word is a state, as in `The lamp is on`."""
    return word.lemma in ("on", "off") and not word.children


def _with_modals(verb: Word, node: Node) -> Node:
    for auxiliary in verb.all("aux"):
        if auxiliary.form.lower() in lexicon.MODALS:
            frame, role = lexicon.MODALS[auxiliary.form.lower()]
            modal = Node(frame).add(role, node)
            if frame == "possible-01" and ("polarity", "-") in node.edges:
                node.edges.remove(("polarity", "-"))
                modal.add("polarity", "-")
            return modal
    return node
