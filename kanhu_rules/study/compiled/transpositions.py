"""The transposition table: of fixed size, and shared between threads without waiting.

An entry is three words of key, and one that has a value above its worth and a version. A writer
makes the version odd while it works, and a reader believes only what it read under one even
version. Two entries make a bucket, which is one line of the processor's cache.
"""

from typing import TypeAlias

import numpy as np

from kanhu_rules.study.compiled.jit import (
    compare_and_swap,
    inlined,
    load,
    plus,
    shifted,
    signed,
    store,
    times,
)
from kanhu_rules.study.compiled.records import FIRST_GROUP, Work

Key: TypeAlias = tuple[int, int, int]

#: An odd number with well-mixed bits: 2⁶⁴ over the golden ratio.
SCRAMBLE = signed(0x9E3779B97F4A7C15)
#: What a look-up gives for a position that is not there. No value is so large.
MISSING = 1 << 62

_WORD, _ENTRY, _BUCKET = 8, 32, 64
_VALUE, _VERSION_BITS, _WORTH_BITS = 3 * _WORD, 11, 5


class Transpositions:
    """The memory of a table. The system provides each page when it is first used."""

    def __init__(self, size: int) -> None:
        self._memory = np.zeros(size + _BUCKET, np.uint8)
        self.address = -(-self._memory.ctypes.data // _BUCKET) * _BUCKET
        self.buckets = size // _BUCKET


@inlined
def bucket_of(work: Work, key: Key) -> int:
    mixed = times(key[0] ^ shifted(key[0], 29), SCRAMBLE)
    mixed = times(plus(mixed ^ shifted(mixed, 32), key[1] ^ times(key[2], SCRAMBLE)), SCRAMBLE)
    return int(work.table + (shifted(mixed, 33) * work.buckets >> 31) * _BUCKET)


@inlined
def _has(entry: int, key: Key) -> bool:
    return load(entry) == key[0] and load(entry + _WORD) == key[1] and load(entry + 16) == key[2]


@inlined
def look_up(bucket: int, key: Key) -> int:
    entry = bucket if load(bucket) == key[0] and _has(bucket, key) else bucket + _ENTRY
    word = load(entry + _VALUE)
    if _has(entry, key) and not word & 1 and load(entry + _VALUE) == word:
        return word >> _VERSION_BITS + _WORTH_BITS
    return MISSING


@inlined
def _worth(entry: int, key: Key) -> int:
    """How much work an entry stands for: what it was said to, if it is of this search."""
    if _has(entry, key):
        return -1
    if (load(entry + _WORD) ^ key[1]) >> FIRST_GROUP:
        return 0
    return load(entry + _VALUE) >> _VERSION_BITS & (1 << _WORTH_BITS) - 1


@inlined
def remember(bucket: int, key: Key, value: int, worth: int) -> None:
    """Write over the entry of the bucket that is worth less, unless another thread is doing so."""
    entry = bucket if _worth(bucket, key) <= _worth(bucket + _ENTRY, key) else bucket + _ENTRY
    word = load(entry + _VALUE)
    if word & 1 or not compare_and_swap(entry + _VALUE, word, word | 1):
        return
    store(entry, key[0])
    store(entry + _WORD, key[1])
    store(entry + 2 * _WORD, key[2])
    value = value << _WORTH_BITS | min(worth, (1 << _WORTH_BITS) - 1)
    store(entry + _VALUE, value << _VERSION_BITS | plus(word, 2) & (1 << _VERSION_BITS) - 1)
