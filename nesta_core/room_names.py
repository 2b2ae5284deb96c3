"""The room's name, as interactive fiction writes it above a description."""

import re

_HEADING = re.compile(r"-= (.*) =-")


def room_name(description: str) -> str:
    """The name in a description's heading, in lower case."""
    heading = _HEADING.search(description)
    return heading[1].lower() if heading else ""
