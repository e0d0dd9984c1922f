"""Tensors on the symmetric heap, and the library's calls in a form that torch.compile can take.

Importing this module also registers the torch.distributed back end "rocshmem".
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import ParamSpec

import torch
from torch.compiler import is_compiling

from .. import _collectives, _heap, _job, _transfers
from .._buffers import Buffer
from . import _compiled, _dense, _process_group

_process_group.register()

_Parameters = ParamSpec("_Parameters")


def _compilable(eager: Callable[_Parameters, None]) -> Callable[_Parameters, None]:
    """A call that has no operator runs between two graphs. That is so for the calls that name
    memory on a peer, since a compiler may move a tensor, and assumes that no peer writes it."""
    compiled = getattr(_compiled, eager.__name__, None) or torch._disable_dynamo(eager)

    @functools.wraps(eager)
    def call(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> None:
        (compiled if is_compiling() else eager)(*arguments, **named)

    return call


allgather = _dense.allgather
allreduce = _dense.allreduce
allreduce_rmsnorm = _compilable(_collectives.allreduce_rmsnorm)
alltoall = _dense.alltoall
alltoallv = _compilable(_collectives.alltoallv)
alltoallv_packed = _compilable(_collectives.alltoallv_packed)
barrier = _compilable(_collectives.barrier)
barrier_all = _compilable(_collectives.barrier_all)
broadcast = _dense.broadcast
reduce_scatter = _dense.reduce_scatter
get = _compilable(_transfers.get)
put = _compilable(_transfers.put)
put_signal = _compilable(_transfers.put_signal)
quiet = _compilable(_transfers.quiet)
signal_op = _compilable(_transfers.signal_op)
signal_wait = _compilable(_transfers.signal_wait)


def as_tensor(buffer: Buffer, dtype: torch.dtype, shape: Sequence[int]) -> torch.Tensor:
    """Views a buffer, such as a table's local rows, as a contiguous tensor."""
    needed = math.prod(shape) * dtype.itemsize
    if needed > buffer.nbytes:
        raise ValueError(f"the tensor needs {needed} bytes, and the buffer has {buffer.nbytes}.")
    return _view(buffer, dtype, 0, shape, ())


def _view(
    buffer: Buffer, dtype: torch.dtype, offset: int, shape: Sequence[int], strides: Sequence[int]
) -> torch.Tensor:
    # A tensor from view() would have a base, which free_tensor could not empty.
    storage = torch.from_dlpack(buffer).untyped_storage()
    return torch.empty(0, dtype=dtype, device=storage.device).set_(storage, offset, shape, strides)


def create_tensor(shape: int | Sequence[int], dtype: torch.dtype = torch.float32) -> torch.Tensor:
    """Collective. Allocates a tensor on the heap of every PE. It is not initialised."""
    try:
        sizes = torch.empty(shape, dtype=dtype, device="meta")
    except (TypeError, RuntimeError):
        _heap.refuse_allocation()
        raise
    tensor = _view(_heap.SymmetricBuffer(max(1, sizes.nbytes)), sizes.dtype, 0, sizes.shape, ())
    setattr(tensor, "__symm_tensor__", True)  # noqa: B010
    return tensor


def free_tensor(tensor: torch.Tensor) -> None:
    """Collective. Empties a tensor from create_tensor. Its other views stay valid, and the memory
    is reused once no PE has one."""
    job, address = _job.running, tensor.untyped_storage().data_ptr()
    block = job.blocks.get(address) if job else None
    if job and block is None and not (address and hasattr(tensor, "__symm_tensor__")):
        _heap.rocshmem_free(0)  # This PE's turn, so that the others do not wait for it.
        raise ValueError("the tensor is not from create_tensor, or has been freed.")
    with torch.inference_mode():
        tensor.set_()
    if job and block:
        _heap.free_block(job, block)


def get_peer_tensor(tensor: torch.Tensor, peer: int) -> torch.Tensor:
    """Views `peer`'s copy of a tensor on the heap, or of any view of one."""
    storage = tensor.untyped_storage()
    address = storage.data_ptr()
    buffer = Buffer(_heap.peer_address(address, peer), storage.nbytes(), _heap.find_lease(address))
    return _view(buffer, tensor.dtype, tensor.storage_offset(), tensor.shape, tensor.stride())


def get_heap_bases(tensor: torch.Tensor) -> torch.Tensor:
    """Gives the address of each PE's copy of a tensor, with 0 for a PE that is not mapped."""
    bases = _heap.rocshmem_get_heap_bases(tensor.data_ptr())
    return torch.tensor(bases, dtype=torch.int64, device=tensor.device)
