"""The torch.distributed back end against Gloo, and DDP against one process.

Every rank runs every case.
"""

import contextlib
import copy
import os
import time
from datetime import timedelta

import rocshmem4py as shmem
import rocshmem4py.interop.torch  # noqa: F401
import torch
import torch.distributed as dist
from torch_job import DEVICE, RANK, SIZE, TensorTest, data, everyones

FOLLOWING, PREVIOUS = (RANK + 1) % SIZE, (RANK - 1) % SIZE


def setUpModule():
    global gloo
    if DEVICE != "cpu":
        torch.cuda.set_device(RANK % torch.cuda.device_count())
    dist.init_process_group("rocshmem")
    gloo = dist.new_group(backend="gloo")


def tearDownModule():
    dist.destroy_process_group()


def reductions(group, make):
    for dtype in (torch.float32, torch.float16, torch.int64, torch.uint8, torch.bool):
        for op in (dist.ReduceOp.SUM, dist.ReduceOp.PRODUCT, dist.ReduceOp.MIN, dist.ReduceOp.MAX):
            tensor = make(33, dtype=dtype)
            dist.all_reduce(tensor, op, group)
            yield tensor
    tensor = make(3, 5).T
    dist.reduce(tensor, group=group, group_dst=1)
    yield tensor if dist.get_rank(group) == 1 else None
    share, size = make(3), dist.get_world_size(group)
    dist.reduce_scatter(share, list(make(size, 3)), group=group)
    yield share.clone()
    dist.reduce_scatter_tensor(share, make(size * 3) + 1, group=group)
    yield share


def moves(group, make):
    rank, size = dist.get_rank(group), dist.get_world_size(group)
    tensor, parts, joined = make(4, dtype=torch.complex64), list(make(size, 2)), make(size * 2)
    dist.broadcast(tensor, group=group, group_src=size - 1)
    dist.all_gather(parts, make(2) + 1, group)
    dist.all_gather_into_tensor(joined, make(2) + 2, group)
    yield tensor, parts, joined
    parts, share = list(make(size, 2)) if rank == 1 else None, make(2)
    dist.gather(make(2) + 3, parts, group=group, group_dst=1)
    dist.scatter(share, list(make(size, 2) + 4) if rank == 0 else None, group=group, group_src=0)
    yield parts, share
    dist.barrier(group)


def all_to_alls(group, make):
    rank, size = dist.get_rank(group), dist.get_world_size(group)
    even = make(size, 3)
    dist.all_to_all_single(even, make(size, 3) + rank, group=group)
    sent = [(rank + 2 * peer) % 3 for peer in range(size)]
    received = [(peer + 2 * rank) % 3 for peer in range(size)]
    uneven = make(sum(received), 2)
    dist.all_to_all_single(uneven, make(sum(sent), 2) + rank, received, sent, group)
    yield even, uneven


def messages(group, make):
    rank, size = dist.get_rank(group), dist.get_world_size(group)
    to, origin = {"group_dst": (rank + 1) % size}, {"group_src": (rank - 1) % size}
    large, first, second = make(200_000), make(3), make(5)
    works = [dist.isend(make(200_000), group=group, **to), dist.irecv(large, group=group, **origin)]
    works += [dist.isend(make(3) + 1, group=group, tag=1, **to)]
    works += [dist.isend(make(5) + 2, group=group, tag=2, **to)]
    dist.recv(second, group=group, tag=2, **origin)
    dist.recv(first, group=group, tag=1, **origin)
    for work in works:
        work.wait()
    yield large, first, second
    inbox = make(7)
    batch = [
        dist.P2POp(dist.irecv, inbox, group=group, group_peer=origin["group_src"]),
        dist.P2POp(dist.isend, make(7), group=group, group_peer=to["group_dst"]),
    ]
    for work in dist.batch_isend_irecv(batch):
        work.wait()
    yield inbox


def asynchronous_work(group, make):
    tensors = [make(1000 * count) for count in range(1, 6)]
    works = [dist.all_reduce(tensor, group=group, async_op=True) for tensor in tensors]
    yield works.pop().get_future().then(lambda done: done.value()[0] + 1).wait()
    for work in reversed(works):
        work.wait()
    yield tensors

    def sum_again(done):
        return dist.all_reduce(done.value()[0], group=group, async_op=True).get_future().wait()

    yield (
        dist.all_reduce(make(50_000), group=group, async_op=True)
        .get_future()
        .then(sum_again)
        .wait()
    )


def objects(group, _make):
    rank, size = dist.get_rank(group), dist.get_world_size(group)
    gathered, sent, share = [None] * size, [{"from": rank}, "é" * rank], [None]
    dist.all_gather_object(gathered, [rank] * rank, group)
    dist.broadcast_object_list(sent, group=group, group_src=1)
    dist.scatter_object_list(share, ["x" * n for n in range(size)], group=group, group_src=0)
    at_root = [None] * size if rank == 0 else None
    dist.gather_object({rank}, at_root, group=group, group_dst=0)
    yield list(repr((gathered, sent, share, at_root)).encode())


class AgainstGloo(TensorTest):
    def compare(self, ours, theirs):
        def make(*shape, dtype=torch.float32):
            return data(RANK, *shape, dtype=dtype)

        def on_cpu(*shape, dtype=torch.float32):
            return make(*shape, dtype=dtype).cpu()

        for case in (reductions, moves, all_to_alls, messages, asynchronous_work, objects):
            with self.subTest(case.__name__):
                self.assert_same(list(case(ours, make)), list(case(theirs, on_cpu)))

    def test_world(self):
        self.assertEqual(dist.get_backend(), "rocshmem")
        self.compare(dist.group.WORLD, gloo)

    def test_subgroups(self):
        for members in ([1, 3], [0, 1, 2]):
            groups = dist.new_group(members), dist.new_group(members, backend="gloo")
            if RANK in members:
                self.compare(*groups)
                dist.destroy_process_group(groups[0])


