"""Clouds, voxel grids and episodes, as their own libraries write them."""

import os
import pickle
import sys
import types

import numpy as np
import pytest
import safetensors.torch
import torch
from PIL import Image
from scipy.spatial.transform import Rotation

from support import SAMPLES, assert_same_pose, pose, python, refusal, result, table_top

POINTS, COLORS = table_top(1)
COLORS = (COLORS * 255).round() / 255
BYTES = (COLORS * 255).round().astype(np.uint8)


def seen(folder, *arguments):
    """The points and colours that a policy is given."""
    script = folder / "spy.py"
    script.write_text(
        "import sys, numpy as np, fourtran\n"
        "def pick(points, colors):\n"
        "    np.save(sys.argv[1], np.hstack([points, colors]))\n"
        "    return fourtran.Poses(np.eye(4))\n"
        "fourtran.serve(pick, device='numpy')\n"
    )
    result("infer", *arguments, "--serve", python(script, folder / "seen.npy"))
    return np.split(np.load(folder / "seen.npy"), 2, axis=1)


CLOUDS = {
    "six.npy": lambda path: np.save(path, np.hstack([POINTS, BYTES])),
    "channels_first.pt": lambda path: torch.save(torch.tensor(np.hstack([POINTS, COLORS])).T[None], path),
    "organised.npz": lambda path: np.savez(
        path, XYZ=POINTS.reshape(60, 90, 3), rgb=BYTES.reshape(60, 90, 3), K=np.eye(3)
    ),
    "image.npz": lambda path: np.savez(path, pcd=POINTS.T.reshape(3, 60, 90), color=COLORS.T.reshape(3, 60, 90)),
    "alpha.npz": lambda path: np.savez(
        path, point_cloud=POINTS, colors=np.pad(COLORS, [(0, 0), (0, 1)], constant_values=1)
    ),
    "nested.pt": lambda path: torch.save(
        {"obs": {"pos": torch.tensor(POINTS), "rgb": torch.tensor(BYTES)}, "t": 3}, path
    ),
    "lists.pkl": lambda path: path.write_bytes(pickle.dumps({"points": POINTS.tolist(), "colors": COLORS.tolist()})),
    "savetxt.xyz": lambda path: np.savetxt(path, np.hstack([POINTS, COLORS]), header="x y z r g b"),
}


@pytest.mark.parametrize("name", CLOUDS)
def test_a_cloud_is_the_same_in_every_form(folder, name):
    CLOUDS[name](folder / name)
    points, colors = seen(folder, folder / name)
    np.testing.assert_allclose(points, POINTS, atol=1e-7)
    np.testing.assert_allclose(colors, COLORS, atol=1e-6)


def test_millimetres_get_a_question_and_the_table_is_found_whichever_axis_is_up(folder):
    np.save(folder / "scan.npy", 1000 * np.stack([POINTS[:, 0], POINTS[:, 2] + 0.7, -POINTS[:, 1]], 1))
    assert "--unit mm" in refusal("infer", folder / "scan.npy", "-c", "place-cups")
    np.testing.assert_allclose(
        seen(folder, folder / "scan.npy", "--unit", "mm", "--up", "y")[0], POINTS + [0, 0, 0.7], atol=1e-6
    )
    support = result("info", folder / "scan.npy", "--unit", "mm", "--up", "y")["support"]
    np.testing.assert_allclose([*support["normal"], support["height"]], [0, 0, 1, 0.7], atol=0.005)


@pytest.mark.parametrize("channels_last", [False, True])
def test_a_voxel_grid_becomes_its_filled_voxels(folder, channels_last):
    grid = np.zeros((4, 8, 10, 12))
    grid[:, 1, 2, 3], grid[:, 7, 9, 0] = [0, 0, 0, 1], [1, 0.5, 0, 1]
    np.savez(
        folder / "g.npz", voxels=np.moveaxis(grid, 0, -1) if channels_last else grid, origin=[1, 0, 0], voxel_size=0.01
    )
    points, colors = seen(folder, folder / "g.npz")
    np.testing.assert_allclose(points, [[1.01, 0.02, 0.03], [1.07, 0.09, 0]], atol=1e-6)
    np.testing.assert_allclose(colors, [[0, 0, 0], [1, 0.5, 0]])
    np.save(folder / "g.npy", grid[3] == 0)
    assert result("info", folder / "g.npy")["points"] == 958


