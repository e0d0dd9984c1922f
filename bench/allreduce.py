"""The bfloat16 sums that bench_streams replays in a graph, as a served model does."""

from jobs import Jobs
from peers import Measured
from plan import KIB, MIB, Case, Point

SIZES = (KIB, 14 * KIB, 64 * KIB, 256 * KIB, MIB, 4 * MIB, 16 * MIB, 64 * MIB)

CASES = {
    case.name: case
    for case in (
        Case("allreduce", SIZES, 4, "streams", "every"),
        Case("allreduce_plain", SIZES, 4, "streams", "every"),
    )
}


def measure(jobs: Jobs, points: list[Point], pes: int, settings: dict[str, str]) -> list[Measured]:
    points = [point for point in points if point.case.program == "streams"]
    if not jobs.on_gpu:  # where a call takes far longer than a graph's launch
        settings = settings | {"BENCH_GRAPH_CALLS": "4"}
    times = jobs.run("streams", pes, [point.request for point in points], settings)
    return [Measured(p, pes, times[p.request], {}) for p in points if p.request in times]
