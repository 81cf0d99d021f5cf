"""How the kernels are compiled and cached, and the machine instructions that Numba lacks."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic
from platformdirs import user_cache_path

from kanhu_rules import __version__
from kanhu_rules.digests import digest
from kanhu_rules.study.solving.playouts import FIRST_MIX, SECOND_MIX

if numba.config.DISABLE_JIT:
    # The kernels are written partly in machine instructions, so they cannot be interpreted.
    raise ImportError("NUMBA_DISABLE_JIT is set")

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The kernels allocate nothing, so they need no reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_COMPILING = "Numba is compiling for this machine; it takes some seconds, the first time only."

_WORD = ir.IntType(64)


def kernel(function: _Function) -> _Function:
    """Compile a function that only compiled code calls."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """The same, for one that is worth copying into each caller."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(_Function, compiled(function))


def entry(*arguments: Any) -> Callable[[_Function], _Function]:
    """Compile, or load from the cache, a function that Python calls with such arguments."""

    def compile(function: _Function) -> _Function:
        folder, usual = _cache_folder(), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = folder
        try:
            dispatcher = numba.njit(nogil=True, cache=bool(folder), **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = usual
        signature, pattern = tuple(map(numba.typeof, arguments)), f"*/*{function.__name__}-*"
        if sys.stderr and sys.stderr.isatty() and not (folder and any(Path(folder).glob(pattern))):
            print(_COMPILING, file=sys.stderr, flush=True)
        try:
            dispatcher.compile(signature)
        except Exception:
            if not folder:
                raise
            # The cache is damaged or the disk is full. Empty it, and do without it this time.
            for stored in Path(folder).glob(pattern):
                stored.unlink(missing_ok=True)
            dispatcher = numba.njit(signature, nogil=True, **_OPTIONS)(function)
        return cast(_Function, dispatcher)

    return compile


def _cache_folder() -> str:
    """A folder in the user's cache; or none, since Numba would then write beside the source."""
    # Numba notices a change to the file of an entry, but not to those of the kernels it calls.
    here = Path(__file__).parent
    paths = sorted([*here.glob("*.py"), *here.with_name("solving").glob("*.py")])
    sources = digest(__version__, *(path.read_bytes() for path in paths))
    cache = Path(os.environ.get("KANHU_CACHE") or user_cache_path("kanhu"))
    folder = cache / "numba" / sources[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return str(folder) if os.access(folder, os.W_OK) else ""


def signed(number: int) -> int:
    """The low 64 bits of a number, as the kernels' integers hold them."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def _instruction(result: Any, count: int, emit: Callable[..., Any]) -> Callable[..., int]:
    """An operation on so many 64-bit integers, written in LLVM's own terms."""
    typed = result(*[numba.int64] * count), lambda _, builder, __, values: emit(builder, *values)
    typers = {
        1: lambda context, first: typed,
        2: lambda context, first, second: typed,
        3: lambda context, first, second, third: typed,
    }
    return cast(Callable[..., int], intrinsic(typers[count]))


def _word_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _WORD.as_pointer())


def _swap(builder: Any, address: Any, old: Any, new: Any) -> Any:
    outcome = builder.cmpxchg(_word_at(builder, address), old, new, "acquire", "monotonic")
    return builder.extract_value(outcome, 1)


_NEVER_ZERO = ir.IntType(1)(1)

bit_count = _instruction(numba.int64, 1, lambda b, bits: b.ctpop(bits))
#: The place of the lowest bit, and of the highest, in a mask that is not empty.
lowest_bit = _instruction(numba.int64, 1, lambda b, bits: b.cttz(bits, _NEVER_ZERO))
highest_bit = _instruction(
    numba.int64, 1, lambda b, bits: b.sub(_WORD(63), b.ctlz(bits, _NEVER_ZERO))
)
#: A shift that brings in zeros, and a sum and a product that may wrap round.
shifted = _instruction(numba.int64, 2, lambda b, bits, places: b.lshr(bits, places))
plus = _instruction(numba.int64, 2, lambda b, first, second: b.add(first, second))
times = _instruction(numba.int64, 2, lambda b, first, second: b.mul(first, second))

#: Atomic access to a word, by its address.
load = _instruction(numba.int64, 1, lambda b, at: b.load_atomic(_word_at(b, at), "acquire", 8))
store = _instruction(
    numba.void, 2, lambda b, at, word: b.store_atomic(word, _word_at(b, at), "release", 8) and None
)
compare_and_swap = _instruction(numba.boolean, 3, _swap)

_FIRST_MIX, _SECOND_MIX = map(signed, (FIRST_MIX, SECOND_MIX))


@inlined
def scrambled(number: int) -> int:
    """A word that looks random, and is another for each number."""
    mixed = times(number ^ shifted(number, 30), _FIRST_MIX)
    mixed = times(mixed ^ shifted(mixed, 27), _SECOND_MIX)
    return mixed ^ shifted(mixed, 31)
