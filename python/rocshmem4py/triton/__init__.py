"""The library's calls for Triton kernels.

    import rocshmem4py.triton as shmem

    @shmem.requires_rocshmem
    @triton.jit
    def pass_on(inbox, outbox, signal, count):
        shmem.put_signal(inbox, outbox, count, signal, 1, (shmem.my_pe() + 1) % shmem.n_pes())
        shmem.signal_wait(signal, 1)

A program makes each call once, with scalar arguments, and the call covers what the program has
stored before it. Bad input at run time fails the job, and the host's next call raises Failure.
"""

from ._collectives import (
    allgather,
    allreduce,
    alltoall,
    barrier,
    barrier_all,
    broadcast,
    reduce_scatter,
    tile_allgather,
    tile_allreduce,
    tile_alltoall,
    tile_broadcast,
    tile_reduce_scatter,
)
from ._loading import add_hooks as _add_hooks
from ._loading import extern_libs, requires_rocshmem
from ._transfers import (
    CMP_EQ,
    CMP_GE,
    CMP_GT,
    CMP_LE,
    CMP_LT,
    CMP_NE,
    SIGNAL_ADD,
    SIGNAL_SET,
    TEAM_WORLD,
    atomic_compare_swap,
    atomic_fetch_add,
    atomic_swap,
    fence,
    get,
    get_nbi,
    my_pe,
    n_pes,
    ptr,
    put,
    put_nbi,
    put_signal,
    quiet,
    signal_op,
    signal_wait,
    team_my_pe,
    team_n_pes,
    team_translate_pe,
    tile_get,
    tile_put,
    tile_put_signal,
)

_add_hooks()

__all__ = [
    "CMP_EQ",
    "CMP_GE",
    "CMP_GT",
    "CMP_LE",
    "CMP_LT",
    "CMP_NE",
    "SIGNAL_ADD",
    "SIGNAL_SET",
    "TEAM_WORLD",
    "allgather",
    "allreduce",
    "alltoall",
    "atomic_compare_swap",
    "atomic_fetch_add",
    "atomic_swap",
    "barrier",
    "barrier_all",
    "broadcast",
    "extern_libs",
    "fence",
    "get",
    "get_nbi",
    "my_pe",
    "n_pes",
    "ptr",
    "put",
    "put_nbi",
    "put_signal",
    "quiet",
    "reduce_scatter",
    "requires_rocshmem",
    "signal_op",
    "signal_wait",
    "team_my_pe",
    "team_n_pes",
    "team_translate_pe",
    "tile_allgather",
    "tile_allreduce",
    "tile_alltoall",
    "tile_broadcast",
    "tile_get",
    "tile_put",
    "tile_put_signal",
    "tile_reduce_scatter",
]
