"""Reads what the jobs have printed, and writes the report in Markdown."""

import re
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from launch import Job
from machine import Machine
from privacy import Redactor
from tuning import LEAST_GAIN, Times, suggestions

MOST_LINES = 120
MOST_LISTED_LINKS = 16 * 15


@dataclass(frozen=True)
class Device:
    node: str
    bus_id: str
    name: str


def lines_like(pattern: str, text: str) -> list[tuple[str, ...]]:
    return [match.groups() for match in re.finditer(f"^{pattern}$", text, re.MULTILINE)]


def read_devices(output: str) -> list[Device]:
    return [Device(*words) for words in lines_like(r"device \d+ (\S+) (\S+) (.*)", output)]


def names_of_tests(mark: str, output: str) -> list[str]:
    """Each once, since in some programs every PE prints."""
    return list(dict.fromkeys(re.findall(rf"\[ +{mark} +\] ([\w/]+\.[\w/]+)", output)))


@dataclass(frozen=True)
class Result:
    setting: str
    check: str
    job: Job | None  # None if there was no time for it.

    @property
    def output(self) -> str:
        return self.job.output if self.job else ""

    @property
    def failed(self) -> bool:
        return self.job is not None and (self.job.status != 0 or bool(self.job.cut_off))

    @property
    def outcome(self) -> str:
        if not self.job:
            return "not run, for lack of time"
        counts = {
            mark: names_of_tests(mark, self.output) for mark in ("RUN", "OK", "FAILED", "SKIPPED")
        }
        notes = []
        if counts["RUN"]:
            notes.append(f"{len(set(counts['OK']) - set(counts['FAILED']))} tests passed")
        if counts["SKIPPED"]:
            late = ", some for lack of time" if "out of time" in self.output else ""
            notes.append(f"{len(counts['SKIPPED'])} skipped{late}")
        if counts["FAILED"]:
            notes.append("failed: " + " ".join(counts["FAILED"]))
        ended = {*counts["OK"], *counts["FAILED"], *counts["SKIPPED"]}
        notes += [f"ended in {name}" for name in counts["RUN"] if name not in ended]
        notes += [
            f"wrong data from PE {sender} to {receiver}"
            for sender, receiver in lines_like(r"wrong (\d+) (\d+)", self.output)[:8]
        ]
        if self.job.cut_off:
            word = f"HUNG, {self.job.cut_off}"
        else:
            word = f"FAILED with status {self.job.status}" if self.failed else "passed"
        return "; ".join([word, *notes])


def table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def quote(text: str) -> str:
    return "```text\n" + text.strip("\n").replace("```", "~~~") + "\n```"


def excerpt(output: str) -> str:
    """Leaves out the tests that went well, since many provoke error messages on purpose."""
    pieces = re.split(r"(?=\[ RUN      \])", output)
    went_well = r"\[ +(OK|SKIPPED) +\]"
    went_badly = r"\[  FAILED  \]|Failure|^PE \d+: "
    kept = [
        piece
        for piece in pieces[:-1]
        if re.search(went_badly, piece, re.MULTILINE) or not re.search(went_well, piece)
    ]
    lines = [line[:400] for line in "".join([*kept, pieces[-1]]).splitlines()]
    if len(lines) > MOST_LINES:
        half = MOST_LINES // 2
        lines[half:-half] = [f"({len(lines) - MOST_LINES} lines are left out)"]
    return "\n".join(lines) or "(no output)"


def describe_links(output: str) -> str:
    links = sorted(
        lines_like(r"link (\d+) (\d+) (\w+) (\S+) (\S+) (\S+)", output),
        key=lambda link: (int(link[0]), int(link[1])),
    )
    head = ["From", "To", "Path", "Fetching atomic, µs", "Put, GB/s", "Get, GB/s"]
    if len(links) <= MOST_LISTED_LINKS:
        return table(head, [list(link) for link in links])
    rows = []
    for path in sorted({link[2] for link in links}):
        alike = sorted((link for link in links if link[2] == path), key=lambda link: float(link[4]))
        medians = [f"{median(float(link[i]) for link in alike):.4g}" for i in (3, 4, 5)]
        rows += [["median", f"of {len(alike)}", path, *medians], *map(list, alike[:16])]
    return f"The median of each path, and the links with the slowest puts.\n\n{table(head, rows)}"


