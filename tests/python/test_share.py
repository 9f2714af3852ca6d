"""Each export, read back by a program other than the one that wrote it."""

import base64
import csv
import io
import json
import os
import re
import shutil
import subprocess
import zipfile
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy.spatial.transform import Rotation

from support import DATA, ENVIRONMENT, PROGRAM, assert_same_pose, pose, refusal, result

SCENE = "gear-insertion:3"
READ_VTK = """
import sys, json
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader
from vtkmodules.util.numpy_support import vtk_to_numpy
reader = vtkXMLGenericDataObjectReader(file_name=sys.argv[1])
reader.Update()
data = reader.GetOutput()
arrays = {name: vtk_to_numpy(data.GetPointData().GetArray(name)).tolist() for name in sys.argv[2:]}
print(json.dumps({"points": [data.GetPoint(index) for index in range(data.GetNumberOfPoints())], **arrays}))
"""


@pytest.fixture(scope="module")
def answer():
    return {phase: np.array(matrix) for phase, matrix in result("infer", SCENE).items()}


def export(path, what, *options):
    result("export", SCENE, "--what", what, "-o", path, *options)
    return path


def read_vtk(path, *names):
    done = subprocess.run(
        [os.environ["FOURTRAN_VTK_PYTHON"], "-c", READ_VTK, path, *names], capture_output=True, check=True
    )
    return {name: np.array(values) for name, values in json.loads(done.stdout).items()}


def read_csv(path):
    with path.open() as file:
        rows = list(csv.DictReader(file))
    return lambda *names: np.array([[float(row[name] or "nan") for name in names] for row in rows])


def centre_of(image, is_wanted):
    """Of such pixels above the legend, as fractions of the picture."""
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), int)[: image.height * 3 // 4], -1, 0)
    rows, columns = np.nonzero(is_wanted(red, green, blue))
    assert len(rows) > 5
    return np.array([columns.mean() / image.width, rows.mean() / image.height])


def is_gripper(red, green, blue):
    return (red > 130) & (red > 2.5 * green) & (red > 2.5 * blue)


def is_teal(red, green, blue):
    return (green > 80) & (green > 2 * red) & (blue > 2 * red)


def test_poses_are_those_of_infer_in_every_form(folder, answer):
    arrays = np.load(export(folder / "poses.npz", "poses", "--actions", 3))
    table = read_csv(export(folder / "poses.CSV", "poses", "--actions", 3))
    points = read_vtk(export(folder / "poses.vtp", "poses", "--actions", 3), "approach", "closing", "is_place", "rank")
    for is_place, phase in enumerate(["pick", "place"]):
        assert_same_pose(arrays[phase], answer[phase])
        [row] = np.flatnonzero((table("is_place", "rank") == [is_place, 0]).all(axis=1))
        turn = Rotation.from_quat(table("qx", "qy", "qz", "qw")[row]).as_matrix()
        assert_same_pose(pose(table("x", "y", "z")[row], turn), answer[phase])
        y, z = points["closing"][row], points["approach"][row]
        assert_same_pose(pose(points["points"][row], np.column_stack([np.cross(y, z), y, z])), answer[phase])
    assert len(arrays["nats"]) > 2
    assert np.allclose(arrays["position"], points["points"])


def test_a_field_is_one_distribution_in_every_form(folder, answer):
    arrays = np.load(export(folder / "field.npz", "field"))
    probability = arrays["probability"]
    assert probability.sum() == pytest.approx(1, abs=1e-5)
    assert np.isfinite(arrays["approach"][probability >= np.sort(probability, None)[-990]]).all()
    peak = np.unravel_index(probability.argmax(), probability.shape)
    centre = arrays["origin"] + arrays["voxel_size"] * np.array(peak)
    assert np.linalg.norm(centre - answer["pick"][:3, 3]) < 1.5 * arrays["voxel_size"]
    assert np.allclose(arrays["position"][peak], centre)
    assert arrays["approach"][peak] @ answer["pick"][:3, 2] > 0.9

    volume = read_vtk(export(folder / "field.vti", "field"), "probability")
    table = read_csv(export(folder / "field.csv", "field"))
    for points, values in [volume.values(), (table("x", "y", "z"), table("probability")[:, 0])]:
        indices = np.rint((points - arrays["origin"]) / arrays["voxel_size"]).astype(int)
        assert np.allclose(values, probability[tuple(indices.T)], rtol=1e-6, atol=0)


def test_the_cloud_gives_the_same_answer_again(folder, answer):
    cloud = export(folder / "cloud.npz", "cloud")
    assert np.allclose(read_vtk(export(folder / "cloud.vtp", "cloud"))["points"], np.load(cloud)["points"])
    assert_same_pose(result("infer", cloud, "-c", "gear-insertion")["pick"], answer["pick"], 0.003, 5)


def test_a_picture_is_the_same_at_any_size(folder):
    pictures = []
    for name, width, height in [("small.jpg", 1100, 700), ("tiled.png", 4400, 2800)]:
        result("render", SCENE, "-o", folder / name, "--width", width, "--height", height)
        pictures.append(Image.open(folder / name))
        assert pictures[-1].size == (width, height)
    small, large = (np.asarray(picture.convert("RGB").resize((275, 175), Image.BOX), int) for picture in pictures)
    assert np.abs(small - large).mean() < 1.5
    assert "at most 1920" in refusal("render", SCENE, "-o", folder / "huge.gif", "--width", 4000)


def frames_of(path):
    if path.suffix == ".gif":
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(path))]
    subprocess.run(["ffmpeg", "-v", "error", "-i", path, path.with_name("%03d.png")], check=True)
    return [Image.open(frame) for frame in sorted(path.parent.glob("*.png"))]


