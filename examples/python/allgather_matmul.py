"""A Triton kernel that overlaps an allgather with a matrix product. It needs a GPU.

Each rank has ROWS rows of a matrix A, and needs the product of all of A with its own matrix B. The
kernel sends its rows to every rank, and multiplies each block of rows as soon as it has arrived.

    torchrun --standalone --nproc-per-node 2 allgather_matmul.py
"""

import rocshmem4py
import rocshmem4py.triton as shmem
import torch
import triton
import triton.language as tl
from rocshmem4py.interop.torch import barrier_all, create_tensor

ROWS, DEPTH, COLUMNS = 256, 512, 256


@shmem.requires_rocshmem
@triton.jit(do_not_specialize=["turn"])
def allgather_matmul(
    own: tl.tensor,
    gathered: tl.tensor,
    signals: tl.tensor,
    b: tl.tensor,
    product: tl.tensor,
    turn: int,
    DEPTH: tl.constexpr,
    COLUMNS: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    """Program i handles block i of each rank's rows, and waits only for the peers' program i."""
    program, programs = tl.program_id(0), tl.num_programs(0)
    me, size = shmem.my_pe(), shmem.n_pes()
    count, sent = BLOCK * DEPTH, me * programs + program
    for distance in range(size):
        source, peer = own + program * count, (me + distance) % size
        shmem.put_signal(gathered + sent * count, source, count, signals + sent, turn, peer)

    lanes = tl.arange(0, BLOCK)
    for distance in range(size):
        block = (me + size - distance) % size * programs + program
        shmem.signal_wait(signals + block, turn)
        rows = (block * BLOCK + lanes)[:, None]
        for column in range(0, COLUMNS, BLOCK):
            columns = (column + lanes)[None, :]
            total = tl.zeros((BLOCK, BLOCK), tl.float32)
            for k in range(0, DEPTH, BLOCK):
                left = tl.load(gathered + rows * DEPTH + (k + lanes)[None, :])
                right = tl.load(b + (k + lanes)[:, None] * COLUMNS + columns)
                total = tl.dot(left, right, total)
            tl.store(product + rows * COLUMNS + columns, total)


def main() -> None:
    rocshmem4py.init()
    rank, size = rocshmem4py.rocshmem_my_pe(), rocshmem4py.rocshmem_n_pes()
    torch.set_default_device("cuda")
    torch.manual_seed(0)
    block = 64
    gathered = create_tensor((size * ROWS, DEPTH), torch.float16)
    signals = create_tensor(size * ROWS // block, torch.int64).zero_()
    b = torch.randn(size, DEPTH, COLUMNS, dtype=torch.float16)[rank]
    product = torch.empty(size * ROWS, COLUMNS)

    for turn in (1, 2, 3):
        a = torch.randn(size * ROWS, DEPTH, dtype=torch.float16)
        barrier_all()  # No rank still reads the rows that this turn overwrites.
        arguments = a[rank * ROWS :], gathered, signals, b, product, turn
        allgather_matmul[(ROWS // block,)](*arguments, DEPTH, COLUMNS, block)
        rocshmem4py.synchronize()
        torch.testing.assert_close(product, a.float() @ b.float(), rtol=1e-2, atol=1e-2)
    if rank == 0:
        print(f"{size} ranks match PyTorch")
    rocshmem4py.finalize()


if __name__ == "__main__":
    main()
