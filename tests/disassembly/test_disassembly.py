"""What the device API compiles to for AMD GPUs."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from listing import functions, kernels, with_callees
from test_scan import SCANNER

from compiler.workbench import TOOLCHAIN, WRAPPER, BuildTest

HERE = Path(__file__).parent

WIDE_LOAD = r"(global|flat)_load_dwordx4"
WIDE_STORE = r"(global|flat)_store_dwordx4"
SHORT_STORE = r"(global|flat)_store_short"
ATOMIC = r"(global|flat)_atomic_add_x2"
MULTINODE = "[Mm]ultinode"
SLOW_CALLS = f"{MULTINODE}|7network|inspect_collective|signature_only_call|abandon_direct|in_pieces"
POLL = r"(global|flat)_load_dwordx2 .*(glc|sc1)"
# On MI300X, ROCm allocates a kernel's scratch at each launch if a lane needs this much.
KEPT_SCRATCH_BYTES = 224

SAVES_REGISTERS_AT_EVERY_CALL = "-enable-ipra=0" in TOOLCHAIN["kernel_options"]
counts_spills = unittest.skipIf(
    SAVES_REGISTERS_AT_EVERY_CALL, "this compiler is right only if every call saves registers"
)


def is_unrolled_copy(function):
    return len(function.find(WIDE_LOAD)) >= 4 and len(function.find(WIDE_STORE)) >= 4


class Checks:
    """A subclass gives its target's OPTIONS, and the instructions that order memory there."""

    STORES_DONE = r"s_waitcnt vmcnt\(0\)"
    SPILLED_WORDS = 0

    @classmethod
    def setUpClass(cls):
        cls.listing = cls.compile("probes.hip", "-S", "-o", "-")
        cls.functions = functions(cls.listing)
        cls.kernels = kernels(cls.listing)

    @classmethod
    def compile(cls, source, *options):
        command = [WRAPPER, *cls.OPTIONS, "-Wall", "-Werror", "--cuda-device-only", *options]
        return subprocess.check_output([*command, HERE / source], text=True)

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
        self.assertIn("sum", self.kernels)
        for name, kernel in self.kernels.items():
            self.assertLessEqual(int(kernel["vgpr_count"]), 128, name)

    def test_no_kernel_declares_a_hostcall_buffer_or_a_dynamic_stack(self):
        for listing in (self.listing, self.compile("out_of_line.hip", "-S", "-o", "-")):
            arguments = set(re.findall(r"\.value_kind: +(\w+)", listing))
            self.assertIn("global_buffer", arguments)
            self.assertNotIn("hidden_hostcall_buffer", arguments)
            for name, kernel in kernels(listing).items():
                self.assertEqual(kernel["uses_dynamic_stack"], "false", name)

    def test_nothing_runs_with_no_lane_on(self):
        with tempfile.TemporaryDirectory() as folder:
            self.compile("probes.hip", "-c", "-o", f"{folder}/probes.o")
            subprocess.run([SCANNER, f"{folder}/probes.o"], check=True)

    @counts_spills
    def test_nothing_spills_to_memory(self):
        self.assertIn("sum", self.kernels)
        # Saving registers round a slow call, such as the network's, costs nothing beside it.
        for name in self.kernels:
            kernel = self.functions[name]
            spills = (i for i in kernel.spills if not re.search(SLOW_CALLS, kernel.block_of(i)))
            words = {kernel.lines[i].partition("offset:")[2] for i in spills}
            self.assertLessEqual(len(words), self.SPILLED_WORDS if name == "sum" else 0, name)
        # A function that is called saves registers on entry, but must not in a loop, unless each
        # turn of it waits for the network.
        for name, function in self.functions.items():
            looping = [i for i in function.spills if i in function.reachable([i])]
            if re.search(MULTINODE, name):
                calls = function.find("s_swappc")
                looping = [i for i in looping if i in function.reachable([i], avoiding=calls)]
            self.assertFalse(looping, name)

    @counts_spills
    def test_gda_spills_nothing(self):
        for kernel in ("put", "put_word"):
            path = {n: f for n, f in with_callees(self.functions, kernel).items() if "3gda" in n}
            self.assertTrue([name for name in path if "publish" in name], kernel)
            for name, function in path.items():
                # One that calls others saves and restores the register with its return address.
                allowed = 2 if function.find("s_swappc") else 0
                self.assertLessEqual(len(function.spills), allowed, name)

    def test_gda_writes_back_before_the_record_and_again_before_the_doorbell(self):
        (publish,) = (name for name in self.functions if "3gda7publish" in name)
        self.check_between(publish, None, r"(global|flat)_store", self.WRITE_BACK)
        (ring,) = (function for name, function in self.functions.items() if "3gda4ring" in name)
        record, doorbell = r"(global|flat)_store_dword ", r"(global|flat)_store_dwordx2 "
        skipping = ring.reachable(ring.find(record)[:1], avoiding=ring.find(self.WRITE_BACK))
        self.assertTrue(ring.reachable(ring.find(record)[:1]) & set(ring.find(doorbell)))
        self.assertFalse(skipping & set(ring.find(doorbell)))


