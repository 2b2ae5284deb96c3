"""A Gymnasium space of text in any alphabet, which also works across processes."""

import multiprocessing
import string
from collections.abc import Sequence
from typing import Any

from gymnasium.spaces import Text
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

_MOST_BYTES_PER_CHARACTER = 4


class UnicodeText(Text):
    """Any string up to a length. Samples are drawn from printable ASCII."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


class _SharedTexts(Sequence[str]):
    """A live view of the workers' texts.

    `AsyncVectorEnv` reads its shared memory once and expects a view. For its own `Text` it gets
    strings, which never change again.
    """

    def __init__(self, buffers: list[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        return self._buffers[index].value.decode()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


@create_shared_memory.register(UnicodeText)
def _create(space: UnicodeText, n: int = 1, ctx: Any = multiprocessing) -> list[Any]:
    return [ctx.Array("c", space.max_length * _MOST_BYTES_PER_CHARACTER) for _ in range(n)]


@read_from_shared_memory.register(UnicodeText)
def _read(space: UnicodeText, shared_memory: list[Any], n: int = 1) -> _SharedTexts:
    return _SharedTexts(shared_memory)


@write_to_shared_memory.register(UnicodeText)
def _write(space: UnicodeText, index: int, value: str, shared_memory: list[Any]) -> None:
    shared_memory[index].value = value.encode()
