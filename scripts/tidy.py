"""usage: tidy.py BUILD [FILE...]: runs clang-tidy on a build's sources, or on those named.

In a cpu build, clang-tidy cannot read <<<>>>. It is shown each file as rocshmem-cc would rewrite
it, under the file's own name and line numbers. In an amd build it reads kernels as HIP.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "tools"))
from rocshmem_cc.rewrite import rewrite  # noqa: E402


def write_overlay(scratch: Path) -> Path:
    """Writes the rewritten files, and the map that puts them in place of the originals."""
    entries: list[dict[str, str]] = []
    for folder in ("src", "include", "examples", "bench", "tests"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".hip", ".cpp", ".hpp"):
                copy = scratch / f"{len(entries)}{path.suffix}"
                text = path.read_text()
                if (rewritten := rewrite(text, has_vectors=True)) != text:
                    copy.write_text(rewritten)
                    entries.append(
                        {"name": str(path), "type": "file", "external-contents": str(copy)}
                    )
    overlay = scratch / "overlay.json"
    overlay.write_text(json.dumps({"version": 0, "use-external-names": False, "roots": entries}))
    return overlay


def write_hip_database(scratch: Path, database: list[dict[str, str]], hipcc: Path) -> None:
    hip = f"-x hip --cuda-host-only -nogpulib --rocm-path={hipcc.parent.parent} --hip-version=7.0.0"
    entries = [{**each, "command": each["command"].replace("-x c++", hip)} for each in database]
    (scratch / "compile_commands.json").write_text(json.dumps(entries))


def tidy(options: list[str], source: str) -> bool:
    command = ["clang-tidy-22", "--quiet", *options, source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main(build: Path, named: list[str]) -> int:
    database = json.loads((build / "compile_commands.json").read_text())
    sources = named or sorted({entry["file"] for entry in database})
    toolchain = json.loads((build / "share/rocshmem/toolchain.json").read_text())
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        if toolchain["platform"] == "amd":
            write_hip_database(Path(scratch), database, Path(toolchain["kernel_compiler"]))
            options = ["-p", scratch]
        else:
            options = ["-p", str(build), f"--vfsoverlay={write_overlay(Path(scratch))}"]
        passed = list(pool.map(lambda source: tidy(options, source), sources))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
