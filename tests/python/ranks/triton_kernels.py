"""Runs the kernels of kernels.py and of the example. Every rank runs every case."""

import unittest

import kernels
import numpy as np
import rocshmem4py as shmem
import softgpu_driver
import triton.language as tl
from allgather_matmul import allgather_matmul
from numpy.testing import assert_array_equal

softgpu_driver.use_if_on_softgpu()


def setUpModule():
    global me, size, following, previous
    shmem.init()
    me, size = shmem.rocshmem_my_pe(), shmem.rocshmem_n_pes()
    following, previous = (me + 1) % size, (me - 1) % size


def tearDownModule():
    shmem.finalize()


class HeapArray:
    """Collective. What Triton needs of a tensor, with no need for a PyTorch that has a GPU."""

    def __init__(self, values):
        self._host = np.array(values, order="C")
        self._buffer = shmem.SymmetricBuffer(self._host.nbytes)
        self.dtype = getattr(tl, self._host.dtype.name)
        shmem.rocshmem_putmem(self.data_ptr(), self._host.ctypes.data, self._host.nbytes, me)
        shmem.rocshmem_barrier_all()

    def data_ptr(self):
        return self._buffer.ptr

    def read(self):
        shmem.hip_device_synchronize()
        shmem.check()
        shmem.rocshmem_getmem(self._host.ctypes.data, self.data_ptr(), self._host.nbytes, me)
        return self._host.copy()


def launch(kernel, programs, *arguments, **options):
    """PE 0 compiles first, so that the others find the kernel in Triton's cache."""
    if me == 0:
        kernel.run(*arguments, grid=(programs,), warmup=True, **options)
    shmem.rocshmem_barrier_all()
    return kernel[(programs,)](*arguments, **options)


def zeros(shape, dtype=np.int32):
    return HeapArray(np.zeros(shape, dtype))


def data(rank, shape, dtype=np.int32):
    return np.random.default_rng(rank).integers(1, 9, shape).astype(dtype)