def read_trial(output: str) -> Times:
    results = lines_like(r"result allreduce:(\d+) ([\d.]+)", output)
    return {int(size): float(time) for size, time in results if float(time) > 0}


def describe_tuning(trials: dict[str, Times]) -> list[str]:
    rows = [
        [str(size), *(f"{times[size]:g}" if size in times else "" for times in trials.values())]
        for size in sorted({size for times in trials.values() for size in times})
    ]
    advice = [
        [f"`{each.setting}`", f"{each.gain:.2f}", str(each.size)] for each in suggestions(trials)
    ]
    parts = ["A bfloat16 sum on the heap, replayed in a graph, in µs."]
    parts.append(table(["Bytes", *trials], rows))
    if not advice:
        return [*parts, f"No setting was {LEAST_GAIN} times as fast as the defaults at no cost."]
    parts.append("Try these settings, on all PEs alike. Each row was timed without the others.")
    return [*parts, table(["Setting", "Largest speed-up", "At bytes"], advice)]


@dataclass
class Report:
    path: Path
    machine: Machine
    redact: Redactor
    devices: list[Device] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    finished: bool = False

    @property
    def passed(self) -> bool:
        return self.finished and not any(result.failed for result in self.results)

    def add(self, result: Result) -> None:
        """Writes the report anew, so that there is one even if a hung GPU takes the node down."""
        self.results.append(result)
        self.write()

    def summary(self) -> str:
        ran = sum(result.job is not None for result in self.results)
        failed = sum(result.failed for result in self.results)
        text = f"{failed} of {ran} checks FAILED." if failed else f"All {ran} checks passed."
        if ran < len(self.results):
            text += f" There was no time for {len(self.results) - ran} more; raise --minutes."
        return text if self.finished else f"The run did not finish. {text}"

    def caveats(self) -> list[str]:
        notes = [f"Left out: {self.redact(reason)}." for reason in self.left_out]
        if self.machine.platform not in ("amd", "nvidia"):
            notes.append("No GPU ran these kernels, so the figures say nothing about one.")
        elif len(set(self.devices)) < len(self.devices):
            notes.append("PEs share a GPU, so their figures show software cost, not link speed.")
        return notes

    def measurements(self) -> list[str]:
        parts = []
        for result in self.results:
            if result.check == "links" and "\nlink " in result.output:
                parts += [f"## Links on {result.setting}", describe_links(result.output)]
        timings = [
            [result.setting, *words]
            for result in self.results
            if result.check == "timings"
            for words in lines_like(r"result (\w+):(\d+) (\S+)", result.output)
        ]
        if timings:
            parts += ["## Collectives", table(["Back end", "Call", "Bytes", "µs"], timings)]
        trials = {
            result.check.removeprefix("tuning: "): read_trial(result.output)
            for result in self.results
            if result.check.startswith("tuning: ") and not result.failed
        }
        if any(trials.values()):
            parts += ["## Tuning", *describe_tuning(trials)]
        return parts

    def write(self) -> None:
        devices = [
            [str(pe), f"`{self.redact.name_host(device.node)}`", device.bus_id, device.name]
            for pe, device in enumerate(self.devices)
        ]
        results = [
            [each.setting, each.check, each.outcome, f"{each.job.seconds:.0f}" if each.job else ""]
            for each in self.results
        ]
        parts = [
            f"# rocSHMEM on {self.machine.platform}, {time.strftime('%Y-%m-%d')}",
            f"**{self.summary()}**",
            *self.caveats(),
            "## Results",
            table(["Back end", "Check", "Outcome", "Seconds"], results),
            "## PEs",
            table(["PE", "Node", "Bus id", "Device"], devices),
            *self.measurements(),
        ]
        warnings = [
            line
            for result in self.results
            if result.check in ("start", "links")
            for (line,) in lines_like("(rocshmem: warning: .*)", result.output)
        ]
        if warnings:
            parts += [
                "## Warnings",
                quote(excerpt(self.redact("\n".join(dict.fromkeys(warnings))))),
            ]
        for result in self.results:
            if result.failed:
                parts.append(f"## Output of {result.check} on {result.setting}")
                parts.append(quote(excerpt(self.redact(result.output))))
        parts.append("## The launching node")
        for title, text in self.machine.sections.items():
            parts += [f"### {title}", quote(self.redact(text))]
        self.path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
