"""Collectives on a stream. Their arrays may be any memory of the device, and need no heap."""

from collections.abc import Callable
from typing import Any, NamedTuple

from . import _arrays, _native, _streams
from ._arrays import Array, Memory, address_of, memory_of
from ._native import CONSTANTS, Error
from ._streams import Stream
from ._teams import ROCSHMEM_TEAM_WORLD

_INTEGERS = {
    f"{prefix}int{bits}": CONSTANTS[f"RSM_{letter}{bits}"]
    for prefix, letter in (("", "I"), ("u", "U"))
    for bits in (8, 16, 32, 64)
}
_HALVES = {"float16": CONSTANTS["RSM_F16"], "bfloat16": CONSTANTS["RSM_BF16"]}
_ORDERED = _INTEGERS | _HALVES | {"float32": CONSTANTS["RSM_F32"], "float64": CONSTANTS["RSM_F64"]}
_COMPLEX = {"complex64": CONSTANTS["RSM_COMPLEX_F32"], "complex128": CONSTANTS["RSM_COMPLEX_F64"]}
_BOOLEANS = {"bool": CONSTANTS["RSM_U8"]}

# The library's codes for each valid pair of a type and an operation.
_REDUCTIONS = {
    (name, op): (code, CONSTANTS["ROCSHMEM_" + op.upper()])
    for ops, types in (
        (("sum", "prod"), _ORDERED | _COMPLEX),
        (("min", "max"), _ORDERED | _BOOLEANS),
        (("and", "or", "xor"), _INTEGERS | _BOOLEANS),
    )
    for op in ops
    for name, code in types.items()
}
_FP8_FORMATS = {
    "float8_e4m3fn": CONSTANTS["ROCSHMEM_FP8_E4M3"],
    "float8_e4m3fnuz": CONSTANTS["ROCSHMEM_FP8_E4M3_FNUZ"],
}
_SIZES = ("int64", "uint64")

# Takes the team, the memory of dst and src, the call's own arguments, and the stream's handle.
_Enqueue = Callable[[int, Memory, Memory, Any, int], object]


def _run(enqueue: _Enqueue, team: int, dst: Array, src: Array, extra: Any, stream: Stream) -> None:
    handle = _streams.handle_of(stream, dst)
    staged = None
    try:
        dest = memory_of(dst, True)
        source = dest if src is dst else memory_of(src)
        if dest[2] != source[2]:
            raise TypeError(f"dst has the type {dest[2]} and src {source[2]}. Give both the same.")
        if not (dest[4] and source[4]):
            if stream is not None:
                raise ValueError("strided arrays are copied on the current stream: give no stream.")
            if not dest[4]:
                staged = _arrays.dense_copy(dst)
                dest = memory_of(staged)
            if not source[4]:
                src = _arrays.dense_copy(src)
                source = memory_of(src)
        enqueue(team, dest, source, extra, handle)
    except Error:
        raise
    except Exception:
        # A member that refuses still takes its turn, so that the others do not wait for it.
        if isinstance(team, int):
            _native.refuse_on_stream(team, handle)
        raise
    _streams.finish(stream)
    if staged is not None:
        _arrays.assign(dst, staged)


def _size_of(team: int) -> int:
    size = _native.rocshmem_team_n_pes(team)
    if size < 0:
        raise ValueError(f"the team {team} is invalid, or has been destroyed.")
    return size


def _check_counts(
    dest: Memory, source: Memory, dest_blocks: int = 1, source_blocks: int = 1
) -> None:
    if dest[1] * source_blocks != source[1] * dest_blocks:
        wanted = (
            "as many"
            if dest_blocks == source_blocks
            else f"the ratio {dest_blocks}:{source_blocks}"
        )
        raise ValueError(
            f"dst has {dest[1]} elements and src {source[1]}. They must have {wanted}."
        )


def _reduction(name: str, op: str) -> tuple[int, int]:
    codes = _REDUCTIONS.get((name, op)) or _REDUCTIONS.get((name, str(op).strip().lower()))
    if codes is None:
        valid = ", ".join(each for kind, each in _REDUCTIONS if kind == name) or "no reduction"
        raise ValueError(f"there is no reduction {op!r} of {name}. That type has: {valid}.")
    return codes


