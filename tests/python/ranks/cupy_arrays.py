"""CuPy's arrays, streams and graphs. Every rank runs every case."""

import unittest

import cupy
import rocshmem4py as shmem
from cupy.testing import assert_array_equal

WORLD = shmem.ROCSHMEM_TEAM_WORLD


def setUpModule():
    shmem.init()


def tearDownModule():
    shmem.finalize()


class CuPyArrays(unittest.TestCase):
    def test_calls_on_strided_arrays_and_on_the_heap(self):
        total = cupy.zeros((3, 4))
        shmem.allreduce(WORLD, total.T, cupy.arange(12.0).reshape(4, 3))
        assert_array_equal(total.T, WORLD.size * cupy.arange(12.0).reshape(4, 3))

        buffer, numbers = shmem.SymmetricBuffer(48), cupy.arange(12, dtype="int32")
        inbox = cupy.from_dlpack(buffer).view("int32")
        self.assertEqual({inbox.data.ptr, cupy.asarray(buffer).data.ptr}, {buffer.ptr})
        shmem.put(inbox, (numbers + WORLD.rank)[::-1], (WORLD.rank + 1) % WORLD.size)
        shmem.barrier_all()
        assert_array_equal(inbox[::-1], numbers + (WORLD.rank - 1) % WORLD.size)

    def test_the_current_stream_captures_a_call(self):
        with cupy.cuda.Stream(non_blocking=True) as stream:
            part, total = cupy.ones(100, "float32"), cupy.zeros(100, "float32")
            stream.begin_capture()
            shmem.allreduce(WORLD, total, part)
            graph = stream.end_capture()
            for step in range(3):
                part.fill(step)
                graph.launch()
                assert_array_equal(total, WORLD.size * part)
