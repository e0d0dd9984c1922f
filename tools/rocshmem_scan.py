#!/usr/bin/env python3
"""Finds vector instructions in AMD GPU code that run while no lane is on.

Some releases of clang put a spill or a register copy after a divergent branch or loop, but before
the instruction that turns the lanes on again. The value is then lost, and the kernel goes wrong in
silence. The device API is compiled into a program's kernels, so it is the program that needs the
scan. The cure is to compile as rocshmem-cc does: with the kernel_options of the installation's
share/rocshmem/toolchain.json.

The exit status is 0 if the code is clean, 1 if it is not, and 2 if it could not be read.
"""

import argparse
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# The header of a 64-bit little-endian ELF file whose machine is EM_AMDGPU.
CODE_OBJECT = re.compile(rb"\x7fELF\x02\x01\x01.{11}\xe0\x00\x01\x00\x00\x00", re.DOTALL)
COMPRESSED_BUNDLE = re.compile(rb"CCOB[\x01-\x03]\x00[\x00\x01]\x00")

FUNCTION = re.compile(r"^[0-9a-f]+ <(.*)>:$", re.MULTILINE)
INSTRUCTION = re.compile(r"^\t(\S+) ?([^/\n]*)// ([0-9A-F]+):", re.MULTILINE)

# These two ignore the EXEC mask, and so do the operations on caches.
VECTOR = re.compile(
    r"v_(?!readlane|writelane|nop)|(ds|flat|global|scratch|image|t?buffer)_(?!wb|inv|gl\d_inv)"
)


class ScanError(Exception):
    pass


class Instruction(NamedTuple):
    operation: str
    operands: str
    address: int

    def __str__(self) -> str:
        return f"{self.address:#x}: {self.operation} {self.operands}"

    def operand(self, index: int) -> str:
        return self.operands.split(",")[index].strip()

    def writes_exec(self) -> bool:
        return (
            "saveexec" in self.operation
            or self.operation.startswith("v_cmpx")
            or (self.operands.startswith("exec") and "cmp" not in self.operation)
        )

    def may_turn_all_off(self) -> bool:
        return self.writes_exec() and not self.operation.startswith("s_or_")


class Function:
    def __init__(self, listing: str) -> None:
        self.code = [
            Instruction(operation, operands.rstrip(), int(address, 16))
            for operation, operands, address in INSTRUCTION.findall(listing)
        ]
        self.indices = {each.address: index for index, each in enumerate(self.code)}

    def at(self, address: int) -> list[int]:
        return [self.indices[address]] if address in self.indices else []

    def following(self, index: int) -> list[int]:
        return [index + 1] if index + 1 < len(self.code) else []

    def target(self, index: int) -> list[int]:
        branch = self.code[index]
        words = (int(branch.operands, 0) + 0x8000) % 0x10000 - 0x8000
        return self.at(branch.address + 4 + 4 * words)

    def far_target(self, index: int) -> list[int]:
        """A jump beyond 128 KiB adds its distance to the program counter. A return does not."""
        distance = None
        for each in reversed(self.code[max(index - 6, 0) : index]):
            if each.operation in ("s_add_u32", "s_add_co_u32") and each.operand(2)[:2] == "0x":
                distance = (int(each.operand(2), 16) + 2**31) % 2**32 - 2**31
            elif each.operation == "s_getpc_b64" and each.operands == self.code[index].operands:
                return [] if distance is None else self.at(each.address + 4 + distance)
        return []

    def successors(self, index: int) -> list[int]:
        """What can come next if no lane is on."""
        operation = self.code[index].operation
        if operation in ("s_branch", "s_cbranch_execz"):
            return self.target(index)
        if operation == "s_setpc_b64":
            return self.far_target(index)
        if operation in ("s_endpgm", "s_trap"):
            return []
        if operation.startswith("s_cbranch") and operation != "s_cbranch_execnz":
            return self.target(index) + self.following(index)
        return self.following(index)

    def last_copy_of_exec(self, index: int) -> str | None:
        """The scheduler may put other instructions between a spill's copy and its use."""
        for earlier in range(index - 1, -1, -1):
            each = self.code[earlier]
            if each.operation.startswith("s_mov_") and each.operand(-1).startswith("exec"):
                return each.operand(0)
        return None

    def end_of_spill(self, index: int) -> int | None:
        """If the instruction sets EXEC for a spill of its own, the one that puts EXEC back."""
        start = self.code[index]
        restored: str | None
        if start.operation.startswith("s_not_"):
            restored = start.operand(0)
        elif not start.operand(-1).lstrip("-")[:1].isdigit():
            return None
        elif start.operation.startswith("s_mov_") and start.operand(-1) == "-1":
            # The copy of EXEC may be left from an earlier spill.
            later = (i for i in range(index + 1, len(self.code)) if self.code[i].writes_exec())
            end = next(later, index)
            return end if self.code[end].operation == start.operation else None
        elif "saveexec" in start.operation:
            restored = start.operand(0)
        else:
            restored = self.last_copy_of_exec(index)
        ends = (i for i in range(index + 1, len(self.code)) if self.code[i].writes_exec())
        return next((i for i in ends if self.code[i].operand(-1) == restored), None)

    def dead_instructions(self) -> list[Instruction]:
        """The first vector instruction on each path that only a wave with no lane on can take.

        A path starts where lanes are turned off. Until a branch has tested EXEC, it is the way of
        the lanes that remain, and the compiler lets a short branch's body run with none.
        """
        writes = [index for index, each in enumerate(self.code) if each.writes_exec()]
        spills = {i: end for i in writes if (end := self.end_of_spill(i)) is not None}
        of_spills = {*spills, *spills.values()}
        pending = [
            (following, False)
            for index in writes
            if index not in of_spills and self.code[index].may_turn_all_off()
            for following in self.following(index)
        ]
        seen = set()
        found = set()
        while pending:
            state = pending.pop()
            if state in seen:
                continue
            seen.add(state)
            index, tested = state
            each = self.code[index]
            if tested and VECTOR.match(each.operation):
                found.add(index)
            elif not each.writes_exec():
                tested |= each.operation in ("s_cbranch_execz", "s_cbranch_execnz")
                pending += [(following, tested) for following in self.successors(index)]
            elif index in spills:
                pending += [(following, tested) for following in self.following(spills[index])]
        return [self.code[index] for index in sorted(found)]


