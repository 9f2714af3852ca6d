"""Saved fields, as NumPy, PyTorch and safetensors write them, against values from e3nn, escnn and SymPy."""

import json
import pickle
from collections import OrderedDict

import numpy as np
import pytest
import safetensors.torch
import torch
from scipy.spatial.transform import Rotation

import fourtran
from support import DATA, assert_same_pose, pose, refusal, result, run, table_top

SIGNALS = json.loads((DATA / "signals.json").read_text())
ROTATIONS = np.array(SIGNALS["rotations"])
VOXEL = (1, 2, 3)


def signal(name):
    stored = SIGNALS[name]["coefficients"]
    vector = np.array(stored["re"]) + 1j * np.array(stored["im"]) if name == "complex" else np.array(stored)
    field = np.random.default_rng(0).normal(size=(84, 2, 3, 5)).astype(vector.dtype)
    field[(slice(None), *VOXEL)] = vector
    return field


def sample(folder, path, *options, rotations=ROTATIONS, how=result):
    np.save(folder / "rotations.npy", rotations)
    answer = how("sample", path, "--voxel", "1,2,3", "--rotations", folder / "rotations.npy", *options)
    return answer["values"] if how is result else answer


@pytest.mark.parametrize("name", ["e3nn", "escnn", "complex"])
def test_sample_matches_the_reference(folder, name):
    np.save(folder / "f.npy", signal(name))
    assert (
        np.abs(np.subtract(sample(folder, folder / "f.npy", "--convention", name), SIGNALS[name]["values"])).max()
        < 1e-11
    )


def test_the_other_conventions_and_the_score_scale_follow_from_those(folder):
    np.save(folder / "f.npy", signal("e3nn"))
    inverse = ROTATIONS.transpose(0, 2, 1)
    values = sample(
        folder, folder / "f.npy", "--convention", "e3nn-irreps", "--score-scale", 84**-0.5, rotations=inverse
    )
    np.testing.assert_allclose(values, SIGNALS["e3nn"]["values_normalized"], atol=1e-11)
    blocks = np.split(np.arange(84), [1, 10, 35])
    transposed = np.concatenate([block.reshape(side, side).T.ravel() for block, side in zip(blocks, [1, 3, 5, 7])])
    np.savez(folder / "f.npz", field=signal("escnn")[transposed], convention="FourTran")
    np.testing.assert_allclose(sample(folder, folder / "f.npz"), SIGNALS["escnn"]["values"], atol=1e-11)


def last(field):
    return np.moveaxis(field, 0, -1)


def save_pickle(path, value, protocol):
    path.write_bytes(pickle.dumps(value, protocol))


WRITERS = {
    "fortran.npy": (1e-11, lambda path, f: np.save(path, np.asfortranarray(f))),
    "last.npy": (1e-11, lambda path, f: np.save(path, np.ascontiguousarray(last(f)))),
    "last_fortran.npy": (1e-11, lambda path, f: np.save(path, np.asfortranarray(last(f)))),
    "big_endian.npy": (1e-4, lambda path, f: np.save(path, f.astype(">c8" if np.iscomplexobj(f) else ">f4")[None])),
    "dictionary.npy": (1e-11, lambda path, f: np.save(path, {"epoch": 3, "out": f})),
    "stored.npz": (1e-11, lambda path, f: np.savez(path, loss=0.5, output=f)),
    "deflated.npz": (1e-11, lambda path, f: np.savez_compressed(path, last(f)[None])),
    "tensor.pt": (1e-11, lambda path, f: torch.save(torch.tensor(f), path)),
    "view.pt": (1e-11, lambda path, f: torch.save(torch.tensor(np.stack([last(f)] * 2))[1].movedim(-1, 0), path)),
    "nested.PT": (1e-11, lambda path, f: torch.save(OrderedDict(a=[{"b": torch.nn.Parameter(torch.tensor(f))}]), path)),
    "numpy.pt": (1e-11, lambda path, f: torch.save({"field": f}, path)),
    "protocol_5.pkl": (1e-11, lambda path, f: save_pickle(path, {"field": np.asfortranarray(f)}, 5)),
    "single.safetensors": (
        1e-4,
        lambda path, f: safetensors.torch.save_file(
            {"x": torch.tensor(f.astype("c8" if np.iscomplexobj(f) else "f4"))}, path
        ),
    ),
}
REAL_WRITERS = {
    "half.npy": (0.05, lambda path, f: np.save(path, f.astype(np.float16))),
    "half.pt": (0.05, lambda path, f: torch.save(torch.tensor(f).half(), path)),
    "bfloat.safetensors": (0.3, lambda path, f: safetensors.torch.save_file({"x": torch.tensor(f).bfloat16()}, path)),
}


