"""The predicates in which a memory reports the player's own actions, and not the state of the game."""

TRIED = "tried"
REWARDED = "rewarded"
FUTILE_PREFIX = "futile_"
DONE_PREFIX = "done_"


def is_action_history(predicate: str) -> bool:
    return predicate in (TRIED, REWARDED) or predicate.startswith((FUTILE_PREFIX, DONE_PREFIX))
