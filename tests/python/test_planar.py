"""Height maps, depth images and planar fields, as NumPy, Pillow and PyTorch make them."""

import json

import numpy as np
import pytest
import torch
from PIL import Image
from scipy.spatial.transform import Rotation

from support import assert_same_pose, pose, refusal, result, run

PIXEL = 0.003125
DOWN = np.diag([1.0, -1, -1])
ANGLES = np.radians([0, 10, 90, 180, 250])


def turn(angle):
    return Rotation.from_euler("z", angle).as_matrix()


def ell(x, y, margin):
    """Two bars of 80 x 30 mm from the origin, widened by the margin."""
    inside = (x > -margin) & (y > -margin) & (x < 0.08 + margin) & (y < 0.08 + margin)
    return inside & ((x < 0.03 + margin) | (y < 0.03 + margin))


BLOCK, FIXTURE = pose([0.05, -0.3, 0], turn(0.4)), pose([-0.1, 0.2, 0], turn(2.5))


def draw(x, y):
    """Heights and colours of block-insertion, with a red block as in Ravens, at points of the table."""
    points = np.stack([x, y, np.zeros_like(x), np.ones_like(x)], -1)
    block, fixture = ((points @ np.linalg.inv(frame).T)[..., :2].transpose(2, 0, 1) for frame in (BLOCK, FIXTURE))
    heights = 0.04 * ell(*block, 0) + 0.02 * (ell(*fixture, 0.013) & ~ell(*fixture, 0.003))
    colors = np.array([[140, 128, 115], [168, 171, 179], [255, 87, 89]], np.uint8)[np.rint(heights / 0.02).astype(int)]
    return heights, colors


def ravens_map():
    return draw(*np.meshgrid(PIXEL * (np.arange(160) - 79.5), PIXEL * (np.arange(320) - 159.5)))


def assert_inserts(answer, metres=0.002):
    motion = np.array(answer["place"]) @ np.linalg.inv(answer["pick"])
    assert_same_pose(motion @ BLOCK, FIXTURE, metres, 2)
    assert abs(answer["pick"][2][3] - 0.04) < 0.002


@pytest.mark.parametrize("form", ["six channels", "channels first", "keys", "millimetres"])
def test_a_height_map_opens_from_an_array(folder, form):
    heights, colors = ravens_map()
    path = folder / ("map.npy" if "channels" in form else "map.npz")
    if form == "six channels":
        np.save(path, np.dstack([colors, heights, heights, heights]).astype(np.float32))
    elif form == "channels first":
        np.save(path, np.dstack([colors / 255, heights]).transpose(2, 0, 1)[None])
    elif form == "keys":
        np.savez(path, HeightMap=heights[..., None], cmap=colors)
    else:
        np.savez(path, heights=np.rint(1000 * heights).astype(np.uint16), color=colors)
    assert result("info", path)["points"] == 320 * 160
    assert_inserts(result("infer", path, "-c", "block-insertion"))


def save_images(folder, heights, colors):
    depths = np.rint(1000 * (1.5 - heights)).astype(np.uint16)
    depths[::37, ::11] = 0
    Image.fromarray(depths).save(folder / "depth.PNG")
    Image.fromarray(colors).save(folder / "color.png")
    return folder / "color.png", folder / "depth.PNG"


def test_a_colour_image_opens_with_its_depth_image(folder):
    color, depth = save_images(folder, *(np.flipud(image) for image in ravens_map()))
    for order in [(color, depth), (depth, color)]:
        assert_inserts(result("infer", *order, "-c", "block-insertion"))
    reading = {"color_image": color.name}
    scene = {"format": "fourtran-scene", "version": 1, "objects": [{"file": depth.name, "reading": reading}]}
    (folder / "scene.json").write_text(json.dumps(scene))
    assert_inserts(result("infer", folder / "scene.json", "-c", "block-insertion"))

    assert "together with its depth image" in refusal("infer", color, "-c", "block-insertion")
    assert "--depth-scale" in refusal("info", depth, "--depth-scale", 1)
    Image.new("RGB", (10, 20)).save(color)
    assert "its colours are 20 x 10" in refusal("infer", color, depth, "-c", "block-insertion")
    depth.write_bytes(depth.read_bytes()[:200])
    refusal("info", depth)


def test_a_focal_length_undoes_the_perspective(folder):
    across, down = np.meshgrid((np.arange(320) - 159.5) / 800, (np.arange(480) - 239.5) / 800)
    heights, colors = draw(1.5 * across, -1.5 * down)
    heights[:] = 0
    for top in (0.02, 0.04):
        level, painted = draw((1.5 - top) * across, -(1.5 - top) * down)
        heights[level == top], colors[level == top] = top, painted[level == top]
    answer = result("infer", *save_images(folder, heights, colors), "--focal-length", 800, "-c", "block-insertion")
    assert_inserts(answer)


def sample(folder, path, *options):
    np.save(folder / "turns.npy", [turn(angle) for angle in ANGLES])
    return result("sample", path, "--voxel", "3,50", "--rotations", folder / "turns.npy", *options)["values"]


