"""Each mistake that ROCSHMEM_CHECK finds ends the job with the right words and numbers."""

from steps import PROGRAM, StepsTest

from support.programs import LAUNCHER, NETWORK, one_rank_each

# Under the checks a gap of 128 bytes follows each, so they start at 0, 256 and 512.
BUFFERS = [
    "host malloc name=a count=32",
    "host malloc name=b count=25",
    "host malloc name=big count=65536",
]
ORIGINS = ("kernel", "stream", "host")
PEER = 1 if NETWORK else 0


def at(offset):
    return rf"0x[0-9a-f]+ \(heap offset {offset}\)"


def overrun(length, offset, block, block_offset, excess):
    return (
        f"the {length} bytes at {at(offset)} overrun the allocation of {block} bytes at "
        rf"{at(block_offset)} by {excess}\."
    )


def freed(length, offset):
    return f"the {length} bytes at {at(offset)} start in no live allocation"


class CheckTest(StepsTest):
    def expect(self, pes, steps, words, **settings):
        with self.subTest(steps=steps):
            errors = self.job(pes, BUFFERS + steps, status=1, CHECK="1", **settings)
            self.assertRegex(errors, rf"rocshmem: error: PE \d of \d: rocshmem_\w+: {words}")


class Transfers(CheckTest):
    def expect_from(self, origins, step, words, before=()):
        for origin in origins:
            self.expect(1, [*before, f"{origin} {step} pe={PEER} only=0"], words)

    def test_a_put_overruns(self):
        self.expect_from(
            ORIGINS, "put dest=b+4 source=local count=25", overrun(100, 260, 100, 256, 4)
        )

    def test_the_local_side_overruns(self):
        words = overrun(132, 0, 128, 0, 4)
        self.expect_from(("kernel", "host"), "put dest=big source=a count=33", words)
        self.expect_from(ORIGINS, "get dest=a source=big count=33", words)

    def test_the_element_after_the_last(self):
        for step in ("p dest=a+128", "g source=a+128", "add dest=a+128", "test dest=a+128"):
            self.expect_from(("kernel", "host"), step, overrun(4, 128, 128, 0, 4))

    def test_a_signal_straddles_the_end(self):
        words = overrun(8, 352, 100, 256, 4)
        self.expect_from(ORIGINS, "put_signal dest=a source=local count=1 flag=b+96", words)
        self.expect_from(("kernel",), "tile_signal dest=a source=local count=1 flag=b+96", words)

    def test_a_stride_reaches_too_far(self):
        step = "strided_put dest=a source=local count=9"
        self.expect_from(("kernel", "host"), step, overrun(132, 0, 128, 0, 4))

    def test_freed_memory(self):
        self.expect_from(
            ORIGINS, "get dest=local source=b count=2", freed(8, 256), ["host free dest=b"]
        )
        self.expect_from(
            ("kernel", "host"), "lock dest=a", r"the \d bytes at .* no live", ["host free dest=a"]
        )

    def test_memory_freed_while_a_kernel_was_queued(self):
        steps = [
            "stream wait flag=big count=1 lane=1",
            "kernel p dest=b lane=1",
            "host free dest=b",
            "host barrier",  # or a peer could signal before this PE has freed
            f"host signal flag=big pe={PEER}",
        ]
        self.expect(1, steps, freed(4, 256))


class Collectives(CheckTest):
    def test_sizes_of_elements(self):
        calls = ("broadcast count=4", "long_broadcast count=2")
        steps = [f"kernel {call} dest=big source=big only={pe}" for pe, call in enumerate(calls)]
        self.expect(2, steps, "the PEs disagree: .* broadcast of 2 8-byte elements with root 0")

    def test_a_kernels_refusal_ends_the_job(self):
        self.expect(2, ["kernel int_sum dest=big source=local count=4"], "the 16 bytes at 0x")

    def test_buffers_overrun(self):
        for origin in ORIGINS:
            self.expect(
                1, [f"{origin} int_sum dest=big source=b count=26"], overrun(104, 256, 100, 256, 4)
            )
        self.expect(2, ["stream fcollect dest=a source=b count=17"], overrun(136, 0, 128, 0, 8))
        self.expect(2, ["kernel alltoallv dest=a source=big count=17"], overrun(136, 0, 128, 0, 8))


class Teams(CheckTest):
    def expect_after_reuse(self, step, words):
        """With one slot, the second team must take the first one's."""
        steps = ["host split name=old", "host context name=c team=old", "host destroy team=old"]
        self.expect(1, [*steps, "host split name=new", step], words, MAX_NUM_TEAMS="1")

    def test_a_destroyed_team(self):
        for origin in ORIGINS:
            self.expect_after_reuse(f"{origin} barrier team=old", "the team 0x.* it was destroyed")

    def test_its_context(self):
        for step in ("kernel p dest=a", "kernel quiet", "host p dest=a"):
            self.expect_after_reuse(f"{step} ctx=c", "the context is invalid.* destroyed")


class GoodPrograms(CheckTest):
    def test_draw_no_complaint(self):
        steps = [
            *(f"{origin} put dest=b source=a+28 count=25 pe=1" for origin in ORIGINS),
            *(f"{origin} get dest=a+128 source=b+100 count=0 pe=1" for origin in ORIGINS),
            # A call that counts bytes fits any type, and only the root's source is read.
            "kernel broadcast dest=big source=big count=32 only=0",
            "stream broadcast dest=big source=b count=32 only=1",
            "kernel int_sum dest=big source=big count=0",
            "kernel int_sum dest=big source=big count=65536",
            "stream int_sum dest=big source=big count=65536",
            "kernel barrier",
            "host split name=copy",
            "kernel barrier lane=1",
            "kernel barrier lane=2 team=copy",
            "host barrier",
            "host join",
            # The whole heap leaves no room for a gap.
            *(f"host free dest={name}" for name in ("a", "b", "big")),
            f"host malloc name=all count={1 << 20}",
            f"kernel p dest=all+{(4 << 20) - 4}",
        ]
        self.assertNotIn("rocshmem:", self.job(2, BUFFERS + steps, CHECK="1"))

    def test_the_settings_must_be_the_same_everywhere(self):
        for name in ("ROCSHMEM_CHECK", "ROCSHMEM_STATS"):
            ranks = one_rank_each(["env", f"{name}=1", PROGRAM], [PROGRAM])
            errors = self.execute([LAUNCHER, *ranks], status=1).stderr
            self.assertRegex(errors, f"{name} is (1 here, but 0 on PE 1|0 here, but 1 on PE 0)")
