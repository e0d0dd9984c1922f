"""Times a stream's allreduce in each protocol, and finds settings that beat the library's own."""

from dataclasses import dataclass
from statistics import geometric_mean

KIB = 1 << 10
MIB = 1 << 20

ONE_SHOT_LIMIT = "ROCSHMEM_ONE_SHOT_LIMIT"
LL_LIMIT = "ROCSHMEM_LL_LIMIT"
LARGE_PROTOCOL = "ROCSHMEM_LARGE_PROTOCOL"
COLLECTIVE_CUS = "ROCSHMEM_COLLECTIVE_CUS"
# Every trial gives all four, so that the user's own values do not count as the defaults.
DEFAULTS = {ONE_SHOT_LIMIT: "0", LL_LIMIT: "0", LARGE_PROTOCOL: "auto", COLLECTIVE_CUS: "0"}
LARGE_PROTOCOLS = ("direct", "pipelined")
BRIEFLY = {"BENCH_GRAPH_CALLS": "2", "BENCH_REPEATS": "1", "BENCH_REPEAT_US": "1"}

# Times differ a little from job to job. So a setting must gain clearly at some size, and may seem
# to lose a little at others.
LEAST_GAIN = 1.15
MOST_LOSS = 1.1

# Microseconds by size.
Times = dict[int, float]


@dataclass(frozen=True)
class Trial:
    name: str
    requests: list[str]
    variables: dict[str, str]


@dataclass(frozen=True)
class Suggestion:
    setting: str
    gain: float  # The largest, which is at `size`.
    size: int


def trials_for(on_hardware: bool) -> list[Trial]:
    small = [KIB << step for step in range(11)] if on_hardware else [KIB, 4 * KIB]
    large = [2 * MIB, 8 * MIB, 64 * MIB] if on_hardware else [16 * KIB]
    grids = (16, 32, 64) if on_hardware else (1,)
    always = str(small[-1])
    # Without a GPU the large size is one that the LL protocol would take.
    is_large = {} if on_hardware else {LL_LIMIT: always}

    def trial(name: str, sizes: list[int], variables: dict[str, str]) -> Trial:
        pace = {} if on_hardware else BRIEFLY
        return Trial(name, [f"allreduce:{size}" for size in sizes], DEFAULTS | pace | variables)

    return [
        trial("default", small + large, {}),
        trial("one-shot", small, {ONE_SHOT_LIMIT: always, LL_LIMIT: always}),
        trial("two-shot", small, {ONE_SHOT_LIMIT: "1", LL_LIMIT: always}),
        trial("no LL", small, {ONE_SHOT_LIMIT: "1", LL_LIMIT: "1"}),
        *(trial(name, large, is_large | {LARGE_PROTOCOL: name}) for name in LARGE_PROTOCOLS),
        *(trial(f"{cus} CUs", small + large, {COLLECTIVE_CUS: str(cus)}) for cus in grids),
        trial("default again", small + large, {}),
    ]


def times_by_limits(trials: dict[str, Times]) -> dict[str, Times]:
    """What each pair of limits would give. They go as a pair, since one bounds the other."""
    one_shot, two_shot, large = (trials.get(name, {}) for name in ("one-shot", "two-shot", "no LL"))
    sizes = sorted(one_shot.keys() & two_shot.keys() & large.keys())
    limits = [sizes[0] // 2, *sizes] if sizes else []
    return {
        f"{ONE_SHOT_LIMIT}={first} {LL_LIMIT}={second}": {
            size: (one_shot if size <= first else two_shot if size <= second else large)[size]
            for size in sizes
        }
        for first in limits
        for second in limits
        if first <= second
    }


def choose(candidates: dict[str, Times], default: Times) -> Suggestion | None:
    """The fastest candidate over all sizes, among those that gain clearly and lose nowhere."""
    best, best_mean = None, 1.0
    for setting, times in candidates.items():
        gains = {size: default[size] / time for size, time in times.items() if size in default}
        if not gains or min(gains.values()) < 1 / MOST_LOSS:
            continue
        gain, size = max((gain, size) for size, gain in gains.items())
        if gain >= LEAST_GAIN and (mean := geometric_mean(gains.values())) > best_mean:
            best, best_mean = Suggestion(setting, gain, size), mean
    return best


def suggestions(trials: dict[str, Times]) -> list[Suggestion]:
    """`trials` has the times of each trial that ran. A setting must beat both default runs."""
    again = trials.get("default again", {})
    default = {size: min(t, again.get(size, t)) for size, t in trials.get("default", {}).items()}
    protocols = {f"{LARGE_PROTOCOL}={name}": trials.get(name, {}) for name in LARGE_PROTOCOLS}
    grids = {
        f"{COLLECTIVE_CUS}={name.removesuffix(' CUs')}": times
        for name, times in trials.items()
        if name.endswith(" CUs")
    }
    choices = (choose(each, default) for each in (times_by_limits(trials), protocols, grids))
    return [choice for choice in choices if choice]
