"""What the three examples share: a voxeliser, and the command line."""

from __future__ import annotations

import sys
from typing import Callable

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


def serve_or_export(pick: Callable[..., fourtran.Field], place: Callable[..., fourtran.Field] | None = None) -> None:
    """With no argument, serves. With a file's name, exports."""
    if len(sys.argv) == 1:
        fourtran.serve(pick, place)
    else:
        points = torch.rand(2000, 3) * 0.2
        fourtran.export(sys.argv[1], pick, place, points=points, colors=torch.rand_like(points))
