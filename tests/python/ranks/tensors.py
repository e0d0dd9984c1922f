"""The package's own calls on PyTorch's tensors. Every rank runs every case."""

import functools
import gc
import os
import unittest

import rocshmem4py as shmem
import rocshmem4py.interop.torch as shmem_torch
import torch
from torch_job import DEVICE, RANK, SIZE, WORLD, TensorTest, data, everyones

FOLLOWING, PREVIOUS = (RANK + 1) % SIZE, (RANK - 1) % SIZE
IS_MAPPED = os.environ["ROCSHMEM_TEST_BACKEND"] == "ipc"
OPERATIONS = {
    "sum": torch.add,
    "prod": torch.mul,
    "min": torch.minimum,
    "max": torch.maximum,
    "and": torch.bitwise_and,
    "or": torch.bitwise_or,
    "xor": torch.bitwise_xor,
}


def setUpModule():
    shmem.init()
    assert shmem.rocshmem_query_backend_type().name.startswith(
        os.environ["ROCSHMEM_TEST_BACKEND"].upper()
    )


def tearDownModule():
    shmem.finalize()


def empty(*shape, dtype=torch.float32):
    return torch.full(shape, 77, dtype=dtype, device=DEVICE)


class Collectives(TensorTest):
    def test_reductions(self):
        floats = (torch.float16, torch.bfloat16, torch.float32, torch.float64)
        integers = (torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64)
        for dtypes, ops in (
            (floats, ("sum", "prod", "min", "max")),
            (integers, OPERATIONS),
            ((torch.complex64, torch.complex128), ("sum", "prod")),
            ((torch.bool,), ("min", "max", "and", "or", "xor")),
        ):
            for dtype, op in ((dtype, op) for dtype in dtypes for op in ops):
                with self.subTest(dtype=dtype, op=op):
                    parts = everyones(SIZE, 5, dtype=dtype)
                    if dtype.is_signed:
                        parts -= 1
                    expected = functools.reduce(OPERATIONS[op], parts)
                    total, share = torch.empty_like(expected), torch.empty_like(expected[0])
                    shmem_torch.allreduce(WORLD, total, parts[RANK], op)
                    shmem_torch.reduce_scatter(WORLD, share, parts[RANK], op.upper())
                    self.assert_same((total, share), (expected, expected[RANK]))

    def test_moves_with_strides_and_in_place(self):
        parts = everyones(SIZE, 6)
        gathered, swapped = empty(6, SIZE).T, empty(SIZE, 12)
        shmem_torch.allgather(WORLD, gathered, parts[RANK, 0])
        shmem_torch.alltoall(WORLD, swapped[:, ::2], parts[RANK])
        self.assert_same((gathered, swapped[:, ::2]), (parts[:, 0], parts[:, RANK]))
        self.assert_same(swapped[:, 1::2], empty(SIZE, 6))
        own = parts[RANK].clone().requires_grad_()
        shmem_torch.broadcast(WORLD, own, own, SIZE - 1)
        self.assert_same(own, parts[-1])
        shmem_torch.allreduce(WORLD, empty(0), empty(0))

    def test_dense_calls_on_a_stream_match_the_general_path(self):
        def outcome(module, name, dest_shape, source, *extra):
            dest = torch.zeros(dest_shape, dtype=source.dtype, device=DEVICE)
            try:
                getattr(module, name)(WORLD, dest, source, *extra, 0)
            except (TypeError, ValueError, RuntimeError) as error:
                return repr(error)
            finally:
                shmem.synchronize(0)
            return dest.tolist()

        block = data(RANK, SIZE, 3) - 1
        types = "int8 uint8 int16 int32 int64 float16 bfloat16 float32 float64 bool complex64"
        sources = [block.long().to(getattr(torch, name)) for name in types.split()]
        sources += [block.T.contiguous().T, torch._neg_view(block), block.to_sparse(), block[1:]]
        for source in sources + [block.to("meta")] * (DEVICE == "cpu"):
            for call in (
                ("allreduce", (SIZE, 3), source, "min"),
                ("allreduce", source.shape, source, "xor"),
                ("reduce_scatter", 3, source, "sum"),
                ("allgather", (SIZE, SIZE, 3), source),
                ("alltoall", source.shape, source),
                ("broadcast", (SIZE, 3), source, 1),
            ):
                with self.subTest(call[0], dtype=source.dtype):
                    self.assertEqual(outcome(shmem_torch, *call), outcome(shmem, *call))

    def test_large_sum_on_a_team(self):
        row, column = WORLD.split_2d(2)
        with row, column:
            total = data(RANK, 300_001)
            shmem_torch.allreduce(column, total, total)
            self.assert_same(total, everyones(300_001)[RANK % 2 :: 2].sum(0))

    def test_uneven_alltoall(self):
        def table(numbers):
            return 4 * torch.tensor(list(numbers), device=DEVICE)

        source = data(RANK, SIZE, SIZE)  # Rank r sends r elements to each.
        sent = table([RANK] * SIZE), table(range(0, SIZE * SIZE, SIZE))
        expected = torch.cat([data(rank, SIZE, SIZE)[RANK, :rank] for rank in range(SIZE)])
        dest, lengths, offsets = empty(len(expected)), table([0] * SIZE), table([0] * SIZE)
        shmem_torch.alltoallv_packed(WORLD, dest, lengths, offsets, source, *sent)
        self.assert_same((dest, lengths), (expected, table(range(SIZE))))
        shmem_torch.alltoallv(WORLD, dest.zero_(), lengths, offsets, source, *sent)
        self.assert_same(dest, expected)
        status = empty(1, dtype=torch.int32).zero_()
        shmem_torch.alltoallv_packed(WORLD, dest[1:], lengths, offsets, source, *sent, status)
        self.assertNotEqual(status.item(), 0)

    def test_sum_with_rmsnorm(self):
        parts, weight = everyones(3, 64, dtype=torch.bfloat16), data(9, 64, dtype=torch.bfloat16)
        residual = data(8, 3, 64, dtype=torch.bfloat16)
        added = parts.sum(0) + residual
        normed, scales = torch.empty_like(added), empty(3)
        fp8 = torch.empty_like(added, dtype=torch.float8_e4m3fn)
        options = {"residual": residual, "residual_out": residual, "fp8_row_scales": scales}
        shmem_torch.allreduce_rmsnorm(WORLD, normed, parts[RANK], weight, fp8=fp8, **options)
        self.assert_same(residual, added)
        torch.testing.assert_close(normed, torch.rms_norm(added, [64], weight, 1e-6))
        torch.testing.assert_close(fp8.float() * scales[:, None], normed.float(), rtol=0.07, atol=0)

    def test_bad_input_raises_and_the_job_goes_on(self):
        four, halves = empty(4), empty(4, dtype=torch.float16)
        for error, text, call, *arguments in (
            (TypeError, "float32 and src float16", shmem.allreduce, WORLD, four, halves),
            (ValueError, "4 elements and src 5", shmem.allreduce, WORLD, four, empty(5)),
            (ValueError, "no reduction 'xor' of float32", shmem.allreduce, 0, four, four, "xor"),
            (ValueError, "do not divide", shmem.alltoall, WORLD, empty(7), empty(7)),
            (shmem.Error, "root", shmem.broadcast, WORLD, four, four, SIZE),
            (shmem.Error, "team", shmem.allreduce, shmem.ROCSHMEM_TEAM_INVALID, four, four),
            (shmem.Error, "symmetric", shmem.put, four, four, FOLLOWING),
            (TypeError, "no stream", shmem.allreduce, WORLD, four, four, "sum", "default"),
            (ValueError, "not from create_tensor", shmem_torch.free_tensor, four),
        ):
            with self.subTest(text), self.assertRaisesRegex(error, text):
                call(*arguments)
        shmem.allreduce(WORLD, four, four)
        self.assert_same(four, SIZE * empty(4))

    @unittest.skipIf(DEVICE == "cpu", "PyTorch has graphs and streams only on a GPU")
    def test_a_graph_replays_the_call(self):
        part, total, graph = empty(100), empty(100), torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            shmem_torch.allreduce(WORLD, total, part + 1)
        for step in range(3):
            part.fill_(step)
            graph.replay()
            self.assert_same(total, SIZE * (part + 1))


