"""The symmetric heap.

A free is collective, so the garbage collector cannot make one, and memory that a tensor still views
must not be reused. So a free only marks its block. The PEs then vote, and release the marked blocks
that none of them views. When the heap is full, they also vote on the blocks that nobody has freed.
"""

import gc
import operator
import weakref
from collections.abc import Callable

from . import _job, _native, _streams
from ._buffers import Buffer
from ._job import Block, Job, Lease
from ._native import Error, Failure
from ._teams import ROCSHMEM_TEAM_WORLD

_VOTE_BITS = 64


def _release_unused(job: Job, candidates: list[Block], freed: int) -> bool:
    """Collective. Tells whether it released any."""
    unused = []
    for first in range(0, len(candidates), _VOTE_BITS):
        batch = candidates[first : first + _VOTE_BITS]
        own = sum(1 << i for i, block in enumerate(batch) if block.lease() is None)
        agreed = _native.vote(ROCSHMEM_TEAM_WORLD, freed, own)
        unused += [block for i, block in enumerate(batch) if agreed >> i & 1]
    if unused and _streams.HAS_GPU:
        _streams.synchronize_device()  # A tensor's kernels may outlive the tensor.
    for block in unused:
        del job.blocks[block.address]
        _native.rocshmem_free(block.address)
    return bool(unused)


def allocate(call: Callable[..., int], *arguments: int) -> int:
    """Collective. Makes one of the library's allocating calls."""
    job = _job.current()
    try:
        return call(*arguments)
    except Failure:
        raise
    except Error:
        gc.collect()
        if not _release_unused(job, list(job.blocks.values()), 0):
            raise
    except (TypeError, ValueError):
        refuse_allocation()
        raise
    return call(*arguments)


def refuse_allocation() -> None:
    """Takes this PE's turn, so that PEs with good arguments do not wait for it."""
    _native.rocshmem_malloc(0)


def free_block(job: Job, block: Block) -> None:
    """Collective. A job that has ended or failed releases its whole heap by itself."""
    if job is _job.running and _native.failure_message() is None and not block.is_freed:
        block.is_freed = True
        marked = [each for each in job.blocks.values() if each.is_freed]
        _release_unused(job, marked, block.address)


def find_lease(address: int) -> Lease:
    job = _job.current()
    for block in job.blocks.values():
        if block.address <= address < block.address + block.nbytes:
            return block.lease() or Lease(job)
    return Lease(job)


def peer_address(address: int, peer: int) -> int:
    found = _native.rocshmem_ptr(address, peer)
    if found:
        return found
    if not _native.rocshmem_ptr(address, _job.current().pe):
        raise ValueError(f"the memory at {address:#x} is not on the symmetric heap.")
    raise Error(
        f"only a network reaches PE {peer}, so its memory cannot be viewed. Use put and get."
    )


class SymmetricBuffer(Buffer):
    """Collective. Allocates `nbytes` bytes on the heap of every PE. They are not initialised."""

    def __init__(self, nbytes: int) -> None:
        job = _job.current()
        # An empty buffer takes a byte, so that it has an address of its own.
        address = allocate(_native.rocshmem_malloc, 1 if nbytes == 0 else nbytes)
        lease = Lease(job)
        super().__init__(address, operator.index(nbytes), lease)
        self._job = weakref.ref(job)
        self._block = job.blocks[address] = Block(address, self.nbytes, weakref.ref(lease))

    def free(self) -> None:
        """Collective. The memory is reused once no PE has a view of it."""
        super().free()
        if job := self._job():
            free_block(job, self._block)

    def get_remote_ptr(self, pe: int) -> int:
        """Gives the address of `pe`'s copy, or 0 if only a network reaches that PE."""
        return _native.rocshmem_ptr(self.ptr, pe)


def rocshmem_create_buffer(nbytes: int) -> SymmetricBuffer:
    """Collective. Allocates `nbytes` bytes on the heap of every PE."""
    return SymmetricBuffer(nbytes)


def rocshmem_get_peer_buffer(buffer: Buffer, peer: int) -> Buffer:
    """Gives a view of `peer`'s copy of a buffer."""
    return Buffer(peer_address(buffer.ptr, peer), buffer.nbytes, buffer._live_lease())


def rocshmem_get_heap_bases(ptr: int) -> list[int]:
    """Gives the address of each PE's copy of `ptr`, with 0 for a PE that is not mapped."""
    job = _job.current()
    peer_address(ptr, job.pe)
    return [_native.rocshmem_ptr(ptr, pe) for pe in range(job.n_pes)]


def rocshmem_malloc(size: int) -> int:
    """Collective. Allocates `size` bytes, which last until rocshmem_free."""
    return allocate(_native.rocshmem_malloc, size)


def rocshmem_calloc(count: int, size: int) -> int:
    """Collective. Allocates `count` * `size` bytes, and zeroes them."""
    return allocate(_native.rocshmem_calloc, count, size)


def rocshmem_align(alignment: int, size: int) -> int:
    """Collective. Allocates `size` bytes at a multiple of `alignment`."""
    return allocate(_native.rocshmem_align, alignment, size)


def rocshmem_free(ptr: int) -> None:
    """Collective. Frees an allocation. After finalize it does nothing."""
    job = _job.running
    if job is None or _native.failure_message() is not None:
        return
    if ptr in job.blocks:
        free_block(job, job.blocks[ptr])
    else:
        _native.rocshmem_free(ptr)
