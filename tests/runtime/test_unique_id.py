"""Jobs that start from a unique id, with no launcher."""

import os
import socket
from unittest import mock

from pes import HIP_PE, LOOPBACK, JobTest, ask_all, join, listening_ports, only_on_cpu

from support.programs import unsanitized


class Starts(JobTest):
    def test_every_host_call_works_with_no_mpi_in_the_process(self):
        pes = self.job(3)
        self.assert_works_and_finalize(pes)
        for pe in pes:
            self.assertNotIn("libmpi", (pe.proc / "maps").read_text())
            self.assertEqual(pe.errors(), "")

    def test_unused_ids_are_harmless(self):
        pes = self.processes(3)
        ids = [self.make_id(pe) for pe in pes * 2]
        self.assert_works_and_finalize(self.start(pes, ids[1]))
        for pe in pes:
            pe.send("exit 0")
            self.assert_clean(pe.ending())

    def test_jobs_run_side_by_side_on_ids_from_an_outsider(self):
        maker, *pes = self.processes(6)
        jobs = [(pes[:2], self.make_id(maker)), (pes[2:], self.make_id(maker))]
        for members, id_file in jobs:
            for rank, pe in enumerate(members):
                pe.send(f"join {rank} {len(members)} {id_file}; n_pes")
        self.assertEqual([pe.answer() for pe in pes], [2, 2, 3, 3, 3])
        maker.send("exit 0")
        self.assert_clean(maker.ending())
        self.assertEqual(ask_all(pes, "use_every_family"), [0] * 5)
        ask_all(pes[:2], "finalize")
        self.assert_works_and_finalize(pes[2:])

    def test_loading_the_library_starts_and_opens_nothing(self):
        (pe,) = self.processes(1)
        self.assertEqual(pe.ask("my_pe"), -1)
        self.assertEqual([len(os.listdir(pe.proc / part)) for part in ("task", "fd")], [1, 3])


class Cycles(JobTest):
    def run_cycles(self, maker, pes, count):
        for cycle in range(count):
            members = self.start(pes[: 1 + cycle % len(pes)], self.make_id(maker))
            script = f"malloc 1000000; kernel_long_p {len(members) - 1} {cycle}; barrier_all"
            ask_all(members, script)
            self.assertEqual(members[0].ask(f"kernel_long_g {len(members) - 1}"), cycle)
            self.assert_works_and_finalize(members)

    @staticmethod
    def resources(pe):
        return {
            "descriptors": len(os.listdir(pe.proc / "fd")),
            "threads": len(os.listdir(pe.proc / "task")),
            "mappings": len((pe.proc / "maps").read_text().splitlines()),
            "KiB": pe.kibibytes("VmRSS"),
        }

    # Left to itself, malloc keeps megabytes of what threads have freed.
    @mock.patch.dict(os.environ, MALLOC_ARENA_MAX="1", MALLOC_MMAP_THRESHOLD_="131072")
    @unsanitized
    def test_init_and_finalize_repeat_at_different_sizes_with_no_leak(self):
        # Thread pools and allocators settle unevenly. One leak a cycle would pass each allowance.
        allowances = {"descriptors": 0, "threads": 4, "mappings": 24, "KiB": 1024}
        maker, *pes = self.processes(4, HIP_PE)
        self.run_cycles(maker, pes, 9)
        before = self.resources(pes[0])
        self.run_cycles(maker, pes, 45)
        for name, now in self.resources(pes[0]).items():
            self.assertLessEqual(now, before[name] + allowances[name], name)


