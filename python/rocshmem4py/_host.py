"""The C interface's other host calls, under their own names. Addresses and streams are ints."""

import enum

from . import _job, _native, _streams
from ._native import CONSTANTS
from ._teams import ROCSHMEM_TEAM_INVALID, ROCSHMEM_TEAM_WORLD

ROCSHMEM_SUCCESS = CONSTANTS["ROCSHMEM_SUCCESS"]
ROCSHMEM_ERROR = CONSTANTS["ROCSHMEM_ERROR"]
ROCSHMEM_SIGNAL_SET = CONSTANTS["ROCSHMEM_SIGNAL_SET"]
ROCSHMEM_SIGNAL_ADD = CONSTANTS["ROCSHMEM_SIGNAL_ADD"]
ROCSHMEM_CMP_EQ = CONSTANTS["ROCSHMEM_CMP_EQ"]
ROCSHMEM_CMP_NE = CONSTANTS["ROCSHMEM_CMP_NE"]
ROCSHMEM_CMP_GT = CONSTANTS["ROCSHMEM_CMP_GT"]
ROCSHMEM_CMP_GE = CONSTANTS["ROCSHMEM_CMP_GE"]
ROCSHMEM_CMP_LT = CONSTANTS["ROCSHMEM_CMP_LT"]
ROCSHMEM_CMP_LE = CONSTANTS["ROCSHMEM_CMP_LE"]


class BackendType(enum.IntEnum):
    """How data travels between the job's PEs."""

    GDA_BACKEND = CONSTANTS["GDA_BACKEND"]
    RO_BACKEND = CONSTANTS["RO_BACKEND"]
    IPC_BACKEND = CONSTANTS["IPC_BACKEND"]


def rocshmem_my_pe() -> int:
    """Gives this PE's number, from 0."""
    return _job.current().pe


def rocshmem_n_pes() -> int:
    """Gives the number of PEs in the job."""
    return _job.current().n_pes


def rocshmem_query_backend_type() -> BackendType:
    """Gives the running job's back end."""
    return BackendType(_native.rocshmem_query_backend_type())


def rocshmem_global_exit(status: int) -> None:
    """Ends every PE's process with that exit status. One PE may call it alone."""
    _native.rocshmem_global_exit(status)


def rocshmem_hipmodule_init(module: int, stream: int | None = None) -> int:
    """Lets the kernels of a loaded module see the job. With no stream, it waits until they do."""
    _native.rocshmem_hipmodule_init(module, stream or _streams.PER_THREAD)
    if not stream:
        _native.await_any_stream(_job.current().device, _streams.PER_THREAD, _streams.FOREVER_MS)
    return ROCSHMEM_SUCCESS


def rocshmem_get_device_ctx() -> int:
    """Gives the first word of the kernels' default context."""
    return _native.rocshmem_get_device_ctx()


def rocshmem_dump_stats() -> None:
    """With ROCSHMEM_STATS=1, prints this PE's counters."""
    _native.rocshmem_dump_stats()


def rocshmem_reset_stats() -> None:
    """With ROCSHMEM_STATS=1, zeroes this PE's counters."""
    _native.rocshmem_reset_stats()


def rocshmem_ptr(dest: int, pe: int) -> int:
    """Gives the address of `pe`'s copy of `dest`, or 0 if this PE does not map one."""
    return _native.rocshmem_ptr(dest, pe)


def rocshmem_buffer_register(addr: int, length: int) -> int:
    """Registers local memory, which saves a copy over a network."""
    _native.rocshmem_buffer_register(addr, length)
    return ROCSHMEM_SUCCESS


def rocshmem_buffer_unregister(addr: int) -> int:
    """Ends the registration that starts at `addr`."""
    _native.rocshmem_buffer_unregister(addr)
    return ROCSHMEM_SUCCESS


def rocshmem_buffer_unregister_all() -> None:
    """Ends every registration that rocshmem_buffer_register made."""
    _native.rocshmem_buffer_unregister_all()


def rocshmem_buffer_register_symmetric(addr: int, length: int) -> int:
    """Collective. Makes virtual memory symmetric, and gives the address by which calls name it."""
    return _native.rocshmem_buffer_register_symmetric(addr, length)


def rocshmem_buffer_unregister_symmetric(addr: int) -> int:
    """Collective. `addr` is the result of rocshmem_buffer_register_symmetric."""
    _native.rocshmem_buffer_unregister_symmetric(addr)
    return ROCSHMEM_SUCCESS


def rocshmem_barrier(team: int) -> None:
    """Collective. Waits on the host for the team's members, but not for their streams."""
    if team != ROCSHMEM_TEAM_INVALID:
        _native.rocshmem_barrier(team)


