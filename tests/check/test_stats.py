"""ROCSHMEM_STATS counts every call once, under its operation, origin and peer."""

import re
import time

from steps import StepsTest

from support.programs import NETWORK

BUFFERS = [f"host malloc name={name} count=65536" for name in "ab"] + ["host malloc name=f count=4"]
ROW = r"(?m)^rocshmem: stats: PE (\d) of \d: (\w+) +(\w+) +(\d|-) +(\d+) +(\d+) +(\d+\.\d{3})$"


def rows(output, pe):
    """{(operation, origin, peer): (calls, bytes, milliseconds)}"""
    found = [row[1:] for row in re.findall(ROW, output) if int(row[0]) == pe]
    return {row[:3]: (int(row[3]), int(row[4]), float(row[5])) for row in found}


def counts(output, pe):
    return {key: row[:2] for key, row in rows(output, pe).items()}


class Stats(StepsTest):
    def profile(self, pes, steps, **settings):
        """No row here has waits side by side, so none can have waited longer than the job ran."""
        started = time.monotonic()
        output = self.job(pes, steps, STATS="1", **settings)
        whole_job = 1000 * (time.monotonic() - started)
        for row in re.findall(ROW, output):
            self.assertLess(float(row[-1]), whole_job, row)
        return output

    def test_point_to_point_calls(self):
        steps = [*BUFFERS, "host split name=t pe=1", "host context name=c team=t only=1"]
        wanted = {}
        for origin in ("kernel", "stream", "host"):
            calls = [
                "put count=3 pe=0",
                "put count=5 pe=2",
                "put count=0 pe=1",
                "put_signal count=60000 pe=2",
                "get count=7 pe=0",
                "signal pe=1",
                "wait count=1",
                "quiet",
            ]
            rest = {}
            if origin != "stream":
                calls += ["p pe=1 ctx=c", "g pe=0", "add pe=0 ctx=c", "test", "fence"]
                steps += [f"{origin} lock dest=f+8 only=1"]
                rest = {
                    ("put", "2"): (3, 240024),
                    ("get", "0"): (2, 32),
                    ("atomic", "1"): (1, 4),
                    ("test", "-"): (1, 0),
                    ("fence", "-"): (1, 0),
                    ("lock", "-"): (2, 0),
                }
            steps += [f"{origin} {call} dest=a source=b flag=f only=1" for call in calls]
            common = {
                ("put", "0"): (1, 12),
                ("put", "2"): (2, 240020),
                ("get", "0"): (1, 28),
                ("signal", "1"): (1, 8),
                ("signal", "2"): (1, 8),
                ("wait", "-"): (1, 0),
                ("quiet", "-"): (1, 0),
            }
            wanted |= {(call, origin, peer): row for (call, peer), row in (common | rest).items()}
        output = self.profile(3, steps)
        self.assertEqual(counts(output, 1), wanted)
        self.assertEqual(counts(output, 0), {})
        self.assertEqual(rows(output, 1)["get", "kernel", "0"][2] > 0, bool(NETWORK))
        self.assertEqual(
            len(re.findall("operation +from +peer +calls +bytes +waiting ms", output)), 3
        )

    def test_a_tile_put_with_a_signal_includes_no_quiet(self):
        step = "kernel tile_signal dest=a source=b flag=f count=5 pe=1 only=0"
        wanted = {("put", "kernel", "1"): (1, 20), ("signal", "kernel", "1"): (1, 8)}
        self.assertEqual(counts(self.profile(2, [*BUFFERS, step]), 0), wanted)

    def test_collectives(self):
        calls = {
            "kernel barrier": ("barrier", 0),
            "stream barrier": ("barrier", 0),
            "host barrier": ("barrier", 0),
            "kernel tile_broadcast count=3": ("broadcast", 12),
            "stream broadcast count=60000": ("broadcast", 240000),
            "host broadcast count=5": ("broadcast", 20),
            "stream fcollect count=6": ("fcollect", 24),
            "stream alltoall count=7": ("alltoall", 56),
            "kernel alltoallv count=8": ("alltoallv", 64),
            "kernel int_sum count=9": ("reduce", 36),
            "stream int_sum count=0": ("reduce", 0),
            "host int_sum count=10": ("reduce", 40),
            "stream int_scatter count=11": ("reduce_scatter", 88),
        }
        steps = BUFFERS + [f"{call} dest=a source=b" for call in calls] * 2
        wanted = {(name, call.split()[0], "-"): (2, 2 * n) for call, (name, n) in calls.items()}
        for check in ("0", "1"):
            output = self.profile(2, steps, CHECK=check)
            self.assertEqual([counts(output, 0), counts(output, 1)], [wanted, wanted])

    def test_waiting_time(self):
        """PE 0 holds its own waits up for a second; that they last a tenth of it is a safe bet."""
        steps = [
            *BUFFERS,
            "kernel wait flag=f count=1 lane=1 only=0",
            "host wait flag=f count=1 lane=1 only=0",
            "stream barrier lane=2 only=0",
            "host sleep count=1000 only=0",
            *(f"host signal flag=f pe={pe} only=0" for pe in (0, 1)),
            "host wait flag=f count=1 only=1",
            "stream barrier only=1",
        ]
        found = rows(self.profile(2, steps), 0)
        for key in (("wait", "kernel", "-"), ("wait", "host", "-"), ("barrier", "stream", "-")):
            self.assertGreater(found[key][2], 100, found)

    def test_a_dump_shows_what_followed_the_last_reset(self):
        calls = ["kernel quiet lane=1", "host quiet"]
        output = self.profile(1, [*calls, "host reset", *calls, "host dump", *calls])
        found = [(row[2], row[4]) for row in re.findall(ROW, output) if row[0] == "0"]
        self.assertEqual(found, [("kernel", "1"), ("host", "1"), ("kernel", "2"), ("host", "2")])

    def test_nothing_is_printed_when_off(self):
        self.assertNotIn(
            "rocshmem:", self.job(1, [*BUFFERS, "kernel p dest=a", "host dump"], CHECK="1")
        )
