"""The room's name, as interactive fiction gives it at the top of a description."""

import re

_HEADING = re.compile(r"-= (.*) =-")
_OPENING = re.compile(r"\s*You are in the ([\w' -]+)\.")


def room_name(description: str) -> str:
    """The name in a heading, or in an opening sentence such as "You are in the hall.", in lower case."""
    found = _HEADING.search(description) or _OPENING.match(description)
    return found[1].lower() if found else ""
