"""Bytes of the library's memory, which array libraries can borrow with no copy."""

from typing import Any

from . import _native
from ._job import Lease
from ._streams import HAS_GPU

# DLPack's codes.
_DEVICE_TYPE = {"cpu": 1, "nvidia": 2, "amd": 10}[_native.PLATFORM]


class Buffer:
    """A range of bytes. `torch.from_dlpack`, `numpy.from_dlpack` and `cupy.from_dlpack` view it.

    The memory stays valid for as long as this object or any such view of it exists.
    """

    def __init__(self, address: int, nbytes: int, lease: Lease) -> None:
        self._address = address
        self._lease: Lease | None = lease
        self._lent_lease: Lease | None = None
        self._device = lease.job.device if HAS_GPU else 0
        self.nbytes = nbytes

    def _live_lease(self) -> Lease:
        if self._lease is None:
            raise ValueError("the buffer has been freed.")
        return self._lease

    @property
    def ptr(self) -> int:
        """The address of the first byte."""
        self._live_lease()
        return self._address

    @property
    def size(self) -> int:
        """The same as `nbytes`."""
        return self.nbytes

    def free(self) -> None:
        """Ends this object's use of the memory. Its views stay valid."""
        self._lease = None

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DEVICE_TYPE, self._device

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        device = self.__dlpack_device__()
        if copy or (dl_device is not None and tuple(dl_device) != device):
            raise BufferError("a buffer can only be viewed in place. Copy the view instead.")
        is_versioned = max_version is not None and max_version[0] >= 1
        lease = self._live_lease()
        return _native.export_dlpack(lease, self._address, self.nbytes, *device, is_versioned)

    def _interface(self, applies: bool) -> dict[str, Any]:
        if not applies:
            raise AttributeError(f"the {_native.PLATFORM} platform has the other array interface")
        # Such a borrower holds on to this object, and never says when it is done.
        self._lent_lease = self._live_lease()
        return {
            "version": 3,
            "data": (self._address, False),
            "shape": (self.nbytes,),
            "strides": None,
            "typestr": "|u1",
        }

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return self._interface(HAS_GPU)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return self._interface(not HAS_GPU)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a buffer's address means nothing elsewhere. Copy a view of it instead.")
