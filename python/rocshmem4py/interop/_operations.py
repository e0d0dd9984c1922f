"""torch.distributed's operations, as actions on a lane. Tensors may have any strides."""

import array
import contextlib
import itertools
import math
from collections.abc import Iterator

import torch
import torch.distributed as dist
from torch import Tensor

from .. import _native
from .._arrays import dense_copy, is_lazy
from .._native import CONSTANTS, Error
from ._lanes import Lane

_TYPES = {
    torch.bool: "Uint8",
    torch.int8: "Int8",
    torch.uint8: "Uint8",
    torch.int32: "Int32",
    torch.uint32: "Uint32",
    torch.int64: "Int64",
    torch.uint64: "Uint64",
    torch.float16: "Float16",
    torch.bfloat16: "Bfloat16",
    torch.float32: "Float32",
    torch.float64: "Float64",
    torch.float8_e4m3fn: "Float8e4m3",
    torch.float8_e5m2: "Float8e5m2",
}
_OPERATORS = {
    "SUM": "Sum",
    "PRODUCT": "Prod",
    "MIN": "Min",
    "MAX": "Max",
    "AVG": "Avg",
    "PREMUL_SUM": "Sum",
}
_BOOLEAN_OPERATORS = {
    "SUM": "Max",
    "PRODUCT": "Min",
    "MIN": "Min",
    "MAX": "Max",
    "BOR": "Max",
    "BAND": "Min",
}


def refuse(lane: Lane) -> None:
    """Takes this rank's turn with a call that has no valid type, so that no other waits for it."""
    with contextlib.suppress(Error):
        lane.call(_native.ncclAllReduce, 0, 0, 0, CONSTANTS["ncclNumTypes"], CONSTANTS["ncclSum"])


def _dense(tensor: Tensor) -> Tensor:
    return tensor if tensor.is_contiguous() and not is_lazy(tensor) else dense_copy(tensor)


@contextlib.contextmanager
def _written(tensor: Tensor) -> Iterator[Tensor]:
    dense = _dense(tensor)
    yield dense
    if dense is not tensor:
        tensor.copy_(dense)


def _require_like(tensors: list[Tensor], model: Tensor, count: int | None = None) -> None:
    for tensor in tensors:
        if tensor.dtype != model.dtype:
            raise TypeError(
                f"the tensors have the types {tensor.dtype} and {model.dtype}. Give one."
            )
        if count is not None and tensor.numel() != count:
            raise ValueError(f"a tensor has {tensor.numel()} elements, where {count} are needed.")


def _require_one_each(lane: Lane, items: list[Tensor] | list[int]) -> None:
    if len(items) != lane.size:
        raise ValueError(f"a list has {len(items)} entries, but the group has {lane.size} ranks.")


def _join(tensors: list[Tensor]) -> Tensor:
    return torch.cat([tensor.reshape(-1) for tensor in tensors])


def _room_for(tensors: list[Tensor]) -> Tensor:
    return tensors[0].new_empty(sum(tensor.numel() for tensor in tensors))


def _spread(joined: Tensor, tensors: list[Tensor]) -> None:
    for tensor, part in zip(tensors, joined.split([t.numel() for t in tensors]), strict=True):
        tensor.copy_(part.view(tensor.shape))


def _operands(source: Tensor, op: dist.ReduceOp) -> tuple[Tensor, int, int]:
    """Gives the dense source, and the codes of its type and of the operator."""
    operators = _BOOLEAN_OPERATORS if source.dtype == torch.bool else _OPERATORS
    name = next((each for each in operators if op == getattr(dist.ReduceOp, each)), None)
    if source.dtype not in _TYPES or name is None:
        raise TypeError(
            f"this back end reduces {', '.join(map(str, _TYPES))} with {', '.join(_OPERATORS)}, "
            f"and not {source.dtype} with {getattr(op, 'op', op)}. rocshmem4py.allreduce has more."
        )
    if name == "PREMUL_SUM":
        source = (source * op.__getstate__()[1]).to(source.dtype)
    return (
        _dense(source),
        CONSTANTS["nccl" + _TYPES[source.dtype]],
        CONSTANTS["nccl" + operators[name]],
    )


def allreduce(lane: Lane, tensor: Tensor, op: dist.ReduceOp) -> None:
    with _written(tensor) as dest:
        source, *codes = _operands(dest, op)
        lane.call(_native.ncclAllReduce, source.data_ptr(), dest.data_ptr(), dest.numel(), *codes)


def reduce(lane: Lane, output: Tensor, tensor: Tensor, op: dist.ReduceOp, root: int) -> None:
    source, *codes = _operands(tensor, op)
    with _written(output) as dest:
        lane.call(
            _native.ncclReduce, source.data_ptr(), dest.data_ptr(), source.numel(), *codes, root
        )


def reduce_scatter(lane: Lane, output: Tensor, tensor: Tensor, op: dist.ReduceOp) -> None:
    _require_like([tensor], output, output.numel() * lane.size)
    source, *codes = _operands(tensor, op)
    with _written(output) as dest:
        lane.call(
            _native.ncclReduceScatter, source.data_ptr(), dest.data_ptr(), dest.numel(), *codes
        )


