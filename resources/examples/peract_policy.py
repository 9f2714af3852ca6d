"""An untrained plain CNN with PerAct's action: logits on 100³ voxels, and three Euler heads of 72 bins. It only picks.

fourtran place-cups --serve "python peract_policy.py"
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

import fourtran
from common import arguments, serve_or_export, voxelize

GRID = fourtran.Grid(center=(0, 0, 0.48), voxel_size=0.01)
SIZE = (100, 100, 100)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Sequential(
            nn.Conv3d(4, 16, 5, stride=5), nn.ReLU(), nn.Conv3d(16, 16, 3, padding=1), nn.ReLU()
        )
        self.coarse = nn.Linear(16, 5**3, bias=False)
        self.fine = nn.Parameter(torch.rand(4, 1, 1, 1))
        self.rotation = nn.Linear(16, 3 * 72)

    def forward(self, voxels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        patches = self.patches(voxels[None])[0]
        # Each patch gives the logits of its own 5³ voxels.
        blocks = self.coarse(patches.movedim(0, -1)).unflatten(3, (5, 5, 5))
        positions = blocks.permute(0, 3, 1, 4, 2, 5).reshape(SIZE) + (self.fine * voxels).sum(0)
        return patches, positions, self.rotation(patches.flatten(1).amax(1)).reshape(3, 72)


torch.manual_seed(0)
network = Network().eval()


def pick(points: Tensor, colors: Tensor) -> fourtran.Field:
    voxels = voxelize(points, 2 * colors - 1, GRID, SIZE)
    patches, positions, angles = network(voxels)
    return fourtran.EulerHeads(positions, angles, GRID, score_scale=20, input=voxels, stages={"patches": patches})


if __name__ == "__main__":
    serve_or_export(arguments().export, pick)
