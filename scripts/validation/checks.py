"""Which programs run on which back ends."""

from dataclasses import dataclass, field

from tuning import KIB, MIB, trials_for

PARTS = (
    "links",
    "timings",
    "tuning",
    "rma",
    "coll",
    "network",
    "gda",
    "tensor",
    "place",
    "gpucomm",
)


@dataclass(frozen=True)
class Setting:
    name: str
    variables: dict[str, str]

    @property
    def backend(self) -> str:
        return self.name.partition("_")[0]


@dataclass(frozen=True)
class Check:
    name: str
    program: str  # Its path in the build folder.
    arguments: list[str]
    weight: int  # Its share of the time, relative to the other checks.
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def part(self) -> str:
        return self.name.partition(":")[0]


def settings_for(unusable: dict[str, str], nodes: list[str]) -> tuple[list[Setting], list[str]]:
    """`nodes` names each PE's node. Also gives the reason for each back end that is left out."""
    settings = []
    left_out = [f"{backend}: {reason}" for backend, reason in unusable.items()]
    several_nodes = len(set(nodes)) > 1
    if several_nodes:
        left_out.append("ipc alone: the PEs are on several nodes")
    elif "ipc" not in unusable:
        settings.append(Setting("ipc", {"ROCSHMEM_BACKEND": "ipc"}))
    for backend in ("ro", "gda"):
        if backend in unusable:
            continue
        # The tests hold their traffic against ROCSHMEM_TEST_NETWORK.
        chosen = {"ROCSHMEM_BACKEND": backend, "ROCSHMEM_TEST_NETWORK": backend}
        settings.append(Setting(backend, chosen | {"ROCSHMEM_DISABLE_MIXED_IPC": "1"}))
        if several_nodes and len(set(nodes)) < len(nodes):
            settings.append(Setting(f"{backend}_mixed", chosen))
    return settings, left_out


def suite(name: str, program: str, tests: str, weight: int, **variables: str) -> Check:
    """In a fixed random order, so that a suite which runs out of time has had a fair sample."""
    arguments = [f"--gtest_filter={tests}", "--gtest_shuffle", "--gtest_random_seed=1"]
    return Check(
        name, f"tests/{name}/{program}", [*arguments, "--gtest_color=no"], weight, variables
    )


def checks_for(setting: Setting, platform: str) -> list[Check]:
    on_hardware = platform in ("amd", "nvidia")
    if on_hardware:
        link_bytes, round_trips = (64 * MIB if setting.name == "ipc" else 16 * MIB), 200
    else:
        link_bytes, round_trips = (256 * KIB, 50) if platform == "cpu" else (16 * KIB, 4)
    timings = ["barrier_wg:0", "sum_reduce_wg:8", "sum_reduce_on_stream:1024"]
    if on_hardware:
        timings += [f"sum_reduce_on_stream:{4 * MIB}", f"alltoall_on_stream:{MIB}"]
    left_out = "Huge.*:Late.*:LongRun.*:Traffic.*"
    if platform in ("amd", "softgpu"):  # whose streams share too few hardware queues for this
        left_out += ":Crowded.*"
    checks = [
        Check("links", "bench/bench_links", [str(link_bytes), str(round_trips)], 2),
        Check("timings", "bench/bench_rocshmem", timings, 1),
        suite("rma", "rma_tests", "*", 6, ROCSHMEM_HEAP_SIZE="64M"),
        suite("coll", "coll_test", f"-{left_out}", 6, ROCSHMEM_TEAM_SCRATCH_SIZE="512K"),
        suite("tensor", "tensor_tests", "-Limits.*", 2, ROCSHMEM_HEAP_SIZE="1M"),
        suite("place", "place_test", "Job.*:Memory.*", 1),
        suite(
            "gpucomm",
            "gpucomm_test",
            "-Local.*:Leaving.*",
            2,
            ROCSHMEM_GPUCOMM_STAGING_SIZE="64k",
            ROCSHMEM_LARGE_PROTOCOL="direct",  # so that windows are used between devices too
        ),
    ]
    if setting.name == "ipc":  # The variables choose among the protocols within a node.
        checks += [
            Check(
                f"tuning: {trial.name}", "bench/bench_streams", trial.requests, 1, trial.variables
            )
            for trial in trials_for(on_hardware)
        ]
    if setting.name == setting.backend != "ipc":
        checks.append(suite("network", "network_tests", "-Cost.*", 2))
    if setting.name == "gda":
        checks.append(suite("gda", "gda_tests", "*", 2))
    return checks
