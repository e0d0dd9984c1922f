"""What the CPU executor says of threads that do not keep together, or that get no turn."""

import re

from support.programs import BUILD, ProgramTest

PROGRAM = BUILD / "tests/adversary/mistakes"

# The call, its first caller, and the rest of the message.
ABSENCES = {
    "exited": ("putmem_wg", 0, "10 of the workgroup's 100", 90, "already out of the kernel"),
    "at_barrier": ("putmem_wg", 0, "2 of the workgroup's 100", 3, "at a __syncthreads"),
    "at_other_call": (
        "putmem_wg",
        0,
        "36 of the workgroup's 100",
        64,
        "at rocshmem_barrier_all_wg",
    ),
    "wave_exited": ("putmem_wave", 64, "1 of the wave's 36", 70, "already out of the kernel"),
    "wave_at_barrier": ("putmem_wave", 0, "63 of the wave's 64", 1, "at a __syncthreads"),
    "wave_at_vote": ("putmem_wave", 0, "8 of the wave's 64", 8, "at a shuffle, vote or __syncwarp"),
}
DIFFERENCES = {
    "counts_differ": ("int_put_wg", "the byte count as 8", "3 of the workgroup's 100", 17, 12),
    "boxes_differ": ("tile_put_wg", "boundary as 2", "1 of the workgroup's 100", 99, 4),
    "tile_pes_differ": ("tile_put_wg", "pe as 0", "1 of the workgroup's 100", 99, -1),
}
OVERFULL = (
    r"PE 0 of 1: the CPU executor: a grid of 300 workgroups cannot all be resident: 256, "
    r"such as block \(\d+, 0, 0\), have waited for [\d.]+ s, and 44 cannot start"
)


class Case(ProgramTest):
    def errors_of(self, mistake, status=1, **variables):
        settings = {"CHECK": 1, "CPU_WAVE_SIZE": 64, "CPU_SHUFFLE": 0} | variables
        variables = {f"ROCSHMEM_{name}": str(value) for name, value in settings.items()}
        return self.execute([PROGRAM, mistake], status=status, **variables).stderr


class Calls(Case):
    def test_threads_that_are_elsewhere(self):
        for mistake, (call, caller, count, first, place) in ABSENCES.items():
            for seed in (0, 1):
                self.assertIn(
                    f"error: PE 0 of 1: rocshmem_{call}: in block (1, 0, 0), "
                    f"thread ({caller}, 0, 0) makes this call, but {count} threads, "
                    f"first thread ({first}, 0, 0), are {place}. Every thread",
                    self.errors_of(mistake, CPU_SHUFFLE=seed),
                )

    def test_arguments_that_differ(self):
        for mistake, (call, given, count, first, other) in DIFFERENCES.items():
            self.assertIn(
                f"rocshmem_{call}: in block (1, 0, 0), thread (0, 0, 0) gives {given}, "
                f"but {count} threads, first thread ({first}, 0, 0), give {other}. Every thread",
                self.errors_of(mistake),
            )

    def test_pointers_that_differ(self):
        errors = self.errors_of("pointers_differ")
        found = re.search(r"\(64, 0, 0\) gives source as (\w+),.*\(65, 0, 0\), give (\w+)", errors)
        self.assertTrue(found, errors)
        self.assertEqual(int(found[2], 16) - int(found[1], 16), 16)

    def test_a_correct_kernel_draws_nothing(self):
        for width, seed in ((64, 0), (32, 1)):
            self.assertEqual(self.errors_of("none", 0, CPU_WAVE_SIZE=width, CPU_SHUFFLE=seed), "")

    def test_unchecked_nothing_is_compared(self):
        self.assertEqual(self.errors_of("counts_differ", 0, CHECK=0), "")


class Jams(Case):
    def test_a_volatile_poll_is_none(self):
        self.assertEqual(self.errors_of("volatile_poll", 0, CHECK=0), "")

    def test_a_time_out_explains_an_overfull_grid(self):
        self.assertRegex(self.errors_of("overfull_grid", TIMEOUT=3), f"warning: {OVERFULL}")


class LongJams(Case):
    def test_the_check_ends_an_overfull_grid(self):
        errors = self.errors_of("overfull_grid", TIMEOUT=0)
        self.assertRegex(errors, f"(?s)warning: {OVERFULL}.*error: {OVERFULL}")
        self.assertRegex(errors, "rocshmem_int_wait_until: .*has waited.* 300.* 256")

    def test_a_time_out_is_the_limit_under_the_check_too(self):
        errors = self.errors_of("overfull_grid", TIMEOUT=13)
        self.assertRegex(errors, f"(?s)warning: {OVERFULL}.*timed out after ROCSHMEM_TIMEOUT")
        self.assertNotRegex(errors, f"error: {OVERFULL}")

    def test_a_grid_that_polls_with_atomics(self):
        self.assertRegex(
            self.errors_of("overfull_grid_of_atomics", TIMEOUT=10),
            "warning: " + OVERFULL.replace("waited", "polled, used atomics or computed"),
        )
