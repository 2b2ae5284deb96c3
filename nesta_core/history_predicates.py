"""The predicates of a memory that training relies on. They report the player's own actions and routes."""

TRIED = "tried"
REWARDED = "rewarded"
FUTILE_PREFIX = "futile_"
DONE_PREFIX = "done_"
UNEXPLORED = "unexplored"
"""Holds of exits, and so tells them from things."""


def is_action_history(predicate: str) -> bool:
    return predicate in (TRIED, REWARDED) or predicate.startswith((FUTILE_PREFIX, DONE_PREFIX))
