"""The steps of a build that are the same on every platform."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .command import AMD_OPTIONS, Command, Option, Source, UsageError, flatten


@dataclass(frozen=True)
class Installation:
    """Where the library is now, and what CMake found when it was built."""

    prefix: Path
    platform: str
    version: str
    c_compiler: str
    cxx_compiler: str
    kernel_compiler: str
    kernel_options: list[str]
    architectures: list[str]
    include_folders: list[str]
    definitions: list[str]
    libraries: list[str]

    @staticmethod
    def load(prefix: Path) -> "Installation":
        return Installation(
            prefix, **json.loads((prefix / "share/rocshmem/toolchain.json").read_text())
        )


@dataclass(frozen=True)
class Step:
    """One source, taken as far as `stage`. With no `output`, the result goes to stdout."""

    source: Source
    stage: str
    output: str | None
    dependencies: list[str]

    def output_words(self) -> list[str]:
        return ["-o", self.output] if self.output else []


class Toolchain(ABC):
    # How this platform's architecture names start; a build file's others are ignored.
    architecture_prefixes: tuple[str, ...] = ()

    def __init__(self, installation: Installation, command: Command, scratch: Path) -> None:
        self.installation = installation
        self.command = command
        self.scratch = scratch
        self.host_compiler = command.compiler or installation.cxx_compiler

    @abstractmethod
    def compile_kernels(self, step: Step) -> None:
        """Compiles a HIP or C++ source."""

    def kernel_compiler(self) -> list[str]:
        """The compiler for kernels, with its targets."""
        return [self.host_compiler]

    def linker(self, inputs: list[Option]) -> list[str]:
        """The start of the link command."""
        return [self.host_compiler, *flatten(self.host_options())]

    def is_clang(self) -> bool:
        path = os.path.realpath(shutil.which(self.host_compiler) or self.host_compiler)
        return any("clang" in os.path.basename(name) for name in (self.host_compiler, path))

    def fast_macros(self) -> list[str]:
        """g++ is slow to note where each token of our thousands of stamped names came from."""
        return [] if self.is_clang() else ["-ftrack-macro-expansion=0"]

    def host_options(self) -> list[Option]:
        """The options that a compiler with no GPU support can take."""
        return [option for option in self.command.options if not option[0].startswith(AMD_OPTIONS)]

    def run(self, words: list[str], complaints: IO[bytes] | None = None) -> None:
        if self.command.show or ("-v",) in self.command.options:
            print(shlex.join(words), file=sys.stdout if self.command.show else sys.stderr)
        if self.command.show:
            return
        try:
            subprocess.run(words, check=True, stderr=complaints)
        except OSError as error:
            raise UsageError(f"cannot run {words[0]}: {error.strerror}. Install it.") from error

    def architectures(self) -> list[str]:
        asked = [a for a in self.command.architectures if a.startswith(self.architecture_prefixes)]
        return list(dict.fromkeys(asked)) or self.installation.architectures

    def preprocessor_options(self) -> list[Option]:
        given = self.command.preprocessor
        # A folder that is also named by -isystem would lose its warnings.
        named = {os.path.realpath(o[-1].removeprefix("-I")) for o in given}
        folders = [str(self.installation.prefix / "include"), *self.installation.include_folders]
        defined = {option[0].partition("=")[0] for option in given}
        return [
            *(
                (f"-D{name}",)
                for name in self.installation.definitions
                if f"-D{name}" not in defined
            ),
            *given,
            *(("-isystem", folder) for folder in folders if os.path.realpath(folder) not in named),
        ]

    def position_independence(self) -> list[str]:
        return ["-fPIC"] if self.command.shared else []

    def kernel_defaults(self) -> list[str]:
        standard = [] if self.command.has("-std=", "--std=") else ["-std=c++17"]
        return standard + self.position_independence() + self.installation.kernel_options

    def compile_c(self, step: Step) -> None:
        options = [o for o in self.host_options() if not (o[0].startswith("-std") and "++" in o[0])]
        language = ["-x", step.source.language] if step.source.language else []
        self.run(
            [self.installation.c_compiler, *self.position_independence()]
            + flatten(self.preprocessor_options() + options)
            + [*step.dependencies, step.stage, *language, step.source.path, *step.output_words()]
        )

    def library_words(self) -> list[str]:
        """Links only what the program uses, and lets it find those libraries when it starts."""
        libraries = [str(self.installation.prefix / "lib/librocshmem.so")]
        libraries += self.installation.libraries
        folders = dict.fromkeys(os.path.dirname(library) for library in libraries)
        words = ["-pthread", "-Wl,--push-state,--as-needed"]
        words += [f"-l:{os.path.basename(library)}" for library in libraries]
        words += ["-ldl", "-lm", "-Wl,--pop-state"]
        for folder in folders:
            words += [f"-L{folder}", f"-Wl,-rpath,{folder}"]
        return words

    def link(self, inputs: list[Option]) -> None:
        self.run(
            self.linker(inputs)
            + (["-shared"] if self.command.shared else [])
            + flatten(inputs)
            # CMake names the libraries itself, and manages the run path.
            + ([] if self.command.launcher else self.library_words())
            + ["-o", self.command.output or "a.out"]
        )