def _allreduce(team: int, dest: Memory, source: Memory, op: str, stream: int) -> None:
    _check_counts(dest, source)
    type_code, op_code = _reduction(dest[2], op)
    _native.allreduce(team, dest[0], source[0], dest[1], type_code, op_code, stream)


def allreduce(team: int, dst: Array, src: Array, op: str = "sum", stream: Stream = None) -> None:
    """Gives every member `op` over all members' `src`, with the same bits at any size.

    `op` is sum, prod, min, max, and, or or xor. `dst` may be `src`.
    """
    _run(_allreduce, team, dst, src, op, stream)


def _reduce_scatter(team: int, dest: Memory, source: Memory, op: str, stream: int) -> None:
    _check_counts(dest, source, source_blocks=_size_of(team))
    _native.reduce_scatter(team, dest[0], source[0], dest[1], *_reduction(dest[2], op), stream)


def reduce_scatter(
    team: int, dst: Array, src: Array, op: str = "sum", stream: Stream = None
) -> None:
    """Gives member r `op` over block r of all members' `src`, which has a block for each member."""
    _run(_reduce_scatter, team, dst, src, op, stream)


def _allgather(team: int, dest: Memory, source: Memory, _extra: None, stream: int) -> None:
    _check_counts(dest, source, dest_blocks=_size_of(team))
    _native.rocshmem_fcollectmem_on_stream(team, dest[0], source[0], source[1] * source[3], stream)


def allgather(team: int, dst: Array, src: Array, stream: Stream = None) -> None:
    """Copies member j's `src` to block j of every member's `dst`."""
    _run(_allgather, team, dst, src, None, stream)


def _alltoall(team: int, dest: Memory, source: Memory, _extra: None, stream: int) -> None:
    _check_counts(dest, source)
    size = _size_of(team)
    if source[1] % size != 0:
        raise ValueError(f"src has {source[1]} elements, which do not divide among {size} members.")
    block_bytes = source[1] // size * source[3]
    _native.rocshmem_alltoallmem_on_stream(team, dest[0], source[0], block_bytes, stream)


def alltoall(team: int, dst: Array, src: Array, stream: Stream = None) -> None:
    """Copies block j of member r's `src` to block r of member j's `dst`."""
    _run(_alltoall, team, dst, src, None, stream)


def _broadcast(team: int, dest: Memory, source: Memory, root: int, stream: int) -> None:
    _check_counts(dest, source)
    _native.rocshmem_broadcastmem_on_stream(
        team, dest[0], source[0], dest[1] * dest[3], root, stream
    )


def broadcast(team: int, dst: Array, src: Array, pe_root: int, stream: Stream = None) -> None:
    """Copies `src` of the member `pe_root` to every member's `dst`."""
    _run(_broadcast, team, dst, src, pe_root, stream)


def _tables(team: int, arrays: tuple[Array, ...], fills_dest: bool) -> list[int]:
    roles = ("dst_bytes", "dst_offsets", "src_bytes", "src_offsets")
    return [
        address_of(array, role, _SIZES, _size_of(team), fills_dest and role.startswith("dst"))
        for array, role in zip(arrays, roles, strict=True)
    ]


def _alltoallv(
    team: int, dest: Memory, source: Memory, arrays: tuple[Array, ...], stream: int
) -> None:
    tables = _tables(team, arrays, False)
    _native.rocshmem_alltoallvmem_on_stream(
        team, dest[0], *tables[:2], source[0], *tables[2:], stream
    )


def alltoallv(
    team: int,
    dst: Array,
    dst_bytes: Array,
    dst_offsets: Array,
    src: Array,
    src_bytes: Array,
    src_offsets: Array,
    stream: Stream = None,
) -> None:
    """An all-to-all with a length and an offset for each member, both in bytes.

    The four tables are arrays of int64 on the device, which reads them when the call runs. So
    nothing checks that the blocks lie within `dst` and `src`.
    """
    _run(_alltoallv, team, dst, src, (dst_bytes, dst_offsets, src_bytes, src_offsets), stream)


