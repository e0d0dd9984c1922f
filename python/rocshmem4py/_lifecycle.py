"""Starts and ends the job."""

import ctypes
import os
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import _job, _native, _rendezvous, _streams
from ._rendezvous import Place

_LOCAL_RANKS = ("LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID")
_made_process_group = False


def _choose_device(device: int | None) -> int:
    torch = sys.modules.get("torch") if _streams.HAS_GPU else None
    variable = next((name for name in _LOCAL_RANKS if name in os.environ), None)
    if device is not None:
        if device < 0:
            raise ValueError(f"the device is {device}, but devices count from 0.")
        chosen = _native.choose_device(device, False)
    elif torch and torch.cuda.is_initialized():
        chosen = _native.choose_device(torch.cuda.current_device(), False)
    else:
        local_rank = _rendezvous.number(variable) if variable else _streams.CURRENT_DEVICE
        chosen = _native.choose_device(local_rank, True)
    if torch and torch.cuda.is_available():
        torch.cuda.set_device(chosen)
    return chosen


def _start(find_place: Callable[[], Place], device: int | None = None) -> None:
    if _job.running is not None:
        _job.running.nested_inits += 1
        return
    device = _choose_device(device)  # first, since a process group may need it for the id
    rank, size, unique_id = find_place()
    in_memory = _rendezvous.id_in_memory(unique_id)
    try:
        _native.start_job(rank, size, ctypes.addressof(in_memory))
        _job.running = _job.Job(rank, size, device)
    except _native.Error:
        raise
    except BaseException:
        with suppress(_native.Error):  # Ctrl-C may have come too late to stop the start.
            _native.abort_job()
            _native.end_job(False)
        raise
    for hook in _job.start_hooks:
        hook()


def init(group: Any = None, *, device: int | None = None) -> None:
    """Collective. Starts a job under torchrun, under mpirun, or of this process alone.

    If `group` is a process group of PyTorch's, or an mpi4py communicator, its ranks become the PEs.
    With none, PyTorch's default group does so if there is one.

    `device` is this PE's GPU. The default is PyTorch's current one if PyTorch has used a GPU, and
    otherwise follows from the launcher's local rank.

    An init inside a running job only nests, and needs a finalize of its own.
    """
    dist = sys.modules.get("torch.distributed")
    if hasattr(group, "Get_rank"):
        _start(lambda: _rendezvous.of_mpi(group), device)
    elif group is not None or (dist and dist.is_available() and dist.is_initialized()):
        _start(lambda: _rendezvous.of_group(group), device)
    else:
        _start(_rendezvous.of_launcher, device)


def finalize() -> None:
    """Collective. Waits for this PE's device and for the other PEs, and ends the job.

    Tensors that still view the heap stay valid, and the heap goes with the last of them. After a
    failure the call waits for no other PE, and a new job may follow.
    """
    job = _job.current()
    if job.nested_inits > 0:
        job.nested_inits -= 1
        return
    _streams.synchronize_device()
    for close in list(job.table_closers):
        close()
    _job.running = None
    kept = _native.end_job(len(job.leases) > 0)
    if kept:
        weakref.finalize(job, _native.release_job, kept).atexit = False


def rocshmem_init() -> None:
    """The same as init, with no arguments."""
    init()


def rocshmem_init_attr(rank: int, nranks: int, unique_id: bytes) -> int:
    """Collective. Joins the job `unique_id` as PE `rank` of `nranks`, on the current device."""
    device = _native.choose_device(_streams.CURRENT_DEVICE, False)
    _start(lambda: Place(rank, nranks, unique_id), device)
    return _native.CONSTANTS["ROCSHMEM_SUCCESS"]


def init_rocshmem_by_uniqueid(group: Any) -> None:
    """Collective. Starts a job of the ranks of a PyTorch process group."""
    _start(lambda: _rendezvous.of_group(group))


def init_with_mpi(mpi_comm: Any = None) -> None:
    """Collective. Starts a job of the ranks of an mpi4py communicator, by default COMM_WORLD."""
    _start(lambda: _rendezvous.of_mpi(mpi_comm))


def init_with_torch(
    group: Any = None, backend: str = "cpu:gloo,cuda:nccl", init_method: str | None = None
) -> None:
    """Collective. Starts a job of a process group's ranks, and first torch.distributed if need be.

    On the cpu platform, the default `backend` comes down to Gloo.
    """
    import torch.distributed as dist

    global _made_process_group
    if not dist.is_initialized():
        _choose_device(None)
        is_gloo = backend == "cpu:gloo,cuda:nccl" and not _streams.HAS_GPU
        dist.init_process_group("gloo" if is_gloo else backend, init_method=init_method)
        _made_process_group = True
    init_rocshmem_by_uniqueid(group)


def finalize_with_torch() -> None:
    """Collective. Ends the job, and torch.distributed too if init_with_torch has started it."""
    import torch.distributed as dist

    global _made_process_group
    finalize()
    if _made_process_group and _job.running is None:
        _made_process_group = False
        if dist.is_initialized():
            dist.destroy_process_group()


rocshmem_finalize = finalize_with_mpi = finalize
