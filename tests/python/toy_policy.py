"""A NumPy policy that picks at the highest point, and misbehaves as the file that it is given says."""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import fourtran


def mode():
    return Path(sys.argv[1]).read_text()


def pick(points, colors):
    if mode() == "chatty":
        print("<b>printed in pick</b>")
        os.write(1, b"\0raw bytes\xff\n")
        subprocess.run(["echo", "from a child"], check=True)
        assert sys.stdin.read() == ""
    if mode() == "raise":
        raise ValueError("no mug here")
    if mode() == "crash":
        ctypes.string_at(0)
    if mode() == "exit":
        sys.exit(7)
    if mode() == "hang":
        print("hanging", os.getpid())
        time.sleep(1000)
    if mode() == "tensor":
        return np.eye(4)
    grid = fourtran.Grid((0, 0, 0), 0.01)
    if mode() == "nan":
        return fourtran.Coefficients(np.full((10, 2, 3, 4), np.nan), "e3nn", grid)
    if mode() == "count":
        return fourtran.Coefficients(np.zeros((11, 2, 3, 4)), "e3nn", grid)
    pose = np.diag([1.0, -1, -1, 1])
    pose[:3, 3] = points[points[:, 2].argmax()]
    points[:] = 0
    return fourtran.Poses(pose)


def place(points, colors, picked):
    picked[:3, 3] += points.min(0)
    return fourtran.Poses(picked)


if mode() == "chatty":
    print("printed on import", flush=True)
fourtran.serve(pick, place, device="numpy")
