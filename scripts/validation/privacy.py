"""Takes names, addresses and secrets out of what programs have printed."""

import os
import pwd
import re
import socket
from pathlib import Path

SECRET_NAME = re.compile("SECRET|TOKEN|PASSW|CREDENTIAL|AUTH|COOKIE|KEY", re.IGNORECASE)
PRIVATE_PATTERNS = {
    r"(?<![\w.])(?!127\.)(\d{1,3}\.){3}\d{1,3}(?![\w.]*\w)": "<address>",
    # IPv6 addresses, GIDs and MAC addresses, but neither PCI addresses nor C++ names.
    r"(?<![\w:])([0-9a-f]{1,4}:){5,7}[0-9a-f]{1,4}(?![\w:])": "<address>",
    r"(?<![\w:])[0-9a-f]{4}(:[0-9a-f]{1,4})*::([0-9a-f]{1,4}:?)*(?![\w:])": "<address>",
    r"GPU-[0-9a-f-]{8,}": "<uuid>",
    r"/(home|users|Users)/[^/\s]+": "<home>",
    r"[\w.-]+@(?=[\w<])": "<user>@",
}


def whole(word: str) -> str:
    return rf"(?<![A-Za-z0-9]){re.escape(word)}(?![A-Za-z0-9])"


class Redactor:
    def __init__(self, build: Path, mpirun_arguments: list[str]) -> None:
        self.hosts: dict[str, str] = {}
        self.words = {str(build): "<build>", str(Path(__file__).resolve().parents[2]): "<source>"}
        users = {os.environ.get(name, "") for name in ("USER", "LOGNAME", "SUDO_USER")}
        users |= {entry.pw_name for entry in pwd.getpwall() if entry.pw_uid == os.getuid()}
        # "root" names nobody, and is a word of the collectives.
        self.words |= dict.fromkeys(users - {"", "root"}, "<user>")
        if len(home := os.environ.get("HOME", "")) > 1:
            self.words[home] = "<home>"
        variables = [*os.environ.items(), *(word.partition("=")[::2] for word in mpirun_arguments)]
        for name, value in variables:
            if SECRET_NAME.search(name) and len(value) >= 6:
                self.words[value] = "<secret>"
        self.name_host(socket.gethostname())
        for option, hosts in zip(mpirun_arguments, mpirun_arguments[1:], strict=False):
            if option in ("-H", "-host", "--host"):
                for host in hosts.split(","):
                    self.name_host(host.rpartition("@")[2].partition(":")[0])

    def name_host(self, host: str) -> str:
        """Gives the placeholder that replaces this hostname from now on."""
        short = host if host[:1].isdigit() else host.partition(".")[0]
        return self.hosts.setdefault(short, f"<host{len(self.hosts)}>")

    def __call__(self, text: str) -> str:
        for word in sorted(self.words, key=len, reverse=True):
            pattern = re.escape(word) if self.words[word] == "<secret>" else whole(word)
            text = re.sub(pattern, self.words[word], text)
        for host in sorted(filter(None, self.hosts), key=len, reverse=True):
            text = re.sub(whole(host) + r"(\.[\w-]+)*", self.hosts[host], text)
        for pattern, stand_in in PRIVATE_PATTERNS.items():
            text = re.sub(pattern, stand_in, text)
        return text
