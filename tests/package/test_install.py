"""Building against the installed library, in each way that users do."""

import os
import re
import shlex
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from compiler.workbench import (
    AMD_GPU,
    GENERATOR,
    RING_EXAMPLE,
    SQUARE,
    BuildTest,
    has_device,
    needs,
    only_on,
)
from support.programs import BUILD, ON_SOFTGPU, PLATFORM, SOURCE

CONSUMER = SOURCE / "tests/package/consumer"
HIP_PROJECT = SOURCE / "tests/package/hip_project"
# Debian's CMake cannot use Debian's HIP as a language. .ci/run installs a current one here.
CURRENT_CMAKE = SOURCE / "build/tools/python/bin/cmake"
STRICT = ["-Wall", "-Wextra", "-Werror"]


def cached(name):
    """A value from this build's CMake cache."""
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next((line.partition("=")[2] for line in lines if line.startswith(f"{name}:")), "")


def network_modules(prefix):
    return [path for path in prefix.glob("lib/*.so") if re.search("ucx|verbs", path.name)]


SAME_TOOLS = [
    f"-D{name}={cached(name)}"
    for name in ("ROCSHMEM_PLATFORM", "ROCSHMEM_KERNEL_COMPILER")
    if cached(name)
]
# Some tests build the library again. Its speed does not matter there, so it is not optimised.
if PLATFORM == "cpu":
    SAME_TOOLS += ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_FLAGS=-O0"]


class InstallTest(BuildTest):
    def install(self, build=BUILD, name="moved here"):
        self.execute(["cmake", "--install", build, "--prefix", self.folder / "installed"])
        return (self.folder / "installed").rename(self.folder / name)

    def check_wrapper(self, prefix, pes=2):
        self.execute([prefix / "bin/rocshmem-cc", RING_EXAMPLE, "-o", "ring"])
        self.check_ring_example("ring", pes)
        self.assertIn(str(prefix), self.execute(["ldd", "ring"]).stdout)

    def check_lacks_networks(self, prefix, program):
        """Forcing a back end that is absent is an error, with the reason that the tool gives."""
        listing = self.execute([prefix / "bin/rocshmem_info"]).stdout
        for backend in ("ro", "gda"):
            reason = re.search(rf"^\s*{backend}\b.*unusable: (.+)", listing, re.MULTILINE)
            self.assertTrue(reason, listing)
            if has_device():
                job = self.execute([self.folder / program], status=1, ROCSHMEM_BACKEND=backend)
                self.assertIn(reason[1], job.stderr)

    def check_consumer(self, *options, pes=2):
        self.cmake(CONSUMER, f"-DEXAMPLE={RING_EXAMPLE}", *options)
        self.check_ring_example("out/ring", pes)
        self.check_ring_example("out/ring_static", pes)
        self.assertNotIn("rocshmem", self.needed_libraries("out/ring_static"))


