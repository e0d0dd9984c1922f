"""Turns one command into a compile step for each source, and a link."""

import subprocess
import sys
import tempfile
from pathlib import Path

from .amd import Amd
from .command import Command, Option, Source, UsageError, flatten, parse
from .cpu import Cpu
from .nvidia import Nvidia
from .toolchain import Installation, Step, Toolchain

TOOLCHAINS: dict[str, type[Toolchain]] = {"cpu": Cpu, "amd": Amd, "nvidia": Nvidia}
OUTPUT_SUFFIXES = {"-c": ".o", "-S": ".s", "--genco": ".co"}

HELP = """\
usage: rocshmem-cc [options] files...

Compiles .hip, .cu and .cpp files as HIP and .c files as C, and links them with
rocSHMEM and MPI. It takes gcc's and hipcc's options (-o, -c, -shared, -I, -D, -l,
-fgpu-rdc, --genco, --offload-arch=, ...), and these:

  --show            print the commands instead of running them
  --compiler=PATH   use another C++ compiler (on amd, another hipcc)
  --launcher CXX    act as CMake's launcher for the compiler CXX; adds no libraries
  --version         print the platform and the compiler's version
"""


def dependency_words(command: Command, target: str) -> list[str]:
    """Names the rule and its file outright, since a compiler's defaults would name our scratch."""
    words = flatten(command.dependencies)
    if {"-MD", "-MMD"} & set(words):
        if not any(word.startswith("-MF") for word in words):
            words += ["-MF", str(Path(target).with_suffix(".d"))]
        if not any(word.startswith(("-MT", "-MQ")) for word in words):
            words += ["-MQ", target]
    return words


def compile_source(toolchain: Toolchain, source: Source, stage: str, output: str | None) -> None:
    target = toolchain.command.output or Path(source.path).stem + ".o"
    step = Step(source, stage, output, dependency_words(toolchain.command, target))
    if source.has_kernels:
        toolchain.compile_kernels(step)
    else:
        toolchain.compile_c(step)


def compile_only(toolchain: Toolchain, stage: str) -> None:
    for source in toolchain.command.sources:
        suffix = OUTPUT_SUFFIXES.get(stage)
        default = Path(source.path).stem + suffix if suffix else None
        compile_source(toolchain, source, stage, toolchain.command.output or default)


def compile_and_link(toolchain: Toolchain) -> None:
    inputs: list[Option] = []
    for item in toolchain.command.link_inputs:
        if isinstance(item, Source):
            compiled = str(toolchain.scratch / f"{len(inputs)}-{Path(item.path).stem}.o")
            compile_source(toolchain, item, "-c", compiled)
            inputs.append((compiled,))
        else:
            inputs.append(item)
    toolchain.link(inputs)


def answer_query(toolchain: Toolchain) -> None:
    """Passes on a command with no files, such as --version or -dumpmachine."""
    command, installation = toolchain.command, toolchain.installation
    if command.stage or not (command.options or command.link_inputs):
        raise UsageError("no source files; see rocshmem-cc --help")
    if command.has("--version") or command.options == [("-v",)]:
        print(f"rocshmem-cc {installation.version} for {installation.platform}", flush=True)
        toolchain.run([*toolchain.kernel_compiler(), "--version"])
    else:
        linker_options = [item for item in command.link_inputs if not isinstance(item, Source)]
        toolchain.run(
            [toolchain.host_compiler, *flatten(toolchain.host_options() + linker_options)]
        )


def carry_out(toolchain: Toolchain) -> None:
    command = toolchain.command
    if ("--help",) in command.options:
        print(HELP, end="")
    elif command.stage and command.sources:
        compile_only(toolchain, command.stage)
    elif not command.stage and command.has_inputs():
        compile_and_link(toolchain)
    else:
        answer_query(toolchain)


def main(prefix: Path, words: list[str]) -> int:
    installation = Installation.load(prefix)
    try:
        command = parse(words, installation.platform)
        with tempfile.TemporaryDirectory(prefix="rocshmem-cc-") as scratch:
            carry_out(TOOLCHAINS[installation.platform](installation, command, Path(scratch)))
    except UsageError as error:
        print(f"rocshmem-cc: error: {error}", file=sys.stderr)
        return 1
    except subprocess.CalledProcessError as error:
        return error.returncode if error.returncode > 0 else 128 - error.returncode
    except KeyboardInterrupt:
        return 130
    return 0
