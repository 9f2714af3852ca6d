"""What the three examples share: a voxeliser, and the command line."""

from __future__ import annotations

import argparse
from typing import Callable, Sequence

import torch
from torch import Tensor

import fourtran


def voxelize(points: Tensor, colors: Tensor, grid: fourtran.Grid, size: tuple[int, int, int]) -> Tensor:
    """Mean colour and occupancy of the points above the table, as 4 x X x Y x Z. No shape depends on the data."""
    sides = points.new_tensor(size)
    cells = torch.floor((points - points.new_tensor(grid.center)) / grid.voxel_size + sides / 2)
    kept = ((cells >= 0) & (cells < sides)).all(1, keepdim=True) & (points[:, 2:] > 0.005)
    x, y, z = (cells * kept).long().unbind(1)
    rows = torch.cat([colors, torch.ones_like(colors[:, :1])], 1) * kept
    sums = points.new_zeros(size[0] * size[1] * size[2], 4).index_add(0, (x * size[1] + y) * size[2] + z, rows)
    return (sums / sums[:, 3:].clamp(min=1)).T.reshape(4, *size)


def arguments(faults: Sequence[str] = ()) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("export", nargs="?", help="the .pt or .pt2 to write; with none, the model is served")
    if faults:
        parser.add_argument("--fault", choices=faults, help="a mistake to plant, for `fourtran check` to find")
    return parser.parse_args()


def serve_or_export(
    path: str | None, pick: Callable[..., fourtran.Field], place: Callable[..., fourtran.Field] | None = None
) -> None:
    if path is None:
        fourtran.serve(pick, place)
    else:
        points = torch.rand(2000, 3) * 0.2
        fourtran.export(path, pick, place, points=points, colors=torch.rand_like(points))
