"""Draws the results of scripts/bench --sweep: one picture and a summary for each scope."""

import argparse
import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

import sweep
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

PICTURES = {"": "thread", "_wave": "wave", "_wg": "workgroup", "_on_stream": "stream"}
STYLES = {
    "ours": ("#c1272d", "-"),
    "nvshmem": ("#3a7d1e", "--"),
    "best_peer": ("#1f5fa8", "-."),
    "copy": ("#777777", ":"),
}
LEAST_RATIO = 0.95

# Microseconds by size, for each case, count of PEs and line.
Times = dict[tuple[str, int], dict[str, dict[int, float]]]


def read_time(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(f"a time of {text}")
    return float(text)


def read(path: Path) -> Times:
    times: Times = defaultdict(lambda: defaultdict(dict))
    with path.open(encoding="utf-8-sig", newline="") as lines:
        rows = csv.DictReader(lines)
        try:
            for row in rows:
                panel = times[row["case"], int(row["pes"])]
                panel["ours"][int(row["bytes"])] = read_time(row["ours_us"])
                if row["baseline_us"]:
                    panel[row["baseline"]][int(row["bytes"])] = read_time(row["baseline_us"])
        except (KeyError, TypeError, ValueError) as error:
            sys.exit(f"plot: {path}, line {rows.line_num}: not a row of scripts/bench ({error!r})")
    return times


def size_text(size: float, _position: int) -> str:
    power = min((max(int(size), 1).bit_length() - 1) // 10, 3)
    return f"{size / 1024**power:g} {('B', 'KiB', 'MiB', 'GiB')[power]}"


def draw_panel(axes: Axes, title: str, lines: dict[str, dict[int, float]]) -> None:
    for name, (colour, dashes) in STYLES.items():
        if points := sorted(lines.get(name, {}).items()):
            axes.plot(*zip(*points, strict=True), dashes, color=colour, marker=".", label=name)
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(size_text))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda time, _position: f"{time:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.locator_params(axis="x", numticks=5)
    axes.tick_params(labelsize=8)
    axes.grid(alpha=0.3)
    axes.set_title(title, fontsize=9)


def draw(times: Times, cases: list[str], path: Path) -> None:
    counts = sorted({pes for _, pes in times})
    figure = Figure(figsize=(3.6 * len(counts), 1.9 * len(cases)), layout="constrained")
    grid = figure.subplots(len(cases), len(counts), sharey="row", squeeze=False)
    for case, row in zip(cases, grid, strict=True):
        row[0].set_ylabel("µs a call", fontsize=8)
        for pes, axes in zip(counts, row, strict=True):
            draw_panel(axes, f"{case}, {pes} PEs", times.get((case, pes), {}))
    labelled = {line.get_label(): line for axes in grid.flat for line in axes.get_lines()}
    grid[0][0].legend(handles=list(labelled.values()), fontsize=8)
    figure.savefig(path, dpi=80, metadata={"Software": None})


def summarise(times: Times, cases: list[str], title: str) -> None:
    """Inside kernels the only peer is NVSHMEM."""
    ratios = [
        (time / lines["ours"][size], f"{case}, {pes} PEs, {size} bytes")
        for (case, pes), lines in times.items()
        if case in cases
        for size, time in (lines.get("best_peer") or lines.get("nvshmem", {})).items()
    ]
    if not ratios:
        return
    slow = sorted(entry for entry in ratios if entry[0] < LEAST_RATIO)
    mean = geometric_mean(ratio for ratio, _ in ratios)
    print(
        f"{title}: {mean:.2f} times the best peer, as the geometric mean of {len(ratios)} points; "
        f"{len(slow)} below {LEAST_RATIO}"
    )
    for ratio, point in slow:
        print(f"  {ratio:.3f}  {point}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/plot", description=__doc__)
    parser.add_argument("results", type=Path, help="the pictures go beside this CSV file")
    results = parser.parse_args().results
    try:
        times = read(results)
    except (OSError, UnicodeError) as error:
        sys.exit(f"plot: cannot read {results}: {error}")
    measured = {case for case, _ in times}
    drawn = False
    for scope, picture in PICTURES.items():
        cases = [case for case in sweep.cases_in(scope) if case.name in measured]
        if with_sizes := [case.name for case in cases if case.unit]:
            draw(times, with_sizes, results.with_name(f"{picture}.png"))
            print(results.with_name(f"{picture}.png"))
            drawn = True
        summarise(times, [case.name for case in cases], picture)
    if not drawn:
        sys.exit(f"plot: {results} has no case of scripts/bench --sweep")


if __name__ == "__main__":
    main()
