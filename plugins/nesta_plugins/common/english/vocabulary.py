"""The closed word classes of English."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORD = re.compile(r"\w+(?:[-'’.&/]\w+)*")
"""Hyphens and apostrophes stay inside a word, as in `T-shirt` and `Ann's`."""

NUMERAL = re.compile(r"-?\d+(?:\.\d+)?")

INDEFINITE = word_set("a an some")
DETERMINERS = INDEFINITE | word_set(
    "the this that these those my your his her its our their no any each every another all several both"
)
_UP_TO_TWENTY = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
"""
_TENS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
NUMBERS = {word: value for value, word in enumerate(_UP_TO_TWENTY.split())} | _TENS
NUMBERS |= {
    f"{tens}-{unit}": NUMBERS[tens] + NUMBERS[unit]
    for tens in ("twenty", *_TENS)
    for unit in _UP_TO_TWENTY.split()[1:10]
}
ON_OR_IN = word_set("on in at inside within upon atop")
COMPASS = word_set("north south east west northeast northwest southeast southwest")
BEARINGS = frozenset(f"{point}-of" for point in COMPASS)
BESIDE = BEARINGS | word_set("""
    under underneath beneath below above over behind beside near between among around outside against
    next-to in-front-of
""")
PREPOSITIONS = (
    ON_OR_IN
    | BESIDE
    | word_set("of to from into onto with without by for about except through off out up down like as than")
)
AUXILIARIES = word_set("is are was were am be been being has have had do does did") | word_set(
    "can could will would shall should may might must"
)
PRONOUNS = word_set("i me you he him she it we us they them yourself there here who whom what which")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | PRONOUNS
    | word_set(
        "and or but neither nor not if when where while why how because so then now also just only please"
    )
    | word_set("it's that's there's here's what's let's you're you've you'll isn't aren't don't can't")
)
PLAIN_NOUNS = ("basket", "bottle", "wallet", "pillow", "helmet", "blanket", "guitar", "lantern")
"""Countable nouns that no parser takes for anything else. They stand in for names."""
ANAPHORS = word_set("it they thing he she")
"""Arguments that stand for the thing that an earlier sentence spoke of."""
SEQUENCE_WORDS = word_set(
    "first firstly second secondly third thirdly next then afterwards afterward later last lastly finally"
)
GOAL_NOUNS = word_set("goal task job objective mission aim quest duty purpose assignment challenge step")
PASSAGES = word_set("door doorway gate gateway hatch portal passage passageway path stair staircase archway")


def identifier(word: str) -> str | None:
    """The word as a predicate that clingo accepts, or None if it has no such spelling."""
    name = re.sub(r"[-' ]", "_", word.lower())
    return name if re.fullmatch(r"[a-z][a-z0-9_]*", name) and name != "not" else None
