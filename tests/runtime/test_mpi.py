"""Jobs that mpirun starts."""

import dataclasses
import re

from pes import BACKEND, C_PE, HIP_PE, NETWORK, JobTest, mpirun, mpirun_command, run, run_alone

from support.programs import IDLE_DEVICES

WORK = "use_every_family; finalize"


def without_idle_devices(job):
    """Ranks 0 and 2 share the first of two GPUs. A job of only those rightly draws a warning."""
    return dataclasses.replace(job, errors=re.sub(IDLE_DEVICES, "", job.errors))


class Ownership(JobTest):
    def test_the_library_starts_and_ends_mpi_for_a_program_without_it(self):
        job = mpirun([f"init; my_pe; {WORK}; init; {WORK}"] * 3, C_PE)
        self.assert_clean(job)
        self.assertCountEqual(job.answers("my_pe"), [0, 1, 2])
        self.assertEqual(job.answers("use_every_family"), [0] * 6)

    def test_a_program_that_started_mpi_keeps_it(self):
        job = mpirun(["mpi_init; init; finalize; mpi_count_ranks; mpi_finalize"] * 2, HIP_PE)
        self.assert_clean(job)
        self.assertEqual(job.answers("mpi_count_ranks"), [2, 2])

    def test_a_program_may_use_the_mpi_that_the_library_started(self):
        job = mpirun(["init; mpi_count_ranks; finalize"] * 2, HIP_PE)
        self.assert_clean(job)
        self.assertEqual(job.answers("mpi_count_ranks"), [2, 2])

    def test_without_a_launcher_the_job_has_one_pe(self):
        job = run_alone(f"my_pe; n_pes; init; my_pe; n_pes; {WORK}; my_pe")
        self.assertEqual(job.status, 0)
        self.assertRegex(job.errors, r"\Arocshmem: warning: rocshmem_my_pe: called before .*\n\Z")
        self.assertEqual(job.answers("my_pe"), [-1, 0, -1])
        self.assertEqual(job.answers("n_pes"), [-1, 1])
        self.assertEqual(job.answers("use_every_family"), [0])


class OtherLaunchers(JobTest):
    def run_under(self, settings):
        return run(["env", *settings.split(), C_PE, "init", "n_pes", "finalize"])

    def test_a_process_that_would_be_left_alone_fails(self):
        for settings in (
            "SLURM_PROCID=1 SLURM_NTASKS=4",
            "SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=0 SLURM_NTASKS=4",
            "PMI_SIZE=4 PMI_RANK=0",
            "PMI_RANK=2",
            "OMPI_COMM_WORLD_SIZE=4",
            "WORLD_SIZE=4 RANK=0",
            "WORLD_SIZE=4 RANK=1 TORCHELASTIC_RUN_ID=none OMPI_COMM_WORLD_SIZE=1",
        ):
            with self.subTest(settings):
                job = self.run_under(settings)
                name, value = settings.split()[0].split("=")
                self.assert_fatal(job, f"{name} is {value}", "mpirun", "unique id")

    def test_a_batch_script_or_a_launch_of_one_process_does_not(self):
        for settings in (
            "SLURM_NTASKS=4",
            "WORLD_SIZE=4",
            "WORLD_SIZE=1 RANK=0 TORCHELASTIC_RUN_ID=none",
            "SLURM_NTASKS=4 SLURM_PROCID=0",
            "SLURM_NTASKS=4 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
            "PMI_SIZE=1 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4",
        ):
            with self.subTest(settings):
                self.assert_clean(self.run_under(settings))


class Absence(JobTest):
    def test_a_rank_that_finalizes_mpi_without_init_is_named(self):
        joins = "mpi_init; init; finalize; mpi_finalize"
        command = mpirun_command([joins, joins, "mpi_init; mpi_finalize"], HIP_PE)
        # Open MPI 4.1's mpirun sometimes crashes or hangs as it ends a job with a rank in
        # MPI_Finalize, after our message is out.
        job = run(["timeout", "--signal=KILL", "20", *command])
        self.assertNotEqual(job.status, 0, job.errors)
        self.assert_says(job.errors, "error", "rocshmem_init", "rank 2 has called MPI_Finalize")

    def test_a_slow_rank_is_awaited_though_one_outside_the_communicator_has_gone(self):
        rest = "init_on_part; n_pes; finalize"
        steps = (f"0; {rest}", "1", f"0; sleep_ms 1500; {rest}")
        job = mpirun([f"mpi_init; split_off {step}; mpi_finalize" for step in steps], HIP_PE)
        self.assert_clean(without_idle_devices(job))
        self.assertEqual(job.answers("n_pes"), [2, 2])

    def test_a_rank_that_is_stuck_elsewhere_ends_the_job_at_the_time_out(self):
        scripts = ["mpi_init; init", f"mpi_init; await_file 0 0 {self.folder / 'never'}"]
        job = mpirun(scripts, HIP_PE, BOOTSTRAP_TIMEOUT=0.2)
        self.assert_fatal(job, "every MPI rank", "ROCSHMEM_BOOTSTRAP_TIMEOUT")


class Backends(JobTest):
    def test_the_info_line_counts_the_mapped_peers(self):
        job = mpirun(["init; finalize"] * 3, DEBUG_LEVEL="info")
        mapped = "[01]" if NETWORK else "2"
        self.assert_says(job.errors, f"back end {BACKEND}", f"{mapped} of 2 peers mapped")


class Communicators(JobTest):
    def test_each_part_of_a_split_is_a_job_in_the_parts_order(self):
        # Only the rank that should become PE 0 of the larger part is asked its number.
        for init in ("init_on_split", "old_init_on_split"):
            with self.subTest(init):
                starts = [f"{init} 0 9", f"{init} 1 0", f"{init} 0 2; my_pe"]
                job = mpirun(
                    [f"mpi_init; {s}; n_pes; {WORK}; mpi_finalize" for s in starts], HIP_PE
                )
                self.assert_clean(without_idle_devices(job))
                self.assertCountEqual(job.answers("n_pes"), [2, 1, 2])
                self.assertEqual(job.answers("my_pe"), [0])
                self.assertEqual(job.answers("use_every_family"), [0] * 3)

    def test_init_thread_takes_the_null_communicator_for_the_world(self):
        job = mpirun(["old_init_thread; n_pes; finalize"] * 2, HIP_PE)
        self.assert_clean(job)
        self.assertEqual(job.answers("old_init_thread"), [4, 4])
        self.assertEqual(job.answers("n_pes"), [2, 2])


class Endings(JobTest):
    def test_global_exit_gives_the_launcher_its_status(self):
        waiting = "init; barrier_all; my_pe"
        for status in (7, 0):
            with self.subTest(status):
                job = mpirun([waiting, waiting, f"init; global_exit {status}", waiting])
                self.assertEqual(job.status, status, job.errors)
                self.assertEqual(job.answers("my_pe"), [])
                self.assertNotRegex(job.errors, r"rocshmem: error|[Ss]ignal\b")

    def test_a_fatal_message_reaches_the_user(self):
        job = mpirun(["init; malloc 8; barrier_all", "init; malloc 8; long_p 2 0"])
        self.assert_fatal(job, "PE 1 of 2", "rocshmem_long_p", "PE 2")

    def test_a_job_that_never_finalizes_ends_well(self):
        self.assert_clean(mpirun(["init; malloc 8; barrier_all"] * 2))
