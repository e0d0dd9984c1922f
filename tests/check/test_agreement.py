"""With no variable set, members that differ in a collective end the job, and say how."""

import re

from steps import StepsTest

BUFFERS = ["host malloc name=big count=262144"]
# On either side of every cross-over.
COUNTS = (5, 60000)


def sum_of(count, by=""):
    return f"{by}reduce (sum) of {count} 32-bit integers"


class AgreementTest(StepsTest):
    def expect(self, steps, words, pes=2):
        with self.subTest(steps=steps):
            errors = self.job(pes, BUFFERS + steps, status=1)
            self.assertRegex(errors, rf"rocshmem: error: PE \d of \d: rocshmem_\w+: {words}")


class Members(AgreementTest):
    def expect_disagreement(self, first, first_words, second, second_words, pes=2):
        """The last PE makes the second call. Any PE may be the first to say so."""
        form = r"the PEs disagree: this PE called {}, but PE \d called {}\."
        words = re.escape(first_words), re.escape(second_words)
        calls = [first] * (pes - 1) + [second]
        steps = [f"{call} dest=big source=big only={pe}" for pe, call in enumerate(calls)]
        self.expect(steps, f"({form.format(*words)}|{form.format(*words[::-1])})", pes)

    def test_kinds(self):
        self.expect_disagreement("kernel barrier", "barrier", "kernel int_sum count=3", sum_of(3))
        self.expect_disagreement(
            "stream fcollect count=2", "fcollect of 8 bytes",
            "stream alltoall count=2", "alltoall of 8 bytes",
        )  # fmt: skip
        self.expect_disagreement(
            "stream int_sum count=60000", sum_of(60000),
            "kernel alltoallv count=0", "alltoallv of 4-byte elements",
        )  # fmt: skip

    def test_counts(self):
        for origin, counts in (("kernel", (5, 6)), ("stream", (0, 5)), ("stream", (60000, 60001))):
            first, second = ((f"{origin} int_sum count={n}", sum_of(n)) for n in counts)
            self.expect_disagreement(*first, *second)

    def test_counts_that_take_different_algorithms(self):
        for origin in ("kernel", "stream", "host"):
            for counts in ((0, 60000), COUNTS):
                first, second = ((f"{origin} int_sum count={n}", sum_of(n)) for n in counts)
                self.expect_disagreement(*first, *second, pes=4)

    def test_scopes(self):
        for n in COUNTS:
            self.expect_disagreement(
                f"stream int_sum count={n}", sum_of(n),
                f"kernel wave_sum count={n}", sum_of(n, "wave's "),
            )  # fmt: skip
        words = "broadcast of 2 4-byte elements with root 0"
        self.expect_disagreement(
            "kernel broadcast count=2",
            words,
            "kernel thread_broadcast count=2",
            f"thread's {words}",
        )

    def test_types_and_operations(self):
        for n in COUNTS:
            floats = f"stream float_sum count={n}", f"reduce (sum) of {n} floats"
            integers = f"int_sum count={n}", sum_of(n)
            maxima = f"float_max count={n}", f"reduce (max) of {n} floats"
            self.expect_disagreement(*floats, f"kernel {integers[0]}", integers[1])
            self.expect_disagreement(*floats, f"stream {maxima[0]}", maxima[1])
        self.expect_disagreement(f"host {integers[0]}", integers[1], f"host {maxima[0]}", maxima[1])

    def test_roots(self):
        for call, n, words in (
            ("kernel broadcast", 7, "broadcast of 7 4-byte elements with root"),
            ("stream broadcast", 60000, "broadcast of 240000 bytes with root"),
            ("kernel tile_broadcast", 7, "tile broadcast of 7 4-byte elements with root"),
            ("host broadcast", 7, "broadcast with count 7, element size 4, root"),
        ):
            first, second = ((f"{call} count={n} pe={root}", f"{words} {root}") for root in (0, 1))
            self.expect_disagreement(*first, *second)

    def test_a_refused_call_does_not_pair_with_the_next(self):
        for n in COUNTS:
            good = f"stream int_sum dest=big source=big count={n}"
            bad = f"stream int_sum dest=big source=big+4 count={n} only=1"
            self.expect([bad, good], "(this PE|PE 1) refused its arguments")


class OneMember(AgreementTest):
    """PE 1 enters no call, so whichever starts first is still running."""

    BUSY = "two collectives at once on one team: "

    def expect_busy(self, steps, words="another thread, wave, workgroup or stream"):
        waiting = "host wait only=1 flag=big count=1"
        self.expect([*(f"{step} only=0" for step in steps), waiting], self.BUSY + words)

    def test_workgroups(self):
        self.expect_busy(["kernel barrier blocks=4"])
        for n in COUNTS:
            self.expect_busy([f"kernel int_sum dest=big source=big count={n} blocks=4"])

    def test_a_kernel_beside_a_stream_call(self):
        for n in (0, *COUNTS):
            call = f"stream int_sum dest=big source=big count={n} lane=2"
            self.expect_busy(["kernel barrier lane=1", call])

    def test_host_threads(self):
        """A split is a call on its parent."""
        steps = ["host barrier lane=1", "host split name=copy"]
        self.expect_busy(steps, "another thread of this PE is still in rocshmem_")