def rocshmem_barrier_all() -> None:
    """Collective. Waits on the host for all PEs, but not for their streams."""
    _native.rocshmem_barrier(ROCSHMEM_TEAM_WORLD)


def rocshmem_fence() -> None:
    """Orders the host's earlier operations before its later ones."""
    _native.rocshmem_fence()


def rocshmem_quiet() -> None:
    """Completes the host's earlier operations."""
    _native.rocshmem_quiet()


def rocshmem_putmem(dest: int, source: int, nelems: int, pe: int) -> None:
    """Copies `nelems` bytes to the symmetric `dest` on `pe`, and returns when they have arrived."""
    _native.rocshmem_putmem(dest, source, nelems, pe)


def rocshmem_getmem(dest: int, source: int, nelems: int, pe: int) -> None:
    """Copies `nelems` bytes from the symmetric `source` on `pe`."""
    _native.rocshmem_getmem(dest, source, nelems, pe)


def rocshmem_signal_wait_until(sig_addr: int, cmp: int, cmp_value: int) -> int:
    """Waits on the host until this PE's signal compares as `cmp` says, and gives its value."""
    return _native.rocshmem_signal_wait_until(sig_addr, cmp, cmp_value)


def rocshmem_putmem_on_stream(dest: int, source: int, nelems: int, pe: int, stream: int) -> None:
    """Enqueues a put of `nelems` bytes."""
    _native.rocshmem_putmem_on_stream(dest, source, nelems, pe, stream)


def rocshmem_getmem_on_stream(dest: int, source: int, nelems: int, pe: int, stream: int) -> None:
    """Enqueues a get of `nelems` bytes."""
    _native.rocshmem_getmem_on_stream(dest, source, nelems, pe, stream)


def rocshmem_putmem_signal_on_stream(
    dest: int,
    source: int,
    nelems: int,
    sig_addr: int,
    signal: int,
    sig_op: int,
    pe: int,
    stream: int,
) -> None:
    """Enqueues a put, after which the signal on `pe` is set or added to."""
    _native.rocshmem_putmem_signal_on_stream(
        dest, source, nelems, sig_addr, signal, sig_op, pe, stream
    )


def rocshmem_signal_wait_until_on_stream(
    sig_addr: int, cmp: int, cmp_value: int, stream: int
) -> None:
    """Holds the stream until this PE's signal compares as `cmp` says."""
    _native.rocshmem_signal_wait_until_on_stream(sig_addr, cmp, cmp_value, stream)


def rocshmem_quiet_on_stream(stream: int) -> None:
    """Enqueues the completion of the stream's earlier operations."""
    _native.rocshmem_quiet_on_stream(stream)


def rocshmem_barrier_on_stream(team: int, stream: int) -> None:
    """Collective. Enqueues a barrier of the team."""
    _native.rocshmem_barrier_on_stream(team, stream)


def rocshmem_barrier_all_on_stream(stream: int) -> None:
    """Collective. Enqueues a barrier of all PEs."""
    _native.rocshmem_barrier_on_stream(ROCSHMEM_TEAM_WORLD, stream)


def rocshmem_alltoallmem_on_stream(
    team: int, dest: int, source: int, size: int, stream: int
) -> None:
    """Collective. Enqueues an all-to-all of `size` bytes for each pair of members."""
    _native.rocshmem_alltoallmem_on_stream(team, dest, source, size, stream)


def rocshmem_fcollectmem_on_stream(
    team: int, dest: int, source: int, size: int, stream: int
) -> None:
    """Collective. Enqueues an allgather of `size` bytes from each member."""
    _native.rocshmem_fcollectmem_on_stream(team, dest, source, size, stream)


def rocshmem_broadcastmem_on_stream(
    team: int, dest: int, source: int, nelems: int, pe_root: int, stream: int
) -> None:
    """Collective. Enqueues a broadcast of `nelems` bytes from the member `pe_root`."""
    _native.rocshmem_broadcastmem_on_stream(team, dest, source, nelems, pe_root, stream)


# In this library a sync is a barrier, and the host's transfers are complete when they return.
rocshmem_team_sync = rocshmem_barrier
rocshmem_sync_all = rocshmem_barrier_all
rocshmem_team_sync_on_stream = rocshmem_barrier_on_stream
rocshmem_sync_all_on_stream = rocshmem_barrier_all_on_stream
rocshmem_putmem_nbi = rocshmem_putmem
rocshmem_getmem_nbi = rocshmem_getmem

hip_device_synchronize = _streams.synchronize_device
