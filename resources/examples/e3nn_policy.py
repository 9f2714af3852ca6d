"""An untrained e3nn network that picks and places, with Wigner-D coefficients up to degree 2 at each voxel.

fourtran place-cups --serve "python e3nn_policy.py"
python e3nn_policy.py model.pt && fourtran place-cups -c model.pt
"""

from __future__ import annotations

import e3nn
import torch
from e3nn import o3
from e3nn.nn import NormActivation
from e3nn.nn.models.v2104.voxel_convolution import Convolution
from torch import Tensor, nn

import fourtran
from common import serve_or_export, voxelize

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

    def forward(self, voxels: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.activation(self.first(voxels[None]).movedim(1, -1)).movedim(-1, 1)
        return hidden, self.second(hidden)


torch.manual_seed(0)
pick_network, place_network = Network(4).eval(), Network(4).eval()


def pick(points: Tensor, colors: Tensor) -> fourtran.Field:
    voxels = voxelize(points, colors, GRID, SIZE)
    hidden, output = pick_network(voxels)
    return fourtran.Coefficients(output, "e3nn-irreps", GRID, score_scale=4, input=voxels, stages={"hidden": hidden})


def place(points: Tensor, colors: Tensor, picked: Tensor) -> fourtran.Field:
    # What is in the hand is no target, so it is sunk under the table.
    held = (points - picked[:3, 3]).norm(dim=1, keepdim=True) < 0.08
    _, output = place_network(voxelize(points - held.float(), colors, GRID, SIZE))
    # The field's rotation turns the held object, so the gripper's is that times the pick's.
    turn_only = torch.cat([picked[:, :3], torch.eye(4, device=picked.device)[:, 3:]], 1)
    return fourtran.Coefficients(output, "e3nn-irreps", GRID, score_scale=4, gripper_offset=turn_only)


if __name__ == "__main__":
    serve_or_export(pick, place)