def test_pickles_are_never_executed(folder):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(folder / "ran"),)

    held = {"points": POINTS, "trap": Trap()}
    torch.save(held, folder / "a.pt")
    np.save(folder / "a.npy", held)
    (folder / "a.pkl").write_bytes(pickle.dumps(held))
    for name in ("a.pt", "a.npy", "a.pkl"):
        assert result("info", folder / name)["points"] == len(POINTS)
    assert not (folder / "ran").exists()
    pickle.loads((folder / "a.pkl").read_bytes())
    assert (folder / "ran").exists()


def test_a_state_dict_gets_its_tensors_and_the_way_in(folder):
    network = torch.nn.Sequential(torch.nn.Conv3d(10, 35, 3), torch.nn.BatchNorm3d(35))
    torch.save(network.state_dict(), folder / "plain.pth")
    torch.save(
        {"state_dict": network.state_dict(), "optimizer": torch.optim.Adam(network.parameters()).state_dict()},
        folder / "run.ckpt",
    )
    torch.save(network, folder / "whole.pt")
    safetensors.torch.save_file(network.state_dict(), folder / "w.safetensors")
    for name in ("plain.pth", "run.ckpt", "whole.pt", "w.safetensors"):
        facts = result("info", folder / name)
        assert facts["kind"] == "state_dict" and "float32 (35, 10, 3, 3, 3)" in facts["tensors"].values()
        for message in (refusal("infer", "place-cups", "-c", folder / name), refusal("infer", folder / name)):
            assert "(35, 10, 3, 3, 3)" in message and "fourtran.serve" in message and "fourtran.export" in message
    torch.save(network.state_dict(), folder / "old.pt", _use_new_zipfile_serialization=False)
    assert "before version 1.6" in refusal("info", folder / "old.pt")


def write_rlbench(episode, protocol, opens, monkeypatch):
    """A camera that looks straight down on a table at z = 0.75, with a block whose height tells the frame."""
    classes = {}
    for module, name in [("rlbench.demo", "Demo"), ("rlbench.backend.observation", "Observation")]:
        for depth in range(module.count(".") + 1):
            parent = module.rsplit(".", depth)[0]
            monkeypatch.setitem(sys.modules, parent, sys.modules.get(parent, types.ModuleType(parent)))
        classes[name] = type(name, (types.SimpleNamespace,), {"__module__": module})
        setattr(sys.modules[module], name, classes[name])
    misc = {
        "front_camera_extrinsics": pose([0.25, 0, 1.75], np.diag([1.0, -1, -1])),
        "front_camera_intrinsics": np.array([[-60.0, 0, 24], [0, -60, 16], [0, 0, 1]]),
        "front_camera_near": 0.01,
        "front_camera_far": 4.5,
    }
    grippers, observations = [], []
    for kind in ("front_depth", "front_rgb"):
        (episode / kind).mkdir(parents=True)
    for frame, is_open in enumerate(opens):
        turn = Rotation.from_rotvec([0.1 * frame, 2, 0])
        position = [0.2, 0.01 * frame, 1.4 if frame in (0, 5) else 0.8]
        grippers.append(pose(position, turn.as_matrix()))
        state = {
            "gripper_open": np.float64(is_open),
            "gripper_pose": np.r_[position, turn.as_quat()],
            "front_rgb": None,
        }
        observations.append(classes["Observation"](misc=misc, joint_velocities=np.zeros(7), **state))
        depth, color = np.ones((32, 48)), np.zeros((32, 48, 3), np.uint8)
        depth[4, 6], color[4, 6] = 0.9 - 0.01 * frame, [255, 0, 51]
        code = ((depth - 0.01) / 4.49 * (2**24 - 1)).round().astype(np.uint32)
        Image.fromarray(np.stack([code >> 16, code >> 8, code], -1).astype(np.uint8)).save(
            episode / "front_depth" / f"{frame}.png"
        )
        Image.fromarray(color).save(episode / "front_rgb" / f"{frame}.png")
    demo = classes["Demo"](_observations=observations, random_seed=np.random.RandomState(0).get_state())
    (episode / "low_dim_obs.pkl").write_bytes(pickle.dumps(demo, protocol))
    return grippers


