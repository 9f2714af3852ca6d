"""`render`: figures for a paper, on trained, saved and live fields."""

import csv
import re
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

import fourtran
from support import python, refusal, result, run, table_top
from symmetric_grasps import write_demonstrations

PLOTS = ["map", "ball", "poles", "power", "blocks"]
GRID = fourtran.Grid((0, 0, 0.15), 0.01)


def numbers(rendered):
    with Path(rendered["numbers"]).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def trained_modes(folder, shape):
    write_demonstrations(shape, folder / "demos", seed=4)
    result("train", "--data", folder / "demos", "--steps", 1000, "-o", folder / "model.safetensors")
    scene = folder / "demos" / "unseen" / "scene.npz"
    drawn = result("render", scene, "-c", folder / "model.safetensors", "--view", "map", "-o", folder / "map.png")
    print(shape, [(mode["mass"], mode["spread_degrees"]) for mode in drawn["voxels"][0]["modes"]])
    return drawn["voxels"][0]["modes"], np.load(scene)["pick"][:3, :3]


def test_a_cube_has_four_equal_grasps(folder):
    modes, label = trained_modes(folder, "cube")
    turns = Rotation.from_matrix([label.T @ np.array(mode["pose"])[:3, :3] for mode in modes[:4]])
    quarters = Rotation.from_rotvec([[0, 0, angle] for angle in range(0, 360, 90)], degrees=True)
    assert all(np.degrees((turns * quarter.inv()).magnitude().min()) < 10 for quarter in quarters)
    assert all(0.15 < mode["mass"] < 0.35 and mode["ring_axis"] is None for mode in modes[:4])


def test_a_bottle_has_a_ring(folder):
    modes, _ = trained_modes(folder, "bottle")
    assert modes[0]["mass"] > 0.95 and modes[0]["ring_axis"][2] > np.cos(np.radians(10))


@pytest.mark.parametrize("view", [*PLOTS, "pipeline"])
def test_each_plot_is_fit_for_a_page(folder, view):
    millimetres = 170 if view == "pipeline" else 85
    for extension in ("png", "svg", "pdf"):
        rows = numbers(result("render", "place-cups:3", "--view", view, "-o", folder / f"plot.{extension}"))
    image = Image.open(folder / "plot.png")
    assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(millimetres, abs=0.1)
    assert image.getpixel((1, 1))[3] == 0 and (np.array(image)[..., 3] == 0).mean() > 0.3

    svg = ElementTree.parse(folder / "plot.svg").getroot()
    assert float(svg.get("width").removesuffix("mm")) == pytest.approx(millimetres, abs=0.1)
    words = " ".join("".join(text.itertext()) for text in svg.findall(".//{*}text"))
    assert ("lifted copies" if view == "pipeline" else "fine level") in words

    pdf = (folder / "plot.pdf").read_bytes()
    assert float(re.search(rb"/MediaBox \[0 0 ([\d.]+)", pdf)[1]) / 72 * 25.4 == pytest.approx(millimetres, abs=0.4)
    streams = [zlib.decompressobj().decompress(found) for found in re.findall(rb"stream\n(x.*?)endstream", pdf, re.S)]
    assert b"/FontFile2" in pdf and any(b" Tj" in stream for stream in streams)
    assert len(rows) > 6
    if view in ("map", "poles"):
        assert sum(float(row["probability"]) for row in rows) == pytest.approx(1 if view == "map" else 3, abs=1e-3)


def test_the_numbers_are_the_fields_own(folder):
    values = np.random.default_rng(1).normal(size=(35, 3, 4, 5))
    fourtran.save_field(folder / "f.npz", fourtran.Coefficients(values, "fourtran", GRID))
    options = ["--voxel", "1,2,3", "--compare-voxel", "2,0,4", "-o", folder / "plot.svg"]
    blocks = numbers(result("render", folder / "f.npz", "--view", "blocks", *options))
    np.testing.assert_allclose(
        [float(row["coefficient"]) for row in blocks], [*values[:, 1, 2, 3], *values[:, 2, 0, 4]], rtol=1e-6
    )
    powers = numbers(result("render", folder / "f.npz", "--view", "power", *options))
    assert float(powers[2]["power"]) == pytest.approx((values[10:, 1, 2, 3] ** 2).sum(), rel=1e-6)


