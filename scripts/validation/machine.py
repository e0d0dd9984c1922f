"""Describes this node's hardware and software, with no serial numbers or addresses."""

import json
import os
import platform
import re
import shutil
from pathlib import Path

from launch import run

SETTINGS = ("ROCSHMEM_", "UCX_", "HSA_", "HIP_", "ROCR_", "GPU_", "CUDA_", "SOFTGPU_", "SOFTNIC_")
GPU_FIELDS = "index,name,pci.bus_id,memory.total,driver_version,compute_mode"
TOOLS = {
    "amd": [["rocm-smi", "--showtopo"], ["rocm-smi", "--showcomputepartition"]],
    "nvidia": [
        ["nvidia-smi", f"--query-gpu={GPU_FIELDS}", "--format=csv"],
        ["nvidia-smi", "topo", "-m"],
    ],
}


def output_of(*command: str) -> str:
    job = run(list(command), patience=60, limit=60)
    text = re.sub(r"\x1b\[[0-9;]*m", "", job.output).rstrip()
    return f"{text}\n({job.cut_off})" if job.cut_off else text


def read(path: Path | str) -> str:
    try:
        return Path(path).read_text(errors="replace").strip()
    except OSError:
        return ""


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else ""


def describe_ports() -> str:
    root = Path(os.environ.get("SYSFS_PATH", "/sys"))
    lines = []
    for port in sorted(root.glob("class/infiniband/*/ports/*")):
        nic = port.parent.parent
        facts = [read(nic / name) for name in ("hca_type", "fw_ver")]
        facts += [read(port / name) for name in ("link_layer", "state", "rate")]
        facts.append((nic / "device").resolve().name)
        lines.append(f"{nic.name}:{port.name}  " + ", ".join(filter(None, facts)))
    return "\n".join(lines)


class Machine:
    def __init__(self, platform_name: str, build: Path) -> None:
        self.platform = platform_name
        self.build = build
        self.info = output_of(str(build / "bin/rocshmem_info")).partition("\nVariables")[0]
        self.devices = len(re.findall(r"^  \d+  .* compute units", self.info, re.MULTILINE))
        self.unusable_backends: dict[str, str] = dict(
            re.findall(r"^  (ipc|ro|gda) +unusable: (.*)", self.info, re.MULTILINE)
        )
        self.sections = {
            "rocshmem_info": self.info,
            "System": self.describe_system(),
            "RDMA ports": describe_ports() or "none",
            "Variables": "\n".join(
                f"{name}={value}"
                for name, value in sorted(os.environ.items())
                if name.startswith(SETTINGS)
            ),
        }
        for command in TOOLS.get(platform_name, []):
            if shutil.which(command[0]):
                self.sections[" ".join(command)] = output_of(*command)

    def describe_system(self) -> str:
        toolchain = json.loads(read(self.build / "share/rocshmem/toolchain.json") or "{}")
        compiler = output_of(toolchain.get("kernel_compiler", "c++"), "--version").splitlines()
        modules = re.findall(
            r"^(amdgpu|nvidia\w*|nv_peer_mem|gdrdrv|mlx5_\w+)", read("/proc/modules"), re.MULTILINE
        )
        facts = {
            "system": find(r'^PRETTY_NAME="(.*)"', read("/etc/os-release")),
            "kernel": f"{platform.release()} {platform.machine()}",
            "IOMMU": " ".join(re.findall(r"\S*iommu=\S+", read("/proc/cmdline"))),
            "processor": find(r"^model name\s*: (.*)", read("/proc/cpuinfo")),
            "cores": str(len(os.sched_getaffinity(0))),
            "memory": find(r"^MemTotal:\s*(.*)", read("/proc/meminfo")),
            "lockable": find(r"^Max locked memory\s+(\S+)", read("/proc/self/limits")),
            "modules": " ".join(sorted(modules)),
            "amdgpu": read("/sys/module/amdgpu/version"),
            "ROCm": read(Path(os.environ.get("ROCM_PATH", "/opt/rocm")) / ".info/version"),
            "doorbells": find(r"(PeerMappingOverride=\w+)", read("/proc/driver/nvidia/params")),
            "compiler": "; ".join(line for line in compiler if re.search(r"\d\.\d", line)),
            "MPI": find(r"(.*\d.*)", output_of("mpirun", "--version")),
            "UCX": find(r"(\d+\.\d+\.\d+)", output_of("ucx_info", "-v")),
        }
        return "\n".join(f"{name:10} {value}" for name, value in facts.items() if value)
