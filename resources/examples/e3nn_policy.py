"""An untrained e3nn network that picks and places, with Wigner-D coefficients up to degree 2 at each voxel.

fourtran place-cups --serve "python e3nn_policy.py"
python e3nn_policy.py model.pt && fourtran place-cups -c model.pt
fourtran check place-cups --serve "python e3nn_policy.py --fault stride"
"""

from __future__ import annotations

import e3nn
import torch
from e3nn import o3
from e3nn.nn import NormActivation
from e3nn.nn.models.v2104.voxel_convolution import Convolution
from torch import Tensor, nn

import fourtran
from common import arguments, serve_or_export, voxelize

GRID = fourtran.Grid(center=(0, 0, 0.24), voxel_size=0.02)
SIZE = (34, 44, 26)
# Each degree l comes 2l+1 times: one copy for each row of its Wigner-D block.
FIELD = "1x0e + 3x1e + 5x2e"

# torch.export cannot look inside the TorchScript that e3nn would otherwise generate.
e3nn.set_optimization_defaults(jit_mode="eager")


def convolution(irreps_in: str, irreps_out: str) -> nn.Module:
    layer: nn.Module = Convolution(irreps_in, irreps_out, "0e + 1e + 2e", 4.5, num_radial_basis=2)
    return layer


class Network(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        hidden = "2x0e + 1x1e"
        self.first = convolution(f"{channels}x0e", hidden)
        self.activation = NormActivation(o3.Irreps(hidden), torch.tanh, epsilon=1e-6)
        self.second = convolution(hidden, FIELD)
        self.fault: str | None = None

    def forward(self, voxels: Tensor) -> tuple[dict[str, Tensor], Tensor]:
        first = self.first(voxels[None])
        # A ReLU of each part of a vector does not turn with it.
        hidden = first.relu() if self.fault == "nonlinearity" else self.activation(first.movedim(1, -1)).movedim(-1, 1)
        # On an even side, every second voxel is not a symmetric choice.
        pooled = hidden[..., ::2, ::2, ::2] if self.fault == "stride" else nn.functional.avg_pool3d(hidden, 2)
        mixed = hidden + nn.functional.interpolate(pooled, scale_factor=2)
        if self.fault == "padding":
            # With a bias, empty space is no longer zero, so the next layer's zero padding shows it where the border is.
            mixed = torch.cat([mixed[:, :2] + 0.5, mixed[:, 2:]], 1)
        return {"first": first, "hidden": hidden, "pooled": pooled}, self.second(mixed)


torch.manual_seed(0)
pick_network, place_network = Network(4).eval(), Network(4).eval()


def pick(points: Tensor, colors: Tensor) -> fourtran.Field:
    voxels = voxelize(points, colors, GRID, SIZE)
    stages, output = pick_network(voxels)
    return fourtran.Coefficients(output, "e3nn-irreps", GRID, score_scale=4, input=voxels, stages=stages)


def place(points: Tensor, colors: Tensor, picked: Tensor) -> fourtran.Field:
    # What is in the hand is no target, so it is sunk under the table.
    held = (points - picked[:3, 3]).norm(dim=1, keepdim=True) < 0.08
    _, output = place_network(voxelize(points - held.float(), colors, GRID, SIZE))
    return fourtran.Coefficients(output, "e3nn-irreps", GRID, score_scale=4)


if __name__ == "__main__":
    options = arguments(faults=["stride", "padding", "nonlinearity"])
    pick_network.fault = options.fault
    serve_or_export(options.export, pick, place)
