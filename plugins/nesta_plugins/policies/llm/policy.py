"""A policy that asks a language model for each command."""

import json
import os
import random
from collections import deque
from functools import cached_property
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field, TypeAdapter, field_validator

from nesta_core.component import Component, Context
from nesta_core.episodes import Choice, Situation
from nesta_core.errors import NestaError
from nesta_core.protocols import Actor
from nesta_plugins.policies.llm.prompting import Turn, fill, read_prompt, read_reply
from nesta_plugins.policies.llm.server import URL_VARIABLE, Reply, Server


class Llm(Component):
    """Plays with a ReAct prompt through an OpenAI-compatible server. It is not trained."""

    class Options(Component.Options):
        base_url: str | None = None
        """The server's address, such as http://localhost:8000/v1. By default, $OPENAI_BASE_URL."""
        model: str | None = None
        """The model's name on that server."""
        prompt: Path | None = None
        """A text file with $observation, and perhaps $objective, $history and $commands."""
        history: int = Field(default=50, ge=0, le=10_000)
        """How many earlier turns the prompt shows."""
        temperature: float | None = Field(default=0.0, ge=0, le=2)
        """The sampling temperature, or null for the server's own."""
        max_tokens: int | None = Field(default=256, ge=1)
        """The longest reply, or null for the server's own limit."""
        extra: str = "{}"
        """Further fields of each request, as the text of a JSON object."""
        timeout: float = Field(default=120, gt=0, le=86_400)
        """Seconds to wait for a reply."""
        retries: int = Field(default=6, ge=0, le=100)
        """How often a request is repeated after a rate limit, a time-out or a server's error."""

        @field_validator("temperature", "max_tokens", mode="before")
        @classmethod
        def _null_as_text(cls, value: object) -> object:
            return None if value == "null" else value

        @field_validator("extra")
        @classmethod
        def _json_object(cls, text: str) -> str:
            TypeAdapter(dict[str, Any]).validate_json(text)
            return text

        @field_validator("base_url")
        @classmethod
        def _plain_address(cls, url: str | None) -> str | None:
            return url and _checked(url, "llm.base_url")

    options: Options
    reads_facts = False

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self.usage = {"replies": 0, "unusable_replies": 0, "prompt_tokens": 0, "completion_tokens": 0}
        """Cached replies count as they did when new, so that a repeated run has the same result."""

    def begin(self, rng: random.Random) -> Actor:
        turns: deque[Turn] = deque(maxlen=self.options.history)

        def actor(situation: Situation) -> Choice:
            observation = situation.observation
            reply = self._ask(fill(self._prompt, turns, observation), seed=rng.getrandbits(31))
            thought, chosen = read_reply(reply.text, observation.commands)
            command = chosen or rng.choice(observation.commands)
            turns.append(Turn(observation, thought if chosen else "", command))
            tokens = {"prompt_tokens": reply.prompt_tokens, "completion_tokens": reply.completion_tokens}
            for name, count in {"replies": 1, "unusable_replies": chosen is None, **tokens}.items():
                self.usage[name] += count
            return Choice(command, {"reply": reply.text, "unusable": chosen is None, **tokens})

        return actor

    def _ask(self, prompt: str, seed: int) -> Reply:
        options = self.options
        request = {
            "model": options.model,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": options.temperature,
            "max_tokens": options.max_tokens,
            # Sampled replies differ by seed, and the seed keeps them apart in the cache.
            "seed": None if options.temperature == 0 else seed,
        }
        given = {name: value for name, value in request.items() if value is not None}
        return self._server.complete(json.loads(options.extra) | given)

    @cached_property
    def _prompt(self) -> Template:
        return read_prompt(self.options.prompt)

    @cached_property
    def _server(self) -> Server:
        url = self.options.base_url or os.environ.get(URL_VARIABLE)
        if not url or not self.options.model:
            raise NestaError(
                "The policy 'llm' has no default server or model. "
                "Give --set llm.base_url=http://localhost:8000/v1 --set llm.model=NAME, with your own values."
            )
        return Server(_checked(url, URL_VARIABLE), self.options.timeout, self.options.retries)


def _checked(url: str, setting: str) -> str:
    """The address is stored with a run and shown in errors, so it may hold no secret."""
    try:
        parts = urlsplit(url.strip())
        plain = parts.hostname and parts.port != 0 and "@" not in parts.netloc and not parts.query
    except ValueError:
        plain = False
    if not plain or parts.scheme not in ("http", "https") or not url.strip().isprintable():
        raise NestaError(
            f"{setting} must look like http://HOST:PORT/v1, with no user name, password or query. "
            "Put a key in OPENAI_API_KEY."
        )
    return url.strip()
