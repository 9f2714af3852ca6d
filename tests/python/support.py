"""Runs the built program, as a user's script would."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("FOURTRAN_EXECUTABLE", ROOT / "build" / "fourtran")
DATA = ROOT / "tests" / "data"
SAMPLES = ROOT.parent / "shared" / "samples"
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "resources" / "python"), "PYTHONDONTWRITEBYTECODE": "1"}


def run(*arguments):
    command = [PROGRAM, *map(str, arguments), "--json"]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", env=ENVIRONMENT, check=False)


def result(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*arguments):
    done = run(*arguments)
    assert done.returncode == 2, done.stdout + done.stderr
    return json.loads(done.stdout)["error"]


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def pose(position, rotation=None):
    matrix = np.eye(4)
    matrix[:3, 3] = position
    if rotation is not None:
        matrix[:3, :3] = rotation
    return matrix


def assert_same_pose(actual, expected, metres=1e-6, degrees=0.1):
    actual, expected = np.array(actual), np.array(expected)
    assert np.linalg.norm(actual[:3, 3] - expected[:3, 3]) <= metres
    assert np.degrees(Rotation.from_matrix(actual[:3, :3].T @ expected[:3, :3]).magnitude()) <= degrees


def table_top(seed):
    """Points and colours: a table at z = 0, and two lumps on it."""
    random = np.random.default_rng(seed)
    table = random.uniform([-0.3, -0.4, 0], [0.3, 0.4, 0.001], (3000, 3))
    lumps = [random.normal([x, random.uniform(-0.2, 0.2), 0.08], [0.02, 0.03, 0.025], (1200, 3)) for x in (-0.15, 0.15)]
    points = np.concatenate([table, *lumps]).astype(np.float32)
    return points, (0.5 + 0.5 * np.sin(40 * points[:, [1, 2, 0]] + seed)).astype(np.float32)