class Kernels(unittest.TestCase):
    def check_ring(self):
        inbox, outbox, sums, signals = zeros(1536), zeros(1536), zeros(3), zeros(3, np.int64)
        for turn in (1, 2):
            launch(kernels.ring, 3, inbox, outbox, sums, signals, turn)
            expected = 1000 * previous + turn * np.arange(1536).reshape(3, -1)
            assert_array_equal(sums.read(), expected.sum(1))
            shmem.rocshmem_barrier_all()

    def test_a_loaded_kernel_follows_into_the_next_job(self):
        self.check_ring()
        _old_heap = zeros(1)  # It keeps the next job from having the same addresses.
        shmem.finalize()
        self.assertRaisesRegex(shmem.Error, "no job", kernels.ring[(1,)])
        shmem.init()
        self.check_ring()

    def test_transfers_and_a_bad_peer(self):
        rows, own = zeros((4, 8), np.float16), HeapArray(data(me, (5, 8), np.float16))
        signal = zeros(1, np.int64)
        launch(kernels.transfers, 1, rows, own, signal, following)
        assert_array_equal(rows.read(), [*data(previous, (5, 8))[:3], [0] * 8])
        assert_array_equal(own.read()[3:], data(me, (5, 8))[:2])
        shmem.rocshmem_barrier_all()
        with self.assertRaisesRegex(shmem.Failure, "rocshmem4py.triton.put.*77"):
            kernels.transfers[(1,)](rows, own, signal, 77)
            rows.read()
        shmem.finalize()
        shmem.init()

    def test_each_atomic_happens_once_and_all_threads_get_its_result(self):
        words, found = zeros(2), zeros(258)
        launch(kernels.atomics, 1, words, found)
        *tickets, swapped, compared = found.read()
        self.assertIn(set(tickets), [{ticket} for ticket in range(size)])
        self.assertEqual((swapped, compared), (0, -7))
        shmem.rocshmem_barrier_all()
        assert_array_equal(words.read(), [size if me == 0 else 0, 5])

    def test_collectives_of_a_team(self):
        parts = np.stack([data(pe, (size, 50), np.float32) for pe in reversed(range(size))])
        with shmem.ROCSHMEM_TEAM_WORLD.split_strided(size - 1, -1, size) as team:
            rank, ranks, dest = team.rank, zeros(2), zeros((5, size, 50), np.float32)
            launch(kernels.collectives, 1, team, dest, HeapArray(parts[rank]), 50, ranks)
            total, share, gathered, swapped, copied = dest.read()
        assert_array_equal(ranks.read(), [rank, size - 1])
        assert_array_equal(share[0], parts[:, rank].max(0))
        expected = [parts.sum(0), parts[:, 0], parts[:, rank], parts[1]]
        assert_array_equal([total, gathered, swapped, copied], expected)

    def test_tiles(self):
        dest, expected = zeros((3, 8, 8)), np.zeros((3, 8, 8))
        launch(kernels.tiles, 1, dest, HeapArray(data(me, (8, 8))), zeros(1, np.int64), following)
        expected[0, :3, :5] = data(previous, (8, 8)).T[:3, :5]
        expected[1, :6:2, ::2] = data(previous, (8, 8))[:3, :4]
        expected[2, :2, :2] = data(following, (8, 8))[:4:2, :6:3]
        assert_array_equal(dest.read(), expected)

    def test_tile_collectives(self):
        dest, expected = zeros((5, 4, 2, 8)), np.zeros((5, 4, 2, 8))
        launch(kernels.tile_collectives, 1, dest, HeapArray(data(me, (4, 2, 8))))
        blocks = np.stack([data(pe, (4, 2, 8))[..., :3] for pe in range(size)])
        results = blocks[:, :1].sum(0), blocks[:, [me]].min(0), blocks[:, 0], blocks[:, me]
        for part, result in enumerate((*results, blocks[1, :1])):
            expected[part, : len(result), :, :3] = result
        assert_array_equal(dest.read(), expected)

    def test_the_examples_product(self):
        a, b = data(9, (size, 64, 64), np.float16), data(me, (64, 32), np.float16)
        gathered, product = zeros(a.shape, np.float16), zeros((size, 64, 32), np.float32)
        arguments = HeapArray(a[me]), gathered, zeros(2 * size, np.int64), HeapArray(b), product
        launch(allgather_matmul, 2, *arguments, 1, 64, 32, 32)
        assert_array_equal(product.read(), a.astype(np.float32) @ b)


@unittest.skipUnless(shmem.PLATFORM == "amd", "these clients call rocSHMEM only on AMD")
class OtherClients(unittest.TestCase):
    def test_pytorchs_own_functions(self):
        import other_clients

        parts = np.stack([data(pe, (size, 6)) for pe in range(size)])
        dest, signal = zeros((4, size, 6)), zeros(1, np.uint64)
        arguments = dest, HeapArray(parts[me]), signal, 6
        launch(other_clients.pytorch, 1, *arguments, extern_libs=other_clients.PYTORCH_LIBRARIES)
        assert_array_equal(dest.read(), [parts[previous], parts[:, me], parts[1], parts.sum(0)])

    def test_tiles_and_wrappers_with_half_a_context(self):
        import other_clients

        parts = np.stack([data(pe, (4, 4)) for pe in range(size)])
        box = HeapArray(np.array([[4, 1], [1, 4], [0, 1], [3, 4]], np.int64))
        with shmem.ROCSHMEM_TEAM_WORLD.split_strided(0, 1, size) as team:
            for is_initialised in (True, False):
                dest, expected = zeros((2, 4, 4)), np.zeros((2, 4, 4))
                arguments = team, dest, HeapArray(parts[me]), box
                module = launch(other_clients.upstream, 1, *arguments).module
                expected[0] = parts[previous]
                expected[1, :3, 1:] = parts.sum(0).T[:3, 1:] * (me == 0)
                assert_array_equal(dest.read(), expected)
                if is_initialised:
                    self.assertTrue(any(other_clients.forget_all_but_the_world(module)))

    def test_a_kernel_with_llvms_fault_is_refused(self):
        import other_clients

        with self.assertRaisesRegex(shmem.Error, "lose a register"):
            other_clients.faulty[(1,)](zeros(1))