@pytest.mark.parametrize("form", ["bins", "heads", "poses"])
def test_policies_that_are_not_fourier_get_every_view_that_applies(folder, form):
    random = np.random.default_rng(2)
    turns = Rotation.random(40, random_state=3).as_matrix()
    poses = np.tile(np.eye(4), (40, 1, 1))
    poses[:, :3, :3], poses[:, :3, 3] = turns, random.normal(0.1, 0.01, (40, 3))
    field = {
        "bins": fourtran.RotationLogits(3 * random.normal(size=(40, 6, 7, 8)), turns, GRID),
        "heads": fourtran.EulerHeads(random.normal(size=(6, 7, 8)), 3 * random.normal(size=(3, 24)), GRID),
        "poses": fourtran.Poses(poses, random.normal(size=40)),
    }[form]
    fourtran.save_field(folder / "f.npz", field)
    for view in ("map", "ball", "poles"):
        drawn = result("render", folder / "f.npz", "--view", view, "-o", folder / "plot.svg")
        assert drawn["temperature"] == 1 and 0.9 < sum(mode["mass"] for mode in drawn["voxels"][0]["modes"]) < 1.0001
    assert "has no coefficients" in refusal("render", folder / "f.npz", "--view", "power", "-o", folder / "plot.svg")
    for options in (
        ["--heat", "max", "--actions", 5],
        ["--heat", "entropy", "--slice", "z", "--glyph-style", "frames"],
    ):
        result("render", folder / "f.npz", *options, "-o", folder / "scene.png")


def test_a_live_field_with_a_narrow_peak_is_summed_right(folder):
    points, colors = table_top(3)
    np.savez(folder / "scene.npz", points=points, colors=colors)
    # 3,000 times the trace: a peak 0.7° wide at the identity, which is 9,000 high.
    (folder / "policy.py").write_text(
        "import numpy as np, fourtran\n"
        "values = np.zeros((10, 30, 30, 12), 'f4')\n"
        "values[0] = 8975\n"
        "values[:, 3, 4, 5] = [0, *(3000 / 3**0.5 * np.eye(3).ravel())]\n"
        "field = fourtran.Coefficients(values, 'fourtran', fourtran.Grid((0, 0, 0.15), 0.03))\n"
        "fourtran.serve(lambda points, colors: field, device='numpy')\n"
    )
    drawn = result(
        "render",
        folder / "scene.npz",
        "--serve",
        python(folder / "policy.py"),
        "--view",
        "map",
        "-o",
        folder / "map.svg",
    )
    assert drawn["voxels"][0]["voxel"] == [3, 4, 5]
    np.testing.assert_allclose(drawn["voxels"][0]["modes"][0]["spread_degrees"], np.degrees(6000**-0.5), rtol=0.01)


def test_a_live_field_shows_what_was_not_sent_and_what_is_nan(folder):
    points, colors = table_top(3)
    np.savez(folder / "scene.npz", points=points, colors=colors)
    (folder / "policy.py").write_text(
        "import sys, numpy as np, fourtran\n"
        "values = np.zeros((10, 40, 40, 20), 'f4')\n"
        "values[0] = -np.square(np.indices((40, 40, 20)) - 10.3).sum(0) / 20\n"
        "values[3, 30, 31, 9] = np.nan\n"
        "grid = fourtran.Grid((0, 0, 0.15), 0.015)\n"
        "field = fourtran.Coefficients(values, 'e3nn', grid, stages={'=SUM(A1)': values[:1]})\n"
        "fourtran.save_field(sys.argv[1], field, **np.load(sys.argv[2]))\n"
        "fourtran.serve(lambda points, colors: field, device='numpy')\n"
    )
    live = [folder / "scene.npz", "--serve", python(folder / "policy.py", folder / "saved.npz", folder / "scene.npz")]

    def coldest_pixels(*source):
        done = run("render", *source, "--slice", "z", "--glyphs", 0, "-o", folder / "slice.png")
        assert done.returncode == 0 and "NaN or infinity at voxel (30, 31, 9)" in done.stderr
        red, green, blue = np.array(Image.open(folder / "slice.png").convert("RGB"), int).transpose(2, 0, 1)
        assert ((green > 200) & (red < 60)).any()
        return ((blue > 100) & (red < 40) & (green < 40)).sum()

    assert 1.5 * coldest_pixels(*live) < coldest_pixels(folder / "saved.npz")
    assert "NaN" in refusal("render", *live, "--view", "map", "--voxel", "30,31,9", "-o", folder / "map.png")
    assert numbers(result("render", *live, "--view", "pipeline", "-o", folder / "p.svg"))[1]["stage"] == "'=SUM(A1)"