@pytest.mark.parametrize("degree", [3, 20])
def test_escnn_coefficients_are_read_as_its_irreps_give_them(folder, degree):
    field = np.random.default_rng(0).normal(size=(2 * degree + 1, 48, 64))
    np.save(folder / "f.npy", field)
    np.save(folder / "batch.npy", np.stack([0 * field, field]).transpose(0, 2, 3, 1))
    # The first column of each irrep, which is the turn by m times the angle, times the root of its size.
    basis = [[1, *np.sqrt(2) * np.ravel([turn(m * a)[:2, 0] for m in range(1, degree + 1)])] for a in ANGLES]
    expected = basis @ field[:, 3, 50]
    np.testing.assert_allclose(sample(folder, folder / "f.npy", "--convention", "escnn"), expected, atol=1e-9)
    batched = sample(folder, folder / "batch.npy", "--convention", "escnn", "--planar", "--step", 1)
    np.testing.assert_allclose(batched, expected, atol=1e-9)
    assert "--axes=-y,x" in refusal("infer", folder / "f.npy", "--convention", "escnn")
    assert "no planar form" in refusal("infer", folder / "f.npy", "--convention", "e3nn")


def test_one_channel_for_each_rotation_acts_on_its_best_one(folder):
    logits = np.zeros((320, 160, 36), np.float32)
    logits[200, 40, 3] = 20
    np.save(folder / "f.npy", logits)
    at = [PIXEL * (40 - 79.5), PIXEL * (200 - 159.5), 0]
    assert_same_pose(result("infer", folder / "f.npy")["pick"], pose(at, turn(np.pi / 6) @ DOWN))
    clockwise = result("infer", folder / "f.npy", "--convention", "channels-clockwise")
    assert_same_pose(clockwise["pick"], pose(at, turn(-np.pi / 6) @ DOWN))

    heights, colors = ravens_map()
    np.savez(folder / "both.npz", logits=logits.transpose(2, 0, 1), height_map=heights, colors=colors)
    facts = result("info", folder / "both.npz")
    assert (facts["group"], facts["points"], facts["voxels"]) == ("SO(2)", 320 * 160, [320, 160, 1])
    result("render", folder / "both.npz", "--view", "map", "-o", folder / "polar.svg")
    rows = np.loadtxt(folder / "polar.svg.csv", delimiter=",", skiprows=1)
    assert len(rows) == 36 and rows[rows[:, 1].argmax(), 0] == pytest.approx(30)


def test_a_field_lies_on_its_own_map_pixel_for_pixel(folder):
    heights, colors = ravens_map()
    row, column = np.argwhere(heights == 0.04)[200]
    field = np.zeros((9, 320, 160))
    field[:2, row, column] = 30
    np.save(folder / "f.npy", field)
    np.save(folder / "map.npy", np.dstack([colors, heights, heights, heights]))
    np.savez(folder / "escnn.npz", field=field, convention="escnn", axes="-y,x")
    for files in [
        (folder / "f.npy", folder / "map.npy", "--convention", "channels"),
        (folder / "f.npy", *save_images(folder, heights, colors), "--convention", "fourtran"),
        (folder / "escnn.npz", folder / "map.npy"),
    ]:
        assert result("infer", *files)["pick"][2][3] == pytest.approx(0.04, abs=0.001)


@pytest.mark.parametrize("phase", ["pick", "place"])
def test_a_saved_planar_field_gives_its_action_again(folder, phase):
    live = result("infer", "block-insertion:3", "--save-field", folder / "f.npz", "--phase", phase)
    assert np.load(folder / "f.npz")["field"].shape == (33, 160, 320)
    assert_same_pose(result("infer", folder / "f.npz")[phase], live[phase], 0.004, 4)


def test_a_pair_tells_which_way_the_channels_turn(folder):
    """A group convolution with four turned copies of one filter. Its images have y upwards."""
    torch.manual_seed(0)
    image, kernel = torch.randn(1, 1, 40, 40), torch.randn(1, 1, 5, 5)
    copies = torch.cat([kernel.rot90(k, (2, 3)) for k in range(4)])
    for name, given in [("a", image), ("b", image.rot90(1, (2, 3)))]:
        np.save(folder / f"{name}.npy", torch.nn.functional.conv2d(given, copies)[0].numpy())
    np.save(folder / "r.npy", turn(np.pi / 2))
    pair = ["check", "--pair", folder / "a.npy", folder / "b.npy", "--rotation", folder / "r.npy", "--axes=-y,x"]
    assert result(*pair, "--convention", "channels")["passed"]
    assert [reading["convention"] for reading in result(*pair)["readings"]].count("channels") == 4
    assert run(*pair, "--convention", "channels-clockwise").returncode == 1


def test_height_maps_with_poses_train_a_planar_policy(folder):
    heights, colors = ravens_map()
    grasp = pose([0.05, 0.015, 0.04], DOWN)
    (folder / "set").mkdir()
    np.savez(folder / "set" / "0.npz", height_map=heights, colors=colors, pick=BLOCK @ grasp, place=FIXTURE @ grasp)
    checkpoint = folder / "own.safetensors"
    result("train", "--data", folder / "set", "--planar", "--same-object", "--steps", 300, "-o", checkpoint)
    assert result("info", checkpoint)["group"] == "SO(2)"
    assert result("eval", "--data", folder / "set", "-c", checkpoint)["success_rate"] == 1
    assert result("eval", "--task", "block-insertion", "--episodes", 10, "-c", checkpoint)["success_rate"] >= 0.9
