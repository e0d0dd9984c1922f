"""A wrong call ends the job with the PE, the call and the values."""

from pes import C_PE, HEAP_BYTES, HIP_PE, JobTest, ask_all, only_on_cpu, run_alone

HOST_CALLS = (
    "putmem",
    "getmem",
    "long_p",
    "long_g",
    "long_atomic_fetch_add",
    "signal_add",
    "putmem_on_stream",
)
KERNEL_CALLS = (
    "putmem_wg",
    "getmem_nbi_wave",
    "long_p",
    "long_g",
    "long_atomic_fetch_add",
    "signal_add",
)


class RemoteCalls:
    """The checks that host calls and kernels share."""

    def fail_alone(self, preparation, call, arguments):
        script = f"init; malloc 64; {preparation}; {self.prefix}{call} {arguments}; finalize"
        job = run_alone(script, self.program)
        self.assertEqual(job.answers("finalize"), [])
        return job

    def test_pe_out_of_range(self):
        for call, pe in zip(self.calls, (1, -1, 77, 1, -9, 1 << 30, 5), strict=False):
            with self.subTest(call):
                job = self.fail_alone("seek 0", call, f"{pe} 8")
                self.assert_fatal(job, "PE 0 of 1", f"rocshmem_{call}:", f"PE {pe}")

    def test_address_off_the_heap(self):
        for call in self.calls:
            with self.subTest(call):
                job = self.fail_alone("leave_heap", call, "0 8")
                address = hex(*job.answers("leave_heap"))
                self.assert_fatal(job, "PE 0 of 1", f"rocshmem_{call}:", address, "heap")

    def test_range_that_runs_off_the_end_of_the_heap(self):
        call = self.calls[0]
        for offset, size in ((HEAP_BYTES - 23, 24), (8, -4)):
            with self.subTest(offset=offset, size=size):
                job = self.fail_alone(f"seek {offset}", call, f"0 {size}")
                address = hex(*job.answers("seek"))
                self.assert_fatal(
                    job, f"rocshmem_{call}:", address, f"({size}|{size % (1 << 64)}) bytes"
                )

    def test_the_peers_end_too(self):
        pes = self.job(2, self.program)
        ask_all(pes, "malloc 64")
        pes[1].send(f"{self.prefix}long_p 2 0")
        self.assert_fatal(pes[1].ending(), "PE 1 of 2", "rocshmem_long_p", "PE 2")
        self.assertEqual(pes[0].ending().status, 1)


class OnTheHost(RemoteCalls, JobTest):
    program, prefix, calls = C_PE, "", HOST_CALLS


class InKernels(RemoteCalls, JobTest):
    program, prefix, calls = HIP_PE, "kernel_", KERNEL_CALLS


class OutsideAJob(JobTest):
    def test_host_calls(self):
        for history in ("my_pe", "init; malloc 8; finalize"):
            for command in (
                "malloc 8",
                "barrier_all",
                "putmem 0 8",
                "long_g 0",
                "putmem_on_stream 0 8",
            ):
                with self.subTest(history=history, command=command):
                    job = run_alone(f"{history}; {command}")
                    self.assert_fatal(job, f"rocshmem_{command.split()[0]}:", "rocshmem_init")

    @only_on_cpu  # on a GPU this traps, which disturbs the GPU's other users
    def test_kernels(self):
        for history in ("my_pe", "init; malloc 8; finalize"):
            with self.subTest(history):
                job = run_alone(f"{history}; kernel_long_p 0 1", HIP_PE)
                self.assert_fatal(job, "rocshmem_long_p", "rocshmem_init")


class Allocation(JobTest):
    def test_unequal_requests(self):
        for usual, odd, values in (
            ("malloc 1000", "malloc 1001", (1000, 1001)),
            ("malloc 0", "malloc 4096", (0, 4096)),
            ("calloc 10 100", "calloc 10 101", (1000, 1010)),
            ("align 256 64", "align 512 64", (256, 512)),
        ):
            with self.subTest(odd):
                pes = self.job(3)
                for pe, command in zip(pes, (usual, usual, odd), strict=True):
                    pe.send(command)
                endings = [pe.ending() for pe in pes]
                self.assertEqual([(e.status, e.output) for e in endings], [(1, "")] * 3)
                errors = "".join(ending.errors for ending in endings)
                self.assert_says(errors, f"rocshmem_{odd.split()[0]}:", "PE 2", *values)

    def test_freeing_what_is_not_a_live_block(self):
        for steps, cause in (
            ("seek 0; free", "twice|already|double"),
            ("seek 128", "inside|start"),
            ("leave_heap", "heap"),
        ):
            with self.subTest(steps):
                job = run_alone(f"init; malloc 64; malloc 1024; {steps}; free")
                address = hex(*job.answers(steps.split()[0]))
                self.assert_fatal(job, "PE 0 of 1", "rocshmem_free", address, cause)
