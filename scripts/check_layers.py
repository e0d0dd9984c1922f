"""Checks that each folder of src/ includes only those before it, and that there is no cycle."""

import argparse
import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The folders of one row may not include each other.
LAYERS = [
    ["platform"],
    ["executor"],
    ["base"],
    ["tile"],
    ["bootstrap"],
    ["world"],
    ["diag"],
    ["ipc", "ro", "gda"],
    ["heap"],
    ["rma"],
    ["team"],
    ["coll"],
    ["comm"],
    ["api/shmem"],
    ["api/place", "api/wholememory", "api/gpucomm", "api/nccl"],
    ["api/binding", "api/bitcode"],
]
ROW_OF = {folder: row for row, folders in enumerate(LAYERS) for folder in folders}
SUFFIXES = (".c", ".h", ".cpp", ".hpp", ".hip", ".cuh")
INCLUDE = re.compile(r'^\s*#\s*include [<"](.*?)[>"]', re.MULTILINE)

Includes = dict[Path, set[Path]]


def resolve(root: Path, file: Path, name: str) -> Iterator[Path]:
    """Gives the project's files that an include may mean: one for each platform, at most."""
    src = root / "src"
    name = name.removeprefix("rocshmem/detail/")
    places = [file.parent / name, src / name, src / "platform" / name, root / "include" / name]
    platforms = [file.parent] if file.parent.parent.name == "platform" else []
    if not platforms or file.parent.name == "common":
        platforms = sorted((src / "platform").iterdir())
    places += [platform / name.removeprefix("platform/") for platform in platforms]
    if re.fullmatch(r"[\w.]+", name):  # such as <stdio.h>, or "module.h" beside the file
        places = places[:1]
    return (place for place in places if place.is_file() and place != file)


def read_includes(root: Path) -> Includes:
    files = [path for top in ("src", "include") for path in (root / top).rglob("*")]
    return {
        file: {
            target
            for name in INCLUDE.findall(file.read_text())
            for target in resolve(root, file, name)
        }
        for file in sorted(files)
        if file.suffix in SUFFIXES
    }


def folder_of(root: Path, file: Path) -> str | None:
    return next((name for name in ROW_OF if file.is_relative_to(root / "src" / name)), None)


def reached_sources(root: Path, includes: Includes, file: Path) -> set[Path]:
    """What a file includes from src/, also by way of public headers, which are in no layer."""
    pending, seen = list(includes[file]), set(includes[file])
    while pending:
        if (each := pending.pop()).is_relative_to(root / "include"):
            pending += includes[each] - seen
            seen |= includes[each]
    return {each for each in seen if each.is_relative_to(root / "src")}


def find_faults(root: Path) -> Iterator[str]:
    includes = read_includes(root)
    for file in (each for each in includes if each.is_relative_to(root / "src")):
        own = folder_of(root, file)
        if own is None:
            yield f"{file.relative_to(root)} is in no layer. Add its folder to LAYERS."
            continue
        for target in sorted(reached_sources(root, includes, file)):
            other = folder_of(root, target)
            if other is not None and other != own and ROW_OF[other] >= ROW_OF[own]:
                yield (
                    f"{file.relative_to(root)} includes {target.relative_to(root)}, "
                    f"but {other}/ does not come before {own}/."
                )
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        cycle = " -> ".join(str(each.relative_to(root)) for each in reversed(error.args[1]))
        yield f"These files include each other: {cycle}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).parent.parent)
    faults = list(find_faults(parser.parse_args().root.resolve()))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
