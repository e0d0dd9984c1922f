"""The running job, and the leases that keep its memory alive."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field

from . import _native
from ._native import Error, Failure


class Lease:
    """Every view of some memory holds its lease, so the memory is unused once the lease is gone."""

    def __init__(self, job: "Job") -> None:
        self.job = job
        job.leases.add(self)


@dataclass
class Block:
    """An allocation on the heap that is freed only when no PE has a view of it."""

    address: int
    nbytes: int
    lease: weakref.ref[Lease]
    is_freed: bool = False


@dataclass(eq=False)
class Job:
    pe: int
    n_pes: int
    device: int
    nested_inits: int = 0
    # Both are in the order of their making, which is the same on every PE.
    blocks: dict[int, Block] = field(default_factory=dict)
    table_closers: list[Callable[[], bool]] = field(default_factory=list)
    leases: weakref.WeakSet[Lease] = field(default_factory=weakref.WeakSet)


running: Job | None = None

# These run at the end of each start of a job.
start_hooks: list[Callable[[], None]] = []


def current() -> Job:
    if running is None:
        raise Error("no job is running. Call rocshmem4py.init first.")
    return running


def is_initialized() -> bool:
    """Tells whether a job is running."""
    return running is not None


def check() -> None:
    """Raises Failure if the job has failed.

    A stream also ends when a failure has stopped its calls. So on a GPU, results are valid only if
    this returns after the stream has ended.
    """
    message = _native.failure_message()
    if message is not None:
        raise Failure(message)
