"""Predicates that tell the reader how a sentence bears on the others. Rules never see them."""

FIRST, NEXT, LAST = "ordered_first", "ordered_next", "ordered_last"
"""The order about a thing opens, continues or ends a sequence."""
TOPIC = "spoken_of"
"""The sentence is about a thing of which it states nothing, so a later `it` means that thing."""
MARKERS = frozenset([FIRST, NEXT, LAST, TOPIC])
