"""Parsing quoted speech apart from the clause that reports it."""

from nesta_plugins.common.english.dependencies import QUOTED, Word
from nesta_plugins.common.english.quotations import QUOTATION, reports_speech
from nesta_plugins.common.english.vocabulary import WORD

_PLAIN_CLAUSE = "It happened"


def without_speech(sentence: str) -> tuple[str, list[str]]:
    """The sentence with a plain clause for the speech that it quotes, and that speech."""
    sentence = _balanced(sentence)
    quotations = list(QUOTATION.finditer(sentence))
    if not quotations or not reports_speech(sentence) or _PLAIN_CLAUSE in sentence:
        return sentence, []
    before, after = sentence[: quotations[0].start()], QUOTATION.sub("", sentence[quotations[0].end() :])
    speech = " ".join(quotation[0][1:-1].strip() for quotation in quotations).strip(" ,")
    if not WORD.search(speech):
        return sentence, []
    if WORD.search(after):
        return f'{before}"{_PLAIN_CLAUSE}," {after.lstrip(" ,")}', [speech]
    return f'{before.rstrip(" ,:")}, "{_PLAIN_CLAUSE}."', [speech]


def with_speech(tree: Word | None, speeches: list[Word | None]) -> Word | None:
    """The tree with the speech's own tree in the place of the plain clause."""
    if not (tree and speeches):
        return tree
    words = list(tree.subtree())
    stand_in = next(word for word in words if word.form == _PLAIN_CLAUSE.split()[-1])
    verb = next((word for word in words if stand_in in word.children), None)
    if stand_in is tree and (verb := next((word for word in tree.children if word.is_verb), None)):
        tree, verb.relation = verb, "ROOT"
        verb.children.append(stand_in)
    if not speeches[0]:
        return None
    if not verb:
        # The words around the quotation have no verb, so only the saying is left.
        tree = verb = Word(0, "says", "say", "VBZ", "ROOT", [stand_in])
    if stand_in.position < verb.position and not verb.first("nsubj"):
        # `"Yes," replied the king` names its subject after the verb.
        for speaker in verb.all("dobj", "attr", "npadvmod")[:1]:
            speaker.relation = "nsubj"
    offset = max(word.position for word in words)
    for word in speeches[0].subtree():
        word.position += offset
    speeches[0].relation = "ccomp"
    speeches[0].children.insert(0, Word(stand_in.position, QUOTED, QUOTED, "``", "punct"))
    verb.children[verb.children.index(stand_in)] = speeches[0]
    return tree


def _balanced(sentence: str) -> str:
    """A sentence that was cut from a longer quotation, with the mark that it lacks or without a stray one."""
    marks = sentence.count('"')
    if marks % 2 == 0:
        return (QUOTATION.fullmatch(sentence) and sentence[1:-1].strip()) or sentence
    if sentence.endswith('"'):
        return _balanced(sentence[:-1].strip()) or sentence
    if marks == 1 and sentence.startswith('"'):
        return sentence[1:].strip()
    before, _, after = sentence.partition('"')
    is_inside = marks == 1 and not reports_speech(before) and (reports_speech(after) or before.endswith(", "))
    return f'" {sentence}' if is_inside else f'{sentence} "'
