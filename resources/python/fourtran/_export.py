"""Writes a model that the app runs without Python."""

from __future__ import annotations

import os
from pathlib import Path

from ._arrays import Array
from ._fields import Pick, Place, Symmetry, claims


def export(
    path: str | os.PathLike[str],
    pick: Pick,
    place: Place | None = None,
    *,
    points: Array,
    colors: Array,
    symmetry: Symmetry = "SO(3)",
    resolution: tuple[float, float] | None = None,
) -> Path:
    """Traces the functions that `serve` takes: to TorchScript for a .pt, or through AOTInductor for a .pt2.

    `points` and `colors` are a sample observation, on the device that the model is to run on. The functions must be
    made of PyTorch operations, for any number of points. That is checked, and the sample's output is kept in the file,
    for the app to replay. Raises ValueError, and writes nothing, if the export would not behave as Python does.
    """
    # PyTorch is imported only now, since the rest of the helper works without it.
    from ._tracing import write_export

    if Path(path).suffix not in (".pt", ".pt2"):
        raise ValueError(f"{path}: an export is .pt for TorchScript, or .pt2 for AOTInductor")
    write_export(Path(path), pick, place, points, colors, claims(symmetry, resolution))
    return Path(path)
