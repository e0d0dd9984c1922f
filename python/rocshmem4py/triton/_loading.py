"""Links the library's bitcode into Triton kernels, and shows each loaded module the job."""

import ctypes
import hashlib
import json
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import triton
from triton.runtime.jit import KernelInterface

from .. import _job, _native
from .._host import rocshmem_hipmodule_init
from .._installation import find_device_bitcode_library, get_prefix

# On AMD, Triton links a library only if its key is part of a symbol that the kernel calls.
LIBRARY_KEY = "rocshmem"

_CUDA_SHARED_LIMIT, _OUR_SHARED_BYTES = 48 * 1024, 4096
_MAX_DYNAMIC_SHARED = 8  # CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES

_modules: set[int] = set()


@cache
def _libraries(backend: str, architecture: str | int) -> dict[str, str]:
    if backend == "cuda":
        return {LIBRARY_KEY: str(find_device_bitcode_library(f"sm_{architecture}"))}
    path = find_device_bitcode_library(str(architecture))
    # Older releases of Triton cache an AMD kernel by its libraries' keys and paths alone.
    return {LIBRARY_KEY: str(path), hashlib.sha256(path.read_bytes()).hexdigest(): str(path)}


def extern_libs(target: Any = None) -> dict[str, str]:
    """Gives Triton's option `extern_libs` for a GPUTarget, by default that of the current GPU."""
    target = target or triton.runtime.driver.active.get_current_target()
    return dict(_libraries(target.backend, target.arch))


class requires_rocshmem(KernelInterface):
    """Decorates a kernel that calls this module. It goes above triton.jit."""

    def __init__(self, kernel: Any) -> None:
        if not isinstance(kernel, KernelInterface):
            raise TypeError(f"{kernel!r} is no Triton kernel. Put triton.jit below this decorator.")
        self.kernel = kernel
        self._libraries: dict[str, str] = {}

    def run(self, *arguments: Any, **options: Any) -> Any:
        if not options.get("warmup"):
            _job.current()  # The module still points to the memory of a job that has ended.
        self._libraries = self._libraries or extern_libs()
        options["extern_libs"] = {**(options.get("extern_libs") or {}), **self._libraries}
        return self.kernel.run(*arguments, **options)


def _file(files: dict[str, str], suffix: str) -> Path:
    return next(Path(path) for path in files.values() if path.endswith(suffix))


def _scan(_module: None, _function: None, name: str, files: dict[str, str], _hash: str) -> None:
    """Triton cannot take the option with which rocshmem-cc avoids a fault of LLVM's on AMD."""
    binary = _file(files, ".hsaco")
    if b"rocshmem_module_layouts" not in binary.read_bytes():
        return
    command = [sys.executable, str(get_prefix() / "bin/rocshmem-scan"), str(binary)]
    scan = subprocess.run(command, capture_output=True, text=True, check=False)
    if scan.returncode == 1:
        raise _native.Error(
            f"Triton's compiler has made code for {name} that would lose a register's value. "
            f"Change num_warps, or call this library from a smaller kernel.\n{scan.stdout}"
        )
    if scan.returncode != 0:
        warnings.warn(f"{name} is not checked for LLVM's fault: {scan.stderr}", stacklevel=1)


def _allow_shared_memory(function: int, metadata: Path) -> None:
    """Triton lifts CUDA's limit only if it exceeds that by itself, but our variables count too."""
    wanted = json.loads(metadata.read_text())["shared"]
    if _CUDA_SHARED_LIMIT - _OUR_SHARED_BYTES < wanted <= _CUDA_SHARED_LIMIT:
        driver = ctypes.CDLL("libcuda.so.1")
        if status := driver.cuFuncSetAttribute(
            ctypes.c_void_p(function), _MAX_DYNAMIC_SHARED, wanted
        ):
            raise _native.Error(f"CUDA refuses {wanted} bytes of shared memory: error {status}.")


def _on_load(module: int, function: int, _name: str, files: dict[str, str], _hash: str) -> None:
    if _native.module_needs_init(module):
        if _native.PLATFORM == "nvidia":
            _allow_shared_memory(function, _file(files, ".json"))
        _modules.add(module)
        if _job.is_initialized():
            rocshmem_hipmodule_init(module)


def _on_unload(module: int, *_details: object) -> None:
    _modules.discard(module)


def _on_start() -> None:
    for module in list(_modules):
        if module in _modules:  # The garbage collector may unload one meanwhile.
            rocshmem_hipmodule_init(module)


def add_hooks() -> None:
    hooks = triton.knobs.runtime
    if _native.PLATFORM == "amd":
        hooks.kernel_load_start_hook.add(_scan)
    hooks.kernel_load_end_hook.add(_on_load)
    if hasattr(hooks, "kernel_unload_hook"):  # A release that lacks it never unloads.
        hooks.kernel_unload_hook.add(_on_unload)
    _job.start_hooks.append(_on_start)
