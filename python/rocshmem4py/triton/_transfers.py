"""A kernel's queries, puts, gets, signals and atomics."""

from typing import Any

import triton.language as tl
from triton.language.core import builtin

from .._native import CONSTANTS
from ._arguments import (
    Integer,
    Pointer,
    Semantic,
    call,
    element_of,
    matrix,
    query,
    signal_word,
    size_of,
    type_code,
)

SIGNAL_SET, SIGNAL_ADD, CMP_EQ, CMP_NE, CMP_GT, CMP_GE, CMP_LT, CMP_LE = (
    tl.constexpr(CONSTANTS["ROCSHMEM_" + name])
    for name in "SIGNAL_SET SIGNAL_ADD CMP_EQ CMP_NE CMP_GT CMP_GE CMP_LT CMP_LE".split()  # noqa: SIM905
)
TEAM_WORLD = tl.constexpr(0)


@builtin
def my_pe(_semantic: Semantic = None) -> Integer:
    """Gives this PE's number, from 0."""
    return query(_semantic, "my_pe")


@builtin
def n_pes(_semantic: Semantic = None) -> Integer:
    """Gives the number of PEs in the job."""
    return query(_semantic, "n_pes")


@builtin
def team_my_pe(team: Integer, _semantic: Semantic = None) -> Integer:
    """Gives this PE's rank in a team, or -1."""
    return query(_semantic, "team_my_pe", team)


@builtin
def team_n_pes(team: Integer, _semantic: Semantic = None) -> Integer:
    """Gives a team's size, or -1."""
    return query(_semantic, "team_n_pes", team)


@builtin
def team_translate_pe(
    team: Integer, rank: Integer, other: Integer = TEAM_WORLD, _semantic: Semantic = None
) -> Integer:
    """Gives a member's rank in `other`, which by default is the world, or -1."""
    return query(_semantic, "team_translate_pe", team, rank, other)


@builtin
def ptr(local: Pointer, pe: Integer, _semantic: Semantic = None) -> Pointer:
    """Gives `pe`'s copy of an address on the heap, for tl.load and tl.store.

    It is null if only a network reaches that PE.
    """
    element_of(local)
    return _semantic.cast(call(_semantic, "ptr", local, pe, is_pure=True), local.type)


@builtin
def put(
    dest: Pointer, source: Pointer, count: Integer, pe: Integer, _semantic: Semantic = None
) -> None:
    """Copies `count` elements to `pe`'s copy of `dest`. They have arrived after a quiet."""
    call(_semantic, "put", dest, source, count, size_of(dest, source), pe)


@builtin
def put_nbi(
    dest: Pointer, source: Pointer, count: Integer, pe: Integer, _semantic: Semantic = None
) -> None:
    """Acts as put, but `source` must not change until a quiet."""
    call(_semantic, "put_nbi", dest, source, count, size_of(dest, source), pe)


@builtin
def get(
    dest: Pointer, source: Pointer, count: Integer, pe: Integer, _semantic: Semantic = None
) -> None:
    """Copies `count` elements from `pe`'s copy of `source`."""
    call(_semantic, "get", dest, source, count, size_of(dest, source), pe)


@builtin
def get_nbi(
    dest: Pointer, source: Pointer, count: Integer, pe: Integer, _semantic: Semantic = None
) -> None:
    """Acts as get, but `dest` is valid only after a quiet."""
    call(_semantic, "get_nbi", dest, source, count, size_of(dest, source), pe)


@builtin
def put_signal(
    dest: Pointer,
    source: Pointer,
    count: Integer,
    signal: Pointer,
    value: Integer,
    pe: Integer,
    op: Integer = SIGNAL_SET,
    _semantic: Semantic = None,
) -> None:
    """Puts, and then sets or adds to `pe`'s copy of `signal`, which is an int64 on the heap."""
    size = size_of(dest, source)
    call(_semantic, "put_signal", dest, source, count, size, signal_word(signal), value, op, pe)


@builtin
def signal_op(
    signal: Pointer,
    value: Integer,
    pe: Integer,
    op: Integer = SIGNAL_SET,
    _semantic: Semantic = None,
) -> None:
    """Sets or adds to `pe`'s copy of `signal`, after this program's puts and stores to that PE."""
    call(_semantic, "signal_op", signal_word(signal), value, op, pe)


@builtin
def signal_wait(
    signal: Pointer, value: Integer, cmp: Integer = CMP_GE, _semantic: Semantic = None
) -> None:
    """Waits until this PE's `signal` has reached `value`, or compares as `cmp` says.

    The word may be an integer of 32 or 64 bits. Later loads see what was put before the signal.
    """
    call(_semantic, "wait_until", signal, type_code(signal, (32, 64)), cmp, value)


@builtin
def fence(_semantic: Semantic = None) -> None:
    """Orders this program's earlier operations to each PE before its later ones."""
    call(_semantic, "fence")


@builtin
def quiet(_semantic: Semantic = None) -> None:
    """Completes this program's earlier operations."""
    call(_semantic, "quiet")


def _atomic(
    semantic: Semantic, op: str, word: Pointer, value: Integer, expected: Integer, pe: Integer
) -> Integer:
    type_code(word, (32, 64))
    old = call(
        semantic, "atomic", CONSTANTS["RSM_ATOMIC_" + op], word, size_of(word), value, expected, pe
    )
    return semantic.cast(old, element_of(word))


@builtin
def atomic_fetch_add(
    word: Pointer, value: Integer, pe: Integer, _semantic: Semantic = None
) -> Integer:
    """Adds to `pe`'s copy of an integer of 32 or 64 bits, and gives its old value."""
    return _atomic(_semantic, "ADD", word, value, 0, pe)


@builtin
def atomic_swap(word: Pointer, value: Integer, pe: Integer, _semantic: Semantic = None) -> Integer:
    """Sets `pe`'s copy of an integer, and gives its old value."""
    return _atomic(_semantic, "SWAP", word, value, 0, pe)


@builtin
def atomic_compare_swap(
    word: Pointer, expected: Integer, value: Integer, pe: Integer, _semantic: Semantic = None
) -> Integer:
    """Sets `pe`'s copy of an integer if it is `expected`, and gives its old value."""
    return _atomic(_semantic, "COMPARE_SWAP", word, value, expected, pe)


@builtin
def tile_put(
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    pe: Integer,
    _semantic: Semantic = None,
) -> None:
    """Puts a matrix. `shape` is (rows, columns), and the pairs of strides count elements."""
    call(_semantic, "tile_put", *matrix(dest, source, shape, dest_strides, source_strides), pe)


@builtin
def tile_get(
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    pe: Integer,
    _semantic: Semantic = None,
) -> None:
    """Gets a matrix, which is described as for tile_put."""
    call(_semantic, "tile_get", *matrix(dest, source, shape, dest_strides, source_strides), pe)


@builtin
def tile_put_signal(
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    signal: Pointer,
    value: Integer,
    pe: Integer,
    op: Integer = SIGNAL_SET,
    _semantic: Semantic = None,
) -> None:
    """Puts a matrix, and then sets or adds to `pe`'s copy of `signal`."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, "tile_put_signal", *tile, signal_word(signal), value, op, pe)
