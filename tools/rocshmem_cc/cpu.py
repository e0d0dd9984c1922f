"""Builds for the CPU executor: preprocess, rewrite the kernel syntax, compile."""

import re
import subprocess
import sys
from pathlib import Path

from .command import Option, flatten, is_file
from .rewrite import rewrite
from .scan import LINE_MARKER
from .toolchain import Step, Toolchain

# `#pragma unroll` is HIP. The compilers keep quiet about the rest inside a macro or beside a
# comment, and the second pass sees neither.
QUIET = ["-Wno-unknown-pragmas", "-Wno-implicit-fallthrough", "-Wno-tautological-compare"]
QUIET_CLANG = ["-Wno-parentheses-equality", "-Wno-self-assign", "-Wno-unused-value",
               "-Wno-constant-logical-operand", "-Wno-pass-failed"]  # fmt: skip

# The wave size is chosen when a program starts, unless a file needs it as a constant.
FIXED_WAVE_SIZE = "-DROCSHMEM_CPU_WAVE_SIZE=64"
WAVE_SIZE_MACRO = "(0x40 + 0 * 0x40)"  # See hip_runtime.h.
OWN_HEADER = re.compile(r"/include/(?:rocshmem|hip)/|/src/platform/")

LEAK_DEFAULTS = Path(__file__).with_name("leak_defaults.c")


def has_leak_defaults(link_input: Option) -> bool:
    path = Path(link_input[0])
    is_object = is_file(link_input) and path.suffix in (".o", ".a") and path.is_file()
    return is_object and b"__lsan_default_" in path.read_bytes()


def mentions_warp_size(preprocessed: str) -> bool:
    """Whether any code but this library's does."""
    parts = LINE_MARKER.split(preprocessed)
    files = zip(parts[2::3], parts[3::3], strict=True)
    return any("warpSize" in text and not OWN_HEADER.search(file) for file, text in files)


class Cpu(Toolchain):
    def compile_kernels(self, step: Step) -> None:
        # GPU compilers optimise kernels unasked, so build files often do not ask.
        optimise = [] if self.command.has("-O", "-g") else ["-O2"]
        sanitizers = self.command.sanitizers()
        line_numbers = ["-g1"] if sanitizers and not self.command.has("-g") else []
        compiler = [self.host_compiler, "-pthread", *optimise, *line_numbers]
        compiler += self.kernel_defaults() + (["-fPIC"] if step.stage == "--genco" else [])
        compiler += self.fast_macros() + flatten(self.command.options)
        preprocess = [*compiler, *flatten(self.preprocessor_options()), *step.dependencies]
        source = ["-x", "c++", step.source.path]
        if step.stage in ("-E", "-M", "-MM"):
            self.run([*preprocess, step.stage, *source, *step.output_words()])
            return

        translated = self.scratch / "translated.ii"
        quiet = QUIET + (QUIET_CLANG if self.is_clang() else [])
        output = [step.stage, *step.output_words()]
        if step.stage == "--genco":
            # A module is a shared library that keeps its own globals.
            output = ["-shared", "-Wl,-Bsymbolic", *self.library_words(), *step.output_words()]
        finish = [*compiler, *quiet, str(translated), *output]

        text = self.translate([*preprocess, *source], translated)
        if WAVE_SIZE_MACRO not in text:
            if not mentions_warp_size(text):
                self.run(finish)
                return
            if self.succeeds(finish):
                return
        self.translate([*preprocess, FIXED_WAVE_SIZE, *source], translated)
        self.run(finish)

    def translate(self, preprocess: list[str], translated: Path) -> str:
        """Returns the text as the preprocessor left it."""
        self.run([*preprocess, "-DRSM_CPU_TRANSLATED", "-E", "-o", str(translated)])
        if self.command.show:
            return ""
        # Latin-1 carries any bytes through unchanged.
        text = translated.read_bytes().decode("latin-1")
        guard_shared = "address" in self.command.sanitizers()
        translated.write_bytes(rewrite(text, guard_shared, self.is_clang()).encode("latin-1"))
        return text

    def succeeds(self, words: list[str]) -> bool:
        """Runs a compiler, and shows what it said only if it succeeded."""
        with (self.scratch / "complaints").open("w+b") as complaints:
            try:
                self.run(words, complaints)
            except subprocess.CalledProcessError:
                return False
            complaints.seek(0)
            sys.stderr.buffer.write(complaints.read())
        return True

    def link(self, inputs: list[Option]) -> None:
        is_program = not self.command.shared and ("-r",) not in self.command.options
        checks_leaks = is_program and self.command.sanitizers() & {"address", "leak"}
        if checks_leaks and not any(map(has_leak_defaults, inputs)):
            defaults = str(self.scratch / "leak_defaults.o")
            self.run([self.installation.c_compiler, "-c", str(LEAK_DEFAULTS), "-o", defaults])
            inputs = [*inputs, (defaults,)]
        super().link(inputs)
