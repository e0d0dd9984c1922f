"""What the device API compiles to for AMD GPUs, which the tests cannot run on."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from listing import functions, with_callees

from compiler.workbench import WRAPPER, BuildTest, needs

HERE = Path(__file__).parent
DEVICE_LIBRARIES = os.environ.get("NEW_DEVICE_LIBRARIES")
NEW_CLANG = ["--compiler=clang++-19", "--rocm-path=/usr", "-O3"]

WIDE_LOAD = r"(global|flat)_load_dwordx4"
WIDE_STORE = r"(global|flat)_store_dwordx4"
SHORT_STORE = r"(global|flat)_store_short"
ATOMIC = r"(global|flat)_atomic_add_x2"
SLOW_CALLS = "6across|7network|18inspect_collective"
POLL = r"(global|flat)_load_dwordx2 .*(glc|sc1)"


def is_unrolled_copy(function):
    return len(function.find(WIDE_LOAD)) >= 4 and len(function.find(WIDE_STORE)) >= 4


class Checks:
    """A subclass gives its target's OPTIONS, and the instructions that order memory there."""

    STORES_DONE = r"s_waitcnt vmcnt\(0\)"

    @classmethod
    def setUpClass(cls):
        command = [WRAPPER, *cls.OPTIONS, "--cuda-device-only", "-S", "-o", "-"]
        cls.listing = subprocess.check_output([*command, HERE / "probes.hip"], text=True)
        cls.functions = functions(cls.listing)

    def check_between(self, name, first, last, needed):
        """Every path from `first` (None: the function's start) to `last` passes `needed`."""
        function = self.functions[name]
        starts = function.find(first) if first else [0]
        ends = set(function.find(last))
        self.assertTrue(function.reachable(starts) & ends, f"{name} has no such path")
        skipping = function.reachable(starts, avoiding=function.find(needed))
        self.assertFalse(skipping & ends, f"{name} can skip {needed}")

    def copy_routines(self):
        """The functions that move the data of each kind of put."""
        for kernel in ("put", "tile_put", "put_signal"):
            called = with_callees(self.functions, kernel)
            names = [name for name, function in called.items() if is_unrolled_copy(function)]
            names = [name for name in names if not name.startswith("__")]  # Not HIP's printf.
            self.assertTrue(names, f"{kernel} has no unrolled 16-byte stores")
            yield from names

    def test_puts_keep_several_16_byte_loads_in_flight(self):
        for name in self.copy_routines():
            in_flight = self.functions[name].longest_run(WIDE_LOAD, ended_by="s_waitcnt vmcnt")
            self.assertGreaterEqual(in_flight, 4, name)

    def test_the_peers_side_is_not_reached_through_flat_accesses(self):
        for kernel in ("put", "tile_put"):
            self.assertFalse(self.functions[kernel].find("flat_store_dwordx4"), kernel)

    def test_a_misaligned_put_loads_words(self):
        names = [name for name in self.functions if "11move_skewed" in name]
        self.assertTrue(names)
        for name in names:
            self.assertFalse(self.functions[name].find(r"\w+_load_u(byte|short)"), name)

    def test_a_put_waits_for_its_own_stores(self):
        self.check_between("put_word", SHORT_STORE, "s_endpgm", self.STORES_DONE)
        for name in ("put", "tile_put", "put_signal"):
            kernel = self.functions[name]
            stores = kernel.find(WIDE_STORE)
            for routine in set(self.copy_routines()):
                stores += [i for i in kernel.find("s_swappc") if routine in kernel.block_of(i)]
            barriers = set(kernel.find("s_barrier"))
            self.assertTrue(kernel.reachable(stores) & barriers, name)
            unfinished = kernel.reachable(stores, avoiding=kernel.find(self.STORES_DONE))
            self.assertFalse(unfinished & barriers, name)

    def test_data_is_written_back_before_a_signal(self):
        self.check_between("put_signal", WIDE_STORE, ATOMIC, self.WRITE_BACK)

    def test_quiet_writes_back(self):
        self.check_between("quiet_then_store", None, SHORT_STORE, self.WRITE_BACK)

    def test_a_wait_invalidates_the_caches(self):
        for instruction in self.INVALIDATE:
            self.check_between("wait_then_store", POLL, SHORT_STORE, instruction)

    def test_every_kernel_can_be_launched_with_1024_threads(self):
        counts = re.findall(r"(?s)\.name: +(\w+)\n.*?\.vgpr_count: +(\d+)", self.listing)
        self.assertIn("sum", dict(counts))
        self.assertEqual([(name, count) for name, count in counts if int(count) > 128], [])

    def test_nothing_spills_to_memory(self):
        kernels = re.findall(r"\.amdhsa_kernel (\w+)", self.listing)
        self.assertIn("sum", kernels)
        # Saving registers round a call that takes the network, or checks, costs nothing beside it.
        for name in kernels:
            kernel = self.functions[name]
            spills = (i for i in kernel.spills if not re.search(SLOW_CALLS, kernel.block_of(i)))
            self.assertFalse(list(spills), name)
        # A function that is called saves registers on entry, but must not in a loop, unless each
        # turn of it waits for the network.
        for name, function in self.functions.items():
            looping = [i for i in function.spills if i in function.reachable([i])]
            if "6across" in name:
                calls = function.find("s_swappc")
                looping = [i for i in looping if i in function.reachable([i], avoiding=calls)]
            self.assertFalse(looping, name)

    def test_gda_spills_nothing(self):
        for kernel in ("put", "put_word"):
            path = {n: f for n, f in with_callees(self.functions, kernel).items() if "3gda" in n}
            self.assertTrue([name for name in path if "publish" in name], kernel)
            for name, function in path.items():
                # One that calls others saves and restores the register with its return address.
                allowed = 2 if function.find("s_swappc") else 0
                self.assertLessEqual(len(function.spills), allowed, name)

    def test_gda_writes_back_before_the_record_and_again_before_the_doorbell(self):
        (name,) = (name for name in self.functions if "3gda7publish" in name)
        record, doorbell = r"(global|flat)_store_dword ", r"(global|flat)_store_dwordx2 "
        self.check_between(name, None, record, self.WRITE_BACK)
        first_record = self.functions[name].find(record)[:1]
        skipping = self.functions[name].reachable(
            first_record, avoiding=self.functions[name].find(self.WRITE_BACK)
        )
        self.assertFalse(skipping & set(self.functions[name].find(doorbell)))