def _alltoallv_packed(
    team: int, dest: Memory, source: Memory, arrays: tuple[Array, ...], stream: int
) -> None:
    tables = _tables(team, arrays[:4], True)
    status = 0 if arrays[4] is None else address_of(arrays[4], "status", ("int32",), 1, True)
    _native.rocshmem_alltoallvmem_packed_on_stream(
        team, dest[0], dest[1] * dest[3], *tables[:2], source[0], *tables[2:], status, stream
    )


def alltoallv_packed(
    team: int,
    dst: Array,
    dst_bytes: Array,
    dst_offsets: Array,
    src: Array,
    src_bytes: Array,
    src_offsets: Array,
    status: Array = None,
    stream: Stream = None,
) -> None:
    """An alltoallv in which only the senders know the lengths.

    The blocks arrive in `dst` in the order of their senders, and the call fills `dst_bytes` and
    `dst_offsets`. If they exceed any member's `dst`, then no `dst` changes, and the one int32 of
    `status` becomes non-zero. With no `status`, that fails the job.
    """
    tables = (dst_bytes, dst_offsets, src_bytes, src_offsets, status)
    _run(_alltoallv_packed, team, dst, src, tables, stream)


class _Norm(NamedTuple):
    src: Array
    weight: Array
    epsilon: float
    residual: Array
    residual_out: Array
    fp8: Array
    fp8_scale: Array
    fp8_row_scales: Array


def _allreduce_rmsnorm(team: int, dest: Memory, source: Memory, norm: _Norm, stream: int) -> None:
    _check_counts(dest, source)
    _, count, name, _, _ = dest
    if name not in _HALVES:
        raise TypeError(f"RMSNorm takes float16 or bfloat16, and not {name}.")
    rows, hidden = _arrays.rows_of(norm.src)

    def optional(role: str, types: tuple[str, ...], length: int, is_written: bool) -> int:
        array = getattr(norm, role)
        return 0 if array is None else address_of(array, role, types, length, is_written)

    fp8 = optional("fp8", tuple(_FP8_FORMATS), count, True)
    _native.allreduce_rmsnorm(
        team,
        dest[0],
        source[0],
        rows,
        hidden,
        _HALVES[name],
        optional("residual", (name,), count, False),
        optional("residual_out", (name,), count, True),
        address_of(norm.weight, "weight", (name,), hidden, False),
        norm.epsilon,
        fp8,
        _FP8_FORMATS[memory_of(norm.fp8)[2]] if fp8 else 0,
        optional("fp8_scale", ("float32",), 1, False),
        optional("fp8_row_scales", ("float32",), rows, True),
        stream,
    )


def allreduce_rmsnorm(
    team: int,
    dst: Array,
    src: Array,
    weight: Array,
    epsilon: float = 1e-6,
    *,
    residual: Array = None,
    residual_out: Array = None,
    fp8: Array = None,
    fp8_scale: Array = None,
    fp8_row_scales: Array = None,
    stream: Stream = None,
) -> None:
    """Sums `src` over the team, adds `residual`, and applies RMSNorm along the last dimension.

    The type is float16 or bfloat16, and a row's length is a multiple of 8. `residual_out` gets the
    value before the norm, and may be `residual` or `src`. `fp8`, of the type float8_e4m3fn or
    float8_e4m3fnuz, gets `dst` divided by the float32 `fp8_scale`. With `fp8_row_scales` instead,
    the call chooses a scale for each row, and stores it there.
    """
    norm = _Norm(src, weight, epsilon, residual, residual_out, fp8, fp8_scale, fp8_row_scales)
    _run(_allreduce_rmsnorm, team, dst, src, norm, stream)


def barrier(team: int, stream: Stream = None) -> None:
    """Holds the stream until all members have arrived, and their earlier puts are complete."""
    _native.rocshmem_barrier_on_stream(team, _streams.handle_of(stream))
    _streams.finish(stream)


def barrier_all(stream: Stream = None) -> None:
    """A barrier of all PEs."""
    barrier(ROCSHMEM_TEAM_WORLD, stream)