@pytest.mark.parametrize("protocol", [3, 4])
def test_rlbench_episodes_open_with_their_poses_and_a_clear_frame(folder, protocol, monkeypatch):
    episodes = folder / "stack_blocks" / "variation0" / "episodes"
    grippers = write_rlbench(episodes / "episode2", protocol, [1, 1, 0, 0, 1, 1, 1, 0, 0], monkeypatch)
    write_rlbench(episodes / "episode10", protocol, [1, 0, 1], monkeypatch)
    steps = result("info", folder / "stack_blocks")["steps"]
    assert [(step["name"][-2:], step["frame"]) for step in steps] == [("e2", 0), ("e2", 5), ("10", 0)]
    for step, (pick, place) in zip(steps, [(2, 4), (7, 8)]):
        assert_same_pose(step["pick"], grippers[pick])
        assert_same_pose(step["place"], grippers[place])
    for options, frame in [([], 0), (["--step", 1], 5), (["--frame", 3], 3)]:
        points, colors = seen(folder, episodes / "episode2" / "low_dim_obs.pkl", *options)
        block, z = 4 * 48 + 6, 0.9 - 0.01 * frame
        np.testing.assert_allclose(np.delete(points, block, 0)[:, 2], 0.75, atol=1e-5)
        np.testing.assert_allclose(points[block], [0.25 + 18 * z / 60, -12 * z / 60, 1.75 - z], atol=1e-5)
        np.testing.assert_allclose(colors[block], [1, 0, 0.2], atol=1e-6)
    assert "no frame 9" in refusal("info", episodes / "episode2", "--frame", 9)


def test_edf_poses_move_to_the_fingertips_in_the_files_own_unit(folder):
    for step, row in enumerate([[0, 1, 0, 0, 10, 20, 30], [1, 0, 0, 0, 0, 0, 5]]):
        held = {"target_poses": {"poses": [row]}, "scene_pcd": {"points": 100 * POINTS + step, "colors": COLORS}}
        for part, tensors in held.items():
            path = folder / "data" / "demo_0" / f"step_{step}" / part
            path.mkdir(parents=True)
            (path / "metadata.yaml").write_text("__type__: SE3\r\nunit_length: 1 [cm]\r\n")
            for name, values in tensors.items():
                torch.save(torch.tensor(values, dtype=torch.float32), path / f"{name}.pt")
    (step,) = result("info", folder)["steps"]
    np.testing.assert_allclose(np.array(step["pick"])[:3, 1:], [[1, 0, 0.1], [0, 0, 0.2], [0, -1, 0.16]], atol=1e-6)
    np.testing.assert_allclose(np.array(step["place"])[:3, 3], [0, 0, 0.19], atol=1e-6)
    np.testing.assert_allclose(seen(folder, folder, "--frame", 1)[0], POINTS + 0.01, atol=1e-6)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the folder of outside samples is absent")
def test_outside_samples_open_with_their_stated_facts():
    def size(facts):
        return np.diff(facts["bounds"], axis=0)[0]

    for name in ("textured.obj", "nontextured.stl"):
        mug = result("info", SAMPLES / "ycb_mug" / name)
        assert mug["triangles"] == 16384
        np.testing.assert_allclose(size(mug), [0.117, 0.093, 0.082], atol=1e-3)
    assert size(result("info", SAMPLES / "ndf_rack.stl"))[2] == pytest.approx(0.387, abs=1e-3)
    # The hand is widest along y, and its fingers' rail is at the top of z.
    np.testing.assert_allclose(size(result("info", SAMPLES / "panda_hand_z_up.dae")), [0.063, 0.205, 0.092], atol=1e-3)
    np.testing.assert_allclose(size(result("info", SAMPLES / "ravens_disk_mm.obj", "--unit", "mm")), [0.06, 0.06, 0.01])
    assert "--unit mm" in refusal("infer", SAMPLES / "ravens_disk_mm.obj", "-c", "place-cups")
    for name, count in [("riemann_table.npz", 8192), ("pcl_table_mug.pcd", 209280), ("gpd_can.pcd", 4467)]:
        assert result("info", SAMPLES / name)["points"] == count
    # Most of that scan is the room, which is lower than the table. The camera is above the table.
    assert result("info", SAMPLES / "pcl_table_mug.pcd")["support"]["normal"][2] < -0.5
    steps = result("info", SAMPLES / "edf_single_mug")["steps"]
    assert len({str(step["pick"]) for step in steps}) == len({str(step["place"]) for step in steps}) == 10
    for index, step in enumerate(steps):
        cloud = torch.load(SAMPLES / f"edf_single_mug/data/demo_{index}/step_0/scene_pcd/points.pt").numpy()
        assert step["points"] == len(cloud)
        assert np.linalg.norm(cloud - np.array(step["pick"])[:3, 3], axis=1).min() < 0.02
