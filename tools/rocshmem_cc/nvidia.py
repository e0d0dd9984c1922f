"""Builds for NVIDIA GPUs: nvcc compiles, and the host compiler links."""

from .command import Option, flatten, is_file
from .toolchain import Step, Toolchain

# nvcc's own options, which a host compiler must not see.
NVCC_OPTIONS = ("-Xcompiler", "-Xptxas", "-Xcudafe", "-arch", "-gencode", "-maxrregcount",
                "--maxrregcount", "-diag-", "--diag-", "--expt-", "--extended-lambda", "-lineinfo",
                "-G", "--use_fast_math", "--fmad", "--ptxas-options", "--resource-usage",
                "--default-stream", "--keep")  # fmt: skip

TRANSLATIONS = {
    "-Werror": ["-Werror", "all-warnings", "-Xcompiler", "-Werror"],
    "-ffast-math": ["--use_fast_math", "-Xcompiler", "-ffast-math"],
    "-ffp-contract=off": ["--fmad=false", "-Xcompiler", "-ffp-contract=off"],
    # The host code that nvcc generates is not pedantic C++.
    "-pedantic": [],
    "-Wpedantic": [],
}
SAME_IN_NVCC = {"-O0", "-O1", "-O2", "-O3", "-g", "-w", "-v"}
STAGES = {"--genco": "-fatbin", "-S": "-ptx", "-fsyntax-only": "-c"}


def escape(word: str) -> str:
    """nvcc splits an option's value at commas."""
    return word.replace(",", "\\,")


def translate(option: Option) -> list[str]:
    name = option[0]
    if name in TRANSLATIONS:
        return TRANSLATIONS[name]
    if name in SAME_IN_NVCC or name.startswith(NVCC_OPTIONS):
        return list(option)
    if name.startswith(("-std=", "--std=")):
        return [name.replace("gnu++", "c++")]
    if name.startswith(("-D", "-U", "-I", "-isystem", "-include")):
        return [escape(word) for word in option]
    return [part for word in option for part in ("-Xcompiler", f'"{word}"')]


class Nvidia(Toolchain):
    architecture_prefixes = ("sm_", "native")

    def host_options(self) -> list[Option]:
        return [o for o in super().host_options() if not o[0].startswith(NVCC_OPTIONS)]

    def kernel_compiler(self) -> list[str]:
        words = [self.installation.kernel_compiler, "-ccbin", self.host_compiler]
        if self.command.has("-arch", "-gencode"):
            return words
        for name in self.architectures():
            virtual = name.replace("sm_", "compute_")
            code = f"-gencode=arch={virtual},code=[{name},{virtual}]"
            words.append("-arch=native" if name == "native" else code)
        return words

    def compile_kernels(self, step: Step) -> None:
        # In HIP, kernels may call constexpr functions and be handed lambdas.
        words = [*self.kernel_compiler(), "--expt-relaxed-constexpr", "--extended-lambda"]
        # nvcc reads CUDA's header before ours could define this.
        words.append("-D__NV_NO_VECTOR_DEPRECATION_DIAG=")
        # Any HIP kernel may be launched with 1,024 threads, which leaves each 64 registers.
        if not self.command.has("-maxrregcount", "--maxrregcount"):
            words.append("-maxrregcount=64")
        if self.command.relocatable_device_code:
            words.append("-rdc=true")
        defaults: list[Option] = [(word,) for word in self.kernel_defaults() + self.fast_macros()]
        options = defaults + self.preprocessor_options() + self.command.options
        # nvcc refuses a second level or standard, where gcc takes the last.
        for prefix in ("-O", "-std="):
            last = [o for o in options if o[0].startswith(prefix)][-1:]
            options = [o for o in options if not o[0].startswith(prefix)] + last
        words += [word for option in options for word in translate(option)]
        discard = ["-o", str(self.scratch / "discarded.o")] if step.stage == "-fsyntax-only" else []
        self.run(
            [*words, *("-MT" if word == "-MQ" else word for word in step.dependencies)]
            + [STAGES.get(step.stage, step.stage), "-x", "cu", step.source.path]
            + (discard or step.output_words())
        )

    def linker(self, inputs: list[Option]) -> list[str]:
        if not self.command.relocatable_device_code:
            return super().linker(inputs)
        linked = str(self.scratch / "device_link.o")
        files = [o for o in inputs if is_file(o) and o[0].endswith((".o", ".a"))]
        libraries = [o for o in inputs if o[0].startswith(("-L", "-l"))]
        targets = [o for o in self.command.options if o[0].startswith(("-arch", "-gencode"))]
        self.run(
            [*self.kernel_compiler(), "-dlink", "-Xcompiler", "-fPIC", "-o", linked]
            + flatten(targets + files + libraries)
        )
        return [*super().linker(inputs), linked]
