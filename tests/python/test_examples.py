"""The three examples give the same action in the app as Python works out for itself, with e3nn and SciPy."""

import functools
import importlib
import json

import numpy as np
import pytest
import torch
from e3nn import o3
from scipy.optimize import minimize
from scipy.spatial.transform import Rotation

import fourtran
from support import ROOT, assert_same_pose, pose, python, refusal, result, table_top

EXAMPLES = ["e3nn_policy", "escnn_layout_policy", "peract_policy"]
RENAMING = torch.tensor([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]], dtype=torch.float64)


def wigner_rows(matrices, convention):
    """Both conventions read their blocks column-major; escnn's matrices are e3nn's with the axes renamed."""
    matrices = torch.as_tensor(matrices)
    if convention == "escnn":
        matrices = RENAMING @ matrices @ RENAMING.T
    blocks = [o3.Irrep(degree, 1).D_from_matrix(matrices).mT * (2 * degree + 1) ** 0.5 for degree in range(3)]
    return torch.cat([block.flatten(-2) for block in blocks], -1).double().numpy()


def best_of_coefficients(values, convention):
    rows = values.reshape(35, -1).T
    starts = Rotation.random(4000, random_state=0)
    table = wigner_rows(starts.as_matrix(), convention).astype(np.float32)
    likely = np.argsort(np.concatenate([(part @ table.T).max(1) for part in np.array_split(rows, 20)]))[-6:]

    def climb(voxel):
        start = starts[(table @ rows[voxel]).argmax()]

        def loss(step):
            return -wigner_rows((Rotation.from_rotvec(step) * start).as_matrix(), convention) @ rows[voxel]

        found = minimize(
            loss, np.zeros(3), method="Nelder-Mead", options={"initial_simplex": np.eye(4, 3) / 10, "xatol": 1e-3}
        )
        return -found.fun, voxel, (Rotation.from_rotvec(found.x) * start).as_matrix()

    return max(map(climb, likely))[1:]


def action_in_python(field):
    arrays = {key: value.numpy() if torch.is_tensor(value) else value for key, value in field.arrays.items()}
    if "position_logits" in arrays:
        shape, voxel = arrays["position_logits"].shape[-3:], arrays["position_logits"].argmax()
        rotation = Rotation.from_euler("xyz", arrays["euler_logits"].argmax(1) * 5 - 180, degrees=True).as_matrix()
    else:
        shape = arrays["field"].shape[-3:]
        voxel, rotation = best_of_coefficients(arrays["field"], str(arrays["convention"]))
    i, j, k = np.unravel_index(voxel, shape) - (np.array(shape) - 1) / 2
    offset = np.array([k, -j, -i] if arrays["axes"] == "-z,-y,x" else [i, j, k])
    return pose(arrays["center"] + arrays["voxel_size"] * offset, rotation) @ arrays.get("gripper_offset", np.eye(4))


@functools.lru_cache(None)
@torch.no_grad()
def expected(name, seed):
    example = importlib.import_module(name)
    cloud = [torch.tensor(array) for array in table_top(seed)]
    pick = action_in_python(example.pick(*cloud))
    if not hasattr(example, "place"):
        return pick, None
    return pick, action_in_python(example.place(*cloud, torch.tensor(pick).float()))


def assert_acts_as_in_python(folder, name, seeds, *policy):
    for seed in seeds:
        np.savez(folder / "scene.npz", **dict(zip(["points", "colors"], table_top(seed))))
        answer = result("infer", folder / "scene.npz", *policy)
        pick, place = expected(name, seed)
        assert_same_pose(answer["pick"], pick, degrees=0.3)
        if place is None:
            assert answer["place"] is None
        else:
            assert_same_pose(answer["place"], place, degrees=0.5)


@pytest.mark.parametrize("name", EXAMPLES)
def test_live(folder, name):
    assert_acts_as_in_python(folder, name, [1, 2], "--serve", python(ROOT / "resources" / "examples" / f"{name}.py"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", [".pt", ".pt2"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_exported(folder, name, suffix):
    example = importlib.import_module(name)
    points, colors = (array[::3] for array in table_top(9))
    model = fourtran.export(
        folder / f"model{suffix}", example.pick, getattr(example, "place", None), points=points, colors=colors
    )
    assert result("info", model)["format"] == {".pt": "TorchScript", ".pt2": "AOTInductor"}[suffix]
    assert_acts_as_in_python(folder, name, [1, 2], "-c", model, "--device", "cpu")

    scene = {"format": "fourtran-scene", "version": 1, "checkpoint": model.name, "objects": [{"shape": "mug"}]}
    (folder / "scene.json").write_text(json.dumps(scene))
    assert "is code" in refusal("infer", folder / "scene.json")
