"""The array types and operations that the learners share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nesta_core.examples import Example

Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Bits = NDArray[np.uint64]
_BLOCK = 1024
"""Rows that are transposed at once, so that they stay in the processor's cache. A multiple of 64."""


def packed(truths: Bools | NDArray[np.uint8]) -> Bits:
    """The last axis as bits, in whole words."""
    octets = np.packbits(truths, axis=-1, bitorder="little")
    words = np.zeros((*octets.shape[:-1], -(-octets.shape[-1] // 8) * 8), np.uint8)
    words[..., : octets.shape[-1]] = octets
    return words.view(np.uint64)


def unpacked(bits: Bits, count: int) -> Bools:
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(np.bool_)


def bits_at(bits: Bits, places: Ints) -> Bools:
    """Some places of the last axis, unpacked."""
    chosen: Bools = bits.view(np.uint8)[..., places >> 3] & (1 << (places & 7)).astype(np.uint8) != 0
    return chosen


def transposed(bits: Bits, places: Ints) -> Bits:
    """For each of some places of a matrix's last axis, a row with that place's bit of every row."""
    rows, masks = places >> 3, (1 << (places & 7)).astype(np.uint8)[:, None]
    blocks = (bits[start : start + _BLOCK].view(np.uint8).T for start in range(0, len(bits), _BLOCK))
    return np.concatenate([packed(np.ascontiguousarray(block)[rows] & masks) for block in blocks], axis=1)


def count_bits(bits: Bits) -> Ints:
    counts: Ints = np.bitwise_count(bits).sum(axis=-1, dtype=np.int64)
    return counts


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    changes = np.ones(len(values), np.bool_)
    changes[1:] = values[1:] != values[:-1]
    return np.flatnonzero(changes)


def distinct_rows(rows: NDArray[Any]) -> tuple[Ints, Ints]:
    """The index of each distinct row's first appearance, and which distinct row each row is."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, inverse = np.unique(whole, return_index=True, return_inverse=True)
    return first, inverse


def stacked(arrays: Sequence[NDArray[Any]]) -> Floats:
    """Arrays of unlike shapes as one batch, padded with zeros."""
    batch = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), np.float32)
    for padded, array in zip(batch, arrays, strict=True):
        padded[tuple(map(slice, array.shape))] = array
    return batch


def game_numbers(examples: Sequence[Example]) -> Ints:
    """A number for each example's game. An example with no game is one of its own."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(e.game or index, len(numbers)) for index, e in enumerate(examples)])