class Moved(InstallTest):
    def test_the_wrapper_and_the_info_tool_work(self):
        prefix = self.install()
        self.check_wrapper(prefix)
        self.assertIn(PLATFORM, self.execute([prefix / "bin/rocshmem_info"]).stdout)
        self.assertEqual(list(prefix.rglob("__pycache__")), [])
        reference = (prefix / "include/rocshmem/reference/put.hpp").read_text()
        self.assertIn("void rocshmem_putmem_wg(void *dest, ", reference)

        # A machine that cannot load the network modules loses only those back ends.
        for module in network_modules(prefix):
            module.unlink()
        self.check_ring_example("ring")
        self.check_lacks_networks(prefix, "ring")

    def test_nothing_leads_back_to_the_build(self):
        prefix = self.install()
        for path in filter(lambda path: not path.is_dir(), prefix.rglob("*")):
            self.assertTrue(path.resolve().is_relative_to(prefix.resolve()), path)
            content = path.read_bytes()
            if content.startswith(b"\x7fELF"):
                content = self.execute(["readelf", "--dynamic", path]).stdout.encode()
            content = content.replace(f"{SOURCE}/build/tools/".encode(), b"")  # a fetched ROCm
            if path.suffix != ".a":
                for tree in (BUILD, SOURCE):
                    self.assertNotIn(f"{tree}/".encode(), content, path)

    @needs("pkg-config")
    def test_pkg_config_serves_a_plain_c_compiler(self):
        folder = self.install(name="moved") / "lib/pkgconfig"
        flags = self.execute(
            ["pkg-config", "--cflags", "--libs", "rocshmem"], PKG_CONFIG_PATH=str(folder)
        )
        self.execute(
            ["cc", "-std=c11", *STRICT, CONSUMER / "host_only.c", *shlex.split(flags.stdout)]
        )
        self.check_output("a.out", "PE 1 of 2", pes=2)

    @only_on("amd")
    def test_hipcc_links_the_archive_by_hand(self):
        prefix = self.install(name="moved")
        hipcc = [cached("ROCSHMEM_KERNEL_COMPILER"), f"--offload-arch={AMD_GPU}", "-fgpu-rdc"]
        if hipcc[0] == "/usr/bin/hipcc":
            hipcc.append("-B/usr/lib/llvm-15/bin")  # Debian's does not find its own linker.
        description = (prefix / "lib/pkgconfig/rocshmem.pc").read_text()
        hipcc += description.partition("hipflags=")[2].splitlines()[0].split()
        mpi = self.execute(["mpicc", "--showme:compile"]).stdout.split()
        self.execute(
            [
                *hipcc,
                "-std=c++17",
                f"-I{prefix}/include",
                *mpi,
                "-x",
                "hip",
                "-c",
                RING_EXAMPLE,
                "-o",
                "ring.o",
            ]
        )
        libraries = [f"-L{prefix}/lib", "-l:librocshmem.a", "-lamdhip64", "-lhsa-runtime64"]
        self.execute([*hipcc, "--hip-link", "ring.o", *libraries, "-o", "ring"])
        self.assertNotRegex(self.needed_libraries("ring"), "rocshmem|mpi")
        self.check_ring_example("ring", pes=None)


class FindPackage(InstallTest):
    def test_an_outside_project_builds_kernels(self):
        self.check_consumer(f"-DCMAKE_PREFIX_PATH={self.install()}")


