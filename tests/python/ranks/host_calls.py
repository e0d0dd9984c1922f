"""The calls of AMD's package, which take addresses. Every rank runs every case."""

import ctypes
import gc
import os
import pickle
import sys
import threading
import unittest

import rocshmem4py as shmem

WORLD = shmem.ROCSHMEM_TEAM_WORLD


def setUpModule():
    global me, size, following, previous
    shmem.init()
    me, size = shmem.rocshmem_my_pe(), shmem.rocshmem_n_pes()
    following, previous = (me + 1) % size, (me - 1) % size


def tearDownModule():
    shmem.finalize()


def write(address, data, pe):
    source = ctypes.create_string_buffer(data, len(data))
    shmem.rocshmem_putmem(address, ctypes.addressof(source), len(data), pe)


def read(address, count, pe):
    dest = ctypes.create_string_buffer(count)
    shmem.rocshmem_getmem(ctypes.addressof(dest), address, count, pe)
    return dest.raw


class HostCalls(unittest.TestCase):
    def allocate(self, nbytes):
        address = shmem.rocshmem_calloc(1, nbytes)
        self.addCleanup(shmem.rocshmem_free, address)
        return address

    def test_values_are_those_of_amds_package(self):
        self.assertEqual((WORLD, shmem.ROCSHMEM_TEAM_INVALID), (0, -1))
        self.assertEqual((shmem.ROCSHMEM_SIGNAL_SET, shmem.ROCSHMEM_SIGNAL_ADD), (0, 1))
        names = ("EQ", "NE", "GT", "GE", "LT", "LE")
        self.assertEqual([getattr(shmem, f"ROCSHMEM_CMP_{name}") for name in names], [*range(6)])
        self.assertNotIn("torch", sys.modules)

    def test_the_launcher_gives_the_job(self):
        self.assertEqual(size, int(os.environ.get("OMPI_COMM_WORLD_SIZE", 1)))
        self.assertEqual(me, int(os.environ.get("OMPI_COMM_WORLD_RANK", 0)))
        backend = os.environ["ROCSHMEM_TEST_BACKEND"].upper()
        self.assertEqual(shmem.rocshmem_query_backend_type().name, f"{backend}_BACKEND")

    def test_put_and_get(self):
        address = self.allocate(8)
        write(address + 1, b"from %d" % me, following)
        shmem.rocshmem_barrier_all()
        self.assertEqual(read(address, 8, me), b"\0from %d\0" % previous)
        self.assertEqual(read(address, 8, following), b"\0from %d\0" % me)

    def test_stream_calls(self):
        source, dest, signal = self.allocate(size), self.allocate(size), self.allocate(8)
        write(source, bytes(16 * me + pe for pe in range(size)), me)
        shmem.rocshmem_alltoallmem_on_stream(WORLD, dest, source, 1, 0)
        shmem.hip_device_synchronize()
        self.assertEqual(read(dest, size, me), bytes(16 * pe + me for pe in range(size)))
        shmem.rocshmem_barrier_all_on_stream(0)
        shmem.rocshmem_putmem_signal_on_stream(dest, source, 1, signal, 2**63, 0, following, 0)
        shmem.rocshmem_signal_wait_until_on_stream(signal, shmem.ROCSHMEM_CMP_EQ, 2**63, 0)
        shmem.synchronize(0)
        self.assertEqual(read(dest, 1, me)[0], 16 * previous)

    def test_atomics_keep_their_types(self):
        words = self.allocate(24)
        shmem.rocshmem_int_atomic_add(words, -5, 0)
        shmem.rocshmem_double_atomic_set(words + 8, me + 0.5, following)
        self.assertEqual(shmem.rocshmem_uint64_atomic_compare_swap(words + 16, 0, 2**64 - 1, me), 0)
        shmem.rocshmem_barrier_all()
        self.assertEqual(shmem.rocshmem_int_atomic_fetch(words, pe=0), -5 * size)
        self.assertEqual(shmem.rocshmem_int_atomic_fetch(words + 4, 0), 0)
        self.assertEqual(shmem.rocshmem_double_atomic_fetch(words + 8, me), previous + 0.5)
        self.assertEqual(shmem.rocshmem_ulong_atomic_fetch_and(words + 16, 6, me), 2**64 - 1)
        with self.assertRaisesRegex(ValueError, "does not fit the type int"):
            shmem.rocshmem_int_atomic_add(words, 2**31, 0)

    def test_teams(self):
        status, even = shmem.rocshmem_team_split_strided(WORLD, 0, 2, (size + 1) // 2)
        self.assertEqual(status, shmem.ROCSHMEM_SUCCESS)
        with even:
            self.assertEqual(even == shmem.ROCSHMEM_TEAM_INVALID, me % 2 == 1)
            self.assertEqual(even.rank, -1 if me % 2 else me // 2)
            if me % 2 == 0:
                self.assertEqual(even.translate(even.rank), me)
                shmem.rocshmem_barrier(even)
        row, column = WORLD.split_2d(2)
        with row, column:
            self.assertEqual((row.rank, column.rank), (me % 2, me // 2))
        is_mapped = "ROCSHMEM_DISABLE_MIXED_IPC" not in os.environ
        self.assertEqual(shmem.node_team().rank, me if is_mapped else -1)

    def test_bad_input_raises_and_the_job_goes_on(self):
        address = self.allocate(8)
        for error, text, call, *arguments in (
            (shmem.Error, "PE 77", write, address, b"x", 77),
            (shmem.Error, "symmetric", write, 4096, b"x", following),
            (shmem.Error, "ROCSHMEM_HEAP_SIZE", shmem.rocshmem_malloc, 1 << 40),
            (shmem.Error, "stride|range|outside", WORLD.split_strided, 0, 1, size + 1),
            (ValueError, "-1 where a size", shmem.rocshmem_malloc, -1),
            (TypeError, "'2g' where a size", shmem.rocshmem_create_buffer, "2g"),
            (ValueError, "32-bit", shmem.rocshmem_ptr, address, 2**32),
            (TypeError, "not an array", shmem.allreduce, WORLD, [1], [1]),
            (TypeError, "cannot be|means nothing", pickle.dumps, shmem.SymmetricBuffer(8)),
        ):
            with self.subTest(text), self.assertRaisesRegex(error, text):
                call(*arguments)
        shmem.barrier_all()
        shmem.synchronize()

    def test_the_collector_makes_no_collective_call(self):
        buffer = shmem.rocshmem_create_buffer(64)
        write(buffer.ptr, b"kept", me)
        address = buffer.ptr
        if me == 0:
            del buffer
            gc.collect()
        shmem.rocshmem_barrier_all()
        self.assertEqual(read(address, 4, following), b"kept")

    def test_a_full_heap_takes_back_what_nobody_holds(self):
        for _ in range(10):
            shmem.SymmetricBuffer(8 << 20)
        held = [shmem.SymmetricBuffer(8 << 20) for _ in range(2)]
        with self.assertRaisesRegex(shmem.Error, "ROCSHMEM_HEAP_SIZE"):
            shmem.SymmetricBuffer(20 << 20)
        for buffer in held:
            buffer.free()
        with self.assertRaisesRegex(ValueError, "freed"):
            held[0].get_remote_ptr(0)
        shmem.SymmetricBuffer(20 << 20).free()

    def test_a_wait_lets_other_threads_run(self):
        signal = self.allocate(8)
        setter = threading.Timer(0.1, shmem.rocshmem_uint64_atomic_set, (signal, 7, me))
        setter.start()
        self.assertEqual(shmem.rocshmem_signal_wait_until(signal, shmem.ROCSHMEM_CMP_GT, 0), 7)
        setter.join()

    def test_init_nests_and_a_new_job_may_follow(self):
        shmem.init()
        shmem.finalize()
        self.assertTrue(shmem.is_initialized())
        shmem.finalize()
        with self.assertRaisesRegex(shmem.Error, "no job is running"):
            shmem.rocshmem_barrier_all()
        shmem.init()
        self.assertEqual(shmem.rocshmem_n_pes(), size)
