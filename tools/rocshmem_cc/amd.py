"""Builds for AMD GPUs with hipcc."""

import re
import subprocess
from pathlib import Path

from .command import Option, flatten
from .toolchain import Step, Toolchain


class Amd(Toolchain):
    architecture_prefixes = ("gfx", "native")

    def kernel_compiler(self) -> list[str]:
        # As a launcher, the compiler on the command line is the project's host compiler.
        chosen = None if self.command.launcher else self.command.compiler
        words = [chosen or self.installation.kernel_compiler]
        words += [f"--offload-arch={name}" for name in self.architectures()]
        if self.command.relocatable_device_code:
            words += ["-fgpu-rdc", *self.device_linker_folder(words)]
        return words + flatten(self.command.options)

    @staticmethod
    def device_linker_folder(hipcc: list[str]) -> list[str]:
        """Debian's hipcc does not find the lld and llvm-mc that lie beside its clang."""
        version = subprocess.run([*hipcc, "--version"], capture_output=True, text=True, check=False)
        major = re.search(r"clang version (\d+)", version.stdout)
        folder = Path(f"/usr/lib/llvm-{major[1]}/bin") if major else None
        return [f"-B{folder}"] if folder and folder.is_dir() and "Debian" in version.stdout else []

    def compile_kernels(self, step: Step) -> None:
        # hipcc adds its linker options unless it sees -c.
        quiet = [] if step.stage == "-c" else ["-Wno-unused-command-line-argument"]
        self.run(
            [
                *self.kernel_compiler(),
                *self.kernel_defaults(),
                *flatten(self.preprocessor_options()),
            ]
            + [*quiet, *step.dependencies, step.stage, "-x", "hip", step.source.path]
            + step.output_words()
        )

    def linker(self, inputs: list[Option]) -> list[str]:
        if self.command.relocatable_device_code:
            # The object that wraps the device code would otherwise make the stack executable.
            words = [*self.kernel_compiler(), "--hip-link", "-Wl,-z,noexecstack"]
            # The machine code is made now. clang passes the options on, yet calls them unused.
            return [*words, *self.installation.kernel_options, "-Wno-unused-command-line-argument"]
        if self.command.launcher:
            return super().linker(inputs)
        return self.kernel_compiler()
