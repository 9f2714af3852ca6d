"""NumPy arrays and PyTorch tensors alike, without importing PyTorch."""

from __future__ import annotations

import os
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Iterator, Mapping

import numpy as np

# A tensor on any device, a NumPy array, or nested lists.
Array = Any


def is_tensor(value: object) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def to_numpy(value: Array) -> np.ndarray:
    if is_tensor(value):
        value = value.detach().cpu()
        # NumPy has no bfloat16, and takes no lazily conjugated view.
        if "bfloat16" in str(value.dtype):
            value = value.float()
        value = (value.resolve_conj() if value.is_complex() else value).numpy()
    array = np.asarray(value)
    if array.dtype == object:
        raise TypeError(f"expected a tensor or an array, not {type(value).__name__}; for escnn, pass its .tensor")
    return array


def write_npz(file: IO[bytes], arrays: Mapping[str, Array], compress: bool = False) -> None:
    """As numpy.savez, but it deflates at the fastest level."""
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED, compresslevel=1
    ) as archive:
        for key, value in arrays.items():
            with archive.open(f"{key}.npy", "w", force_zip64=True) as member:
                np.save(member, to_numpy(value))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a hidden file that takes the place of `path` once it is whole, so that a watcher never sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}-{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
