"""A lost rank and Ctrl-C. Each case forks its ranks, because a launcher would end the survivors."""

import multiprocessing
import os
import signal
import threading
import unittest
from multiprocessing.connection import wait

import rocshmem4py as shmem

forking = multiprocessing.get_context("fork")


def press_ctrl_c_soon():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()


class Failures(unittest.TestCase):
    def setUp(self):
        self.ids = forking.SimpleQueue()

    def join(self, rank, size):
        if rank == 0:
            unique_id = shmem.rocshmem_get_uniqueid()
            for _ in range(size):
                self.ids.put(unique_id)
        shmem.rocshmem_init_attr(rank, size, self.ids.get())

    def run_ranks(self, body, statuses):
        ranks = [forking.Process(target=body, args=(rank,)) for rank in range(len(statuses))]
        for rank in ranks:
            rank.start()
            self.addCleanup(rank.kill)
        while running := [rank.sentinel for rank in ranks if rank.exitcode is None]:
            if not wait(running, timeout=120) or any(rank.exitcode == 1 for rank in ranks):
                break
        self.assertEqual([rank.exitcode for rank in ranks], statuses)

    def test_survivors_get_an_exception_and_start_again(self):
        def body(rank):
            self.join(rank, 3)
            buffer = shmem.SymmetricBuffer(64)
            with self.assertRaisesRegex(shmem.Failure, "PE 2"):
                shmem.rocshmem_barrier_all()
                if rank == 2:
                    os.kill(os.getpid(), signal.SIGKILL)
                shmem.allreduce(0, buffer, buffer)
                shmem.synchronize()
            self.assertRaises(shmem.Failure, shmem.check)
            self.assertRaises(shmem.Failure, shmem.rocshmem_malloc, 8)
            buffer.free()
            shmem.finalize()
            self.join(rank, 2)
            shmem.barrier_all()
            shmem.synchronize()
            shmem.finalize()

        self.run_ranks(body, [0, 0, -signal.SIGKILL])

    def test_ctrl_c_ends_each_kind_of_wait(self):
        def on_stream(word):
            shmem.rocshmem_signal_wait_until_on_stream(word, shmem.ROCSHMEM_CMP_EQ, 1, 0)

        waits = {
            "barrier": lambda word: shmem.rocshmem_barrier_all(),
            "allocation": lambda word: shmem.rocshmem_malloc(8),
            "signal": lambda word: shmem.rocshmem_signal_wait_until(word, 0, 1),
            "stream": lambda word: (on_stream(word), shmem.synchronize(0)),
            "device": lambda word: (on_stream(word), shmem.hip_device_synchronize()),
        }

        def body(rank):
            for name, hang in waits.items():
                self.join(rank, 2)
                word = shmem.rocshmem_calloc(1, 8)
                if rank == 0:
                    with self.assertRaises(KeyboardInterrupt, msg=name):
                        press_ctrl_c_soon()
                        hang(word)
                else:
                    with self.assertRaisesRegex(shmem.Failure, "PE 0", msg=name):
                        shmem.rocshmem_signal_wait_until(word, shmem.ROCSHMEM_CMP_EQ, 1)
                shmem.finalize()

        self.run_ranks(body, [0, 0])

    def test_ctrl_c_ends_a_start_that_others_never_join(self):
        def body(_rank):
            with self.assertRaises(KeyboardInterrupt):
                press_ctrl_c_soon()
                shmem.rocshmem_init_attr(0, 2, shmem.rocshmem_get_uniqueid())
            shmem.init()
            shmem.finalize()

        self.run_ranks(body, [0])

    def test_a_bad_setting_raises(self):
        def body(_rank):
            os.environ["ROCSHMEM_HEAP_SIZE"] = "lots"
            self.assertRaisesRegex(shmem.Error, "ROCSHMEM_HEAP_SIZE.*lots", shmem.init)
            os.environ["ROCSHMEM_HEAP_SIZE"] = "16 MiB"
            shmem.init()  # Its exit needs no finalize.

        self.run_ranks(body, [0])

    def test_members_that_disagree_both_raise(self):
        def body(rank):
            self.join(rank, 2)
            buffers = [shmem.SymmetricBuffer(64), shmem.SymmetricBuffer(32)]
            with self.assertRaisesRegex(shmem.Error, "32|64"):
                shmem.allreduce(0, buffers[rank], buffers[rank])
                shmem.synchronize()
            shmem.finalize()

        self.run_ranks(body, [0, 0])
