"""Chat completions from an OpenAI-compatible server, with a cache and a guard on the key."""

import hashlib
import json
import os
import sys
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from nesta_core.errors import NestaError
from nesta_plugins.common.cache import DiskCache

if TYPE_CHECKING:
    from openai import OpenAI

URL_VARIABLE = "OPENAI_BASE_URL"
KEY_VARIABLE = "OPENAI_API_KEY"
_HARMLESS_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class Reply(NamedTuple):
    text: str
    prompt_tokens: int
    completion_tokens: int


class Server:
    def __init__(self, base_url: str, timeout: float, retries: int) -> None:
        self._url = base_url.rstrip("/")
        self._timeout, self._retries = timeout, retries
        self._cache = DiskCache("llm", self._url)
        self._key = os.environ.get(KEY_VARIABLE, "").strip() if _named_by_user(self._url) else ""

    def complete(self, request: Mapping[str, Any]) -> Reply:
        """The reply to a request body. Each body is sent once, and answered from the cache after that."""
        key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        if cached := self._cache.read([key]).get(key):
            return Reply(*json.loads(cached))
        reply = self._send(request)
        self._cache.write({key: json.dumps(reply).encode()})
        return reply

    @cached_property
    def _client(self) -> OpenAI:
        try:
            import openai  # Slow to import, and not needed while the cache has every reply.
        except ImportError as error:
            raise NestaError(
                "llm: the OpenAI client is missing. In nesta's folder, run: pip install '.[llm]'"
            ) from error
        hooks = [] if self._key else [_drop_credentials]
        return openai.OpenAI(
            base_url=self._url,
            api_key=self._key or "none",
            timeout=self._timeout,
            max_retries=self._retries,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks={"request": hooks}),
        )

    def _send(self, request: Mapping[str, Any]) -> Reply:
        client = self._client
        from openai import APIConnectionError, APIError, APIStatusError

        try:
            completion = client.chat.completions.create(
                model=request["model"], messages=request["messages"], extra_body=request
            )
            text, usage = completion.choices[0].message.content or "", completion.usage
            tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
            return Reply(text.strip(), *map(int, tokens))
        except (APIConnectionError, APIStatusError) as error:
            # Not chained, because some servers quote the key in their errors.
            raise NestaError(f"llm: {self._url} {self._explained(error)}") from None
        except APIError, AttributeError, LookupError, TypeError, ValueError:
            raise NestaError(
                f"llm: {self._url} did not answer with a chat completion. "
                "Check the address, which often ends in /v1."
            ) from None

    def _explained(self, error: Exception) -> str:
        cause = str(error).replace(self._key, "***") if self._key else str(error)
        cause = " ".join(cause.split())[:200].rstrip(".")
        status = getattr(error, "status_code", None)
        if status in (401, 403) and not self._key:
            return (
                f"wants a key ({cause}). Set {KEY_VARIABLE}. It is sent only to an address that "
                f"{URL_VARIABLE} or the command line names."
            )
        if status in (401, 403):
            return f"refused the key ({cause}). Check {KEY_VARIABLE}."
        if status is None or status in (408, 429) or status >= 500:
            return (
                f"failed {self._retries + 1} time(s) ({cause}). Check the server, or raise llm.timeout or "
                "llm.retries. The replies so far are cached, so the same command resumes."
            )
        return f"refused the request ({cause}). Check llm.base_url, llm.model and the other llm options."


def _named_by_user(url: str) -> bool:
    """Whether the user named this address. A config file, which may be anyone's, must not obtain the key."""
    typed = [word.partition("base_url=")[2] for word in sys.argv]
    return url in {named.strip().rstrip("/") for named in (*typed, os.environ.get(URL_VARIABLE, ""))}


def _drop_credentials(request: Any) -> None:
    """The client also takes an organisation, a project and custom headers from the environment."""
    for name in set(request.headers) - _HARMLESS_HEADERS:
        del request.headers[name]