def reduce_scatter_list(lane: Lane, output: Tensor, parts: list[Tensor], op: dist.ReduceOp) -> None:
    _require_one_each(lane, parts)
    _require_like(parts, output)
    _require_like([parts[lane.rank]], output, output.numel())
    if all(part.numel() == output.numel() for part in parts):
        reduce_scatter(lane, output, _join(parts), op)
        return
    for root, part in enumerate(parts):
        reduce(lane, output if root == lane.rank else part.new_empty(0), part, op, root)


def broadcast(lane: Lane, tensor: Tensor, root: int) -> None:
    with contextlib.nullcontext(_dense(tensor)) if root == lane.rank else _written(tensor) as dense:
        lane.call(_native.ncclBcast, dense.data_ptr(), dense.nbytes, root)


def allgather(lane: Lane, output: Tensor, tensor: Tensor) -> None:
    _require_like([output], tensor, tensor.numel() * lane.size)
    source = _dense(tensor)
    with _written(output) as dest:
        lane.call(_native.ncclAllGather, source.data_ptr(), dest.data_ptr(), source.nbytes)


def allgather_list(lane: Lane, outputs: list[Tensor], tensor: Tensor) -> None:
    _require_one_each(lane, outputs)
    _require_like(outputs, tensor)
    _require_like([outputs[lane.rank]], tensor, tensor.numel())
    if all(output.numel() == tensor.numel() for output in outputs):
        joined = _room_for(outputs)
        allgather(lane, joined, tensor)
        _spread(joined, outputs)
        return
    outputs[lane.rank].copy_(tensor.reshape(outputs[lane.rank].shape))
    for root, output in enumerate(outputs):
        broadcast(lane, output, root)


def gather(lane: Lane, output: Tensor, tensor: Tensor, root: int) -> None:
    if root == lane.rank:
        _require_like([output], tensor, tensor.numel() * lane.size)
    source = _dense(tensor)
    with _written(output) as dest:
        lane.call(_native.ncclGather, source.data_ptr(), dest.data_ptr(), source.nbytes, root)


def gather_list(lane: Lane, outputs: list[Tensor], tensor: Tensor, root: int) -> None:
    if root != lane.rank:
        gather(lane, tensor.new_empty(0), tensor, root)
        return
    _require_one_each(lane, outputs)
    _require_like(outputs, tensor, tensor.numel())
    joined = _room_for(outputs)
    gather(lane, joined, tensor, root)
    _spread(joined, outputs)


def scatter(lane: Lane, output: Tensor, parts: list[Tensor], root: int) -> None:
    if root == lane.rank:
        _require_one_each(lane, parts)
        _require_like(parts, output, output.numel())
    source = _join(parts) if root == lane.rank else output.new_empty(0)
    with _written(output) as dest:
        lane.call(_native.ncclScatter, source.data_ptr(), dest.data_ptr(), dest.nbytes, root)


def _block_bytes(lane: Lane, tensor: Tensor, splits: list[int]) -> list[int]:
    rows, *rest = tensor.shape or (1,)
    splits = splits or [rows // lane.size] * lane.size
    _require_one_each(lane, splits)
    if sum(splits) != rows or min(splits) < 0:
        raise ValueError(f"the splits {splits} do not divide the tensor's {rows} rows.")
    return [split * math.prod(rest) * tensor.dtype.itemsize for split in splits]


def _table(lengths: list[int]) -> "array.array[int]":
    """The lengths, followed by their offsets."""
    return array.array("Q", [*lengths, *itertools.accumulate(lengths[:-1], initial=0)])


def alltoall(
    lane: Lane, output: Tensor, tensor: Tensor, output_splits: list[int], splits: list[int]
) -> None:
    is_even = not splits and not output_splits
    _require_like([output], tensor, tensor.numel() if is_even else None)
    sent, received = _block_bytes(lane, tensor, splits), _block_bytes(lane, output, output_splits)
    source = _dense(tensor)
    with _written(output) as dest:
        if source.data_ptr() == dest.data_ptr():
            source = source.clone()
        if is_even:
            lane.call(_native.ncclAlltoAll, source.data_ptr(), dest.data_ptr(), sent[0])
            return
        tables = _table(sent), _table(received)
        (sends, _), (receives, _) = (table.buffer_info() for table in tables)
        half = lane.size * tables[0].itemsize
        lane.call(
            _native.ncclAlltoAllv,
            source.data_ptr(),
            sends,
            sends + half,
            dest.data_ptr(),
            receives,
            receives + half,
        )


def alltoall_list(lane: Lane, outputs: list[Tensor], parts: list[Tensor]) -> None:
    _require_one_each(lane, outputs)
    _require_one_each(lane, parts)
    _require_like(outputs + parts, parts[0])
    joined = _room_for(outputs)
    alltoall(lane, joined, _join(parts), [t.numel() for t in outputs], [t.numel() for t in parts])
    _spread(joined, outputs)


def barrier(lane: Lane) -> None:
    allreduce(lane, torch.zeros(1, device=lane.device), dist.ReduceOp.SUM)


# A message's lane has two ranks.
SENDER, RECEIVER = 0, 1


def send(lane: Lane, tensor: Tensor) -> None:
    source = _dense(tensor)
    lane.call(_native.ncclSend, source.data_ptr(), source.nbytes, RECEIVER)


def receive(lane: Lane, tensor: Tensor) -> None:
    with _written(tensor) as dest:
        lane.call(_native.ncclRecv, dest.data_ptr(), dest.nbytes, SENDER)
