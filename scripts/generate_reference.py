"""Writes include/rocshmem/reference/, which spells out every call that a macro makes.

The C++ preprocessor expands the lists in include/rocshmem/calls/, with the library's own macros and
types. Only the last macro is replaced, by one that prints a call's signature. No build is needed.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "python3 scripts/generate_reference.py"
LISTS = ROOT / "include/rocshmem/calls"
OUTPUT = ROOT / "include/rocshmem/reference"

# The type lists, the aliases of host entry points, and the macros that the lists are written in.
MACROS = ["src/base/types_abi.h", "src/api/shmem/host_abi.h", "src/api/shmem/families_abi.h"]
# Each call becomes @qualifiers|result|name|parameters|device function|host entry point@.
PRINTERS = """
#define RSM_FUNCTION_H(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  @__host__|RESULT|NAME|PARAMS| |rocshmem_internal_##OPERATION@
#define RSM_FUNCTION_D(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  @__device__|RESULT|NAME|PARAMS|OPERATION| @
#define RSM_FUNCTION_HD(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  @__host__ __device__|RESULT|NAME|PARAMS|OPERATION|rocshmem_internal_##OPERATION@
#define RSM_TILE_FUNCTION(NAME, PARAMS, CTX, GROUP, ARGS, OPERATION, BODY) \
  @template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ \
  |int|NAME|PARAMS|OPERATION| @
"""
LIST_START = "RSM_THE_LIST_STARTS_HERE"
FAMILY_COMMENT = re.compile(r"/\*\* reference/(\w+\.hpp)\n(.*?)\*/", re.DOTALL)
COMMENT = re.compile(r"/\*(.*?)\*/", re.DOTALL)

# Where a call's implementation is looked for, and how its definition starts.
DEVICE_SOURCES = ("src/api/shmem/*.hpp", "src/coll/*.hpp", "src/rma/*.hpp", "src/team/*.hpp")
DEVICE_DEFINITION = r"^(?:template <.*> )?RSM_INLINE [\w *\n]*?\b(\w+)\(\s*const Call &"
HOST_SOURCES = ("src/api/shmem/*.c",)
HOST_DEFINITION = r"^\w[\w *]*?\b(rocshmem_internal_\w+)\("
INNER_NAMESPACE = re.compile(
    r"^namespace (?!rocshmem_detail \{)(\S+) \{.*?^\} // namespace \1$", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Call:
    qualifiers: str
    result: str
    name: str
    parameters: str
    device_function: str  # empty for a call that only the host makes
    host_function: str  # empty for a call that only kernels make

    def declaration(self) -> str:
        text = f"{self.qualifiers} {self.result} {self.name}{self.parameters};"
        return text.replace("* ", "*").replace("( ", "(").replace("(void)", "()")

    def element_type(self) -> str:
        """Is empty for a call that is not typed."""
        match = re.search(r"[(,] ?(?:const )?([\w ]+) \*(?:dest|source|ivars)\b", self.parameters)
        return match[1] if match and match[1] != "void" else ""


def preprocess(calls_list: Path) -> str:
    """Expands a list, and keeps its comments."""
    macros = "".join((ROOT / name).read_text() for name in MACROS)
    # The headers that these files include need HIP and a build, and the lists use none of them.
    macros = re.sub(r"^#(include|pragma) .*", "", macros, flags=re.MULTILINE)
    expanded = subprocess.check_output(
        ["c++", "-E", "-C", "-P", "-nostdinc", "-x", "c++", "-"],
        input=f"{macros}{PRINTERS}{LIST_START}\n{calls_list.read_text()}",
        text=True,
    )
    return expanded.partition(LIST_START)[2]


def parse_calls(expanded: str) -> list[Call]:
    entries = re.findall(r"@(.*?)@", COMMENT.sub("", expanded), re.DOTALL)
    return [Call(*(" ".join(field.split()) for field in entry.split("|"))) for entry in entries]


def comment_lines(body: str) -> list[str]:
    """Gives the text of a C comment, without the asterisks in its margin."""
    return [re.sub(r"^ (\* ?)?", "", line) for line in body.rstrip().splitlines()]


@cache
def definitions(patterns: tuple[str, ...], definition: str) -> set[tuple[str, Path]]:
    return {
        (name, path.relative_to(ROOT))
        for pattern in patterns
        for path in ROOT.glob(pattern)
        for name in re.findall(definition, INNER_NAMESPACE.sub("", path.read_text()), re.MULTILINE)
    }


def locate(function: str, patterns: tuple[str, ...], definition: str) -> Path:
    files = [path for name, path in definitions(patterns, definition) if name == function]
    if len(files) != 1:
        sys.exit(f"{len(files)} files among {' '.join(patterns)} define {function}, but one must.")
    return files[0]


def implementation(calls: list[Call]) -> Iterator[str]:
    """Gives the lines that say which functions carry out a family's calls."""
    yield "Implementation (in a kernel, one template serves threads, waves and workgroups)"
    for name in dict.fromkeys(call.device_function for call in calls if call.device_function):
        path = locate(name, DEVICE_SOURCES, DEVICE_DEFINITION)
        yield f"  in a kernel   {'rocshmem_detail::' + name:<44}{path}"
    for name in dict.fromkeys(call.host_function for call in calls if call.host_function):
        yield f"  on the host   {name:<44}{locate(name, HOST_SOURCES, HOST_DEFINITION)}"


def declarations(calls: list[Call]) -> Iterator[str]:
    by_type: dict[str, list[Call]] = {}
    for call in calls:
        by_type.setdefault(call.element_type(), []).append(call)
    for element_type, group in sorted(by_type.items()):
        if element_type:
            yield f"// For {element_type}. The top of this file documents these calls."
        yield from (call.declaration() for call in group)
        yield ""


def header(calls_list: Path, documentation: list[str], calls: list[Call]) -> str:
    comment = [
        *documentation,
        "",
        *implementation(calls),
        "",
        "This file is for reading and searching. Programs include rocshmem.hpp, which also",
        f"explains the terms. The file is generated from {calls_list.relative_to(ROOT)}.",
        f"To change it, edit that list and run `{COMMAND}`.",
    ]
    lines = [f"// {line}".rstrip() for line in comment]
    lines += ["#pragma once", "", "#include <rocshmem/rocshmem.hpp>", ""]
    lines += ["namespace rocshmem {", "", *declarations(calls), "} // namespace rocshmem", ""]
    return "\n".join(lines)


def generate() -> dict[Path, str]:
    headers: dict[Path, str] = {}
    for calls_list in sorted(LISTS.glob("*.h")):
        opening, *families = FAMILY_COMMENT.split(preprocess(calls_list))
        if parse_calls(opening):
            sys.exit(f"{calls_list} has calls before its first `reference/NAME.hpp` comment.")
        # The list's first comment is a title, a blank line, and what holds for all its families.
        shared = comment_lines(COMMENT.findall(opening)[0])[1:]
        for start in range(0, len(families), 3):
            name, comment, expanded = families[start : start + 3]
            documentation = comment_lines(comment) + shared
            headers[OUTPUT / name] = header(calls_list, documentation, parse_calls(expanded))
    return headers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report the files that differ")
    check = parser.parse_args().check
    wanted = generate()
    present = {path: path.read_text() for path in OUTPUT.glob("*.hpp")}
    stale = sorted(path for path in {*wanted, *present} if wanted.get(path) != present.get(path))
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is out of date. Run: {COMMAND}", file=sys.stderr)
        elif path in wanted:
            path.write_text(wanted[path])
        else:
            path.unlink()
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
