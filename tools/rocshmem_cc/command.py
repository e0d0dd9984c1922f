"""Sorts a gcc- or hipcc-style command line by the step that needs each argument."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


class UsageError(Exception):
    """A command that cannot be carried out; the text says why."""


KERNEL_SUFFIXES = {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp"}
C_SUFFIXES = {".c", ".h", ".s", ".S"}
KERNEL_LANGUAGES = {"hip", "cu", "cuda", "c++"}

# Earliest first: of several, the earliest wins.
STAGES = ("-M", "-MM", "-E", "-fsyntax-only", "-S", "--genco", "-c")
DEVICE_ONLY = {"--cuda-device-only", "--offload-device-only"}

PREPROCESSOR_OPTIONS = ("-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include",
                        "-imacros", "-Xpreprocessor", "-Wp,")  # fmt: skip
DEPENDENCY_OPTIONS = ("-MD", "-MMD", "-MP", "-MG", "-MF", "-MT", "-MQ")
LINKER_OPTIONS = ("-l", "-L", "-Wl,", "-Xlinker", "-static", "-fuse-ld=")
LINKER_WORDS = {"-rdynamic", "-pie", "-no-pie", "-s", "-z", "-u", "-T"}
RDC_OPTIONS = {"-fgpu-rdc", "-rdc=true"}
ARCHITECTURE_OPTIONS = ("--offload-arch=", "--amdgpu-target=", "--cuda-gpu-arch=")

# What hipcc and the AMD runtime need, and other platforms have no use for.
AMD_OPTIONS = ("--hip-", "--rocm-", "--gpu-", "--offload-", "-fgpu-", "-fno-gpu-", "-fhip-",
               "-fno-hip-", "-munsafe-fp-atomics", "-mcumode", "-mwavefrontsize", "-mno-wavefront",
               "-mcode-object-version", "-mllvm", "-Xarch_", "-lamdhip64", "-lhsa-runtime64",
               "-D__HIP_PLATFORM_AMD__", "-D__HIP_PLATFORM_HCC__")  # fmt: skip

TAKES_VALUE = {
    *("-o", "-x", "-I", "-D", "-U", "-L", "-l", "-B", "-z", "-u", "-T", "-MF", "-MT", "-MQ"),
    *("-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-isysroot", "--sysroot"),
    *("-Xlinker", "-Xpreprocessor", "-Xassembler", "-Xclang", "-Xarch_host", "-Xarch_device"),
    *("-mllvm", "-target", "--param", "--offload-arch", "--launcher"),
    *("-Xcompiler", "-Xptxas", "-Xcudafe", "-arch", "-gencode", "-maxrregcount", "-diag-suppress"),
}

# An option with its value, if that is a word of its own.
Option = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    path: str
    has_kernels: bool
    language: str | None


@dataclass
class Command:
    stage: str | None = None
    output: str | None = None
    sources: list[Source] = field(default_factory=list)
    preprocessor: list[Option] = field(default_factory=list)
    dependencies: list[Option] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    # In the order given, since that matters to the linker.
    link_inputs: list[Source | Option] = field(default_factory=list)
    architectures: list[str] = field(default_factory=list)
    shared: bool = False
    relocatable_device_code: bool = False
    compiler: str | None = None
    launcher: bool = False
    show: bool = False

    def has(self, *prefixes: str) -> bool:
        return any(option[0].startswith(prefixes) for option in self.options)

    def sanitizers(self) -> set[str]:
        chosen: set[str] = set()
        for option in self.options:
            name, _, value = option[0].partition("=")
            if name == "-fsanitize":
                chosen.update(value.split(","))
            elif name == "-fno-sanitize":
                chosen -= set(chosen if value == "all" else value.split(","))
        return chosen

    def has_inputs(self) -> bool:
        return any(
            isinstance(item, Source) or item[0].startswith("-l") or is_file(item)
            for item in self.link_inputs
        )


def is_file(option: Option) -> bool:
    return option[0] == "-" or not option[0].startswith("-")


def flatten(options: list[Option]) -> list[str]:
    return [word for option in options for word in option]


def expand_response_files(words: list[str], parents: tuple[str, ...] = ()) -> Iterator[str]:
    for word in words:
        if not word.startswith("@"):
            yield word
            continue
        if word in parents:
            raise UsageError(f"the response file {word[1:]} includes itself")
        try:
            inner = shlex.split(Path(word[1:]).read_text(errors="surrogateescape"))
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot read the response file {word[1:]}: {error}") from error
        yield from expand_response_files(inner, (*parents, word))


def pair_with_values(words: Iterator[str]) -> Iterator[Option]:
    for word in words:
        if word not in TAKES_VALUE:
            yield (word,)
        elif (value := next(words, None)) is None:
            raise UsageError(f"{word} needs a value")
        elif word in ("-o", "-x", "-I", "-D", "-U", "-L", "-l"):
            yield (word + value,)
        elif word == "--offload-arch":
            yield (f"{word}={value}",)
        else:
            yield (word, value)


def add_file(command: Command, path: str, language: str | None) -> None:
    suffix = Path(path).suffix
    # `-x hip main.hip helper.o` is common, and hipcc takes it.
    built = suffix in (".o", ".a", ".so")
    if built or not (language or suffix in KERNEL_SUFFIXES | C_SUFFIXES):
        command.link_inputs.append((path,))
        return
    has_kernels = language in KERNEL_LANGUAGES if language else suffix in KERNEL_SUFFIXES
    source = Source(path, has_kernels, language)
    command.sources.append(source)
    command.link_inputs.append(source)


def add_option(command: Command, option: Option, platform: str) -> None:
    name = "--genco" if option[0] in DEVICE_ONLY and platform != "amd" else option[0]
    if name in STAGES:
        command.stage = min(name, command.stage or name, key=STAGES.index)
    elif name.startswith("-o"):
        command.output = name[2:]
    elif name == "-shared":
        command.shared = True
    elif name == "--show":
        command.show = True
    elif name == "--launcher":
        command.launcher, command.compiler = True, option[1]
    elif name.startswith("--compiler="):
        command.compiler = name.partition("=")[2]
    elif name in RDC_OPTIONS or name == "-fno-gpu-rdc":
        command.relocatable_device_code = name in RDC_OPTIONS
    elif name.startswith(ARCHITECTURE_OPTIONS):
        command.architectures += name.partition("=")[2].split(",")
    elif name.startswith(AMD_OPTIONS) and platform != "amd":
        pass
    elif name.startswith(PREPROCESSOR_OPTIONS):
        command.preprocessor.append(option)
    elif name.startswith(DEPENDENCY_OPTIONS):
        command.dependencies.append(option)
    elif name in LINKER_WORDS or (name.startswith(LINKER_OPTIONS) and name != "-lineinfo"):
        command.link_inputs.append(option)
    else:
        command.options.append(option)


def parse(words: list[str], platform: str) -> Command:
    command = Command()
    language = None
    for option in pair_with_values(expand_response_files(words)):
        if is_file(option):
            add_file(command, option[0], language)
        elif option[0].startswith("-x"):
            language = None if option[0] == "-xnone" else option[0][2:]
        else:
            add_option(command, option, platform)
    if command.stage and command.output and len(command.sources) > 1:
        raise UsageError(f"-o cannot name the outputs of several sources with {command.stage}")
    return command