class BackEnd(TensorTest):
    def test_ddp_matches_one_process(self):
        torch.manual_seed(0)
        layers = torch.nn.Linear(8, 300), torch.nn.Tanh(), torch.nn.Linear(300, 1)
        alone = torch.nn.Sequential(*layers).to(DEVICE, torch.float64)
        own = copy.deepcopy(alone)
        own[0].bias.data += RANK  # DDP starts from rank 0's.
        spread = torch.nn.parallel.DistributedDataParallel(own, bucket_cap_mb=0.005)
        batches = everyones(6, 8, dtype=torch.float64)
        for model, batch in ((alone, batches), (spread, batches[RANK])):
            optimizer = torch.optim.SGD(model.parameters(), lr=0.001, momentum=0.9)
            for step in range(4):
                optimizer.zero_grad()
                (model(batch + step) - 1).square().mean().backward()
                optimizer.step()
        torch.testing.assert_close(list(own.parameters()), list(alone.parameters()))

    def test_a_blocking_copy_may_follow_a_call_that_awaits_a_late_rank(self):
        model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(3, 1).to(DEVICE))

        def by_ddp(tensor):
            model(tensor * SIZE).backward()
            tensor.copy_(model.module.weight.grad[0])

        for add_up in (
            dist.all_reduce,
            lambda tensor: dist.all_reduce(tensor, async_op=True).wait(),
            lambda tensor: dist.all_reduce(tensor, async_op=True).get_future().wait(),
            by_ddp,
        ):
            total = data(RANK, 3)
            time.sleep(0.2 if RANK == 1 else 0)
            add_up(total)
            self.assert_same(total.cpu(), everyones(3).sum(0))

    def test_a_receives_future_may_be_taken_before_the_send(self):
        for _ in range(2):  # The second time, the lanes have started.
            received = data(9, 3)
            work = dist.irecv(received, RANK ^ 1)
            time.sleep(0.1)
            future = work.get_future()
            dist.send(data(RANK, 3), RANK ^ 1)
            future.wait()
            self.assert_same(received.cpu(), data(RANK ^ 1, 3))

    def test_what_gloo_lacks(self):
        mean, scaled = data(RANK, 5), data(RANK, 5)
        dist.all_reduce(mean, dist.ReduceOp.AVG)
        dist.all_reduce(scaled, dist._make_nccl_premul_sum(0.5))
        self.assert_same((mean, scaled), (everyones(5).mean(0), everyones(5).sum(0) / 2))
        parts = [data(9, rank) for rank in range(SIZE)]
        dist.all_gather(parts, data(RANK, RANK))
        self.assert_same(parts, [data(rank, rank) for rank in range(SIZE)])
        dist.all_to_all(parts, [data(RANK, RANK) + peer for peer in range(SIZE)])
        self.assert_same(parts, [data(rank, rank) + RANK for rank in range(SIZE)])

    def test_functional_collectives_and_meshes(self):
        from torch.distributed import _functional_collectives as functional
        from torch.distributed.tensor import Shard, distribute_tensor, init_device_mesh

        total = functional.all_reduce(data(RANK, 5), "sum", dist.group.WORLD)
        self.assert_same(total + 0, everyones(5).sum(0))
        mesh = init_device_mesh(DEVICE, (2, SIZE // 2))
        spread = distribute_tensor(data(0, 6, 4), mesh, [Shard(0), Shard(1)])
        self.assert_same((spread @ spread.T).full_tensor(), data(0, 6, 4) @ data(0, 6, 4).T)

    def test_a_job_starts_from_a_group_without_rank_0(self):
        group = dist.new_group([1, 2, 3])
        if RANK == 0:
            self.assertRaisesRegex(ValueError, "not a member", shmem.init, group)
            return
        shmem.init(group)
        self.assertEqual((shmem.rocshmem_my_pe(), shmem.rocshmem_n_pes()), (RANK - 1, 3))
        shmem.finalize()

    def test_bad_input_raises_and_the_group_goes_on(self):
        with self.assertRaisesRegex(TypeError, "not torch.int16"):
            dist.all_reduce(data(0, 2, dtype=torch.int16))
        with self.assertRaisesRegex(ValueError, "do not divide"):
            dist.all_to_all_single(data(0, SIZE), data(0, SIZE), [2] * SIZE, [2] * SIZE)
        total = data(RANK, 2)
        dist.all_reduce(total)
        self.assert_same(total, everyones(2).sum(0))

    def test_a_timeout_raises(self):
        group = dist.new_group()
        dist.barrier(group)
        with self.assertRaises(shmem.Failure) if RANK != 1 else contextlib.nullcontext():
            if RANK == 0:
                options = dist.BarrierOptions()
                options.timeout = timedelta(seconds=0.5)
                group.barrier(options).wait()
            elif RANK != 1:
                dist.barrier(group, async_op=True).wait(timedelta(seconds=100))
        dist.barrier()
        dist.destroy_process_group(group)


class LostRank(TensorTest):
    """It must come last. The rank leaves with the status 0, so that torchrun spares the others."""

    def test_ddp_raises(self):
        model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(2, 2).to(DEVICE))
        with self.assertRaisesRegex(RuntimeError, f"(PE|rank) {SIZE - 1}"):
            for step in range(5):
                if (RANK, step) == (SIZE - 1, 3):
                    os.write(2, b"Ran 1 test, and left\n")
                    os._exit(0)
                model(data(RANK, 2)).sum().backward()
            dist.barrier()
