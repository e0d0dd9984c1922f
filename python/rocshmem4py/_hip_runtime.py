"""A PyTorch for ROCm brings a HIP runtime of its own. Importing it before the library makes the
library use that one too, so that both mean the same by a stream."""

import importlib
import importlib.util
from pathlib import Path

_torch = importlib.util.find_spec("torch")
if _torch and _torch.origin and (Path(_torch.origin).parent / "lib/libtorch_hip.so").exists():
    importlib.import_module("torch")
