"""What scripts/validate runs: finds the devices and back ends, and runs each check on each."""

import argparse
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from checks import PARTS, Check, Setting, checks_for, settings_for
from launch import Launcher
from machine import Machine
from privacy import Redactor
from report import Report, Result, read_devices


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="validate", usage="see scripts/validate --help", add_help=False
    )
    parser.add_argument("--platform", required=True)
    parser.add_argument("--build-folder", type=Path, required=True)
    parser.add_argument("--report", type=Path, default=Path("validation.md"))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--patience", type=float)
    parser.add_argument("--only", type=lambda text: text.split(","), default=PARTS)
    parser.add_argument("--check-arguments", action="store_true")
    parser.add_argument("mpirun", nargs="*")
    arguments = parser.parse_args()
    if arguments.patience is None:
        arguments.patience = 600 if arguments.platform == "softgpu" else 90
    if not (arguments.minutes > 0 and arguments.patience > 0):
        parser.error("--minutes and --patience take a number above 0")
    if unknown := set(arguments.only) - set(PARTS):
        parser.error(f"--only takes some of {','.join(PARTS)}, not {','.join(sorted(unknown))}")
    if not os.access(arguments.report.parent, os.W_OK) or arguments.report.is_dir():
        parser.error(f"cannot write {arguments.report}; name another file with --report")
    return arguments


def say(message: str) -> None:
    print(f"validate: {message}", file=sys.stderr, flush=True)


def run_checks(
    plan: list[tuple[Setting, Check]], launcher: Launcher, deadline: float, report: Report
) -> None:
    """What one check leaves of its share of the time goes to the later ones."""
    for index, (setting, check) in enumerate(plan):
        left = deadline - time.monotonic()
        if left <= 0:
            report.add(Result(setting.name, check.name, None))
            continue
        share = left * check.weight / sum(later.weight for _, later in plan[index:])
        variables = check.variables | setting.variables | {"ROCSHMEM_TEST_SECONDS": f"{share:.1f}"}
        # A check that only this limit stops is not silent, but would never end.
        job = launcher.run(check.program, check.arguments, variables, left + launcher.patience)
        result = Result(setting.name, check.name, job)
        report.add(result)
        say(f"{setting.name}, {check.name}: {result.outcome} ({job.seconds:.0f} s)")


def validate(arguments: argparse.Namespace, machine: Machine, report: Report) -> None:
    deadline = time.monotonic() + 60 * arguments.minutes
    mpirun = shutil.which(os.environ.get("MPIRUN", "mpirun")) or "mpirun"
    # A single device still gets two PEs, so that there is a peer.
    placement = arguments.mpirun or ["-np", str(max(2, machine.devices))]
    launcher = Launcher([os.path.abspath(mpirun), *placement], machine.build, arguments.patience)

    start = launcher.run("bench/bench_links", [], {}, 2 * arguments.patience)
    report.devices = read_devices(start.output)
    report.add(Result("default", "start", start))
    nodes = [device.node for device in report.devices]
    settings, report.left_out = settings_for(machine.unusable_backends, nodes)
    if "tuning" in arguments.only and "ipc" not in (setting.name for setting in settings):
        report.left_out.append("tuning: it needs a job on one node, with the back end ipc")
    plan = [
        (setting, check)
        for setting in settings
        for check in checks_for(setting, arguments.platform)
        if check.part in arguments.only
    ]
    # The links come first on every back end, since they say the most in the least time.
    plan.sort(key=lambda entry: PARTS.index(entry[1].part))
    say(f"{len(nodes)} PEs on {len(set(nodes))} nodes; {len(plan)} checks")
    run_checks(plan, launcher, deadline, report)
    report.finished = True


def main() -> int:
    arguments = parse_arguments()
    if arguments.check_arguments:
        return 0
    if not (arguments.build_folder / "bin/rocshmem_info").exists():
        say(f"{arguments.build_folder} has no programs; leave --no-build out")
        return 2
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    machine = Machine(arguments.platform, arguments.build_folder.resolve())
    report = Report(arguments.report, machine, Redactor(machine.build, arguments.mpirun))
    try:
        validate(arguments, machine, report)
    except KeyboardInterrupt:
        say("interrupted")
    report.write()
    say(f"{report.summary()} The report is {arguments.report}.")
    return 0 if report.passed else 1


sys.exit(main())