def code_objects(path: Path) -> Iterator[bytes]:
    """Each lies whole in a program, library, archive or object file, and ends with its sections."""
    contents = path.read_bytes()
    if COMPRESSED_BUNDLE.search(contents):
        raise ScanError(f"{path} holds compressed GPU code. Build it with --no-offload-compress.")
    for header in CODE_OBJECT.finditer(contents):
        table, entry_bytes, entries = struct.unpack_from("<40xQ10xHH", contents, header.start())
        yield contents[header.start() : header.start() + table + entry_bytes * entries]


def find_objdumps() -> list[str]:
    """ROCm's own first, and then the newest."""
    rocm = os.environ.get("ROCM_PATH", "/opt/rocm")
    names = [f"{rocm}/llvm/bin/llvm-objdump", *(f"llvm-objdump-{v}" for v in range(40, 14, -1))]
    return list(filter(shutil.which, [*names, "llvm-objdump"]))


def disassemble(code_object: bytes, objdumps: list[str]) -> str:
    """An old release lacks new GPUs, and a new one rejects some of an old compiler's encodings."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(code_object)
        file.flush()
        for objdump in objdumps:
            command = [objdump, "--disassemble", "--demangle", file.name]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode == 0 and not re.search(r"\t(\.long|<unknown>)", result.stdout):
                return result.stdout
    raise ScanError(
        f"no llvm-objdump knows all of this code (tried: {', '.join(objdumps) or 'none found'}). "
        "Name the compiler's own with --objdump."
    )


def scan(code_object: bytes, objdumps: list[str]) -> Iterator[tuple[str, Instruction]]:
    """Gives each dead instruction with the name of its function."""
    parts = FUNCTION.split(disassemble(code_object, objdumps))
    for name, listing in zip(parts[1::2], parts[2::2], strict=True):
        for instruction in Function(listing).dead_instructions():
            yield name, instruction


def report(paths: list[Path], objdumps: list[str]) -> int:
    """Prints each place, and gives their number."""
    scanned = set()
    places = 0
    for path in paths:
        objects = list(code_objects(path))
        if not objects:
            raise ScanError(f"{path} holds no AMD GPU code. With -fgpu-rdc, scan what is linked.")
        for code_object in objects:
            if code_object not in scanned:
                scanned.add(code_object)
                for function, instruction in scan(code_object, objdumps):
                    places += 1
                    print(f"{path}: {function}\n    {instruction}")
    print(f"{places} places run with no lane on, in {len(scanned)} code objects")
    return places


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="rocshmem-scan", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, help="programs, libraries or code objects")
    parser.add_argument("--objdump", action="append", help="the llvm-objdump to use")
    arguments = parser.parse_args()
    try:
        return 1 if report(arguments.files, arguments.objdump or find_objdumps()) else 0
    except (ScanError, OSError) as error:
        print(f"rocshmem-scan: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