class Heap(TensorTest):
    def zeros(self, *shape, dtype=torch.float32):
        tensor = shmem_torch.create_tensor(shape, dtype).zero_()
        self.addCleanup(shmem_torch.free_tensor, tensor)
        shmem_torch.barrier_all()
        return tensor

    def test_tiles_of_strided_views(self):
        cube, signal = self.zeros(5, 6, 7), self.zeros(1, dtype=torch.int64)
        expected = torch.zeros_like(cube)
        expected[1:4, ::2, 2:6] = data(PREVIOUS, 4, 3, 3).permute(2, 1, 0)
        own = data(RANK, 4, 3, 3).permute(2, 1, 0)
        shmem_torch.put_signal(cube[1:4, ::2, 2:6], own, signal, 5, FOLLOWING)
        shmem_torch.signal_wait(signal, 5)
        self.assert_same(cube, expected)
        back = empty(3, 3, 4)
        shmem_torch.get(back, cube[1:4, ::2, 2:6], FOLLOWING)
        self.assert_same(back, own)
        with self.assertRaisesRegex(ValueError, "expanded"):
            shmem_torch.put(cube[0, 0, :1].expand(3), empty(3), FOLLOWING)
        with self.assertRaisesRegex(ValueError, "room for 28"):
            shmem_torch.put(cube[0, 0], empty(8), FOLLOWING)
        shmem_torch.barrier_all()

    def test_a_peers_view(self):
        matrix = self.zeros(4, 4, dtype=torch.bfloat16)
        self.assertTrue(matrix.__symm_tensor__)
        if not IS_MAPPED:
            self.assertRaisesRegex(
                shmem.Error, "network", shmem_torch.get_peer_tensor, matrix, FOLLOWING
            )
            return
        shmem_torch.get_peer_tensor(matrix[1:, 2], FOLLOWING).fill_(RANK + 1)
        shmem_torch.barrier_all()
        self.assertEqual(matrix[:, 2].tolist(), [0] + [PREVIOUS + 1] * 3)
        bases = shmem_torch.get_heap_bases(matrix)
        self.assertEqual(bases[1], shmem_torch.get_peer_tensor(matrix, 1).data_ptr())

    def test_memory_is_reused_only_once_no_rank_views_it(self):
        tensor = shmem_torch.create_tensor(1 << 20).fill_(1)
        address, view = tensor.data_ptr(), tensor[5:] if RANK == 1 else None
        shmem_torch.free_tensor(tensor)
        self.assertEqual(tensor.numel(), 0)
        other = shmem_torch.create_tensor(1 << 20).fill_(2)
        self.assertNotEqual(other.data_ptr(), address)
        self.assertTrue(view is None or view.eq(1).all())
        del view
        gc.collect()
        shmem_torch.free_tensor(other)
        self.assertEqual(self.zeros(1 << 20).data_ptr(), address)


