"""Demonstrations of grasping a cube or a bottle from above, for a policy whose answer has several equal modes.

python symmetric_grasps.py cube demos
fourtran train --data demos -o cube.safetensors
fourtran demos/unseen/scene.npz -c cube.safetensors
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import numpy as np

DOWN = np.diag([-1.0, 1.0, -1.0, 1.0])
# The fingertips' height, and how many grasps there are in a turn. Any turn suits the bottle.
GRASPS = {"cube": (0.03, 4), "bottle": (0.17, 3600)}


def standing(x: float, y: float, z: float, yaw: float) -> Any:
    cosine, sine = np.cos(yaw), np.sin(yaw)
    return np.array([[cosine, -sine, 0, x], [sine, cosine, 0, y], [0, 0, 1, z], [0, 0, 0, 1]])


def box(size: tuple[float, float, float], random: np.random.Generator) -> Any:
    """Points on its top and sides."""
    points = random.uniform(-0.5, 0.5, (8000, 3))
    axes = np.abs(points).argmax(1)
    points[np.arange(len(points)), axes] = np.sign(points[np.arange(len(points)), axes]) / 2
    return (points[points[:, 2] > -0.5] + [0, 0, 0.5]) * size


def bottle(random: np.random.Generator) -> Any:
    along, angle = random.uniform(0, 0.205, 12000), random.uniform(0, 2 * np.pi, 12000)
    radius = np.interp(along, [0, 0.1, 0.14, 0.19, 0.205], [0.03, 0.03, 0.013, 0.013, 0])
    return np.stack([radius * np.cos(angle), radius * np.sin(angle), np.minimum(along, 0.19)], 1)


def demonstration(shape: str, random: np.random.Generator) -> dict[str, Any]:
    height, grasps = GRASPS[shape]
    start = standing(random.uniform(-0.1, 0.1), random.uniform(-0.25, -0.1), 0, random.uniform(0, 2 * np.pi))
    pad = standing(random.uniform(-0.1, 0.1), random.uniform(0.1, 0.25), 0, random.uniform(0, 2 * np.pi))
    parts = [
        (box((0.05, 0.05, 0.05), random) if shape == "cube" else bottle(random), start, (0.1, 0.65, 0.6)),
        (box((0.09, 0.09, 0.02), random), pad, (0.8, 0.55, 0.3)),
        (random.uniform(-1, 1, (40000, 3)) * [0.25, 0.38, 0], np.eye(4), (0.3, 0.32, 0.37)),
    ]
    grasp = standing(0, 0, height, 2 * np.pi * int(random.integers(grasps)) / grasps) @ DOWN
    return {
        "points": np.concatenate([points @ pose[:3, :3].T + pose[:3, 3] for points, pose, _ in parts]),
        "colors": np.concatenate([np.tile(color, (len(points), 1)) for points, _, color in parts]),
        "pick": start @ grasp,
        "place": pad @ standing(0, 0, 0.02, 0) @ grasp,
    }


def write_demonstrations(shape: str, folder: Path, seed: int = 0) -> None:
    random = np.random.default_rng(seed)
    (folder / "unseen").mkdir(parents=True, exist_ok=True)
    for name in [*(f"demo_{index}.npz" for index in range(20)), "unseen/scene.npz"]:
        np.savez(folder / name, **demonstration(shape, random))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in GRASPS:
        sys.exit("usage: symmetric_grasps.py cube|bottle FOLDER")
    write_demonstrations(sys.argv[1], Path(sys.argv[2]))
