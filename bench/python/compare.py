"""usage: compare.py LIBRARY

Times calls from Python and Triton beside the same calls from C and HIP, which LIBRARY makes. Prints
microseconds for one call as CSV: the median of the repeats, each on the slowest PE.
"""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from ctypes import c_int, c_size_t, c_void_p
from functools import partial

import rocshmem4py as shmem
import rocshmem4py.interop.torch as shmem_torch
import torch

CALLS, REPEATS, THREADS = 100, 101, 256
HAS_GPU = shmem.PLATFORM != "cpu"
DEVICE = "cuda" if HAS_GPU else "cpu"
WORLD = shmem.ROCSHMEM_TEAM_WORLD

# Enqueues CALLS calls.
Batch = Callable[[], object]

native = ctypes.CDLL(sys.argv[1])
native.enqueue_sums.argtypes = c_void_p, c_void_p, c_size_t, c_int, c_void_p
native.enqueue_puts.argtypes = c_void_p, c_void_p, c_size_t, c_int, c_int, c_int, c_void_p


def stream() -> int:
    return int(torch.cuda.current_stream().cuda_stream) if HAS_GPU else 0


def measure(batch: Batch, result: torch.Tensor, expected: float, on_host: bool) -> float:
    """With `on_host`, it counts only the calling thread's time to enqueue."""
    clock = time.thread_time if on_host and not HAS_GPU else time.perf_counter
    times = []
    for _ in range(1 + REPEATS):
        result.zero_()
        shmem.barrier_all(stream())
        shmem.synchronize(stream())
        start = clock()
        batch()
        if not on_host:
            shmem.synchronize(stream())
        slowest = torch.tensor([clock() - start], dtype=torch.float64, device=DEVICE)
        shmem.synchronize(stream())
        shmem.allreduce(WORLD, slowest, slowest, "max")
        times.append(slowest.item())
        if not result.eq(expected).all():
            raise SystemExit("a result is wrong")
    return float(statistics.median(times[1:])) / CALLS * 1e6


def report(case: str, nbytes: int, ours: float, baseline: float) -> None:
    if WORLD.rank == 0:
        print(f"{case},{WORLD.size},{nbytes},{ours:.2f},{baseline:.2f}", flush=True)


def captured(batch: Batch) -> Batch:
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        batch()
    replay: Batch = graph.replay
    return replay


def compare_sums(nbytes: int, in_graph: bool) -> None:
    source = torch.ones(nbytes // 2, dtype=torch.bfloat16, device=DEVICE)
    dest = torch.empty_like(source)
    given = None if HAS_GPU else 0  # On cpu, a call with no stream would wait.

    def from_python() -> None:
        for _ in range(CALLS):
            shmem_torch.allreduce(WORLD, dest, source, "sum", given)

    def by_general_path() -> None:
        for _ in range(CALLS):
            shmem.allreduce(WORLD, dest, source, "sum", given)

    def from_c() -> None:
        native.enqueue_sums(dest.data_ptr(), source.data_ptr(), len(source), CALLS, stream())

    def time_of(batch: Batch) -> float:
        return measure(captured(batch) if in_graph else batch, dest, WORLD.size, not in_graph)

    name = "allreduce_in_graph" if in_graph else "allreduce_enqueue"
    report(name, nbytes, time_of(from_python), time_of(from_c))
    if not in_graph:
        report("general_enqueue", nbytes, time_of(by_general_path), time_of(from_c))


def compare_puts(nbytes: int) -> None:
    import triton
    from triton_puts import puts

    warps = THREADS // triton.runtime.driver.active.get_current_target().warp_size
    source = torch.ones(nbytes, dtype=torch.uint8, device=DEVICE)
    dest, peer = shmem_torch.create_tensor(nbytes, torch.uint8), (WORLD.rank + 1) % WORLD.size
    addresses = dest.data_ptr(), source.data_ptr()
    batches: tuple[Batch, Batch] = (
        partial(puts[(1,)], dest, source, nbytes, peer, CALLS, num_warps=warps),
        lambda: native.enqueue_puts(*addresses, nbytes, peer, CALLS, THREADS, stream()),
    )
    for batch in batches:
        batch()  # A kernel cannot be loaded during a capture.
    shmem.synchronize()
    shmem.rocshmem_barrier_all()
    times = [measure(captured(batch), dest, 1, on_host=False) for batch in batches]
    report("triton_put", nbytes, *times)
    shmem_torch.free_tensor(dest)


def main() -> None:
    shmem.init()
    if WORLD.rank == 0:
        print("case,pes,bytes,python_us,native_us")
    compare_sums(1024, in_graph=False)
    if HAS_GPU:
        for nbytes in (1 << 10, 1 << 16, 1 << 20):
            compare_sums(nbytes, in_graph=True)
            compare_puts(nbytes)
    shmem.finalize()


if __name__ == "__main__":
    main()
