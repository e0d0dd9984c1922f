"""Whole jobs on software NICs that are missing, odd or failing."""

import csv
import re
import subprocess

from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest, one_rank_each, unsanitized

WITH_SOFTNIC = SOURCE / "scripts/with-softnic"
PROGRAM = BUILD / "tests/gda/gda_tests"
# The software NIC is a host thread.
SMALL = {
    "ROCSHMEM_HEAP_SIZE": "16M",
    "ROCSHMEM_TEAM_SCRATCH_SIZE": "512K",
    "ROCSHMEM_HEAP_ALLOCATOR_TYPE": "host",
}
UNMAPPED = {"ROCSHMEM_DISABLE_MIXED_IPC": "1", "UCX_TLS": "sm,self"}
FORCED = UNMAPPED | {"ROCSHMEM_BACKEND": "gda"}

REASONS = {
    "no_nic": ({"SOFTNIC_DEVICES": "none"}, "no suitable NIC was found: this node has no RDMA"),
    "down": ({"SOFTNIC_DEVICES": "mlx5_0:down,down"}, "mlx5_0:1 is down, mlx5_0:2 is down"),
    "vendor": ({"SOFTNIC_DEVICES": "bnxt_re0:roce4"}, "bnxt_re0:1 is not an mlx5 NIC"),
    "atomics": ({"SOFTNIC_REFUSE": "atomics"}, "mlx5_0:1 has no atomics"),
    "masked": ({"SOFTNIC_REFUSE": "masked_atomics"}, "mlx5_0:1 has no masked atomics"),
    "excluded": ({"ROCSHMEM_HCA_LIST": "^mlx5_0"}, "is ruled out by ROCSHMEM_HCA_LIST"),
    "gid": ({"ROCSHMEM_GDA_GID_INDEX": "3"}, "has no address at ROCSHMEM_GDA_GID_INDEX"),
    "queues": ({"SOFTNIC_REFUSE": "create_qp"}, "mlx5dv_create_qp failed on mlx5_0"),
    "memory": ({"SOFTNIC_REFUSE": "reg_mr"}, "mlx5_0 cannot register"),
    "heap": ({"SOFTNIC_PIN_LIMIT": "12000000"}, r"cannot register \d{8} bytes.*ulimit -l"),
}


class Jobs(ProgramTest):
    def job(
        self,
        test="KernelPuts",
        expects="gda",
        status=0,
        launcher="mpirun",
        second_pe=(),
        **variables,
    ):
        """Gives the messages of two PEs. The program checks that it ran on `expects`."""
        pe = [PROGRAM, f"--gtest_filter=Job.{test}"]
        command = [WITH_SOFTNIC, launcher, *one_rank_each(pe, [*second_pe, *pe])]
        settings = SMALL | {"ROCSHMEM_TEST_NETWORK": expects, "ROCSHMEM_DEBUG_LEVEL": "info"}
        return self.execute(command, status, **settings | variables).stderr

    def need_ro(self):
        if not (BUILD / "lib/librocshmem_ucx.so").exists():
            self.skipTest("this build has no UCX, and so no RO to fall back to")

    def check_fall_back(self, settings, reason, **options):
        self.need_ro()
        output = self.job(expects="ro_shm", **options, **UNMAPPED, **settings)
        self.assertRegex(output, f"rocshmem: info: .*{reason}")
        self.assertNotRegex(output, "rocshmem: (error|warning)")

    def check_refusal(self, settings, reason, **options):
        output = self.job(status=1, **options, **FORCED, **settings)
        self.assertRegex(output, f"rocshmem: error: .*{reason}")

    def check_error_cqe(self, test, whose, syndrome, words):
        output = self.job(test, status=1, SOFTNIC_FAIL=f"{syndrome}:4242", **FORCED)
        self.assertRegex(
            output,
            rf"error: PE 0 of 2: .*{whose} operation on PE 1 on \S+ failed at NIC mlx5_0:1 with "
            rf"syndrome {syndrome} .*{words}",
        )


