"""Builds for the CPU executor: preprocess, rewrite the kernel syntax, compile."""

from .command import flatten
from .rewrite import rewrite
from .toolchain import Step, Toolchain

# `#pragma unroll` is HIP. The compilers keep quiet about the rest inside a macro or beside a
# comment, and the second pass sees neither.
QUIET = ["-Wno-unknown-pragmas", "-Wno-implicit-fallthrough", "-Wno-tautological-compare"]
QUIET_CLANG = ["-Wno-parentheses-equality", "-Wno-self-assign", "-Wno-unused-value",
               "-Wno-constant-logical-operand", "-Wno-pass-failed"]  # fmt: skip


class Cpu(Toolchain):
    def compile_kernels(self, step: Step) -> None:
        # GPU compilers optimise kernels unasked, so build files often do not ask.
        optimise = [] if self.command.has("-O", "-g") else ["-O2"]
        compiler = [self.host_compiler, "-pthread", *optimise, *self.kernel_defaults()]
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
            translated.write_bytes(rewrite(text).encode("latin-1"))
        quiet = QUIET + (QUIET_CLANG if self.is_clang() else [])
        self.run([*compiler, *quiet, step.stage, str(translated), *step.output_words()])
