"""A small equivariant field of degree 1 on a cubic grid, with the mistake that its argument names."""

import importlib
import sys

import numpy as np
from scipy.ndimage import gaussian_filter

import fourtran

MISTAKE, SIDE = sys.argv[1], 20
backends = importlib.import_module("torch").backends if MISTAKE == "half" else None
# Half of the sunk grid lies under the table.
CENTER = (0, 0, 0 if MISTAKE == "sunk" else 0.2)
GRID = fourtran.Grid(
    (0.05, 0, 0.2) if MISTAKE == "center" else CENTER, 0.025, axes="z,y,x" if MISTAKE == "grid" else "x,y,z"
)


def coefficients(points, colors):
    """The fourtran convention: column c of the degree 1 block is the gradient of colour c, as (y, z, x)."""
    edges = [middle + GRID.voxel_size * (np.arange(SIDE + 1) - SIDE / 2) for middle in CENTER]
    points, colors = points[points[:, 2] > 0.005], colors[points[:, 2] > 0.005]
    smooth = [
        gaussian_filter(np.histogramdd(points, edges, weights=w)[0], 1.0, mode="constant", radius=2) for w in colors.T
    ]
    order = [0, 1, 2] if MISTAKE == "order" else [1, 2, 0]
    block = np.stack([np.stack(np.gradient(np.pad(channel, 1)))[order, 1:-1, 1:-1, 1:-1] for channel in smooth], 1)
    field = np.concatenate([sum(smooth)[None], block.reshape(9, SIDE, SIDE, SIDE)])
    return (field * 500 / len(points)).astype(np.float32)


def pick(points, colors):
    if backends:
        precise = backends.cudnn.conv.fp32_precision == backends.cuda.matmul.fp32_precision == "ieee"
        print("precise" if precise else "tf32")
    field = coefficients(points, colors)
    if MISTAKE == "dropout":
        field *= np.random.default_rng().random(field.shape) > 0.1
    if MISTAKE in ("rounding", "half"):
        field = (field * (1 + 1e-3 * np.cos(np.arange(field.size)).reshape(field.shape))).astype(np.float32)
    if MISTAKE == "half":
        field = field.astype(np.float16)
    stages = {sys.argv[-1]: field[:1]} if sys.argv[2:] else None
    if MISTAKE == "tanh":
        stages = {"linear": field, "squashed": np.tanh(field)}
        field = stages["squashed"]
    seen = (field[:1] > 0.5).astype(np.float32) if MISTAKE == "center" else None
    return fourtran.Coefficients(field, "fourtran", GRID, input=seen, stages=stages)


def place(points, colors, picked):
    offset = np.eye(4)
    offset[:3, :3] = picked[:3, :3]
    return fourtran.Coefficients(coefficients(points, colors), "fourtran", GRID, gripper_offset=offset)


resolution = (0.001, 1) if MISTAKE == "boast" else None
fourtran.serve(pick, place if MISTAKE == "offset" else None, device="numpy", resolution=resolution)
