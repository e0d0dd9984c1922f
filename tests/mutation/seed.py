#!/usr/bin/env python3
"""Seeds each fault of faults.py in a copy of the tree, and fails unless its tests catch it."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from faults import FAULTS

SOURCE = Path(__file__).resolve().parents[2]
# A job ends at its first failure, and a fault that hangs it is soon caught too.
VARIABLES = {"GTEST_BREAK_ON_FAILURE": "1", "ROCSHMEM_TIMEOUT": "60", "SOFTGPU_TIME_LIMIT": "20"}


def options_of(build):
    options = ["-GNinja", "-DROCSHMEM_TEST_EVERY_FORM=OFF"]
    if build == "cpu":
        return [*options, "-DROCSHMEM_PLATFORM=cpu", "-DCMAKE_BUILD_TYPE=None"]
    fetch = [SOURCE / "scripts/fetch-rocm", build.removeprefix("clang-")]
    hipcc = Path(subprocess.check_output(fetch, text=True).strip()) / "bin/hipcc"
    options += ["-DROCSHMEM_PLATFORM=amd", "-DROCSHMEM_ARCHITECTURES=gfx942"]
    return [*options, "-DROCSHMEM_SOFTGPU=ON", f"-DROCSHMEM_KERNEL_COMPILER={hipcc}"]


class Copy:
    def __init__(self, folder, jobs):
        self.folder, self.tree, self.jobs = folder, folder / "tree", jobs
        self.log = folder / "last-command.log"
        names = subprocess.check_output(["git", "ls-files", "-z"], cwd=SOURCE, text=True)
        names = set(filter(None, names.split("\0")))
        for old in list(self.tree.rglob("*")):
            if old.is_file() and str(old.relative_to(self.tree)) not in names:
                old.unlink()
        for name in names:
            self.write(name, (SOURCE / name).read_bytes())
            shutil.copymode(SOURCE / name, self.tree / name)

    def write(self, name, content):
        """Leaves an equal file alone, so that a folder that is used again builds little."""
        path = self.tree / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def run(self, *command):
        with self.log.open("w") as log:
            job = subprocess.run(
                command, env=os.environ | VARIABLES, stdout=log, stderr=log, check=False
            )
        return job.returncode == 0

    def require(self, *command):
        if not self.run(*command):
            sys.exit(f"{self.log.read_text()[-4000:]}\n{command[0]} failed.")

    def passes(self, fault):
        build = self.folder / fault.build
        targets = [*fault.targets, *(["softgpu"] if fault.build != "cpu" else [])]
        self.require("cmake", "-S", self.tree, "-B", build, *options_of(fault.build))
        self.require("ninja", "-C", build, f"-j{self.jobs}", *targets)
        options = ["--no-tests=error", "--stop-on-failure", "--output-on-failure"]
        passed = self.run("ctest", "--test-dir", build, "-R", f"^({fault.tests})$", *options)
        if "(Skipped)" in self.log.read_text():
            sys.exit(f"{fault.tests} cannot run on this machine: name the other faults.")
        return passed

    def catches(self, fault):
        name = f"src/{fault.file}"
        sound = (self.tree / name).read_text()
        self.write(name, sound.replace(fault.old, fault.new).encode())
        caught = not self.passes(fault)
        self.write(name, sound.encode())
        return caught


def seed(copy, faults):
    for fault in faults:
        if (copy.tree / "src" / fault.file).read_text().count(fault.old) != 1:
            sys.exit(f"{fault.name}: {fault.file} must hold {fault.old!r} once. Update faults.py.")
    for fault in {(each.build, each.tests): each for each in faults}.values():
        if not copy.passes(fault):
            sys.exit(f"{copy.log.read_text()[-4000:]}\n{fault.tests} fails with no fault seeded.")
    survivors = 0
    for fault in faults:
        caught = copy.catches(fault)
        survivors += not caught
        print(f"{fault.name}: {'caught by' if caught else 'SURVIVED'} {fault.tests}", flush=True)
        copy.log.rename(copy.log.with_name(f"{fault.name}.log"))
    return survivors


def main():
    by_name = {fault.name: fault for fault in FAULTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", help=f"default: all of {', '.join(by_name)}")
    parser.add_argument("--folder", type=Path, help="keeps the copy, its build and the logs there")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="compilers at once")
    arguments = parser.parse_args()
    if unknown := set(arguments.faults) - set(by_name):
        parser.error(f"no fault is called {', '.join(unknown)}; --help lists them")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy((arguments.folder or Path(scratch)).resolve(), arguments.jobs)
        return int(seed(copy, [by_name[name] for name in arguments.faults or by_name]) > 0)


if __name__ == "__main__":
    sys.exit(main())