class Sample(Jobs):
    def test_with_no_nic_one_node_runs_on_ipc_unless_gda_is_forced(self):
        settings, reason = REASONS["no_nic"]
        self.job(expects="", **settings)
        output = self.job(status=1, ROCSHMEM_BACKEND="gda", **settings)
        self.assertRegex(output, f"rocshmem: error: .*{reason}")

    def test_a_heap_that_cannot_be_registered_leads_to_ro(self):
        self.check_fall_back(*REASONS["heap"])

    def test_one_nic_without_masked_atomics_leads_all_to_ro(self):
        lacking = ["env", "SOFTNIC_REFUSE=masked_atomics"]
        self.check_fall_back({}, f"on PE 1 .*{REASONS['masked'][1]}", second_pe=lacking)

    def test_roce_takes_a_routable_address_on_the_live_port(self):
        output = self.job(
            SOFTNIC_DEVICES="mlx5_0:down,dual",
            SOFTNIC_LOG="1",
            ROCSHMEM_GDA_TRAFFIC_CLASS="106",
            **UNMAPPED,
        )
        self.assertIn("GDA uses mlx5_0:2 on RoCE over IPv4, GID 7 (::ffff:10.78.0.2)", output)
        self.assertEqual(set(re.findall(r"traffic class (\d+)", output)), {"106"})

    def test_an_error_ends_the_job_although_no_kernel_waits_for_it(self):
        self.check_error_cqe("KernelPuts", "a kernel's", "0x13", "remote access error")

    @unsanitized
    def test_a_wave_makes_one_doorbell_for_each_peer(self):
        command = [WITH_SOFTNIC, "mpirun", "-np", 3, BUILD / "bench/bench_gda_wqes"]
        table = csv.DictReader(self.execute(command, **SMALL, **FORCED).stdout.splitlines())
        self.assertEqual(
            {row["operation"]: (int(row["wqes"]), int(row["doorbells"])) for row in table},
            {
                "put_wave": (1, 1),
                "put_wg": (1, 1),
                "put_wave_off_heap": (1, 1),
                "get_wave": (1, 1),
                "put_signal_wave": (2, 2),
                "tile_put_wave": (16, 1),
                "put_each_lane": (32, 1),
                "p_each_lane": (32, 1),
                "p_each_lane_two_peers": (32, 2),
                "g_each_lane": (32, 1),
                "fetch_add_each_lane": (32, 1),
                "or_32_each_lane": (32, 1),
                "fence": (0, 0),
                "quiet": (0, 0),
            },
        )


class Every(Jobs):
    def test_each_reason_leads_to_ro_or_if_gda_is_forced_to_an_error(self):
        for name, (settings, reason) in REASONS.items():
            with self.subTest(name):
                self.check_fall_back(settings, reason)
                self.check_refusal(settings, reason)

    def test_one_pes_reason_holds_for_all(self):
        for devices, reason in (
            ("mlx5_0:down", "mlx5_0:1 is down"),
            ("mlx5_0:roce4", r"is on InfiniBand, but PE 1's port is on RoCE over IPv4"),
        ):
            with self.subTest(devices):
                own_nics = ["env", f"SOFTNIC_DEVICES={devices}", WITH_SOFTNIC]
                self.check_fall_back({}, reason, second_pe=own_nics)
                self.check_refusal({}, reason, second_pe=own_nics)

    def test_a_network_with_no_path_between_the_nodes_leads_to_ro(self):
        two_hosts = SOURCE / "scripts/two-hosts"
        if subprocess.run([two_hosts, "-np", "1", "true"], check=False).returncode == 77:
            self.skipTest("no namespaces can be made here")
        self.need_ro()
        output = self.job(
            expects="ro_mixed", launcher=two_hosts, SOFTNIC_DEVICES="mlx5_0:linklocal"
        )
        self.assertRegex(output, "info: .*mlx5_0:1 does not reach PE 1 .*retries used up")

    def test_the_variables_choose_the_port_and_address(self):
        for settings, choice in (
            ({"ROCSHMEM_USE_IB_HCA": "mlx5_1:2"}, "mlx5_1:2 on RoCE over IPv6, GID 5"),
            ({"ROCSHMEM_HCA_LIST": "^mlx5_1"}, "mlx5_0:1 on InfiniBand, GID 0"),
            (
                {"ROCSHMEM_HCA_LIST": "mlx5_1:1", "ROCSHMEM_GDA_GID_INDEX": "5"},
                "mlx5_1:1 on RoCE over IPv6, GID 5",
            ),
        ):
            with self.subTest(choice):
                output = self.job(
                    SOFTNIC_DEVICES="mlx5_0:ib mlx5_1:dual,roce6", **FORCED, **settings
                )
                self.assertEqual(output.count(f"GDA uses {choice}"), 2)

    def test_the_nic_beside_the_gpu_is_taken(self):
        if PLATFORM != "cpu":
            self.skipTest("only the CPU executor's bus id is known beforehand")
        switch = "pci0000:20/0000:20:01.0"
        output = self.job(
            SOFTNIC_DEVICES=f"mlx5_0:ib mlx5_1:ib@{switch}/0000:22:00.0 mlx5_2:ib",
            SOFTNIC_GPUS=f"{switch}/0000:00:00.0",
            **FORCED,
        )
        self.assertEqual(output.count("GDA uses mlx5_1:1"), 2)

    def test_errors_are_put_into_words(self):
        self.check_error_cqe("KernelPuts", "a kernel's", "0x15", "the peer has ended")
        self.check_error_cqe("HostPuts", "the host's", "0x04", "local protection error")

    def test_a_pe_that_exits_without_finalizing_delivers_its_puts(self):
        self.assertNotIn("error", self.job(TEST_EXITS_WITHOUT_FINALIZING="1", **FORCED))
