"""What the converter knows of single words: PropBank senses and AMR roles, in model-written tables."""

from nesta_plugins.common.english.derivations import EVENTS
from nesta_plugins.common.english.verb_classes import SAYING
from nesta_plugins.common.english.vocabulary import word_set


def _senses(text: str) -> dict[str, str]:
    """From entries `frame-02` and `word=concept`."""
    entries = (entry.rpartition("=") for entry in text.split())
    return {word or concept.rpartition("-")[0]: concept for word, _, concept in entries}


def _roles(**words: str) -> dict[str, str]:
    return {word: role for role, listed in words.items() for word in listed.split()}


VERBS = _senses("""
    go-02 have-03 do-02 add-01 ask-01 leave-11 pass-02 run-02 cry-02 lie-07 act-02 appear-01 order-01
    drive-01 lose-02 meet-03 matter-01 hurry-01 rule-03 set-02 light-04 burst-02 blow-01 fly-01 strike-01
    treat-01 call-01 bear-01 bore-02 amuse-01 manage-01 realize-01 recognize-02 notice-01 serve-01 suit-01
    trouble-01 resume-01 raise-01 rise-01 beg-01 figure-01 sound-01 step-01 swing-01 throw-01 tire-01
    wake-01 wave-01 like-01 be=exist-01 reply-01 lead-01 grow-01 roll-01 cease-01 cross-02 bend-01
    spin-01 lean-01 divide-02 sigh-02 paint-02 reflect-02 blush-01 shine-01 draw-01 respond-01 sweep-01 fit-06
    miss-01 spend-02 count-01 conclude-01 settle-01 consider-01 manage-01 observe-01 stare-01 stick-01
""")
"""Every other verb takes sense 01."""
PHRASAL = _senses("""
    make-out-23 pick-up-04 put-out-09 take-up-13 take-off-07 set-out-07 go-on-15 go-out-17 come-up-11
    open-up-03 give-up-07 find-out-03 pull-up-05 sit-down-02 lie-down-10 stand-up-07 wake-up-02 get-up-26
    grow-up-04 show-up-02 check-out-05 turn-on-13 turn-off-07 put-on-08 put-down-14 clean-up-02 clean-out-03
    put-away-24 switch-on-02 switch-off-03 heat-up-02 warm-up-05 cool-down-02
""")
ADJECTIVES = _senses("""
    good-02 well=good-02 actual-02 bad-07 beautiful-02 happy-01 sad-02 important-01 true-01 right-06
    wrong-02 sure-02 long-03 short-07 high-02 low-04 deep-02 new-01 red-02 green-02 white-03 black-04
    yellow-02 gray-02 pink-04 purple-02 dark-02 bright-02 clean-04 dirty-02 wet-01 dry-08 hot-05 cold-01
    warm-07 cool-01 stable-03 open-01 empty-02 full-09 free-04 easy-05 hard-02 heavy-01 strong-02 weak-02
    simple-02 serious-02 busy-01 ready-02 safe-01 clear-06 close-10 fair-01 fine-04 fresh-04 nice-01
    perfect-02 proud=pride-01 quick-02 slow-05 real-04 same-01 soft-02 sweet-02 thirsty=thirst-01
    hungry=hunger-01 afraid=fear-01 ashamed=shame-01 able=possible-01 possible-01 necessary=need-01
    different=differ-02 dead=die-01 alive=live-01 asleep=sleep-01 dangerous=endanger-01 useful-05
    interesting=interest-01 tired=tire-01 reasonable-02 similar=resemble-01 curious-01 glad-02 sorry-01
    quiet-04 funny=fun-01 lonely-01 thin-03 wide-02 sharp-02 awake-03 closed=close-01 locked=lock-01
    opened=open-01 unlocked=unlock-01 shut=close-01 normal-02 special-02 worried=worry-01 upset-01
    surprised=surprise-01 astonished=astonish-01 frightened=frighten-01 puzzled=puzzle-01
    disappointed=disappoint-01 pleased=please-01 bored=bore-02 satisfied=satisfy-01 interested=interest-01
    exciting=excite-01 amusing=amuse-01 unique-01 complete-02 responsible-03 kind-01 patient-01 polite-01
    rare-02 brilliant-01 obvious-01 natural-03 comfortable-02 sensible=sense-02 intelligent-01 thick-03
    narrow-02 fast-02 pure-02 regular-02 powerful-02 blind-02 moral-02 fat-03 active=activity-06
    embarrassed=embarrass-01 excited=excite-01 convinced=convince-01 discouraged=discourage-01
""")
"""Adjectives that AMR writes as frames."""
NOUNS = EVENTS | _senses("people=person silence=silent colour=color")
"""Nouns that AMR writes as another concept."""
IDIOMS = {
    "at last": ("time", "at-last"),
    "at once": ("time", "at-once"),
    "at all": ("degree", "at-all"),
    "at least": ("mod", "at-least"),
    "at first": ("time", "at-first"),
    "of course": ("mod", "of-course"),
    "in fact": ("mod", "in-fact"),
    "after all": ("mod", "after-all"),
    "once more": ("mod", "again"),
    "any more": ("time", "anymore"),
    "a long time": ("ARG1-of", "long-03"),
    "for example": ("ARG0-of", "exemplify-01"),
    "for instance": ("ARG0-of", "exemplify-01"),
    "instead": ("ARG1-of", "instead-of-91"),
    "as well": ("mod", "as-well"),
    "a little": ("degree", "little"),
}
"""Phrases that are one concept, with its role."""
PERSONS = {
    form: forms.split()[0]
    for forms in [
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves 's",
        "they them their theirs themselves",
    ]
    for form in forms.split()
}
MODALS = {
    **dict.fromkeys(["can", "ca", "could", "may", "might"], ("possible-01", "ARG1")),
    **dict.fromkeys(["should", "ought"], ("recommend-01", "ARG1")),
    "must": ("obligate-01", "ARG2"),
}
HEDGES = {
    "maybe": "possible-01",
    "perhaps": "possible-01",
    "possibly": "possible-01",
    "probably": "likely-01",
}
UNDERGOERS = word_set("""
    come arrive fall die sit stand lie rest hang remain stay appear disappear become seem happen grow rise
    burn open close break change exist return sink shine blush tremble begin start end continue stop
    resemble float wait turn rest drop increase
""")
"""Verbs whose subject is ARG1 when they have no object."""
SPEECH = (SAYING - {"order", "read", "write"}) | word_set(
    "add think repeat continue retort go respond inquire confide conclude sigh"
)
REPLYING = word_set("reply answer respond")
"""What is said is their ARG2."""
FELT = word_set("fear-01 hunger-01 thirst-01 pride-01")
"""Adjectives whose subject is ARG0."""
TIMES = word_set("""
    time moment instant second minute hour day night morning evening afternoon week month year today
    tomorrow yesterday tonight sunset sunrise daybreak o'clock age dawn noon midnight
""")
DAY_PERIODS = word_set("morning afternoon evening night")
NOT_COMPARATIVES = word_set("later earlier longer further farther rather latter former upper lower")
"""Words that are tagged as comparatives where they mostly compare nothing."""
QUANTIFIERS = word_set("many much few several some enough more most less")
MULTIPLIERS = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}

