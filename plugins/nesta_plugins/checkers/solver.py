"""Asks clingo about users' rules, in a child process with limits of time and memory."""

import json
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from nesta_core.errors import NestaError

Answer = list[list[Any]]
"""The tuples that an encoding shows."""


class LimitError(Exception):
    """clingo was stopped. The message says at which limit."""


@cache
def _encoding(name: str) -> str:
    return (files(__package__) / "encodings" / f"{name}.lp").read_text(encoding="utf-8")


class Solver:
    """One child at a time. Questions share its allowance of processor time until `renew` is called."""

    def __init__(self, seconds: float, megabytes: int) -> None:
        self._seconds = seconds
        self._megabytes = megabytes
        self._child: subprocess.Popen[str] | None = None
        self._renew = True

    def renew(self) -> None:
        self._renew = True

    def ask(self, encodings: list[str], program: list[str], *arguments: str) -> Answer | None:
        """The last model of the named encodings and the program's lines, or None if there is no model."""
        child = self._child = self._child or self._start()
        assert child.stdin and child.stdout
        text = "\n".join([*map(_encoding, encodings), *program])
        with suppress(BrokenPipeError):
            print(json.dumps([text, arguments, self._renew]), file=child.stdin, flush=True)
        self._renew = False
        if not (line := child.stdout.readline()).endswith("\n"):
            raise self._cause_of_death(child)
        answer: Answer | None = json.loads(line)
        return answer

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
        self._child, self._renew = None, True

    def _start(self) -> subprocess.Popen[str]:
        # -P keeps this folder, with its clingo.py, off the child's import path.
        worker = Path(__file__).with_name("worker.py")
        command = [sys.executable, "-P", str(worker), str(self._seconds), str(self._megabytes)]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)

    def _cause_of_death(self, child: subprocess.Popen[str]) -> Exception:
        last_words = child.communicate()[1].strip().rpartition("\n")[2]
        self._child, self._renew = None, True
        if child.returncode == -signal.SIGPROF:
            return LimitError(f"the limit of {self._seconds:g} s (checker.clingo.seconds)")
        # Out of memory, native code may abort where it cannot raise.
        if child.returncode < 0 or "memory" in last_words.lower():
            return LimitError(f"the limit of {self._megabytes} MB (checker.clingo.megabytes)")
        return NestaError(f"clingo failed: {last_words} Check its installation, or use --checker none.")
