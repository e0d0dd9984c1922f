"""usage: mpirun -np N python3 pytorch.py STORE CASE:BYTES:ALGORITHM...

Times the sums in PyTorch's symmetric memory, as main.hip times the other libraries'. CASE is
allreduce or sum_reduce_on_stream, and ALGORITHM is one_shot or two_shot. The ranks meet in the file
STORE, which must not exist yet. Rank 0 prints `result ARGUMENT MICROSECONDS` for each right sum.
"""

import faulthandler
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from importlib import import_module
from typing import Any

# PyTorch is optional, so the type checker must not look for it.
torch: Any = import_module("torch")
dist: Any = import_module("torch.distributed")

MIB = 1 << 20
START_SECONDS = 60
REQUEST_SECONDS = 20
MOST_ITERATIONS = 20000
LARGEST_SUM = 256  # Bfloat16 holds every whole number up to this.
PERIOD = 65521  # The data repeats after a prime, so that a slice in the wrong place is noticed.
TYPES = {"allreduce": torch.bfloat16, "sum_reduce_on_stream": torch.float32}


@dataclass(frozen=True)
class Request:
    text: str
    case: str
    size: int
    algorithm: str


def parse(text: str) -> Request:
    match = re.fullmatch(r"(\w+):([1-9]\d*):(one_shot|two_shot)", text)
    if not match or match[1] not in TYPES or int(match[2]) % 4:
        sys.exit(f"bench: '{text}' is not CASE:BYTES:ALGORITHM for a known case and size")
    return Request(text, match[1], int(match[2]), match[3])


def setting(name: str, usual: int) -> int:
    return int(os.environ.get(name, usual))


def calls_in_graph(size: int) -> int:
    """The same number as in main.hip."""
    return min(max(128 * MIB // size, 4), setting("BENCH_GRAPH_CALLS", 100))


def tell(line: str) -> None:
    if dist.get_rank() == 0:
        print(line, flush=True)


def largest_of_all(value: float) -> float:
    values = torch.tensor([value], dtype=torch.float64)
    dist.all_reduce(values, op=dist.ReduceOp.MAX)
    return float(values.item())


class Buffers:
    """Large enough for every request of one case. Making them is collective."""

    def __init__(self, dtype: Any, size: int, device: Any) -> None:
        symmetric = import_module("torch.distributed._symmetric_memory")
        ranks = dist.get_world_size()
        count = size // dtype.itemsize
        generator = torch.Generator().manual_seed(1)
        periods = torch.randint(1, LARGEST_SUM // ranks + 1, (ranks, PERIOD), generator=generator)
        times = count // PERIOD + 1
        self.addends = periods[dist.get_rank()].to(device, dtype).repeat(times)
        self.sums = periods.sum(0).to(device, dtype).repeat(times)
        self.dest = torch.empty(count, dtype=dtype, device=device)
        self.source = symmetric.empty(count, dtype=dtype, device=device)
        self.handle = symmetric.rendezvous(self.source, dist.group.WORLD.group_name)


class Sum:
    def __init__(self, request: Request, buffers: Buffers) -> None:
        count = request.size // TYPES[request.case].itemsize
        self.source, self.dest = buffers.source[:count], buffers.dest[:count]
        self.addends, self.sums = buffers.addends[:count], buffers.sums[:count]
        self.operator = getattr(torch.ops.symm_mem, f"{request.algorithm}_all_reduce_out").default
        self.group = dist.group.WORLD.group_name

    def enqueue(self) -> None:
        self.operator(self.source, "sum", self.group, self.dest)

    def is_right(self) -> bool:
        """Makes one call on fresh data, because a two-shot sum overwrites its source."""
        self.source.copy_(self.addends)
        self.dest.fill_(-1)
        torch.cuda.synchronize()
        dist.barrier()
        self.enqueue()
        torch.cuda.synchronize()
        return not largest_of_all(not torch.equal(self.dest, self.sums))


def time_loop(step: Callable[[], None], iterations: int) -> float:
    """Microseconds a step, on the slowest rank."""
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    step()  # Without this, an early rank would time its wait for a late one.
    start.record()
    for _ in range(iterations):
        step()
    stop.record()
    stop.synchronize()
    return largest_of_all(1000 * start.elapsed_time(stop) / iterations)


def median_time(step: Callable[[], None]) -> float:
    iterations = 1
    for _ in range(2):
        wanted = setting("BENCH_REPEAT_US", 2500) / time_loop(step, iterations)
        iterations = int(min(max(wanted, 1), MOST_ITERATIONS))
    times = sorted(time_loop(step, iterations) for _ in range(setting("BENCH_REPEATS", 7)))
    return times[len(times) // 2]


def time_call(request: Request, call: Sum) -> float:
    if request.case != "allreduce":
        return median_time(call.enqueue)
    calls = calls_in_graph(request.size)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(calls):
            call.enqueue()
    return median_time(graph.replay) / calls


def serve(request: Request, buffers: Buffers, sharers: int) -> bool:
    """Returns False for a wrong result. A call that PyTorch cannot make is only skipped."""
    if request.algorithm == "two_shot" and sharers > 4 and request.size > MIB:
        tell(f"skipping {request.text}: it does not end when {sharers} ranks share a GPU")
        return True
    try:
        call = Sum(request, buffers)
        right = call.is_right()
    except (AttributeError, RuntimeError) as error:  # All ranks pass the same arguments.
        tell(f"skipping {request.text}: {' '.join(str(error).split())[:200]}")
        return True
    if right:
        time = time_call(request, call)
        right = call.is_right()
    tell(f"result {request.text} {time:.3f}" if right else f"{request.text} gave a wrong result")
    return right


def limit_time(seconds: int) -> None:
    """Ends the process with a traceback, even while it waits for a kernel."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def main(store: str, *arguments: str) -> int:
    # One-shot comes first, as a sum that hangs loses those after it.
    requests = sorted(map(parse, arguments), key=lambda request: (request.algorithm, request.size))
    rank, ranks = (int(os.environ[f"OMPI_COMM_WORLD_{name}"]) for name in ("RANK", "SIZE"))
    if not (torch.cuda.is_available() and dist.is_available()):
        if rank == 0:
            print(f"skipping every request: PyTorch {torch.__version__} cannot use this GPU")
        return 0
    limit_time(START_SECONDS)
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    os.environ["TORCH_SYMM_MEM_ALLOW_OVERLAPPING_DEVICES"] = "1"
    torch.set_num_threads(1)
    gpus = torch.cuda.device_count()
    device = torch.device("cuda", rank % gpus)
    torch.cuda.set_device(device)
    dist.init_process_group(
        "gloo",
        store=dist.FileStore(store, ranks),
        rank=rank,
        world_size=ranks,
        timeout=timedelta(seconds=START_SECONDS),
    )
    buffers = {
        case: Buffers(dtype, max(sizes), device)
        for case, dtype in TYPES.items()
        if (sizes := [request.size for request in requests if request.case == case])
    }
    right = True
    for request in requests:
        limit_time(REQUEST_SECONDS)
        right &= serve(request, buffers[request.case], sharers=-(-ranks // gpus))
    dist.barrier()
    dist.destroy_process_group()
    return int(not right)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
