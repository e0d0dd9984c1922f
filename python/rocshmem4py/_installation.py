"""Where the package keeps the library, its headers, its compiler and its bitcode."""

import os
import sys
from pathlib import Path


def get_prefix() -> Path:
    """Gives the folder with `bin`, `include` and `lib`, as CMAKE_PREFIX_PATH wants it."""
    return Path(__file__).parent


def find_device_bitcode_library(architecture: str) -> Path:
    """Gives the device API's bitcode for an architecture such as "gfx942" or "sm_90"."""
    folder = get_prefix() / "lib"
    files = {
        path.stem.removeprefix("librocshmem_device_"): path
        for path in folder.glob("librocshmem_device_*.bc")
    }
    name = architecture.strip().lower().partition(":")[0]
    if name not in files:
        present = ", ".join(sorted(files)) or "no GPU"
        raise FileNotFoundError(
            f"{folder} has no bitcode for {name}. It has it for {present}. "
            "Install the package again with that GPU in ROCSHMEM_ARCHITECTURES. On NVIDIA that "
            "needs clang 22 or later."
        )
    return files[name]


def run_compiler() -> None:
    """The `rocshmem-cc` command."""
    script = str(get_prefix() / "bin/rocshmem-cc")
    os.execv(sys.executable, [sys.executable, script, *sys.argv[1:]])
