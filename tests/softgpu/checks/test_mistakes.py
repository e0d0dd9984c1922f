"""What the software GPU says of a program's mistakes, and of its own settings."""

from pathlib import Path

from compiler.workbench import BuildTest
from support.programs import BUILD

PROGRAM = BUILD / "tests/softgpu/softgpu_mistakes"
REFUSED = 3  # by a HIP call


class Mistakes(BuildTest):
    def check_error(self, mistake, pattern, **variables):
        self.assertRegex(self.execute([PROGRAM, mistake], 1, **variables).stderr, pattern)

    def test_an_unknown_instruction_is_named(self):
        self.check_error(
            "unknown_instruction",
            r"an unknown instruction: .*use_unknown_instruction.*\(v_cubeid_f32 v1, v1, v1, v1\)",
        )

    def test_memory_that_the_device_does_not_have_faults(self):
        for mistake in ("overrun", "pageable", "no_access"):
            with self.subTest(mistake):
                self.check_error(mistake, r"memory access fault at 0x.*touch.*global_store_dword")

    def test_an_assertion_gives_its_text(self):
        self.check_error("assertion", r"(?s)the word is there.*the kernel trapped")

    def test_lanes_that_wait_for_each_other_hang(self):
        self.check_error(
            "lockstep", r"(?s)wave 0 .*exec 0x2\n.*has run for longer", SOFTGPU_TIME_LIMIT="500 ms"
        )

    def test_the_virtual_memory_rules_are_those_of_the_chosen_rocm(self):
        for mistake in ("access_to_the_second", "import_by_address"):
            with self.subTest(mistake):
                self.execute([PROGRAM, mistake], 0, SOFTGPU_ROCM="6.4")
                self.execute([PROGRAM, mistake], REFUSED, SOFTGPU_ROCM="7.2")
        for version in ("6.4", " 7.2\r"):
            self.check_error("release_retained", "released once too often", SOFTGPU_ROCM=version)

    def test_a_bad_setting_is_named(self):
        self.check_error("none", 'SOFTGPU_DEVICES is "9"; .* 1 to 8', SOFTGPU_DEVICES="9")
        self.check_error("none", 'SOFTGPU_ROCM is "5"; .* 6.4 or 7.2', SOFTGPU_ROCM="5")

    def test_a_program_for_another_gpu_is_told_so(self):
        self.cc("--offload-arch=gfx90a", Path(__file__).parent / "mistakes.hip", "-o", "other")
        result = self.execute(["./other", "overrun"], 1)
        self.assertRegex(result.stderr, "no code for gfx942, only for .*gfx90a")
