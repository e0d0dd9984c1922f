"""Lets Triton launch on the software GPU. Triton's own driver needs a PyTorch that has a GPU."""

import ctypes
import os
import struct

import triton
from triton.backends.compiler import GPUTarget

_FORMATS = {"i1": "b", "i32": "i", "u32": "I", "i64": "q", "u64": "Q", "fp32": "f"}


class Driver:
    def __init__(self):
        self.utils = self
        self._hip = ctypes.CDLL("libamdhip64.so.7")

    def _call(self, name, *arguments):
        status = getattr(self._hip, name)(*arguments)
        assert status == 0, f"{name} gave {status}"

    def get_current_target(self):
        return GPUTarget("hip", "gfx942", 64)

    def get_current_device(self):
        device = ctypes.c_int()
        self._call("hipGetDevice", ctypes.byref(device))
        return device.value

    def get_current_stream(self, _device):
        return 0

    def get_device_properties(self, _device):
        return {"max_shared_mem": 65536}

    def load_binary(self, name, binary, _shared_bytes, _device):
        module, function = ctypes.c_void_p(), ctypes.c_void_p()
        self._call("hipModuleLoadData", ctypes.byref(module), binary)
        self._call("hipModuleGetFunction", ctypes.byref(function), module, name.encode())
        return module.value, function.value, 0, 0, 1024

    def unload_module(self, module):
        self._call("hipModuleUnload", ctypes.c_void_p(module))

    def launcher_cls(self, source, metadata):
        def launch(x, y, z, stream, function, _packed, _metadata, _enter, _exit, *arguments):
            values = [
                struct.pack("Q", each.data_ptr())
                if kind[0] == "*"
                else struct.pack(_FORMATS[kind], each)
                for kind, each in zip(source.signature.values(), arguments, strict=True)
                if kind != "constexpr"
            ]
            values += [bytes(8)] * 2  # Triton's two kinds of scratch
            parameters = (ctypes.c_char_p * len(values))(*values)
            shape = x, y, z, 64 * metadata.num_warps, 1, 1, metadata.shared
            function, stream = ctypes.c_void_p(function), ctypes.c_void_p(stream)
            self._call("hipModuleLaunchKernel", function, *shape, stream, parameters, None)

        return launch


def use_if_on_softgpu():
    if "SOFTGPU_MACHINE" in os.environ:
        triton.knobs.amd.use_buffer_ops = False  # It has no buffer instructions.
        triton.runtime.driver.set_active(Driver())
