"""Makes rocshmem_TYPENAME_atomic_OP for each type and operation of the C interface."""

import inspect
import struct
from collections.abc import Callable

from . import _native

# Each type's format for the struct module.
_BITWISE = {"uint": "I", "ulong": "Q", "ulonglong": "Q", "int32": "i", "uint32": "I", "int64": "q",
            "uint64": "Q"}  # fmt: skip
_INTEGERS = _BITWISE | {"int": "i", "long": "q", "longlong": "q", "size": "Q", "ptrdiff": "q"}
_NUMBERS = _INTEGERS | {"float": "f", "double": "d"}

# Each operation's code, its parameters between the address and the PE, and its types.
_OPERATIONS = {
    "fetch": ("FETCH", (), _NUMBERS),
    "set": ("SET", ("value",), _NUMBERS),
    "swap": ("SWAP", ("value",), _NUMBERS),
    "compare_swap": ("COMPARE_SWAP", ("cond", "value"), _INTEGERS),
    **{fetch + "add": ("ADD", ("value",), _INTEGERS) for fetch in ("", "fetch_")},
    **{fetch + "inc": ("ADD", (), _INTEGERS) for fetch in ("", "fetch_")},
    **{
        fetch + name: (name.upper(), ("value",), _BITWISE)
        for fetch in ("", "fetch_")
        for name in ("and", "or", "xor")
    },
}


def _make(type_name: str, layout: str, operation: str) -> Callable[..., float | None]:
    code, operands, _ = _OPERATIONS[operation]
    name = f"rocshmem_{type_name}_atomic_{operation}"
    word = struct.Struct("<" + layout)
    fetches = "fetch" in operation or "swap" in operation
    signature = inspect.Signature(
        [
            inspect.Parameter(each, inspect.Parameter.POSITIONAL_OR_KEYWORD)
            for each in ("dest", *operands, "pe")
        ]
    )

    def bits_of(value: float) -> int:
        try:
            return int.from_bytes(word.pack(value), "little")
        except (struct.error, OverflowError):
            raise ValueError(f"{name}: {value!r} does not fit the type {type_name}.") from None

    def atomic(*arguments: float, **named: float) -> float | None:
        given = signature.bind(*arguments, **named).arguments
        value, expected = bits_of(given.get("value", 1)), bits_of(given.get("cond", 0))
        op = _native.CONSTANTS["RSM_ATOMIC_" + code]
        old = _native.atomic(op, given["dest"], word.size, value, expected, given["pe"])
        return word.unpack_from(old.to_bytes(8, "little"))[0] if fetches else None

    atomic.__name__ = atomic.__qualname__ = name
    atomic.__doc__ = f"An atomic {operation} on the symmetric {type_name} at `dest` on `pe`."
    atomic.__dict__["__signature__"] = signature
    return atomic


ATOMICS = {
    f"rocshmem_{type_name}_atomic_{operation}": _make(type_name, layout, operation)
    for operation, (_, _, types) in _OPERATIONS.items()
    for type_name, layout in types.items()
}
