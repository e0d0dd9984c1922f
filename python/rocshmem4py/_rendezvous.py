"""Carries a unique id from one process to the others, by whatever means they were started with."""

import ctypes
import itertools
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._native import Error

ID_BYTES = _native.CONSTANTS["ROCSHMEM_UNIQUE_ID_BYTES"]
PATIENCE_SECONDS = 600.0

_starts = itertools.count()
_stores: list[Any] = []  # A store's server may be in this process, and others still need it.


class Place(NamedTuple):
    """A process's place in a job that is about to start."""

    rank: int
    size: int
    unique_id: bytes


def rocshmem_get_uniqueid() -> bytes:
    """Makes the id of one new job. This process must live until all PEs have joined."""
    made = ctypes.create_string_buffer(ID_BYTES)
    _native.rocshmem_get_uniqueid(ctypes.addressof(made))
    return made.raw


def id_in_memory(unique_id: bytes) -> "ctypes.Array[ctypes.c_char]":
    if memoryview(unique_id).nbytes != ID_BYTES:
        raise ValueError(f"a unique id has {ID_BYTES} bytes, and this one has {len(unique_id)}.")
    return ctypes.create_string_buffer(bytes(unique_id), ID_BYTES)


def _go_on() -> None:
    pass


def poll(is_done: Callable[[], bool], seconds: float, check: Callable[[], None] = _go_on) -> bool:
    """Gives false if the time runs out. It yields to Ctrl-C, and to an exception from `check`."""
    start = time.monotonic()
    while not is_done():
        check()
        waited = time.monotonic() - start
        if waited > seconds:
            return False
        time.sleep(min(0.05, waited / 10))
    return True


def _await_id(
    has_arrived: Callable[[], bool], seconds: float, check: Callable[[], None] = _go_on
) -> None:
    if not poll(has_arrived, seconds, check):
        raise _native.Failure(
            f"rank 0 has sent no unique id in {seconds:g} s. Check that it makes the same call."
        )


def store_key(name: str) -> str:
    """torchrun keeps its store when it restarts the ranks."""
    return f"rocshmem/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}/{name}"


def through_store(
    store: Any, key: str, rank: int, seconds: float, check: Callable[[], None] = _go_on
) -> bytes:
    if rank == 0:
        store.set(key, rocshmem_get_uniqueid())
    _await_id(lambda: store.check([key]), seconds, check)
    return bytes(store.get(key))


def of_group(group: Any) -> Place:
    import torch.distributed as dist

    group = group or dist.group.WORLD
    rank = dist.get_rank(group)
    if rank < 0:
        raise ValueError("this process is not a member of the group. Only its members may call.")
    box = [rocshmem_get_uniqueid() if rank == 0 else b""]
    dist.broadcast_object_list(box, src=dist.get_global_rank(group, 0), group=group)
    return Place(rank, dist.get_world_size(group), box[0])


def of_torchrun() -> Place:
    import torch.distributed as dist

    store, rank, size = next(dist.rendezvous("env://"))
    _stores[:] = [store]
    key = store_key(f"job/{next(_starts)}")
    return Place(rank, size, through_store(store, key, rank, PATIENCE_SECONDS))


def of_mpi(communicator: Any) -> Place:
    if communicator is None:
        try:
            from mpi4py import MPI
        except ImportError as error:
            raise Error(
                "starting through MPI needs mpi4py. Install it, or start the ranks with torchrun."
            ) from error
        communicator = MPI.COMM_WORLD
    rank = communicator.Get_rank()
    unique_id = communicator.bcast(rocshmem_get_uniqueid() if rank == 0 else None, root=0)
    return Place(rank, communicator.Get_size(), unique_id)


def of_one_node_under_mpirun() -> Place:
    """The id goes through a file in mpirun's private folder, which mpirun removes at the end."""
    rank, size = number("OMPI_COMM_WORLD_RANK"), number("OMPI_COMM_WORLD_SIZE")
    name = f"rocshmem4py-{os.environ['PMIX_NAMESPACE']}-{next(_starts)}-id"
    path = Path(os.environ["PMIX_SERVER_TMPDIR"], name)
    if rank == 0:
        draft = path.with_name(name + ".draft")
        draft.write_bytes(rocshmem_get_uniqueid())
        draft.rename(path)
    _await_id(path.exists, PATIENCE_SECONDS)
    return Place(rank, size, path.read_bytes())


def number(variable: str) -> int:
    try:
        return int(os.environ[variable])
    except ValueError:
        raise ValueError(f"{variable} is {os.environ[variable]!r}, but must be a number.") from None


def of_launcher() -> Place:
    given = os.environ
    if "RANK" in given and "WORLD_SIZE" in given:
        return of_torchrun()
    if "OMPI_COMM_WORLD_SIZE" in given and "PMIX_SERVER_TMPDIR" in given:
        is_one_node = given["OMPI_COMM_WORLD_SIZE"] == given.get("OMPI_COMM_WORLD_LOCAL_SIZE")
        return of_one_node_under_mpirun() if is_one_node else of_mpi(None)
    if "PMI_RANK" in given or "PMIX_RANK" in given:
        return of_mpi(None)
    return Place(0, 1, rocshmem_get_uniqueid())
