"""The helper's installation, and what becomes of a script or an export that misbehaves."""

import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import torch
from scipy.spatial.transform import Rotation

import fourtran
from support import ROOT, assert_same_pose, pose, python, refusal, result, run, table_top

POINTS, COLORS = table_top(3)


@pytest.fixture
def scene(folder):
    np.savez(folder / "scene.npz", points=POINTS, colors=COLORS)
    return folder / "scene.npz"


def toy(folder, mode):
    (folder / "mode").write_text(mode)
    return python(Path(__file__).with_name("toy_policy.py"), folder / "mode")


def test_pip_installs_it_with_its_types_and_it_needs_no_pytorch(folder):
    shutil.copytree(ROOT / "resources" / "python", folder / "source")
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder / "site"]
    subprocess.run([sys.executable, "-m", "pip", *install, folder / "source"], check=True)
    assert (folder / "site" / "fourtran" / "py.typed").exists()
    code = "import sys, fourtran, numpy\nfourtran.save_field('f.npz', fourtran.Poses(numpy.eye(4)))\n"
    code += "assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=folder, env={"PYTHONPATH": str(folder / "site")})
    assert result("info", folder / "f.npz")["form"] == "poses"


def test_stray_output_is_shown_and_changes_nothing(folder, scene):
    command = f"echo 'Welcome to the cluster'; {toy(folder, 'chatty')}"
    answer = result("infer", scene, "--serve", command)
    top = POINTS[POINTS[:, 2].argmax()]
    assert_same_pose(answer["pick"], pose(top, np.diag([1, -1, -1])))
    assert_same_pose(answer["place"], pose(top + POINTS.min(0), np.diag([1, -1, -1])))
    printed = run("infer", scene, "--serve", command).stderr
    for text in ("Welcome", "printed on import", "printed in pick", "raw bytes", "from a child"):
        assert text in printed


@pytest.mark.parametrize(
    ("mode", "cause", "printed"),
    [
        ("raise", "ValueError: no mug here (toy_policy.py, line", "Traceback"),
        ("crash", "crashed with signal 11", "in pick"),
        ("exit", "exited with status 7", ""),
        ("tensor", "must be one of fourtran.Coefficients", ""),
        ("nan", "NaN or infinity at every voxel", ""),
        ("count", "(11, 2, 3, 4)", ""),
    ],
)
def test_a_failing_script_names_its_cause(folder, scene, mode, cause, printed):
    done = run("infer", scene, "--serve", toy(folder, mode))
    assert done.returncode == 2 and cause in done.stdout and printed in done.stderr


def test_a_hang_ends_with_its_stack_and_leaves_no_process(folder, scene):
    done = run("infer", scene, "--serve", toy(folder, "hang"), "--timeout", 4)
    assert done.returncode == 2 and "no answer within 4 s" in done.stdout and "time.sleep(1000)" in done.stderr
    with pytest.raises(ProcessLookupError):
        os.kill(int(re.search(r"hanging (\d+)", done.stderr)[1]), 0)


def test_a_command_that_never_serves_says_so(scene):
    assert "not found" in refusal("infer", scene, "--serve", "no-such-program")
    assert "No module named 'absent'" in refusal("infer", scene, "--serve", python("-c", "import absent"))
    assert "did not call fourtran.serve" in refusal("infer", scene, "--serve", "sleep 100", "--timeout", 0.3)
    assert "cannot be read" in refusal("infer", scene, "--serve", r"printf '\0FOURTRAN\0\1\0\0\0\0\0\0\0x'; sleep 100")


@pytest.mark.parametrize("kind", ["complex", "bins"])
def test_a_served_field_is_the_saved_one(folder, scene, kind):
    random = np.random.default_rng(5)
    values = random.normal(size=(35, 20, 24, 22)) + (
        1j * random.normal(size=(35, 20, 24, 22)) if kind == "complex" else 0
    )
    np.savez(folder / "values.npz", values, Rotation.random(35, random_state=6).as_matrix())
    (folder / "policy.py").write_text(
        "import sys, numpy as np, fourtran\n"
        "values, bins = np.load(sys.argv[1]).values()\n"
        "grid = fourtran.Grid((0.1, 0.2, 0.3), 0.01, 'z,-x,y')\n"
        "field = fourtran.Coefficients(values, 'complex', grid)\n"
        "if not np.iscomplexobj(values): field = fourtran.RotationLogits(values, bins, grid)\n"
        "fourtran.save_field(sys.argv[2], field)\n"
        "fourtran.serve(lambda points, colors: field, device='numpy')\n"
    )
    command = python(folder / "policy.py", folder / "values.npz", folder / "saved.npz")
    live = result("infer", scene, "--serve", command)
    assert_same_pose(live["pick"], result("infer", folder / "saved.npz")["pick"])
    # A voxel that is no leader comes on demand.
    result("render", scene, "--serve", command, "--view", "map", "--voxel", "3,4,5", "-o", folder / "live.png")
    result("render", folder / "saved.npz", "--view", "map", "--voxel", "3,4,5", "-o", folder / "saved.png")
    assert (folder / "live.png").read_bytes() == (folder / "saved.png").read_bytes()


