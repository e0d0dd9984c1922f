"""scripts/with-softnic: what it sets up, and what it leaves."""

from programs import BUILD, SOURCE, ProgramTest

WITH_SOFTNIC = SOURCE / "scripts" / "with-softnic"
ONE_TEST = [BUILD / "tests" / "softnic" / "softnic_tests", "--gtest_filter=Nic.OnlyAFence*"]


class WithSoftnic(ProgramTest):
    def test_passes_arguments_and_status_and_removes_its_files(self):
        script = 'ls -d "$SYSFS_PATH"; echo "$1"; exit 7'
        command = [WITH_SOFTNIC, "sh", "-c", script, "sh", "two  'words'"]
        sysfs, text = self.execute(command, status=7, TMPDIR=self.folder).stdout.splitlines()
        self.assertTrue(sysfs.startswith(str(self.folder)), sysfs)
        self.assertEqual(text, "two  'words'")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_nested_call_has_its_own_nics(self):
        inner = ["env", "SOFTNIC_DEVICES=mlx5_3:roce6", "SOFTNIC_LOG=1", WITH_SOFTNIC, *ONE_TEST]
        result = self.execute([WITH_SOFTNIC, *inner], SOFTNIC_DEVICES="none")
        self.assertIn("mlx5_3 port 1 connected", result.stderr)

    def test_names_a_bad_setting(self):
        for name, value in {"SOFTNIC_DEVICES": "mlx5_0:wifi", "SOFTNIC_GPUS": "../wifi"}.items():
            result = self.execute([WITH_SOFTNIC, "true"], status=1, **{name: value})
            self.assertIn('wifi" is not', result.stderr)
