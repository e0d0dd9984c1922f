"""The same loop as put_kernel in native.hip."""

import rocshmem4py.triton as shmem
import triton
import triton.language as tl


@shmem.requires_rocshmem
@triton.jit(do_not_specialize=["count", "pe", "calls"])
def puts(dest: tl.tensor, source: tl.tensor, count: int, pe: int, calls: int) -> None:
    for _ in range(calls):
        shmem.put(dest, source, count, pe)
        shmem.quiet()
