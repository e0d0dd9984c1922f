"""The collectives of a model's inner loop, which on dense tensors go straight to C."""

from functools import wraps

import torch
from torch import Tensor
from torch.compiler import is_compiling

from .. import _collectives
from .._native import CONSTANTS, enqueue_on_tensors
from .._streams import HAS_GPU, Stream, handle_of
from . import _compiled

_EXCHANGE = torch.Tensor.__dlpack_c_exchange_api__
_OPS = {op: CONSTANTS["ROCSHMEM_" + op.upper()] for op in ("sum", "prod", "min", "max")}
_ALLREDUCE, _REDUCE_SCATTER, _ALLGATHER, _ALLTOALL, _BROADCAST = (
    CONSTANTS["RSM_OP_" + name]
    for name in ("ALLREDUCE", "REDUCE_SCATTER", "ALLGATHER", "ALLTOALL", "BROADCAST")
)


def _enqueue(
    operation: int, team: int, dst: Tensor, src: Tensor, op_or_root: int | None, stream: Stream
) -> object:
    """Gives a false value, and does nothing, if the call needs the general path."""
    return (
        type(dst) is type(src) is Tensor
        and (HAS_GPU or stream is not None)
        and not (dst.is_neg() or src.is_neg())
        and enqueue_on_tensors(
            _EXCHANGE, operation, team, dst, src, op_or_root, handle_of(stream, dst)
        )
    )


@wraps(_collectives.allreduce)
def allreduce(team: int, dst: Tensor, src: Tensor, op: str = "sum", stream: Stream = None) -> None:
    if is_compiling():
        _compiled.allreduce(team, dst, src, op, stream)
    elif not _enqueue(_ALLREDUCE, team, dst, src, _OPS.get(str(op)), stream):
        _collectives.allreduce(team, dst, src, op, stream)


@wraps(_collectives.reduce_scatter)
def reduce_scatter(
    team: int, dst: Tensor, src: Tensor, op: str = "sum", stream: Stream = None
) -> None:
    if is_compiling():
        _compiled.reduce_scatter(team, dst, src, op, stream)
    elif not _enqueue(_REDUCE_SCATTER, team, dst, src, _OPS.get(str(op)), stream):
        _collectives.reduce_scatter(team, dst, src, op, stream)


@wraps(_collectives.allgather)
def allgather(team: int, dst: Tensor, src: Tensor, stream: Stream = None) -> None:
    if is_compiling():
        _compiled.allgather(team, dst, src, stream)
    elif not _enqueue(_ALLGATHER, team, dst, src, 0, stream):
        _collectives.allgather(team, dst, src, stream)


@wraps(_collectives.alltoall)
def alltoall(team: int, dst: Tensor, src: Tensor, stream: Stream = None) -> None:
    if is_compiling():
        _compiled.alltoall(team, dst, src, stream)
    elif not _enqueue(_ALLTOALL, team, dst, src, 0, stream):
        _collectives.alltoall(team, dst, src, stream)


@wraps(_collectives.broadcast)
def broadcast(team: int, dst: Tensor, src: Tensor, pe_root: int, stream: Stream = None) -> None:
    if is_compiling():
        _compiled.broadcast(team, dst, src, pe_root, stream)
    elif not _enqueue(_BROADCAST, team, dst, src, pe_root, stream):
        _collectives.broadcast(team, dst, src, pe_root, stream)