def at_the_middle(points, colors):
    return fourtran.Poses(torch.cat([torch.eye(4)[:, :3], torch.cat([points.mean(0), torch.ones(1)])[:, None]], 1))


@pytest.mark.parametrize(
    ("shift", "cause"),
    [
        (lambda points: points.mean().item(), "by item"),
        # Both of the inputs that are tried take the same branch.
        (lambda points: 1 if points.max() > 30 else 0, "by __bool__"),
        (lambda points: len(points) / 1000, "on other points"),
    ],
)
def test_an_export_that_bakes_in_its_sample_is_refused(folder, shift, cause):
    def baked(points, colors):
        return at_the_middle(points + shift(points), colors)

    with pytest.raises(ValueError, match=cause):
        fourtran.export(folder / "model.pt", baked, points=POINTS, colors=COLORS)
    assert not list(folder.iterdir())


def test_misshapen_answers_are_named():
    grid = fourtran.Grid((0, 0, 0), 0.01)
    with pytest.raises(ValueError, match="with N first"):
        fourtran.Coefficients(np.zeros((4, 5, 6, 10)), "e3nn", grid)
    with pytest.raises(ValueError, match="one observation"):
        fourtran.EulerHeads(np.zeros((2, 1, 4, 5, 6)), np.zeros((3, 72)), grid)


def test_a_field_that_misses_the_scene_gets_a_note(folder):
    def note(field):
        fourtran.save_field(folder / "f.npz", field, points=POINTS, colors=COLORS)
        return run("infer", folder / "f.npz").stderr

    values = np.random.default_rng(0).normal(size=(10, 8, 8, 8))
    assert note(fourtran.Coefficients(values, "e3nn", fourtran.Grid(POINTS.mean(0), 0.2))) == ""
    aside = fourtran.Grid(POINTS.mean(0) + [0.6, 0, 0], 0.01)
    assert "outside the field's grid" in note(fourtran.Coefficients(values, "e3nn", aside))
    assert "in metres?" in note(fourtran.Poses(pose([100, 200, 300])))


def test_an_export_is_replayed_on_load(folder, scene):
    model = fourtran.export(folder / "model.pt", at_the_middle, points=POINTS[::2], colors=COLORS[::2])
    assert_same_pose(result("infer", scene, "-c", model)["pick"], pose(POINTS.mean(0, dtype=float)))
    assert "no GPU" in refusal("infer", scene, "-c", model, "--device", "cuda")
    with zipfile.ZipFile(model) as whole, zipfile.ZipFile(folder / "changed.pt", "w") as changed:
        for name in whole.namelist():
            data = whole.read(name)
            if name.endswith("fourtran.npz"):
                arrays, stream = dict(np.load(io.BytesIO(data))), io.BytesIO()
                np.savez(stream, **{**arrays, "sample/points": arrays["sample/points"] + 0.01})
                data = stream.getvalue()
            changed.writestr(name, data)
    assert "does not give what it gave in Python" in refusal("infer", scene, "-c", folder / "changed.pt")


@pytest.mark.filterwarnings("ignore")
def test_other_exports_get_the_way_in(folder, scene):
    network = torch.nn.Linear(3, 3)
    with (folder / "bare.pt").open("wb") as file:
        torch.jit.save(torch.jit.script(network), file)
    assert "fourtran.export" in refusal("infer", scene, "-c", folder / "bare.pt")
    torch.export.save(torch.export.export(network, (torch.zeros(2, 3),)), folder / "plain.pt2")
    assert "not compiled" in refusal("infer", scene, "-c", folder / "plain.pt2")


def test_a_step_follows_those_in_the_folder_however_it_has_changed(tmp_path):
    def log():
        return fourtran.log_step(tmp_path, POINTS[:10]).name

    assert [log(), log()] == ["step_00000.npz", "step_00001.npz"]
    for number in (2, 7):
        shutil.copy(tmp_path / "step_00000.npz", tmp_path / f"step_{number:05d}.npz")
    assert log() == "step_00008.npz"
    shutil.rmtree(tmp_path)
    assert log() == "step_00000.npz"