class Tables(TensorTest):
    def test_scatter_and_gather(self):
        rows = 4 * SIZE - 1
        values = data(0, rows, 6)
        for memory in ("Distributed", "chunked", "continuous") if IS_MAPPED else ("distributed",):
            with self.subTest(memory):
                table = shmem.Table(rows, 6, torch.float16, memory=memory)
                own = torch.arange(RANK, rows, SIZE, device=DEVICE)
                table.scatter(values[own], own)
                table.barrier()
                wanted = torch.tensor([rows - 1, 0, -1, RANK], dtype=torch.int32, device=DEVICE)
                found, expected = empty(4, 8)[:, :6], values[wanted]
                expected[2] = 77
                table.gather(found, wanted)
                self.assert_same(found, expected)
                self.assertRaisesRegex(ValueError, "shape", table.gather, empty(4, 5), wanted)

                shape = (len(table.local_rows), 6)
                local = shmem_torch.as_tensor(table.local_buffer(), torch.float16, shape)
                self.assert_same(local, values[table.local_rows].half())
                self.assertRaisesRegex(shmem.Error, "still has a view", table.free)
                del local
                table.free()
                self.assertRaisesRegex(ValueError, "freed", table.barrier)

    def test_one_members_bad_argument_raises_on_all(self):
        with self.assertRaisesRegex((ValueError, shmem.Error), "shared|another member"):
            shmem.Table(4, 4, memory="shared" if RANK == 1 else "chunked")

    def test_an_index_beyond_the_last_row_raises(self):
        table = shmem.Table(4, 4)
        with self.assertRaisesRegex(shmem.Error, "4321"):
            table.gather(empty(1, 4), torch.tensor([4321], device=DEVICE))
            table.barrier()
        table.free()
        shmem.barrier_all()