PREPOSITION_ROLES = _roles(
    location="on in at inside within upon atop",
    source="from off out",
    destination="into onto",
    direction="toward towards",
    purpose="for",
    topic="about",
    path="through along across",
    time="during after before until since",
    manner="by without",
    ARG2="to with as",
)
PREPOSITION_FRAMES = {
    "like": ("ARG1", "resemble-01", "ARG2"),
    "except": ("ARG2", "except-01", "ARG1"),
    "but": ("ARG2", "except-01", "ARG1"),
    "accord": ("ARG1", "say-01", "ARG0"),
    "because": ("ARG1", "cause-01", "ARG0"),
}
"""Prepositions that AMR writes as a frame, between the roles of their head and of their object."""
GOVERNED = _roles(
    ARG1="""look-at look-for think-of think-about speak-of talk-about know-about belong-to ask-for wait-for
        listen-to care-for care-about dream-of search-for believe-in hear-of stare-at consist-of belong-in
        belong-on rule-over reign-over speak-about learn-about hear-about forget-about worry-about
        wonder-about insist-on depend-on agree-with hope-for long-for glance-at gaze-at approve-of attend-to
        tell-about say-about ask-about""",
    ARG2="""put-on put-under put-in put-into place-on place-in make-of make-out sit-on sit-in lie-on
        lie-in stand-on stand-in hang-on hang-in hang-from take-from protect-from shine-on laugh-at
        full-of smile-at insert-into fit-in divide-by multiply-by subtract-from fill-with cover-with
        mix-with compare-with focus-on""",
    ARG3="come-from go-from fall-from trade-for exchange-for swap-for",
    ARG4="go-to go-in go-into come-to come-into arrive-at arrive-on arrive-in return-to fall-to fall-into",
)
"""Prepositions that mark one of a verb's own arguments."""
ADVERB_ROLES = _roles(
    time="now then always already ever soon still once later yet finally ago next afterwards",
    degree="very so too quite rather extremely most more less completely entirely much little somewhat",
    location="here there everywhere somewhere anywhere nearby home inside",
    direction="up down away back forward out off straight",
    frequency="often twice sometimes",
    mod="again also only just even indeed either else almost really alone thus however",
)
CLAUSE_ROLES = _roles(
    condition="if unless",
    time="when while as after before until once whenever",
    concession="although though",
    purpose="so to",
    location="where",
)
QUESTION_ROLES = {"where": "location", "when": "time", "how": "manner"}