class WriteBackChecks(Checks):
    def test_no_store_overtakes_a_write_back(self):
        self.assertTrue(self.functions["quiet_then_store"].find("buffer_wbl2"))
        for name in (name for name in self.functions if not name.startswith("__")):
            function = self.functions[name]
            early = function.reachable(
                function.find("buffer_wbl2"), avoiding=function.find(self.STORES_DONE)
            )
            self.assertFalse(early & set(function.find("(global|flat)_(store|atomic)")), name)


class Gfx90a(WriteBackChecks, unittest.TestCase):
    OPTIONS = ["--offload-arch=gfx90a"]
    WRITE_BACK = "buffer_wbl2"
    INVALIDATE = ["buffer_invl2", "buffer_wbinvl1_vol"]


class Gfx1030(Checks, unittest.TestCase):
    OPTIONS = ["--offload-arch=gfx1030"]
    # Its caches write through, so a store that is done is visible.
    STORES_DONE = WRITE_BACK = "s_waitcnt_vscnt null, (0x)?0"
    INVALIDATE = ["buffer_gl0_inv", "buffer_gl1_inv"]


@needs("clang++-19")
@unittest.skipUnless(DEVICE_LIBRARIES, "configure with -DROCSHMEM_NEW_DEVICE_LIBRARIES=FOLDER")
class Gfx942(WriteBackChecks, unittest.TestCase):
    OPTIONS = [*NEW_CLANG, "--offload-arch=gfx942", f"--rocm-device-lib-path={DEVICE_LIBRARIES}"]
    OPTIONS += ["-include", HERE / "work_item_fence.hpp"]
    WRITE_BACK = "buffer_wbl2 sc0 sc1"
    INVALIDATE = ["buffer_inv sc0 sc1"]


@needs("clang++-19")
class Bindings(BuildTest):
    def test_references_reach_the_device_code(self):
        options = [*NEW_CLANG, "--offload-arch=gfx90a", "-nogpulib", "-Wall", "-Werror"]
        self.cc(*options, "--cuda-host-only", "-c", HERE / "bindings.hip")
        listing = self.cc(*options, "--cuda-device-only", "-S", "-o", "-", HERE / "bindings.hip")
        self.assertEqual(len(functions(listing.stdout)["dispatch"].find(ATOMIC)), 5)
