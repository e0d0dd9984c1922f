"""What the scripts check before they build, in a copy that can install and build nothing."""

import os
import shutil

from support.programs import SOURCE, ProgramTest


class Setup(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "scripts", self.folder / "scripts")
        (self.folder / "bench").symlink_to(SOURCE / "bench")
        stand_ins = self.folder / "bin"
        stand_ins.mkdir()
        for tool in ("apt-get", "sudo", "cmake", "ctest", "mpirun"):
            (stand_ins / tool).symlink_to(shutil.which("true"))
        self.path = f"{stand_ins}:{os.environ['PATH']}"

    def test_a_folder_without_the_programs_is_refused_with_the_remedy(self):
        cache = self.folder / "build/cpu/CMakeCache.txt"
        cache.parent.mkdir(parents=True)
        for value, script, *arguments in (
            ("OFF", "demo"),
            ("0", "test"),
            ("no", "bench"),
            ("False", "bench", "gda_wqes"),
            ("OFF", "check-gda", "-np", "2"),
        ):
            with self.subTest(script=script, arguments=arguments):
                cache.write_text(f"BUILD_TESTING:BOOL={value}\n")
                result = self.execute([f"scripts/{script}", "cpu", *arguments], 1, PATH=self.path)
                self.assertIn("scripts/build cpu -DBUILD_TESTING=ON", result.stderr)
        self.execute(["scripts/build", "cpu"], PATH=self.path)
        cache.write_text("BUILD_TESTING:BOOL=ON\n")
        self.execute(["scripts/demo", "cpu"], PATH=self.path)

    def test_a_failed_build_starts_no_job(self):
        cmake = self.folder / "bin/cmake"
        cmake.unlink()
        cmake.write_text('#!/bin/sh\n[ "$1" != --build ] || exit 7\n')
        cmake.chmod(0o755)
        for command in ("demo cpu", "bench cpu", "bench cpu gda_wqes", "check-gda cpu -np 2"):
            with self.subTest(command):
                self.execute(f"scripts/{command}".split(), 7, PATH=self.path)

    def test_a_hipcc_on_the_path_is_enough(self):
        (self.folder / "bin/hipcc").symlink_to(shutil.which("true"))
        script = """source scripts/setup
            has_package() { false; }
            choose_platform amd && need_build_tools
            echo "${missing[*]}"
        """
        result = self.execute(
            ["bash", "-c", script], PATH=self.path, ROCM_PATH=str(self.folder / "none")
        )
        self.assertNotIn("hip", result.stdout)

    def test_the_network_libraries_are_optional(self):
        script = """source scripts/setup
            has_header() { false; }
            has_package() { false; }
            choose_platform cpu && need_build_tools
            echo "${missing[*]}" && echo "${wanted[*]}"
        """
        needed, wanted = self.execute(["bash", "-c", script], PATH=self.path).stdout.splitlines()
        for package in ("libucx-dev", "libibverbs-dev"):
            self.assertNotIn(package, needed)
            self.assertIn(package, wanted)