class WriteBackChecks(Checks):
    def test_no_store_overtakes_a_write_back(self):
        self.assertTrue(self.functions["quiet_then_store"].find("buffer_wbl2"))
        for name, function in self.functions.items():
            early = function.reachable(
                function.find("buffer_wbl2"), avoiding=function.find(self.STORES_DONE)
            )
            self.assertFalse(early & set(function.find("(global|flat)_(store|atomic)")), name)


class Gfx90a(WriteBackChecks, unittest.TestCase):
    OPTIONS = ["--offload-arch=gfx90a"]
    WRITE_BACK = "buffer_wbl2"
    INVALIDATE = ["buffer_invl2", "buffer_wbinvl1_vol"]
    SPILLED_WORDS = 2  # clang 15 keeps the thread's index in memory during a sum, in two forms.


class Gfx1030(Checks, unittest.TestCase):
    OPTIONS = ["--offload-arch=gfx1030"]
    # Its caches write through, so a store that is done is visible.
    STORES_DONE = WRITE_BACK = "s_waitcnt_vscnt null, (0x)?0"
    INVALIDATE = ["buffer_gl0_inv", "buffer_gl1_inv"]


class Gfx942(WriteBackChecks, unittest.TestCase):
    OPTIONS = ["--offload-arch=gfx942"]
    WRITE_BACK = "buffer_wbl2 sc0 sc1"
    INVALIDATE = ["buffer_inv sc0 sc1"]

    def test_gda_has_no_system_fence_while_it_is_a_batchs_turn(self):
        (publish,) = (function for name, function in self.functions.items() if "7publish" in name)
        in_turn = publish.reachable(publish.find(POLL))
        self.assertTrue(in_turn & set(publish.find("(global|flat)_store")))
        self.assertFalse(in_turn & set(publish.find("buffer_(wbl2|inv) sc0 sc1")))

    @counts_spills
    def test_puts_signals_waits_and_barriers_keep_their_scratch_between_launches(self):
        for name in ("exchange", "exchange_wave", "exchange_wg", "barrier"):
            scratch = int(self.kernels[name]["private_segment_fixed_size"])
            self.assertLess(scratch, KEPT_SCRATCH_BYTES, name)


class Gfx950(Gfx942):
    OPTIONS = ["--offload-arch=gfx950"]


class Bindings(BuildTest):
    def test_references_reach_the_device_code(self):
        options = ["--offload-arch=gfx942", "-Wall", "-Werror"]
        self.cc(*options, "--cuda-host-only", "-c", HERE / "bindings.hip")
        listing = self.cc(*options, "--cuda-device-only", "-S", "-o", "-", HERE / "bindings.hip")
        self.assertEqual(len(functions(listing.stdout)["dispatch"].find(ATOMIC)), 5)