class Refusals(JobTest):
    """After each refusal the same processes start a job."""

    def assert_refused(self, pes, statuses, *patterns):
        self.assertNotIn(0, statuses)
        for pe in pes:
            self.assert_says(pe.errors(), "error", "rocshmem_init_attr", *patterns)
        self.assertEqual(ask_all(pes, "my_pe"), [-1] * len(pes))

    def test_null_pointers_and_unknown_flags(self):
        pes = self.processes(1)
        self.assertEqual(pes[0].ask("count_accepted_nonsense"), 0)
        self.assert_works_and_finalize(self.start(pes))

    def test_a_rank_outside_the_job(self):
        pes = self.processes(1)
        id_file = self.make_id(pes[0])
        for rank, size in ((7, 5), (-3, 2), (0, 0)):
            self.assertNotEqual(join(pes, id_file, [(rank, size)]), [0])
            self.assert_says(pes[0].errors(), "error", f"rank {rank}", size)
        self.assert_works_and_finalize(self.start(pes, id_file))

    def test_an_id_that_was_never_filled_in(self):
        pes = self.processes(2)
        blank = self.new_file()
        blank.write_bytes(bytes(128))
        self.assert_refused(pes, join(pes, blank), "id", "wrong")
        self.assert_works_and_finalize(self.start(pes))

    def test_an_id_with_the_wrong_secret(self):
        pes = self.processes(2)
        right, other = self.make_id(pes[0]), self.make_id(pes[0])
        # With one listener, two ids differ only in their secrets, so the address stays ours.
        self.assertEqual(len(listening_ports(pes[0].proc)), 1)
        pairs = zip(right.read_bytes(), other.read_bytes(), strict=True)
        other.write_bytes(bytes(a if a == b else a ^ 1 for a, b in pairs))
        self.assert_refused(pes, join(pes, other), "id", "wrong")
        self.assert_works_and_finalize(self.start(pes, right))

    def test_an_id_that_has_served(self):
        pes = self.processes(2)
        used, fresh = self.make_id(pes[0]), self.make_id(pes[0])
        ask_all(self.start(pes, used), "finalize")
        self.assert_refused(pes, join(pes, used), "id", "stale")
        self.assert_works_and_finalize(self.start(pes, fresh))

    def test_an_id_whose_maker_has_ended(self):
        maker, *pes = self.processes(3, BOOTSTRAP_TIMEOUT=10)
        id_file = self.make_id(maker)
        (port,) = listening_ports(maker.proc)
        maker.send("exit 0")
        maker.ending()
        with socket.socket() as placeholder:  # keeps any other program from taking the port
            placeholder.bind((LOOPBACK, port))
            self.assert_refused(pes, join(pes, id_file), "id", "stale", f"{LOOPBACK}\\D+{port}")
        self.assert_works_and_finalize(self.start(pes))

    def test_a_duplicate_rank(self):
        pes = self.processes(3)
        id_file = self.make_id(pes[0])
        self.assert_refused(
            pes, join(pes, id_file, [(0, 3), (2, 3), (2, 3)]), "duplicate", "rank 2"
        )
        self.assert_works_and_finalize(self.start(pes, id_file))

    def test_differing_sizes(self):
        pes = self.processes(2)
        id_file = self.make_id(pes[0])
        self.assert_refused(pes, join(pes, id_file, [(0, 2), (1, 5)]), "differ", 2, 5)
        self.assert_works_and_finalize(self.start(pes, id_file))

    @only_on_cpu  # where start-up is quick enough for a short time-out
    def test_a_missing_pe(self):
        pes = self.processes(3, BOOTSTRAP_TIMEOUT=1.5)
        id_file = self.make_id(pes[0])
        statuses = join(pes[::2], id_file, [(0, 3), (2, 3)])
        self.assert_refused(pes[::2], statuses, "missing", "PE 1", "ROCSHMEM_BOOTSTRAP_TIMEOUT")
        self.assert_works_and_finalize(self.start(pes, id_file))

    def test_differing_heap_sizes(self):
        pes = self.processes(2) + self.processes(1, HEAP_SIZE=1 << 20)
        self.assert_refused(pes, join(pes, self.make_id(pes[0])), "ROCSHMEM_HEAP_SIZE")
        self.assert_works_and_finalize(self.start(pes[:2]))
