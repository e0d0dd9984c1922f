"""The heap as a whole."""

from pes import HEAP_BYTES, HIP_PE, JobTest, ask_all, only_on_cpu, run_alone

from support.programs import unsanitized

GIB = 1 << 30


class Size(JobTest):
    def test_a_size_meant_as_gigabytes_is_explained(self):
        job = run_alone("init", HEAP_SIZE=1)
        self.assert_fatal(job, "ROCSHMEM_HEAP_SIZE", 1, "bytes", "(each|per) PE", "4096|4 ?K")

    def test_a_full_heap_gives_null_everywhere_and_then_still_serves(self):
        pes = self.job(3)
        self.assertEqual(ask_all(pes, "malloc 6000000"), [1] * 3)
        self.assertEqual(ask_all(pes, "malloc 3000001"), [0] * 3)
        errors = "".join(pe.errors() for pe in pes)
        self.assert_says(
            errors, "rocshmem_malloc", "ROCSHMEM_HEAP_SIZE", 3000001, f"{HEAP_BYTES}|8 MiB"
        )
        self.assertEqual(ask_all(pes, "malloc 2000000"), [1] * 3)
        self.assert_works_and_finalize(pes)

    def test_offsets_beyond_four_gibibytes(self):
        pes = self.job(2, HIP_PE, HEAP_SIZE=5 * GIB)
        size = 9 * GIB // 2
        self.assertEqual(ask_all(pes, f"malloc {size}"), [1, 1])
        offsets = (0, 2 * GIB + 8, 4 * GIB + 16, size - 8)
        truncated = {o % limit for o in offsets for limit in (2 * GIB, 4 * GIB)} - set(offsets)
        for prefix, rank in (("", 0), ("kernel_", 1)):
            for offset in offsets:
                pes[rank].ask(
                    f"seek {offset}; {prefix}long_p {1 - rank} {offset + 1 + rank}; quiet"
                )
            for offset in (*offsets, *truncated):
                wanted = offset + 1 + rank if offset in offsets else 0
                self.assertEqual(pes[rank].ask(f"seek {offset}; {prefix}long_g {1 - rank}"), wanted)
                self.assertEqual(pes[1 - rank].ask(f"seek {offset}; long_g {1 - rank}"), wanted)
        ask_all(pes, "finalize")


class Contents(JobTest):
    def test_every_job_starts_with_zeroes(self):
        pes = self.processes(2)
        for _ in range(2):
            self.start(pes)
            self.assertEqual(ask_all(pes, f"malloc {HEAP_BYTES}"), [1, 1])
            self.assertEqual(ask_all(pes, f"count_nonzero_bytes 1 {HEAP_BYTES}"), [0, 0])
            ask_all(pes, "barrier_all; long_p 1 -1; barrier_all")
            self.assertEqual(ask_all(pes, f"count_nonzero_bytes 1 {HEAP_BYTES}"), [8, 8])
            ask_all(pes, "finalize")

    @only_on_cpu
    @unsanitized
    def test_an_untouched_heap_uses_no_memory(self):
        pes = self.job(2, HEAP_SIZE=4 * GIB)
        self.assertEqual(ask_all(pes, f"malloc {3 * GIB}"), [1, 1])
        for pe in pes:
            self.assertLess(pe.kibibytes("VmRSS"), 32 << 10)
        ask_all(pes, "finalize")
