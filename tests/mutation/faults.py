"""Faults to seed in the library, one at a time, and the default tests that must catch each."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    file: str  # under src/
    old: str  # occurs there once
    new: str
    tests: str  # a pattern of CTest's, for whole names
    targets: tuple[str, ...] = ("rma_tests",)
    build: str = "cpu"  # or the software GPU's, with "clang-22" or "clang-19"


FAULTS = [
    Fault(
        "calloc_does_not_clear",
        "api/shmem/memory.c",
        "if (allocation && zeroed)",
        "if (allocation && zeroed && bytes == 0)",
        "rma_2_pes_wave_64",
    ),
    Fault(
        "range_check_allows_one_byte_more",
        "world/world_abi.h",
        "bytes <= region->bytes - (address - region->base)",
        "bytes <= region->bytes - (address - region->base) + 1",
        "runtime_bad_calls",
        ("c_pe", "hip_pe"),
    ),
    Fault(
        "levels_merge_whatever_the_source_stride",
        "tile/shape.hpp",
        " && outer.source == count * inner.source",
        "",
        "rma_2_pes_wave_64",
    ),
    Fault(
        "quiet_has_no_release",
        "rma/route.hpp",
        "return platform::release();",
        "return;",
        "rma_shuffled",
    ),
    Fault(
        "atomic_passes_its_waves_puts",
        "ipc/ipc.hpp",
        "platform::release_before_atomic(pe, op != RSM_ATOMIC_FETCH);",
        "",
        "rma_shuffled",
    ),
    Fault(
        "tile_put_has_no_quiet",
        "rma/tile.hpp",
        "route::quiet(call);",
        "route::fence(call);",
        "rma_shuffled",
    ),
    Fault(
        "barrier_has_no_release",
        "coll/protocol/direct.hpp",
        "platform::release();",
        "",
        "rma_shuffled",
    ),
    Fault(
        "root_is_taken_for_a_world_pe",
        "coll/broadcast.hpp",
        "team.pe(root)",
        "root",
        "coll.3pe",
        ("coll_test",),
    ),
    Fault(
        "a_lane_passes_the_teams_count",
        "coll/protocol/multinode.hpp",
        "Group::sync(); // One lane alone",
        "// One lane alone",
        "coll.hosts.ro_mixed",
        ("coll_test",),
    ),
    Fault(
        "a_new_stream_has_no_gate",
        "coll/stream/order.c",
        "counter && order->last_stream != identity",
        "counter && order->last_stream == 1",
        "coll.3pe",
        ("coll_test",),
    ),
    Fault(
        "every_workgroup_gets_a_residency_slot",
        "coll/stream/sizing.c",
        "(struct rsm_residency_slots){limits->taken_slots, third};",
        "(struct rsm_residency_slots){limits->taken_slots, UINT_MAX};",
        "coll.crowded",
        ("coll_test",),
    ),
    Fault(
        "a_destroyed_team_keeps_its_slab",
        "team/scratch.c",
        "owners[slab] == (uint32_t)team->record + 1",
        "owners[slab] == (uint32_t)team->record + 1000",
        "coll.grid.sample",
        ("coll_test",),
    ),
    Fault(
        "fp8_rounds_ties_away_from_zero",
        "coll/stream/rmsnorm_rows.h",
        "(size_bits >> 20 & 1)",
        "1",
        "coll.grid.sample",
        ("coll_test",),
    ),
    Fault(
        "ll_ignores_the_signature",
        "coll/signature.hpp",
        "mix(mix(box, bit_cast<uint64_t>(descriptor.of_elements(1))), bytes)",
        "mix(box, descriptor.operation)",
        "check.agreement.sample",
        ("check_steps",),
    ),
    Fault(
        "ro_put_returns_before_its_source_is_read",
        "ro/ro.hpp",
        "if (request.blocking && Group::lane() == 0)",
        "if (request.blocking && request.kind == RSM_RO_GET && Group::lane() == 0)",
        "rma_3_pes.ro_mixed",
    ),
    Fault(
        "gda_quiet_misses_the_last_pe",
        "gda/gda.hpp",
        "index < end",
        "index + 1 < end",
        "rma_3_pes.gda_mixed",
        ("rma_tests", "softnic"),
    ),
    Fault(
        "a_lane_leaves_a_wait_alone",
        "world/wait.hpp",
        "if (!platform::any_in_lockstep(waits))",
        "if (!waits)",
        "network.all.ro_tcp",
        ("network_tests",),
        "clang-22",
    ),
    Fault(
        "proxy_copies_on_a_default_engine",
        "platform/amd/engines.c",
        "engines->engine = highest_idle(engines, to, from);",
        "engines->engine = to_host ? 2 : 1;",
        "network.all.ro_tcp",
        ("network_tests",),
        "clang-22",
    ),
    Fault(
        "host_calls_share_the_programs_queues",
        "platform/common/streams.h",
        "? greatest : least",
        "? 0 : least",
        "network.ipc",
        ("network_tests",),
        "clang-22",
    ),
    Fault(
        "complete_stores_is_empty",
        "platform/amd/device.hpp",
        'asm volatile("s_waitcnt vmcnt(0) lgkmcnt(0)" ::: "memory");',
        "",
        "rma_write_back_by_wave",
        build="clang-22",
    ),
    Fault(
        "wait_has_no_acquire",
        "rma/wait.hpp",
        "platform::acquire();",
        "",
        "rma_write_back_by_wave",
        build="clang-22",
    ),
    Fault(
        "release_has_no_write_back",
        "platform/amd/device.hpp",
        '__builtin_amdgcn_fence(__ATOMIC_RELEASE, "");',
        "",
        "rma_write_back_by_wave",
        build="clang-22",
    ),
    Fault(
        "copies_run_with_no_lane_on",
        "../cmake/toolchain.cmake",
        "-sgpr-regalloc=basic",
        "-sgpr-regalloc=greedy",
        "disassembly.binaries",
        ("coll_test",),
        "clang-19",
    ),
    Fault(
        "scalar_spills_overwrite_inactive_lanes",
        "../cmake/toolchain.cmake",
        "options -mllvm -amdgpu-prealloc-sgpr-spill-vgprs -mllvm -enable-ipra=0",
        "options",
        "coll.checked",
        ("coll_test",),
        "clang-19",
    ),
]
