"""The predicates whose meaning the parts of the episodic memory rely on."""

from functools import cache

CARRY = "carry"
LOCATED_AT = "be_located_at"
PLAYER_AT = "player_at"
VISITED = "visited"
EMPTY = "empty"
KIND = "kind"
ATTRIBUTE = "attribute"
LEAD = "lead"
CONNECT = "connect"
ORDER_PREFIX = "told_"

NAME_PREDICATES = frozenset({KIND, ATTRIBUTE, "quantity", "unit"})
"""What a bare name can show of its thing."""
MOMENTARY_PREDICATES = frozenset({"see", "direction"})
"""What holds only where the player stands."""


@cache
def is_goal_or_speech(predicate: str) -> bool:
    """Whether a predicate reports what is wanted or was said, and not how things are."""
    return predicate in ("wanted", "before", "speak_of") or predicate.startswith(
        ("wanted_", ORDER_PREFIX, "said_")
    )
