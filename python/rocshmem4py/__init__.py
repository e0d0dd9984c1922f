"""GPU-initiated communication for Python, with the interface of AMD's rocshmem4py and more.

    import rocshmem4py as shmem

    shmem.init()
    shmem.allreduce(shmem.ROCSHMEM_TEAM_WORLD, total, part)
    shmem.finalize()

A call that takes `stream` runs on the current stream of PyTorch or CuPy by default. On the cpu
platform it takes CPU tensors and NumPy arrays, and is complete when it returns.

`rocshmem4py.interop.torch` adds tensors on the heap and a torch.distributed back end, and
`rocshmem4py.triton` has the calls for Triton kernels.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _hip_runtime  # noqa: F401
from ._atomics import ATOMICS as _ATOMICS
from ._buffers import Buffer
from ._collectives import (
    allgather,
    allreduce,
    allreduce_rmsnorm,
    alltoall,
    alltoallv,
    alltoallv_packed,
    barrier,
    barrier_all,
    broadcast,
    reduce_scatter,
)
from ._heap import (
    SymmetricBuffer,
    rocshmem_align,
    rocshmem_calloc,
    rocshmem_create_buffer,
    rocshmem_free,
    rocshmem_get_heap_bases,
    rocshmem_get_peer_buffer,
    rocshmem_malloc,
)
from ._host import (
    ROCSHMEM_CMP_EQ,
    ROCSHMEM_CMP_GE,
    ROCSHMEM_CMP_GT,
    ROCSHMEM_CMP_LE,
    ROCSHMEM_CMP_LT,
    ROCSHMEM_CMP_NE,
    ROCSHMEM_ERROR,
    ROCSHMEM_SIGNAL_ADD,
    ROCSHMEM_SIGNAL_SET,
    ROCSHMEM_SUCCESS,
    BackendType,
    hip_device_synchronize,
    rocshmem_alltoallmem_on_stream,
    rocshmem_barrier,
    rocshmem_barrier_all,
    rocshmem_barrier_all_on_stream,
    rocshmem_barrier_on_stream,
    rocshmem_broadcastmem_on_stream,
    rocshmem_buffer_register,
    rocshmem_buffer_register_symmetric,
    rocshmem_buffer_unregister,
    rocshmem_buffer_unregister_all,
    rocshmem_buffer_unregister_symmetric,
    rocshmem_dump_stats,
    rocshmem_fcollectmem_on_stream,
    rocshmem_fence,
    rocshmem_get_device_ctx,
    rocshmem_getmem,
    rocshmem_getmem_nbi,
    rocshmem_getmem_on_stream,
    rocshmem_global_exit,
    rocshmem_hipmodule_init,
    rocshmem_my_pe,
    rocshmem_n_pes,
    rocshmem_ptr,
    rocshmem_putmem,
    rocshmem_putmem_nbi,
    rocshmem_putmem_on_stream,
    rocshmem_putmem_signal_on_stream,
    rocshmem_query_backend_type,
    rocshmem_quiet,
    rocshmem_quiet_on_stream,
    rocshmem_reset_stats,
    rocshmem_signal_wait_until,
    rocshmem_signal_wait_until_on_stream,
    rocshmem_sync_all,
    rocshmem_sync_all_on_stream,
    rocshmem_team_sync,
    rocshmem_team_sync_on_stream,
)
from ._installation import find_device_bitcode_library, get_prefix
from ._job import check, is_initialized
from ._lifecycle import (
    finalize,
    finalize_with_mpi,
    finalize_with_torch,
    init,
    init_rocshmem_by_uniqueid,
    init_with_mpi,
    init_with_torch,
    rocshmem_finalize,
    rocshmem_init,
    rocshmem_init_attr,
)
from ._native import PLATFORM, Error, Failure
from ._native import VERSION as _VERSION
from ._rendezvous import rocshmem_get_uniqueid
from ._streams import synchronize
from ._tables import Table
from ._teams import (
    ROCSHMEM_TEAM_INVALID,
    ROCSHMEM_TEAM_WORLD,
    Team,
    TeamConfig,
    node_team,
    rocshmem_team_destroy,
    rocshmem_team_my_pe,
    rocshmem_team_n_pes,
    rocshmem_team_split_strided,
    rocshmem_team_translate_pe,
)
from ._transfers import get, put, put_signal, quiet, signal_op, signal_wait

__version__ = _VERSION

__all__ = [
    "BackendType",
    "Buffer",
    "Error",
    "Failure",
    "PLATFORM",
    "ROCSHMEM_CMP_EQ",
    "ROCSHMEM_CMP_GE",
    "ROCSHMEM_CMP_GT",
    "ROCSHMEM_CMP_LE",
    "ROCSHMEM_CMP_LT",
    "ROCSHMEM_CMP_NE",
    "ROCSHMEM_ERROR",
    "ROCSHMEM_SIGNAL_ADD",
    "ROCSHMEM_SIGNAL_SET",
    "ROCSHMEM_SUCCESS",
    "ROCSHMEM_TEAM_INVALID",
    "ROCSHMEM_TEAM_WORLD",
    "SymmetricBuffer",
    "Table",
    "Team",
    "TeamConfig",
    "allgather",
    "allreduce",
    "allreduce_rmsnorm",
    "alltoall",
    "alltoallv",
    "alltoallv_packed",
    "barrier",
    "barrier_all",
    "broadcast",
    "check",
    "finalize",
    "finalize_with_mpi",
    "finalize_with_torch",
    "find_device_bitcode_library",
    "get",
    "get_prefix",
    "hip_device_synchronize",
    "init",
    "init_rocshmem_by_uniqueid",
    "init_with_mpi",
    "init_with_torch",
    "is_initialized",
    "node_team",
    "put",
    "put_signal",
    "quiet",
    "reduce_scatter",
    "rocshmem_align",
    "rocshmem_alltoallmem_on_stream",
    "rocshmem_barrier",
    "rocshmem_barrier_all",
    "rocshmem_barrier_all_on_stream",
    "rocshmem_barrier_on_stream",
    "rocshmem_broadcastmem_on_stream",
    "rocshmem_buffer_register",
    "rocshmem_buffer_register_symmetric",
    "rocshmem_buffer_unregister",
    "rocshmem_buffer_unregister_all",
    "rocshmem_buffer_unregister_symmetric",
    "rocshmem_calloc",
    "rocshmem_create_buffer",
    "rocshmem_dump_stats",
    "rocshmem_fcollectmem_on_stream",
    "rocshmem_fence",
    "rocshmem_finalize",
    "rocshmem_free",
    "rocshmem_get_device_ctx",
    "rocshmem_get_heap_bases",
    "rocshmem_get_peer_buffer",
    "rocshmem_get_uniqueid",
    "rocshmem_getmem",
    "rocshmem_getmem_nbi",
    "rocshmem_getmem_on_stream",
    "rocshmem_global_exit",
    "rocshmem_hipmodule_init",
    "rocshmem_init",
    "rocshmem_init_attr",
    "rocshmem_malloc",
    "rocshmem_my_pe",
    "rocshmem_n_pes",
    "rocshmem_ptr",
    "rocshmem_putmem",
    "rocshmem_putmem_nbi",
    "rocshmem_putmem_on_stream",
    "rocshmem_putmem_signal_on_stream",
    "rocshmem_query_backend_type",
    "rocshmem_quiet",
    "rocshmem_quiet_on_stream",
    "rocshmem_reset_stats",
    "rocshmem_signal_wait_until",
    "rocshmem_signal_wait_until_on_stream",
    "rocshmem_sync_all",
    "rocshmem_sync_all_on_stream",
    "rocshmem_team_destroy",
    "rocshmem_team_my_pe",
    "rocshmem_team_n_pes",
    "rocshmem_team_split_strided",
    "rocshmem_team_sync",
    "rocshmem_team_sync_on_stream",
    "rocshmem_team_translate_pe",
    "signal_op",
    "signal_wait",
    "synchronize",
]

globals().update(_ATOMICS)
__all__.extend(_ATOMICS)

if TYPE_CHECKING:
    # The atomics, whose names are computed.
    def __getattr__(name: str) -> Callable[..., Any]: ...
