"""The collectives as torch.compile sees them.

Each is an operator that returns new tensors, which the compiler may then place as it likes. Each
also has an ordered effect, so that no rank's compiler drops it or swaps it with another.
"""

import torch
from torch import Tensor

from .. import _collectives
from .._streams import Stream


@torch.library.custom_op("rocshmem::collective", mutates_args=())
def _collective(name: str, team: int, src: Tensor, shape: list[int], op: str, root: int) -> Tensor:
    dst = src.new_empty(shape)
    extra = {"allreduce": (op,), "reduce_scatter": (op,), "broadcast": (root,)}.get(name, ())
    getattr(_collectives, name)(team, dst, src, *extra)
    return dst


@_collective.register_fake
def _(name: str, team: int, src: Tensor, shape: list[int], op: str, root: int) -> Tensor:
    return src.new_empty(shape)


def _norm_outputs(
    team: int,
    src: Tensor,
    weight: Tensor,
    epsilon: float,
    residual: Tensor | None,
    keeps_residual: bool,
    fp8_type: torch.dtype | None,
    fp8_scale: Tensor | None,
    has_row_scales: bool,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Gives dst, residual_out, fp8 and fp8_row_scales. Those that are not wanted are empty."""
    return (
        src.new_empty(src.shape),
        src.new_empty(src.shape if keeps_residual else 0),
        src.new_empty(src.shape if fp8_type else 0, dtype=fp8_type),
        src.new_empty(src.shape[:-1] if has_row_scales else 0, dtype=torch.float32),
    )


@torch.library.custom_op("rocshmem::allreduce_rmsnorm", mutates_args=())
def _rmsnorm(
    team: int,
    src: Tensor,
    weight: Tensor,
    epsilon: float,
    residual: Tensor | None,
    keeps_residual: bool,
    fp8_type: torch.dtype | None,
    fp8_scale: Tensor | None,
    has_row_scales: bool,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    dst, added, fp8, scales = _norm_outputs(
        team, src, weight, epsilon, residual, keeps_residual, fp8_type, fp8_scale, has_row_scales
    )
    _collectives.allreduce_rmsnorm(
        team,
        dst,
        src,
        weight.contiguous(),
        epsilon,
        residual=None if residual is None else residual.contiguous(),
        residual_out=added if keeps_residual else None,
        fp8=fp8 if fp8_type else None,
        fp8_scale=fp8_scale,
        fp8_row_scales=scales if has_row_scales else None,
    )
    return dst, added, fp8, scales


_rmsnorm.register_fake(_norm_outputs)
for _operator in (_collective, _rmsnorm):
    _operator.register_effect(torch.library.EffectType.ORDERED)


def _handle(team: int) -> int:
    """A Team as a plain int. PyTorch 2.11 cannot trace int(team)."""
    return team.real


def _check(dst: Tensor, src: Tensor, stream: Stream) -> None:
    if stream is not None:
        raise ValueError("a compiled call runs on the current stream, so give no stream.")
    if dst.dtype != src.dtype:
        raise TypeError(f"dst has the type {dst.dtype} and src {src.dtype}. Give both the same.")


def _run(
    name: str, team: int, dst: Tensor, src: Tensor, stream: Stream, op: str = "", root: int = 0
) -> None:
    _check(dst, src, stream)
    dst.detach().copy_(_collective(name, _handle(team), src.detach(), list(dst.shape), op, root))


def allreduce(team: int, dst: Tensor, src: Tensor, op: str = "sum", stream: Stream = None) -> None:
    _run("allreduce", team, dst, src, stream, op)


def reduce_scatter(
    team: int, dst: Tensor, src: Tensor, op: str = "sum", stream: Stream = None
) -> None:
    _run("reduce_scatter", team, dst, src, stream, op)


def allgather(team: int, dst: Tensor, src: Tensor, stream: Stream = None) -> None:
    _run("allgather", team, dst, src, stream)


def alltoall(team: int, dst: Tensor, src: Tensor, stream: Stream = None) -> None:
    _run("alltoall", team, dst, src, stream)


def broadcast(team: int, dst: Tensor, src: Tensor, pe_root: int, stream: Stream = None) -> None:
    _run("broadcast", team, dst, src, stream, root=pe_root)


def allreduce_rmsnorm(
    team: int,
    dst: Tensor,
    src: Tensor,
    weight: Tensor,
    epsilon: float = 1e-6,
    *,
    residual: Tensor | None = None,
    residual_out: Tensor | None = None,
    fp8: Tensor | None = None,
    fp8_scale: Tensor | None = None,
    fp8_row_scales: Tensor | None = None,
    stream: Stream = None,
) -> None:
    _check(dst, src, stream)
    results = _rmsnorm(
        _handle(team),
        src.detach(),
        weight.detach(),
        epsilon,
        None if residual is None else residual.detach(),
        residual_out is not None,
        None if fp8 is None else fp8.dtype,
        fp8_scale,
        fp8_row_scales is not None,
    )
    for target, result in zip((dst, residual_out, fp8, fp8_row_scales), results, strict=True):
        if target is not None:
            target.detach().copy_(result.view(target.shape))
