"""The calls under torch.compile. Every rank runs every case."""

import os

import rocshmem4py as shmem
import rocshmem4py.interop.torch as shmem_torch
import torch
from torch_job import RANK, SIZE, WORLD, TensorTest, data, everyones

COMPILER = os.environ.get("ROCSHMEM_TEST_COMPILER", "aot_eager")


def setUpModule():
    shmem.init()


def tearDownModule():
    shmem.finalize()


class Compiled(TensorTest):
    def test_one_graph_matches_eager_calls(self):
        def step(team, part, weight, residual):
            total, normed = torch.empty_like(part), torch.empty_like(part)
            shmem_torch.allreduce(team, total, part + 1)
            shmem_torch.allreduce(WORLD, torch.empty_like(part), part)  # Its result is unused.
            gathered = part.new_empty(SIZE, *part.shape)
            shmem_torch.allgather(team, gathered, total * RANK)
            shmem_torch.allreduce_rmsnorm(
                team, normed, part, weight, residual=residual, residual_out=residual
            )
            return gathered, normed

        compiled = torch.compile(step, fullgraph=True, backend=COMPILER)
        with WORLD.split_strided(SIZE - 1, -1, SIZE) as team:
            part, weight, residual = (
                data(seed, *shape, dtype=torch.bfloat16)
                for seed, shape in ((RANK, (2, 16)), (8, (16,)), (9, (2, 16)))
            )
            copy = residual.clone()
            expected = step(team, part, weight, copy)
            # Half of the ranks stay eager, so the graph must make the very same calls.
            found = (compiled if RANK % 2 else step)(team, part, weight, residual)
            self.assert_same((found, residual), (expected, copy))

    def test_puts_run_between_graphs(self):
        inbox = shmem_torch.create_tensor(4)

        @torch.compile(backend=COMPILER)
        def pass_on(part):
            shmem_torch.put(inbox, part * 2, (RANK + 1) % SIZE)
            shmem_torch.barrier_all()
            return inbox + 1

        self.assert_same(pass_on(data(RANK, 4)), everyones(4)[RANK - 1] * 2 + 1)
        shmem_torch.free_tensor(inbox)
