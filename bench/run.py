"""Runs the benchmark programs of a build folder and joins their results into one CSV table."""

import argparse
import csv
import re
import sys
from pathlib import Path

import allreduce
import over_tcp
import peers
import sweep
import workloads
from jobs import Jobs, nvshmem_settings, say
from plan import CASES as CALLS
from plan import DEFAULT_PES, LARGEST_SIZE, Point, sizes_for

CASES = CALLS | allreduce.CASES | workloads.CASES
COLUMNS = ("case", "pes", "threads", "bytes", "ours_us", "baseline", "baseline_us")


def count_list(text: str) -> list[int]:
    if not re.fullmatch(r"[1-9]\d*(,[1-9]\d*)*", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a list of counts such as 2,4,8")
    return [int(item) for item in text.split(",")]


def size_list(text: str) -> list[int]:
    sizes = []
    for item in text.split(","):
        match = re.fullmatch(r"(\d+)([kmg]?)", item.lower())
        size = int(match[1]) << {"": 0, "k": 10, "m": 20, "g": 30}[match[2]] if match else 0
        if not 0 < size <= LARGEST_SIZE:
            raise argparse.ArgumentTypeError(f"'{item}' is not a size up to 4g, such as 8 or 64k")
        sizes.append(size)
    return sizes


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Times the library beside a baseline, and prints CSV.",
        epilog=f"Cases: {', '.join(CASES)}.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help="default: all")
    add("--sweep", action="store_true", help="every operation, scope and size; see scripts/plot")
    add("--streams", action="store_true", help="only the cases on a stream, which build sooner")
    add("--pes", type=count_list, metavar="N,...", help="default: 2,8; a sweep 2,4,8; over TCP 2")
    add("--bytes", type=size_list, metavar="SIZE,...", help="sizes such as 8,4k,1m")
    add("--no-baseline", action="store_true", help="time this library alone")
    add("--no-build", action="store_true", help="run the programs as they are")
    # scripts/bench supplies these.
    add("--platform", required=True, help=argparse.SUPPRESS)
    add("--build-folder", required=True, type=Path, help=argparse.SUPPRESS)
    add("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args(arguments)
    known = sweep.CASES if options.sweep else CASES
    known = {name: case for name, case in known.items() if case.on_stream or not options.streams}
    for name in (name for name in options.cases if name not in known):
        parser.error(f"unknown case '{name}'; the cases are {', '.join(known)}")
    options.cases = [known[name] for name in dict.fromkeys(options.cases or known)]
    options.pes = options.pes or (sweep.PES if options.sweep else DEFAULT_PES)
    return options


def choose_points(options: argparse.Namespace, jobs: Jobs) -> list[Point]:
    points = []
    for case in options.cases:
        if not jobs.has(case.program):
            say(f"skipping {case.name}: bench_{case.program} is not built")
            continue
        for size in sizes_for(case, options.bytes, options.platform):
            if case.accepts(size):
                baseline = "every" if options.sweep else case.baseline(size, jobs.has("nvshmem"))
                points.append(Point(case, size, "" if options.no_baseline else baseline))
            else:
                sizes = f"a multiple of {case.unit} from {case.least or case.unit} to {case.most}"
                say(f"skipping {case.name} at {size} bytes: not {sizes}")
    return points


def measure(jobs: Jobs, points: list[Point], pes: int) -> list[tuple[object, ...]]:
    ours: dict[str, str] = {}
    for program in dict.fromkeys(point.case.program for point in points):
        its_points = [point for point in points if point.case.program == program]
        requests = [point.request for point in its_points]
        requests += [point.copy_request for point in its_points if point.baseline == "copy"]
        ours |= jobs.run(program, pes, requests, {})

    requests = [point.request for point in points if point.baseline == "nvshmem"]
    theirs = jobs.run("nvshmem", pes, requests, nvshmem_settings(pes))

    return [
        (
            *point.columns(pes),
            ours[point.request],
            point.baseline,
            theirs.get(point.request) or ours.get(point.copy_request, ""),
        )
        for point in points
        if point.request in ours
    ]


def main(arguments: list[str]) -> int:
    options = parse_arguments(arguments)
    if options.check_arguments:
        return 0
    jobs = Jobs(options.build_folder / "bench", options.platform)
    rival = "sweep_nvshmem" if options.sweep and not options.streams else "nvshmem"
    if options.platform == "nvidia" and not jobs.has(rival) and not options.no_baseline:
        say("the Python package nvidia.nvshmem was not found, so the baseline is a plain copy")
    points = choose_points(options, jobs)
    if not points:
        say("nothing to measure")
        return 2
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    awaiting_peers: list[peers.Measured] = []
    for pes in options.pes:
        if options.sweep:
            for each in sweep.measure(jobs, points, pes):
                if each.point.case.on_stream:
                    awaiting_peers.append(each)
                else:
                    table.writerows(each.rows())
        else:
            calls = [p for p in points if p.case in CALLS.values() and not p.case.over_tcp]
            awaiting_peers += allreduce.measure(jobs, points, pes, {})
            table.writerows(measure(jobs, calls, pes))
            table.writerows(workloads.measure(jobs, points, pes))
        sys.stdout.flush()
    table.writerows(over_tcp.measure(jobs, [p for p in points if p.case.over_tcp]))
    sys.stdout.flush()
    table.writerows(peers.compare(jobs, awaiting_peers, sweep.PACE if options.sweep else {}))
    return int(jobs.failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
