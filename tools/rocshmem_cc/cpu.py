"""Builds for the CPU executor: preprocess, rewrite the kernel syntax, compile."""

from pathlib import Path

from .command import Option, flatten, is_file
from .rewrite import rewrite
from .toolchain import Step, Toolchain

# `#pragma unroll` is HIP. The compilers keep quiet about the rest inside a macro or beside a
# comment, and the second pass sees neither.
QUIET = ["-Wno-unknown-pragmas", "-Wno-implicit-fallthrough", "-Wno-tautological-compare"]
QUIET_CLANG = ["-Wno-parentheses-equality", "-Wno-self-assign", "-Wno-unused-value",
               "-Wno-constant-logical-operand", "-Wno-pass-failed"]  # fmt: skip

LEAK_DEFAULTS = Path(__file__).with_name("leak_defaults.c")


def has_leak_defaults(link_input: Option) -> bool:
    path = Path(link_input[0])
    is_object = is_file(link_input) and path.suffix in (".o", ".a") and path.is_file()
    return is_object and b"__lsan_default_" in path.read_bytes()


class Cpu(Toolchain):
    def compile_kernels(self, step: Step) -> None:
        # GPU compilers optimise kernels unasked, so build files often do not ask.
        optimise = [] if self.command.has("-O", "-g") else ["-O2"]
        sanitizers = self.command.sanitizers()
        line_numbers = ["-g1"] if sanitizers and not self.command.has("-g") else []
        compiler = [self.host_compiler, "-pthread", *optimise, *line_numbers]
        compiler += self.kernel_defaults()
        compiler += self.fast_macros() + flatten(self.command.options)
        preprocess = [*compiler, *flatten(self.preprocessor_options()), *step.dependencies]
        source = ["-x", "c++", step.source.path]
        if step.stage in ("-E", "-M", "-MM"):
            self.run([*preprocess, step.stage, *source, *step.output_words()])
            return

        translated = self.scratch / "translated.ii"
        self.run([*preprocess, "-DRSM_CPU_TRANSLATED", "-E", *source, "-o", str(translated)])
        if not self.command.show:
            # Latin-1 carries any bytes through unchanged.
            text = translated.read_bytes().decode("latin-1")
            text = rewrite(text, guard_shared="address" in sanitizers)
            translated.write_bytes(text.encode("latin-1"))
        quiet = QUIET + (QUIET_CLANG if self.is_clang() else [])
        self.run([*compiler, *quiet, step.stage, str(translated), *step.output_words()])

    def link(self, inputs: list[Option]) -> None:
        is_program = not self.command.shared and ("-r",) not in self.command.options
        checks_leaks = is_program and self.command.sanitizers() & {"address", "leak"}
        if checks_leaks and not any(map(has_leak_defaults, inputs)):
            defaults = str(self.scratch / "leak_defaults.o")
            self.run([self.installation.c_compiler, "-c", str(LEAK_DEFAULTS), "-o", defaults])
            inputs = [*inputs, (defaults,)]
        super().link(inputs)
