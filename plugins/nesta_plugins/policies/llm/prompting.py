"""The ReAct prompt (Yao et al., 2023), and the reading of a reply to it."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

from nesta_core.errors import NestaError
from nesta_core.files import read_text
from nesta_core.observation import Command, Observation

_FIELDS = ("objective", "history", "observation", "commands")
_MAX_PROMPT_MEGABYTES = 1
_ACTION = re.compile(r"\baction\b[ \d*_]{0,8}:[\s*_]*(.*)", re.IGNORECASE)
_THOUGHT = re.compile(r"^\W*thought\b[ \d*_]{0,8}:[\s*_]*", re.IGNORECASE)
_DECORATION = " \"'`*_<>[]“”.!-"


class Turn(NamedTuple):
    """One earlier step, as the model is reminded of it."""

    observation: Observation
    thought: str
    command: Command


def read_prompt(path: Path | None) -> Template:
    if path is None:
        return Template(files(__package__).joinpath("prompt.txt").read_text(encoding="utf-8"))
    prompt = Template(read_text(path, _MAX_PROMPT_MEGABYTES))
    named = set(prompt.get_identifiers())
    # Requiring a field also stops a config file from having some private file sent to its server.
    if "observation" not in named or not named.issubset(_FIELDS):
        raise NestaError(
            f"{path}: a prompt must hold $observation, and its only other fields are "
            "$objective, $history and $commands. Write $$ for a dollar sign."
        )
    return prompt


def fill(prompt: Template, turns: Sequence[Turn], now: Observation) -> str:
    seen = dict.fromkeys(text.strip() for text in (now.feedback, now.description, now.inventory))
    return prompt.safe_substitute(
        objective=now.objective.strip() or "Score as many points as you can.",
        history="\n".join(map(_recalled, turns)) or "None.",
        observation="\n".join(filter(None, seen)),
        commands="\n".join(command.text for command in now.commands),
    )


def _recalled(turn: Turn) -> str:
    seen = turn.observation.feedback.strip() or turn.observation.description
    thought = f"Thought: {turn.thought}\n" if turn.thought else ""
    return f"Observation: {' '.join(seen.split())}\n{thought}Action: {turn.command.text}"


def read_reply(reply: str, commands: Sequence[Command]) -> tuple[str, Command | None]:
    """The thought, and the admissible command that the reply spells. A near miss is not guessed at."""
    answer = reply.rpartition("</think>")[2].strip()
    # A model may go on to imagine later turns, so the first action is its choice.
    action = _ACTION.search(answer)
    thought, chosen = (answer[: action.start()], action[1]) if action else ("", answer)
    by_spelling = {_spelling(command.text): command for command in commands}
    by_text = {command.text: command for command in commands}
    command = by_text.get(chosen.strip()) or by_spelling.get(_spelling(chosen))
    return " ".join(_THOUGHT.sub("", thought).split()).rstrip(" *_#"), command


def _spelling(text: str) -> str:
    return " ".join(text.lower().split()).strip(_DECORATION)
