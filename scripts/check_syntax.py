"""usage: check_syntax.py BUILD: runs the compiler's front end on each source that BUILD left out.

It goes with -DROCSHMEM_SKIP_KERNELS_IN. Both the host pass and the device pass are checked,
with the build's own options and warnings.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# nvcc has no -fsyntax-only, so rocshmem-cc has it compile. This cuts both its passes short.
NVCC_FRONT_END = {"NVCC_APPEND_FLAGS": "--fdevice-syntax-only -Xcompiler=-fsyntax-only"}


def syntax_command(build: Path, entry: dict[str, str]) -> list[str] | None:
    """None for a source whose object exists."""
    words = shlex.split(entry["command"])
    output = words.index("-o")
    if Path(entry["directory"], words[output + 1]).exists():
        return None
    del words[output : output + 2]
    words[words.index("-c")] = "-fsyntax-only"
    launcher = (
        [] if entry["file"].endswith(".c") else [str(build / "bin/rocshmem-cc"), "--launcher"]
    )
    return [*launcher, *words, "-O0"]


def passes(command: list[str]) -> bool:
    return subprocess.run(command, env=os.environ | NVCC_FRONT_END, check=False).returncode == 0


def main(build: Path) -> int:
    database = json.loads((build / "compile_commands.json").read_text())
    commands = filter(None, (syntax_command(build, entry) for entry in database))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(passes, commands))
    print(f"syntax: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
