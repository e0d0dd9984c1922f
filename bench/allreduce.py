"""The bfloat16 sums that bench_streams replays in a graph, as a served model does."""

from jobs import Jobs
from peers import Measured
from plan import KIB, MIB, Case, Point

SIZES = (KIB, 14 * KIB, 64 * KIB, 256 * KIB, MIB, 4 * MIB, 16 * MIB, 64 * MIB)
ROW = 14 * KIB

CASES = {
    case.name: case
    for case in (
        Case("allreduce", SIZES, 4, "streams", "every"),
        Case("allreduce_plain", SIZES, 4, "streams", "every"),
        Case("allreduce_rmsnorm", (ROW, 16 * ROW, 128 * ROW), ROW, "streams", "allreduce"),
    )
}


def measure(jobs: Jobs, points: list[Point], pes: int, settings: dict[str, str]) -> list[Measured]:
    points = [point for point in points if point.case.program == "streams"]
    if not jobs.on_gpu:  # where a call takes far longer than a graph's launch
        settings = settings | {"BENCH_GRAPH_CALLS": "4"}
    unfused = {p: f"allreduce:{p.size}" for p in points if p.baseline == "allreduce"}
    requests = list(dict.fromkeys([*(point.request for point in points), *unfused.values()]))
    times = jobs.run("streams", pes, requests, settings)
    return [
        Measured(point, pes, times[point.request], {"allreduce": times.get(unfused.get(point, ""))})
        for point in points
        if point.request in times
    ]