class HipProject(InstallTest):
    @only_on("cpu", "nvidia")
    def test_find_package_hip_finds_us(self):
        self.cmake(HIP_PROJECT, f"-DEXAMPLE={SQUARE}", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.check_output("out/square")
        self.check_output("out/count_devices", "found")

    @only_on("amd")
    @unittest.skipIf(ON_SOFTGPU, "the software GPU's part of ROCm has no CMake files")
    @unittest.skipUnless(CURRENT_CMAKE.exists(), "needs CMake from PyPI; .ci/run installs it")
    def test_the_hip_language_keeps_its_settings(self):
        options = [f"-DEXAMPLE={RING_EXAMPLE}", "-DONLY_HIP=ON", "-DCMAKE_HIP_ARCHITECTURES=gfx908"]
        flags = "-DFROM_HIP_FLAGS"
        if cached("ROCSHMEM_KERNEL_COMPILER") == "/usr/bin/hipcc":
            # CMake does not find the parts of Debian's HIP by itself.
            libgcc = self.execute(["cc", "-print-libgcc-file-name"]).stdout.strip()
            options += ["-DCMAKE_HIP_COMPILER=clang++-15", f"-DCLANGRT_BUILTINS={libgcc}"]
            bitcode = os.path.dirname(cached("ROCSHMEM_GPU_LIBRARY")) + "/amdgcn/bitcode"
            flags += f" --rocm-path=/usr --rocm-device-lib-path={bitcode}"
        options += [f"-DCMAKE_PREFIX_PATH={self.install()}", f"-DCMAKE_HIP_FLAGS={flags}"]
        self.execute([CURRENT_CMAKE, "-S", HIP_PROJECT, "-B", "out", "-G", GENERATOR, *options])
        self.execute([CURRENT_CMAKE, "--build", "out"])
        targets = re.findall(
            rb"amdgcn-amd-amdhsa--(gfx\w+)", (self.folder / "out/ring").read_bytes()
        )
        self.assertEqual(set(targets), {b"gfx908"})


class SourceBuildTest(InstallTest):
    seconds = 800  # One command builds the whole library, which for a GPU takes minutes.


class WithoutOptionalLibraries(SourceBuildTest):
    def check_header_alone(self, prefix, header):
        source = self.write(f"{header}.hip", f"#include <rocshmem/{header}>\n")
        compile_alone = [
            prefix / "bin/rocshmem-cc",
            f"-I{prefix}/include",
            *STRICT,
            "-fsyntax-only",
        ]
        self.execute([*compile_alone, "-MD", "-MF", f"{header}.d", source])
        self.assertNotRegex(
            (self.folder / f"{header}.d").read_text(), r"/mpi\.h|/ucp/|/infiniband/"
        )
        if header.endswith(".h"):
            self.execute([*compile_alone, "-std=c11", "-x", "c", source])

    def test_headers_stand_alone_and_programs_link_none(self):
        without = [f"-DROCSHMEM_WITH_{name}=OFF" for name in ("MPI", "UCX", "VERBS")]
        self.cmake(SOURCE, *SAME_TOOLS, *without, "-DBUILD_TESTING=OFF")
        prefix = self.install("out")
        shutil.rmtree(self.folder / "out")

        headers = [path.name for path in (prefix / "include/rocshmem").glob("*.h*")]
        self.assertIn("rocshmem.hpp", headers)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda header: self.check_header_alone(prefix, header), headers))

        self.check_consumer(
            f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON", pes=None
        )
        self.assertNotRegex(self.execute(["ldd", "out/ring"]).stdout, "libmpi|libucp|verbs")
        self.assertEqual([*prefix.glob("lib/*mpi*"), *network_modules(prefix)], [])
        self.check_lacks_networks(prefix, "out/ring")

    @unittest.skipIf(cached("ROCSHMEM_UCX_INCLUDE").endswith("NOTFOUND"), "needs UCX's headers")
    def test_a_library_that_is_installed_later_is_used(self):
        def configure(*options, status=0):
            command = ["cmake", "-S", SOURCE, "-B", "out", *SAME_TOOLS, "-DBUILD_TESTING=OFF"]
            return self.execute([*command, *options], status, CMAKE_GENERATOR=GENERATOR)

        config = self.folder / "out/include/rocshmem/rocshmem_config.h"
        configure("-DROCSHMEM_UCX_INCLUDE=OFF")
        self.assertNotIn("#define USE_RO", config.read_text())
        configure(f"-DROCSHMEM_UCX_INCLUDE={cached('ROCSHMEM_UCX_INCLUDE')}")
        self.assertIn("#define USE_RO", config.read_text())
        refusal = configure("-DROCSHMEM_UCX_INCLUDE=OFF", "-DROCSHMEM_WITH_UCX=yes", status=1)
        self.assertIn("libucx-dev", refusal.stderr)


@needs("git")
class FetchContent(SourceBuildTest):
    def test_builds_only_the_library_from_a_git_url(self):
        origin = self.folder / "origin"
        shutil.copytree(SOURCE, origin, ignore=shutil.ignore_patterns(".*", "build", "shared"))
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
            self.execute([*git, *arguments])
        self.check_consumer(f"-DURL={origin.as_uri()}", *SAME_TOOLS)
        built = self.folder / "out/_deps/rocshmem-build"
        self.assertEqual(
            [name for name in ("lib", "tests", "examples") if (built / name).exists()], ["lib"]
        )


@needs("dpkg-deb")
@unittest.skipUnless((BUILD / "CPackConfig.cmake").exists(), "not installed: rocm-cmake")
class Debian(InstallTest):
    def test_an_example_builds_from_the_package(self):
        self.execute(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "."])
        (package,) = self.folder.glob("*.deb")
        fields = self.execute(["dpkg-deb", "--field", package, "Package", "Depends"]).stdout
        self.assertRegex(fields, rf"Package: rocshmem-{PLATFORM}\nDepends: .*python3")
        self.execute(["dpkg-deb", "--extract", package, "root"])
        self.check_wrapper(self.folder / "root/opt/rocshmem" / PLATFORM)
