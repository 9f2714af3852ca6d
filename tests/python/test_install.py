"""An installed copy, away from the checkout."""

import configparser
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support import PROGRAM


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    path = tmp_path_factory.mktemp("installed") / "my programs"
    subprocess.run(["cmake", "--install", Path(PROGRAM).parent, "--prefix", path], capture_output=True, check=True)
    return path


def run(prefix, *words, **environment):
    bare = {"HOME": str(prefix.parent), "PATH": os.defpath, **environment}
    return subprocess.run(words, cwd=prefix.parent, env=bare, capture_output=True, text=True, check=False, timeout=120)


def test_it_finds_its_checkpoints_and_its_encoder(prefix):
    movie = "render block-insertion --view orbit --width 64 --height 64 --glyphs 0 -o orbit.gif"
    done = run(prefix, prefix / "bin" / "fourtran", *movie.split())
    assert done.returncode == 0, done.stderr
    assert (prefix.parent / "orbit.gif").read_bytes().startswith(b"GIF89a")


def test_the_desktop_entry_names_the_program_and_its_icon(prefix):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(prefix / "share" / "applications" / "fourtran.desktop")
    assert Path(entry["Desktop Entry"]["Icon"]).read_text().startswith("<svg")
    program, flag, _ = shlex.split(entry["Desktop Entry"]["Exec"])
    assert run(prefix, program, flag, "--version").stdout.strip() == "0.1.0"


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="it needs Xvfb")
def test_without_opengl_it_says_so(prefix):
    done = run(
        prefix,
        shutil.which("xvfb-run"),
        "-a",
        "-n",
        "150",
        "-s",
        "-screen 0 800x600x24 -extension GLX",
        prefix / "bin" / "fourtran",
        __EGL_VENDOR_LIBRARY_FILENAMES="/nowhere",
    )
    assert done.returncode == 2
    assert "needs OpenGL 3.2" in done.stdout + done.stderr


def test_without_a_display_it_says_so(prefix):
    done = run(prefix, prefix / "bin" / "fourtran", DISPLAY=str(prefix / "no such socket:0"))
    assert done.returncode == 2
    assert "the display cannot be opened" in done.stderr