def test_a_rollout_carries_the_mug_to_the_tree(folder):
    result("render", "place-cups", "-o", folder / "rollout.mp4", "--width", 401, "--height", 300, "--glyphs", 0)
    frames = frames_of(folder / "rollout.mp4")
    assert (len(frames), frames[0].size) == (140, (402, 300))
    mug = [centre_of(frames[index], is_teal) for index in (0, 40, -1)]
    assert np.linalg.norm(mug[1] - mug[0]) < 0.02
    # The pick is framed on the left, and the place on the right and higher.
    assert mug[2][0] > mug[0][0] + 0.2
    assert mug[2][1] < mug[0][1] - 0.1


def test_an_orbit_goes_round_once(folder):
    result(
        "render",
        "place-cups",
        "--view",
        "orbit",
        "-o",
        folder / "o.gif",
        "--width",
        320,
        "--height",
        240,
        "--glyphs",
        0,
    )
    frames = frames_of(folder / "o.gif")
    first, behind, last = (centre_of(frames[index], is_teal)[0] for index in (0, len(frames) // 2, -1))
    assert len(frames) == 150
    assert first < 0.45 < 0.55 < behind
    assert abs(last - first) < 0.02


def test_a_sweep_movie_comes_back_to_its_start(folder):
    result("render", "block-insertion", "--view", "sweep", "-o", folder / "s.gif", "--width", 480, "--height", 270)
    scenes = [np.asarray(frame.crop((0, 30, 320, 230)), int) for frame in frames_of(folder / "s.gif")]
    assert len(scenes) == 73
    assert np.abs(scenes[72] - scenes[0]).mean() < 0.3 * np.abs(scenes[36] - scenes[0]).mean()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Of a faulty policy, in a session whose name is markup."""
    folder = tmp_path_factory.mktemp("page")
    session = folder / "<img src=x onerror=alert(1)> <!--<script>.json"
    result("export", SCENE, "-o", session)
    session.write_text(json.dumps({**json.loads(session.read_text()), "fault": "axes"}))
    result("render", session, "-o", folder / "sweep.html", "--glyphs", 0)
    return folder / "sweep.html"


def test_the_page_holds_every_trial_and_needs_nothing_else(page):
    parsed = Page(page.read_text())
    assert [tag for tag, _ in parsed.tags].count("script") == 2
    assert all(
        value.startswith("data:") for _, given in parsed.tags for key, value in given.items() if key in ("src", "href")
    )
    sweep = json.loads(next(text for text in parsed.texts if text.startswith("{")))
    assert sweep["scene"].startswith("<img")
    trials = sweep["trials"]
    assert [trial["at"][0] for trial in trials] == list(range(0, 361, 10))
    assert trials[0]["follows"] is None and trials[0]["field_error"] < 1e-5
    assert trials[9]["follows"] is False and trials[9]["field_error"] > 0.3
    for trial, alike in [(trials[0], True), (trials[9], False)]:
        actual, predicted = (Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in trial["maps"])
        assert (np.abs(np.asarray(actual, int) - np.asarray(predicted, int)).mean() < 0.25) == alike


@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Chromium")
def test_the_page_scrubs_in_a_browser(page):
    scrub = "<script>slider.value = 9; slider.dispatchEvent(new Event('input'));</script>"
    scrubbed = page.with_name("scrubbed.html")
    scrubbed.write_text(page.read_text() + scrub)
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [
        "chromium",
        *flags.split(),
        *as_root,
        f"--user-data-dir={page.parent}/profile",
        "--dump-dom",
        scrubbed.as_uri(),
    ]
    shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    assert re.search(r'id="caption"[^>]*class="fail">[^<]*angle 90°. The pick does not follow', shown)
    assert "Scene: &lt;img src=x" in shown


def test_a_pack_opens_elsewhere_and_writes_only_its_own_folder(folder):
    result("export", DATA / "session_v1.json", "-o", folder / "talk.fourtran")
    with zipfile.ZipFile(folder / "talk.fourtran") as pack:
        assert pack.testzip() is None
        held = {name.split("/")[-1]: pack.read(name) for name in pack.namelist()}
    assert str(DATA).encode() not in held.pop("session.json")
    names = ["checkpoint_v1.safetensors", "tile.obj", "tile.mtl", "quadrants.png"]
    assert held == {name: (DATA / name).read_bytes() for name in names}
    for _ in range(2):
        assert result("infer", folder / "talk.fourtran")["pick"] == result("infer", DATA / "session_v1.json")["pick"]
    assert [path.name.split("-")[0] for path in sorted(folder.iterdir())] == ["talk.fourtran", "talk.unpacked"]


@pytest.mark.parametrize(
    ("member", "named", "cause"),
    [
        ("../escaped.txt", "a.obj", "outside its folder"),
        ("files/../../escaped.txt", "a.obj", "outside its folder"),
        ("{folder}/escaped.txt", "a.obj", "outside its folder"),
        ("a.obj", "../own.obj", "outside the pack"),
        ("a.obj", "{folder}/own.obj", "outside the pack"),
    ],
)
def test_a_pack_that_reaches_outside_is_refused(folder, member, named, cause):
    with zipfile.ZipFile(folder / "bad.fourtran", "w") as pack:
        objects = [{"file": named.format(folder=folder)}]
        pack.writestr("session.json", json.dumps({"format": "fourtran-scene", "version": 1, "objects": objects}))
        pack.writestr(member.format(folder=folder), "text")
    assert cause in refusal("info", folder / "bad.fourtran")
    assert [path.name for path in folder.iterdir()] == ["bad.fourtran"]


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        ({"camra": {}}, '"camra" is not a known key'),
        ({"object": 3}, "past the last"),
        ({"phase": "drop"}, "pick, place"),
    ],
)
def test_a_bad_view_names_its_cause(folder, view, cause):
    (folder / "s.json").write_text(json.dumps({"format": "fourtran-scene", "version": 1, "objects": [], "view": view}))
    assert cause in refusal("info", folder / "s.json")


def test_a_bookmark_that_lacks_its_mesh_is_kept(folder):
    result("export", "place-cups", "-o", folder / "s.json")
    lost = {"name": "Lost", "objects": [{"file": "meshes/gone.obj"}]}
    (folder / "s.json").write_text(json.dumps({**json.loads((folder / "s.json").read_text()), "bookmarks": [lost]}))
    (folder / "copy").mkdir()
    result("export", folder / "s.json", "-o", folder / "copy" / "s.json")
    assert json.loads((folder / "copy" / "s.json").read_text())["bookmarks"][0]["objects"] == [
        {"file": "../meshes/gone.obj"}
    ]
    assert "gone.obj" in refusal("export", folder / "s.json", "-o", folder / "s.fourtran")


def test_render_draws_a_session_as_it_was_left_unless_told_otherwise(folder):
    result("export", "place-cups", "-o", folder / "s.json")
    session = json.loads((folder / "s.json").read_text())

    def drawn(view, *options):
        (folder / "s.json").write_text(json.dumps({**session, "view": view}))
        result("render", folder / "s.json", "-o", folder / "s.png", "--width", 400, "--height", 300, *options)
        return Image.open(folder / "s.png").convert("RGB")

    on_mug = {"camera": {"target": [row[3] for row in session["objects"][0]["pose"][:3]], "distance": 0.8}}
    assert abs(centre_of(drawn(on_mug), is_teal)[0] - 0.5) < 0.03
    changed = {"phase": "place", "field": {"glyphs": 0}}
    assert drawn(changed) == drawn({}, "--phase", "place", "--glyphs", 0) != drawn({})
    assert drawn(changed, "--phase", "pick", "--glyphs", 30) == drawn({})


WRITERS = [
    ("export block-insertion", "old.json"),
    ("export block-insertion", "old.fourtran"),
    ("export block-insertion --what poses", "old.npz"),
    ("export block-insertion --what field", "old.vti"),
    ("render block-insertion --view map", "old.pdf"),
    ("render block-insertion --view orbit --width 64 --height 64 --glyphs 0", "old.mp4"),
    ("train --task place-cups --demos 1 --steps 2", "old.safetensors"),
]


@pytest.mark.skipif(subprocess.run(["unshare", "-rm", "true"], check=False).returncode != 0, reason="it mounts a disk")
@pytest.mark.parametrize(
    ("spoil", "cause"), [("cat /dev/zero >filler 2>/dev/null", "No space left"), ("mount -o remount,ro .", "Read-only")]
)
def test_a_full_or_read_only_disk_leaves_the_old_file(tmp_path, spoil, cause):
    lines = [f"mount -t tmpfs -o size=64k none '{tmp_path}'", f"cd '{tmp_path}'"]
    lines += [f"echo whole >{name}" for _, name in WRITERS] + [spoil]
    lines += [f"'{PROGRAM}' {command} -o {name} --json; cat {name}" for command, name in WRITERS] + ["ls -A | wc -l"]
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", "\n".join(lines)], capture_output=True, text=True, env=ENVIRONMENT, check=True
    )
    *said, files = done.stdout.splitlines()
    assert said[1::2] == ["whole"] * len(WRITERS)
    assert [cause in json.loads(line)["error"] for line in said[::2]] == [True] * len(WRITERS), said
    assert int(files) == len(WRITERS) + ("filler" in spoil)
