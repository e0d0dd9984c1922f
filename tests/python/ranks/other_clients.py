"""Kernels that call the bitcode as PyTorch and Triton-distributed do."""

import ctypes
import importlib
from unittest import mock

import rocshmem4py.triton as shmem
import torch.utils._triton
import triton
import triton.language as tl
from triton.language import core

with (
    mock.patch.object(torch.utils._triton, "has_triton", lambda: True),
    mock.patch.object(torch.version, "rocm", "10.2", create=True),
):
    theirs = importlib.import_module("torch.distributed._symmetric_memory._rocshmem_triton")

HIP_MEMCPY_DEFAULT = 4
PYTORCH_LIBRARIES = {"torch_rocshmem": theirs._get_team_world_wrappers_path()}
INT32_ELEMENTS = tl.constexpr(3 << 56)  # ROCSHMEM_TILE_ELEMENT_INT32 in the flags


@shmem.requires_rocshmem
@triton.jit
def pytorch(dest, source, signal, count):
    size = theirs.n_pes()
    part, following = count * size, (theirs.my_pe() + 1) % size
    zero = 0 * size
    theirs.putmem_signal_block(dest, source, 4 * part, signal, zero + 1, zero, following)
    theirs.signal_wait_until(signal, zero, zero + 1)
    theirs.barrier_all()
    theirs.alltoall(zero, dest + part, source, count)
    theirs.broadcast(zero, dest + 2 * part, source, part, zero + 1)
    theirs.reduce(zero, dest + 3 * part, source, part, "sum")


@core.builtin
def call(symbol, *arguments, _semantic=None):
    scalars = [_semantic.to_tensor(each) for each in arguments]
    table = {tuple(each.dtype for each in scalars): (symbol.value, tl.int32)}
    return core.extern_elementwise("", "", scalars, table, is_pure=False, _semantic=_semantic)


@core.builtin
def word(value, _semantic=None):
    return _semantic.cast(_semantic.to_tensor(value), tl.int64)


@shmem.requires_rocshmem
@triton.jit
def upstream(team, dest, source, box):
    following = (call("rocshmem_my_pe_wrapper") + 1) % call("rocshmem_n_pes_wrapper")
    call("rocshmem_putmem_wg_wrapper", word(dest), word(source), word(64), following)
    call("rocshmem_barrier_all_wg_wrapper")
    call(
        "rocshmem_tile_sum_reduce_wg", word(team), word(dest + 16), word(source),
        word(box), word(box + 2), word(box + 4), word(box + 6), 2, word(4), 0, word(INT32_ELEMENTS),
    )  # fmt: skip


def forget_all_but_the_world(module):
    """Leaves a module as Triton-distributed has it. Gives what it knew of the peers' heaps."""
    hip = ctypes.CDLL("libamdhip64.so.7")
    for name, kept in ((b"ROCSHMEM_CTX_DEFAULT", 8), (b"rocshmem_mapped_heaps", 0)):
        address, size = ctypes.c_void_p(), ctypes.c_size_t()
        found = ctypes.byref(address), ctypes.byref(size)
        assert hip.hipModuleGetGlobal(*found, ctypes.c_void_p(module), name) == 0
        old = ctypes.create_string_buffer(size.value)
        assert hip.hipMemcpy(old, address, size, HIP_MEMCPY_DEFAULT) == 0
        new = old.raw[:kept].ljust(size.value, b"\0")
        assert hip.hipMemcpy(address, new, size, HIP_MEMCPY_DEFAULT) == 0
    return old.raw


@shmem.requires_rocshmem
@triton.jit
def faulty(out):
    """The copy stands after a loop that has turned every lane off."""
    code: tl.constexpr = (
        "s_mov_b64 s[4:5], exec\n 1: s_andn2_b64 exec, exec, vcc\n s_cbranch_execnz 1b\n"
        "v_mov_b32 $0, $1\n s_or_b64 exec, exec, s[4:5]"
    )
    tl.store(out, tl.inline_asm_elementwise(code, "=v,v", [shmem.my_pe()], tl.int32, False, 1))
