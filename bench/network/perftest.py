"""usage: perftest.py BYTES: prints the microseconds a message of ucx_perftest's best stream.

ucx_perftest listens on every interface, so run this in a network namespace of its own.
"""

import fcntl
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path

TESTS = ("tag_bw", "ucp_am_bw", "ucp_put_bw")
STREAMED_BYTES = 512 << 20
FIRST_PORT = 13337
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def bring_up_loopback() -> None:
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w", "ib"))]:
        sys.exit(__doc__)
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def measure(test: str, size: int, port: int) -> float:
    count = min(max(STREAMED_BYTES // size, 8), 50000)
    options = ["-t", test, "-s", size, "-n", count, "-w", count // 8, "-p", port, "-f", "-v"]
    command = ["timeout", "60", "ucx_perftest", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        while server.poll() is None and f":{port:04X} " not in Path("/proc/net/tcp").read_text():
            time.sleep(0.02)
        table = subprocess.check_output([*command, "127.0.0.1"], text=True)
    messages_a_second = float(table.splitlines()[-1].split(",")[-1])
    return 1e6 / messages_a_second


def main(size: int) -> None:
    bring_up_loopback()
    print(f"{min(measure(test, size, FIRST_PORT + i) for i, test in enumerate(TESTS)):.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
