"""Classes of English verbs, by what they say of their arguments. The tables are model-written."""

from nesta_plugins.common.english.vocabulary import word_set

PERCEIVING = word_set("see notice make-out find spot observe")
INSPECTING = word_set("look examine inspect study view read check watch search focus")
RESTING = word_set("sit lie lay rest stand hang lean perch remain locate")
FILLING = word_set("fill full pile stock pack stuff load")
HOLDING = word_set("contain hold carry support")
PLACING = word_set("""
    put place leave set lay hide store keep insert drop deposit stash stow put-down put-away throw toss pour
    sit rest hang stack
""")
"""The object ends up in or on a place."""
MOVING = PLACING | word_set("move bring carry take deliver return transfer send drag push fetch get haul")
"""The object ends up at whatever follows `to`."""
TAKING = word_set("""
    take pick-up grab collect retrieve recover fetch lift seize snatch steal buy obtain acquire receive gather
    pocket
""")
ARRIVING = word_set("arrive enter reach walk go come move step run travel return head climb venture")
ENSURING = word_set("ensure assure make sure check verify doublecheck see keep leave get")
"""With a clause after them, they ask for its state of affairs."""
MEASURING = word_set("weigh cost measure worth last span")
SAYING = word_set("""
    say tell ask reply answer shout whisper mutter murmur cry exclaim claim explain insist announce declare
    mention remark report state yell call-out warn order command instruct beg urge demand request read write
    admit promise swear growl grumble
""")
RESULTS = {
    verb: state
    for state, verbs in {
        "hot": "heat heat-up reheat",
        "warm": "warm warm-up",
        "cool": "cool cool-down chill refrigerate",
        "clean": "clean clean-up wash rinse scrub",
        "dry": "dry",
        "full": "fill",
        "empty": "empty",
        "opened": "open open-up",
        "closed": "close shut",
        "locked": "lock",
        "unlocked": "unlock",
        "on": "turn-on switch-on activate",
        "off": "turn-off switch-off deactivate",
        "lit": "light",
        "frozen": "freeze",
        "broken": "break",
        "cut": "cut",
        "fried": "fry",
        "chopped": "chop",
        "sliced": "slice",
        "diced": "dice",
        "baked": "bake",
        **{f"{verb}ed": verb for verb in word_set("cook roast grill boil melt peel toast repair sharpen")},
    }.items()
    for verb in verbs.split()
}
"""The state in which a verb leaves its object."""
