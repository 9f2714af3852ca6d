"""An untrained steerable network in escnn's layout, written in plain PyTorch. It only picks.

Its arrays run along (-z, -y, x), its degree 1 is ordered (y, z, x), it standardises its own colours, and its scores are
divided by the root of the number of coefficients, as FourierPointwise's are. With escnn itself, pass `output.tensor`.

fourtran place-cups --serve "python escnn_layout_policy.py"
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

import fourtran
from common import arguments, serve_or_export, voxelize

GRID = fourtran.Grid(center=(0, 0, 0.24), voxel_size=0.02, axes="-z,-y,x")
SIZE = (34, 44, 26)


def harmonic_filters(side: int) -> list[Tensor]:
    """For degrees 0 to 2: the real harmonics times two radial shells, as shell x order x I x J x K."""
    steps = torch.arange(side) - (side - 1) / 2
    i, j, k = torch.meshgrid(steps, steps, steps, indexing="ij")
    radius = (i**2 + j**2 + k**2).sqrt()
    x, y, z = (along / radius.clamp(min=1) for along in (k, -j, -i))
    root = 3**0.5
    degrees = [
        [torch.ones_like(x)],
        [y, z, x],
        [root * x * y, root * y * z, z * z - (x * x + y * y) / 2, root * x * z, root * (x * x - y * y) / 2],
    ]
    shells = torch.stack([torch.exp(-2 * (radius - middle) ** 2) for middle in (1, 2)])
    return [shells[:, None] * torch.stack(orders) for orders in degrees]


class Network(nn.Module):
    def __init__(self, channels: int = 4) -> None:
        super().__init__()
        self.mix = nn.Conv3d(4, channels, 1, bias=False)
        self.filters = harmonic_filters(5)
        self.weights = nn.ParameterList(torch.randn(2 * degree + 1, channels, 2) for degree in range(3))

    def forward(self, voxels: Tensor) -> tuple[Tensor, Tensor]:
        hidden = torch.tanh(self.mix(voxels[None]))
        # In each block the slow index counts copies, and the fast one turns with the scene.
        blocks = [torch.einsum("acs,smijk->amcijk", *pair).flatten(0, 1) for pair in zip(self.weights, self.filters)]
        return hidden, nn.functional.conv3d(hidden, torch.cat(blocks), padding=2)


torch.manual_seed(0)
network = Network().eval()


def pick(points: Tensor, colors: Tensor) -> fourtran.Field:
    standardised = (colors - 0.45) / 0.225
    voxels = voxelize(points, standardised, GRID, SIZE).permute(0, 3, 2, 1).flip(1, 2)
    hidden, output = network(voxels)
    return fourtran.Coefficients(output, "escnn", GRID, score_scale=35**-0.5, input=voxels, stages={"scalars": hidden})


if __name__ == "__main__":
    serve_or_export(arguments().export, pick)
