"""NumPy's arrays, in a job whose PEs are the ranks of an mpi4py communicator in reverse."""

import unittest

import numpy as np
import rocshmem4py as shmem
from mpi4py import MPI


class NumPyArrays(unittest.TestCase):
    def setUp(self):
        shmem.init(MPI.COMM_WORLD.Split(key=-MPI.COMM_WORLD.rank))
        self.me, self.size = shmem.rocshmem_my_pe(), shmem.rocshmem_n_pes()
        self.assertEqual(self.me, self.size - 1 - MPI.COMM_WORLD.rank)

    def test_calls(self):
        self.addCleanup(shmem.finalize)
        total = np.zeros((3, 4))
        shmem.allreduce(0, total.T, np.arange(12.0).reshape(4, 3))
        np.testing.assert_array_equal(total.T, self.size * np.arange(12.0).reshape(4, 3))

        inbox = np.from_dlpack(shmem.SymmetricBuffer(48)).view(np.int32)
        shmem.put(inbox, (np.arange(12, dtype=np.int32) + self.me)[::-1], (self.me + 1) % self.size)
        shmem.barrier_all()
        np.testing.assert_array_equal(inbox[::-1], np.arange(12) + (self.me - 1) % self.size)

        total.flags.writeable = False
        self.assertRaisesRegex(ValueError, "read-only", shmem.allreduce, 0, total, total)
        swapped = np.zeros(2, ">i4")
        self.assertRaisesRegex(TypeError, "Convert", shmem.allreduce, 0, swapped, swapped)

    def test_views_outlive_the_buffer_and_the_job(self):
        buffer = shmem.SymmetricBuffer(4096)
        views = [np.from_dlpack(buffer), np.asarray(buffer)]
        views[0][:] = self.me
        shmem.rocshmem_barrier_all()
        peers = np.from_dlpack(shmem.rocshmem_get_peer_buffer(buffer, 1))
        buffer.free()
        np.from_dlpack(shmem.SymmetricBuffer(4096))[:] = 99
        shmem.finalize()
        self.assertEqual([set(view) for view in (*views, peers)], [{self.me}, {self.me}, {1}])