@pytest.mark.parametrize(
    ("file", "name"), [(file, "e3nn") for file in {**WRITERS, **REAL_WRITERS}] + [(file, "complex") for file in WRITERS]
)
def test_every_container_type_and_order_gives_the_same_field(folder, file, name):
    tolerance, write = {**WRITERS, **REAL_WRITERS}[file]
    # Voxel (1, 2, 3) stands out, so that the window's path through the numbers must find it too.
    field = signal(name)
    write(folder / file, field * np.pad([[[1]]], [(1, 0), (2, 0), (3, 1)], constant_values=0.1))
    np.testing.assert_allclose(
        sample(folder, folder / file, "--convention", name), SIGNALS[name]["values"], atol=tolerance
    )
    best = np.array(
        result("infer", folder / file, "--convention", name, "--origin", "0,0,0", "--voxel-size", 0.5)["pick"]
    )
    np.testing.assert_allclose(best[:3, 3], 0.5 * np.array(VOXEL))
    rivals = np.concatenate([[best[:3, :3]], Rotation.random(3000, random_state=1).as_matrix()])
    assert np.argmax(sample(folder, folder / file, "--convention", name, rotations=rivals)) == 0


@pytest.mark.parametrize(("library", "convention"), [("escnn", "escnn"), ("e3nn", "e3nn-irreps")])
def test_reference_networks_open_the_right_way_round(library, convention):
    path = DATA / f"{library}_network.npz"
    turn = pose([0, 0, 0], np.load(path)["rotation"])

    def best(key, *options):
        return np.array(result("infer", path, "--key", key, *(options or ["--convention", convention]))["pick"])

    assert_same_pose(best("output_rotated"), turn @ best("output"))
    # Read in another way, the same files must not pass.
    wrong = ["--convention", "e3nn"] if library == "e3nn" else ["--convention", "escnn", "--axes", "x,y,z"]
    assert np.abs(best("output_rotated", *wrong) - turn @ best("output", *wrong)).max() > 0.01


def test_nothing_ambiguous_is_guessed(folder):
    assert "--key output | --key output_rotated" in refusal("infer", DATA / "e3nn_network.npz")
    assert "--convention e3nn-irreps" in refusal("infer", DATA / "e3nn_network.npz", "--key", "output")
    assert "--key output" in result("info", DATA / "e3nn_network.npz")["needs"]
    np.save(folder / "f.npy", np.random.default_rng(0).normal(size=(35, 4, 6, 10)))
    assert "--coefficients first | --coefficients last" in sample(folder, folder / "f.npy", how=refusal)
    facts = result("info", folder / "f.npy", "--coefficients", "last", "--convention", "e3nn")
    assert (facts["band_limit"], facts["voxels"]) == (1, [35, 4, 6])
    assert "--axes=-z,-y,x" in refusal("infer", folder / "f.npy", "--coefficients", "first", "--convention", "escnn")
    assert "no origin" in run("infer", folder / "f.npy", "--coefficients", "first", "--convention", "e3nn").stderr
    np.save(folder / "f.npy", np.stack([0 * signal("e3nn"), signal("e3nn")]))
    assert "batch of 2" in sample(folder, folder / "f.npy", "--convention", "e3nn", how=refusal)
    np.testing.assert_allclose(
        sample(folder, folder / "f.npy", "--convention", "e3nn", "--step", 1), SIGNALS["e3nn"]["values"]
    )


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"field": np.zeros((36, 2, 3, 5))}, "1, 10, 35, 84"),
        ({"field": np.full((10, 2, 3, 5), np.inf)}, "NaN or infinity"),
        ({"field": np.zeros((10, 2, 3, 5), complex)}, "is complex"),
        ({"field": np.zeros((10, 2, 3, 5)), "index_to_xyz": np.ones((3, 3))}, "index_to_xyz"),
        ({"field": np.zeros((10, 2, 3, 5)), "voxel_size": [0.01, 0.01, 0.02]}, "cubes"),
        ({"logits": np.zeros((2, 2, 3, 5)), "rotations": np.eye(4)[:2]}, "quaternions_xyzw"),
        ({"logits": np.zeros((2, 2, 3, 5)), "rotations": [np.eye(3), -np.eye(3)]}, "entry 1"),
        ({"poses": np.zeros((5, 7))}, "4 x 4"),
    ],
)
def test_bad_fields_name_the_cause(folder, arrays, cause):
    np.savez(folder / "f.npz", convention="e3nn", **arrays)
    assert cause in refusal("infer", folder / "f.npz")


