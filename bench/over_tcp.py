"""The cases that run two PEs on the RO back end over TCP, each straight before its baseline."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from jobs import Jobs, say
from plan import Point

PES = 2
TCP = {"UCX_TLS": "tcp,self"}
RO = TCP | {"ROCSHMEM_BACKEND": "ro", "ROCSHMEM_DISABLE_MIXED_IPC": "1"}
# Open MPI uses UCX over TCP only if told to, and its memory hooks crash OpenSHMEM's finalize.
OSHMEM = TCP | {
    "OMPI_MCA_opal_common_ucx_tls": "any",
    "OMPI_MCA_opal_common_ucx_devices": "any",
    "OMPI_MCA_memory": "^patcher",
}
# The heap of the cpu platform would otherwise need no bounce buffers.
BOUNCING = {"ROCSHMEM_RO_DIRECT": "0"}
TWO_HOSTS = str(Path(__file__).parents[1] / "scripts/two-hosts")
POSED_HOSTS = [str(Path(__file__).parents[1] / "tests/support/on-network"), "ro_posed", "mpirun"]
POSED_HOSTS += ["--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo"]
THREADS = {"put_rate_tcp": 256, "put_tcp": 256, "get_tcp": 1}


def ask(jobs: Jobs, library: str, request: str, settings: dict[str, str]) -> str:
    if jobs.has(library):
        return jobs.run(library, PES, [request], settings).get(request, "")
    say(f"no baseline: bench_{library} is not built")
    return ""


def bandwidth_baseline(jobs: Jobs, size: int) -> tuple[str, str]:
    if shutil.which("ucx_perftest") and shutil.which("unshare"):
        script = Path(__file__).parent / "network/perftest.py"
        command = ["unshare", "--net", "--map-root-user", sys.executable, str(script), str(size)]
        done = subprocess.run(
            command, env=TCP | dict(os.environ), stdout=subprocess.PIPE, text=True, check=False
        )
        if done.returncode == 0:
            return "ucx_perftest", done.stdout.strip()
    say("ucx_perftest cannot run here, so the baseline is our own stream of UCX messages")
    return "ucx", ask(jobs, "ucx", f"stream:{size}", TCP)


def sum_of_parts(jobs: Jobs, size: int) -> str:
    parts = jobs.run("network", PES, [f"ring:{size}", f"copy:{size}"], RO)
    parts["network"] = ask(jobs, "ucx", f"round_trip:{size}", TCP)
    say("the parts of a get: " + ", ".join(f"{name} {us} us" for name, us in parts.items()))
    is_whole = len(parts) == 3 and all(parts.values())
    return f"{sum(map(float, parts.values())):.3f}" if is_whole else ""


def baseline(jobs: Jobs, point: Point) -> tuple[str, object]:
    match point.baseline:
        case "oshmem":
            return point.baseline, ask(jobs, "oshmem", point.request, OSHMEM)
        case "ucx_perftest":
            return bandwidth_baseline(jobs, point.size)
        case "ring+network+copy":
            return point.baseline, sum_of_parts(jobs, point.size)
        case "core":
            return point.baseline, 1_000_000
        case "message":
            return point.baseline, point.size / 1024
    return "", ""


def measure_across(jobs: Jobs, points: list[Point]) -> Iterator[tuple[object, ...]]:
    """The collectives and their baselines, in one job on two nodes that this machine makes."""
    launcher = [TWO_HOSTS]
    if points and subprocess.run([TWO_HOSTS, "-np", "1", "true"], check=False).returncode != 0:
        say("the PEs only claim to be on two nodes, and their traffic takes the loopback interface")
        launcher = POSED_HOSTS
    ways = {point: point.baseline.split("+") if point.baseline else [] for point in points}
    requests = []
    for point in points:
        requests += [point.request, *(f"{point.request}:{way}" for way in ways[point])]
    settings = TCP | {"ROCSHMEM_BACKEND": "ro"}
    times = jobs.run("across", PES, requests, settings, launcher=launcher)
    for point in (point for point in points if point.request in times):
        others = {way: times.get(f"{point.request}:{way}") for way in ways[point]}
        yield from point.rows(PES, times[point.request], others)


def measure(jobs: Jobs, points: list[Point]) -> Iterator[tuple[object, ...]]:
    yield from measure_across(jobs, [point for point in points if point.case.program == "across"])
    for point in (point for point in points if point.case.program == "network"):
        name = point.case.name
        settings = RO | BOUNCING if name == "proxy_kib_tcp" else RO
        if ours := ask(jobs, "network", point.request, settings):
            yield (name, PES, THREADS.get(name, ""), point.size, ours, *baseline(jobs, point))
