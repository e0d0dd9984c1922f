"""PyTorch's own NCCL back end, with this library preloaded. Every rank runs every case.

Nothing here imports the package.
"""

import copy
import os
import unittest

import torch
import torch.distributed as dist
from torch.distributed.fsdp import FullyShardedDataParallel, fully_shard
from torch.nn.parallel import DistributedDataParallel

RANK, SIZE = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])


def setUpModule():
    device = torch.device("cuda", RANK % torch.cuda.device_count())
    torch.cuda.set_device(device)
    dist.init_process_group("nccl", device_id=device)


def tearDownModule():
    dist.destroy_process_group()


def numbers(rank, count=1000):
    return torch.arange(count, dtype=torch.float32, device="cuda") + rank


class Training(unittest.TestCase):
    def check_matches_one_process(self, distribute):
        torch.manual_seed(0)
        layers = torch.nn.Linear(8, 301), torch.nn.Tanh(), torch.nn.Linear(301, 1)
        alone = torch.nn.Sequential(*layers).to("cuda", torch.float64)
        spread = distribute(copy.deepcopy(alone))
        batches = torch.rand(SIZE, 6, 8, dtype=torch.float64).cuda()
        untrained = alone(batches).detach()
        for model, batch in ((alone, batches), (spread, batches[RANK])):
            optimizer = torch.optim.SGD(model.parameters(), lr=0.001, momentum=0.9)
            for step in range(10):
                optimizer.zero_grad()
                (model(batch + step) - 1).square().mean().backward()
                optimizer.step()
        with torch.no_grad():
            torch.testing.assert_close(spread(batches), alone(batches))
            self.assertFalse(torch.allclose(alone(batches), untrained))

    def test_ddp(self):
        self.check_matches_one_process(
            lambda model: DistributedDataParallel(model, bucket_cap_mb=0.005)
        )

    def test_fsdp_as_a_wrapper(self):
        self.check_matches_one_process(FullyShardedDataParallel)

    def test_fsdp_for_each_layer(self):
        def shard(model):
            for module in (model[0], model[2], model):
                fully_shard(module)
            return model

        self.check_matches_one_process(shard)


class Calls(unittest.TestCase):
    def test_a_sum_is_rounded_once_as_only_this_library_does(self):
        # In bfloat16, 256 + 1 is 256.
        part = torch.ones(1 << 20, dtype=torch.bfloat16, device="cuda")
        part[RANK::SIZE] = 256
        dist.all_reduce(part)
        self.assertEqual(part.unique().tolist(), [torch.tensor(255 + SIZE).bfloat16().item()])

    def test_messages_and_a_split_group(self):
        inbox, previous = numbers(0), (RANK - 1) % SIZE
        ring = [
            dist.P2POp(dist.isend, numbers(RANK), (RANK + 1) % SIZE),
            dist.P2POp(dist.irecv, inbox, previous),
        ]
        for work in dist.batch_isend_irecv(ring):
            work.wait()
        torch.testing.assert_close(inbox, numbers(previous))
        odd = dist.new_group([1, 3])
        if RANK % 2:
            dist.all_reduce(inbox, dist.ReduceOp.AVG, odd)
            torch.testing.assert_close(inbox, numbers(1))

    def test_a_graph_replays_a_sum(self):
        total, graph = numbers(0), torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            dist.all_reduce(total)
        for step in range(3):
            total.copy_(numbers(RANK + step))
            graph.replay()
            torch.testing.assert_close(total, sum(numbers(rank + step) for rank in range(SIZE)))