def test_logits_keep_to_their_own_bins(folder):
    bins = Rotation.random(35, random_state=2)
    logits = np.random.default_rng(3).normal(size=(35, 4, 6, 5))
    logits[:, 0] = -np.inf
    np.savez(
        folder / "f.npz", q=logits, quaternions_xyzw=bins.as_quat(), origin=[1, 2, 3], voxel_size=0.1, axes="y,-x,z"
    )
    k, i, j, z = np.unravel_index(logits.argmax(), logits.shape)
    assert_same_pose(
        result("infer", folder / "f.npz")["pick"], pose([1 - j / 10, 2 + i / 10, 3 + z / 10], bins[k].as_matrix())
    )
    np.testing.assert_allclose(
        sample(folder, folder / "f.npz", rotations=bins.as_matrix()), logits[:, 1, 2, 3], atol=1e-6
    )


def test_a_logged_rollout_opens_without_its_model(folder):
    points, colors = table_top(0)
    turns = Rotation.random(4, random_state=4).as_matrix()
    poses = [pose([0.1 * index, 0, 0.1], turn) for index, turn in enumerate(turns)]
    logits = torch.zeros(4, 3, 5, 7, requires_grad=True) + (torch.arange(420).reshape(4, 3, 5, 7) == 262)
    for step in range(11):
        fourtran.log_step(
            folder / "rollout",
            torch.tensor(points),
            colors,
            pick_field=fourtran.RotationLogits(logits, turns, fourtran.Grid((0, 0, 0.01 * step), 0.02)),
            place_field=fourtran.Poses(poses, [0, 3, 1, 2]),
            executed_pick=poses[0],
            executed_place=poses[1],
            expert_pick=poses[2],
            expert_place=poses[3],
            success=step == 10,
        )
    steps = result("info", folder / "rollout")["steps"]
    assert [step["success"] for step in steps] == [False] * 10 + [True]
    for key, expected in zip(["executed_pick", "executed_place", "pick", "place"], poses):
        assert_same_pose(steps[10][key], expected)
    answer = result("infer", folder / "rollout", "--step", 10)
    assert_same_pose(answer["pick"], pose([0, 0, 0.1], turns[2]))
    assert_same_pose(answer["place"], poses[1])
    assert result("render", folder / "rollout", "-o", folder / "step.png")["path"]


def test_a_failed_save_leaves_the_old_file(folder):
    fourtran.save_field(folder / "f.npz", fourtran.Poses(np.eye(4)))
    with pytest.raises(TypeError, match="object"):
        fourtran.save_field(folder / "f.npz", fourtran.Poses(pose([1, 0, 0])), points=object())
    assert [path.name for path in folder.iterdir()] == ["f.npz"]
    assert_same_pose(result("infer", folder / "f.npz")["pick"], np.eye(4))


def test_a_saved_place_reopens_as_a_place(folder):
    live = result(
        "infer", "gear-insertion:305", "--save-field", folder / "f.npz", "--phase", "place", "--level", "coarse"
    )
    saved = result("infer", folder / "f.npz")
    assert_same_pose(saved["pick"], live["pick"])
    # The coarse level's cells are 19 mm, and a gear has many equal turns.
    assert_same_pose(saved["place"], live["place"], metres=0.08, degrees=180)
    assert np.dot(np.array(saved["place"])[:3, 2], np.array(live["place"])[:3, 2]) > 0.9
