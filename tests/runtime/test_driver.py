"""Jobs whose GPU driver refuses a service, or that leave a GPU idle."""

import unittest

from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest

PROGRAM = BUILD / "tests/runtime/refusing_driver"
SMALL = {"ROCSHMEM_HEAP_SIZE": "4M", "ROCSHMEM_TEAM_SCRATCH_SIZE": "512K", "UCX_TLS": "sm,self"}


class Jobs(ProgramTest):
    def job(
        self, pes: int, fault: str, status: int = 0, **variables: str
    ) -> tuple[list[str], list[str]]:
        """Gives what each PE has printed, and the library's messages."""
        result = self.execute(["mpirun", "-np", pes, PROGRAM, fault], status, **SMALL | variables)
        messages = [line for line in result.stderr.splitlines() if line.startswith("rocshmem:")]
        return result.stdout.splitlines(), messages

    def check_one_warning(self, messages: list[str], pattern: str) -> None:
        self.assertEqual(len(messages), 1, messages)
        self.assertRegex(messages[0], f"rocshmem: warning: {pattern}")


class OnOneHost(Jobs):
    def test_a_lone_pe_exports_nothing(self) -> None:
        self.assertEqual(self.job(1, "export"), (["ipc 0"], []))

    def test_a_failed_export_is_named_if_only_ipc_is_allowed(self) -> None:
        _, messages = self.job(2, "export", status=1, ROCSHMEM_BACKEND="ipc")
        self.assertRegex("\n".join(messages), r"PE 1 of 2: rocshmem_init: cannot export \d+ bytes")
        self.assertRegex("\n".join(messages), "error: .*the heap of PE . on .* cannot be mapped")
        self.assertNotIn("ROCSHMEM_HEAP_SIZE", "\n".join(messages))

    def test_sharing_a_device_is_fine_unless_another_is_idle(self) -> None:
        self.assertEqual(self.job(2, "none"), (["ipc 1"] * 2, []))
        self.assertEqual(self.job(1, "spare_device"), (["ipc 0"], []))
        _, messages = self.job(3, "spare_device")
        self.check_one_warning(messages, "PE 0 of 3: .*3 PEs share device 0 .* 1 of this node's 2")


class FallingBack(Jobs):
    def test_a_failed_export_leads_to_the_network(self) -> None:
        lines, messages = self.job(3, "export")
        self.assertEqual(lines, ["network 0"] * 3)
        self.check_one_warning(messages, "PE 2 of 3: rocshmem_init: cannot export .* the network")

    @unittest.skipIf(PLATFORM == "cpu", "its heap is a file, which needs no driver")
    def test_a_failed_import_leads_to_the_network(self) -> None:
        lines, messages = self.job(3, "attach")
        self.assertEqual(lines, ["network 0"] * 3)
        self.check_one_warning(messages, "PE 2 of 3: .*cannot map the memory of PE 0 .* network")

    def test_pes_that_map_no_peer_export_nothing(self) -> None:
        job = self.job(2, "export", ROCSHMEM_DISABLE_MIXED_IPC="1")
        self.assertEqual(job, (["network 0"] * 2, []))


class Doorbells(Jobs):
    def test_gda_does_not_give_way_in_silence(self) -> None:
        result = self.execute(
            [SOURCE / "scripts/with-softnic", "mpirun", "-np", 2, PROGRAM, "doorbells"],
            ROCSHMEM_DISABLE_MIXED_IPC="1",
            ROCSHMEM_HEAP_ALLOCATOR_TYPE="host",
            **SMALL,
        )
        advice = "PeerMappingOverride=1" if PLATFORM == "nvidia" else "check that"
        self.assertRegex(result.stderr, f"warning: PE 1 of 2: .*gives way to RO.*mlx5_0.*{advice}")
        self.assertEqual(result.stdout.splitlines(), ["network 0"] * 2)
