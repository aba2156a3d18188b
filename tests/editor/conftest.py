"""Each test starts the built program in a folder of its own."""

import contextlib
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from served import Served

SOURCE = Path(__file__).resolve().parents[2]
KERF = Path(os.environ.get("KERF_BUILD_DIR", SOURCE / "build")) / "bin/kerf"
BRIGHT = """\
kerf: 1
inputs:
  image: image
  level: {type: float, default: 100, min: 0, max: 255, about: <b>Where</b> they divide.}
nodes:
  gray: {use: features.color, image: $image, space: gray}
  mask: {use: basic.where, a: $gray, op: gt, b: $level}
  area: {use: basic.reduce, values: $mask, op: sum}
outputs: {mask: $mask, area: $area}
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{KERF.parent}:{os.environ['PATH']}")


@pytest.fixture
def edit():
    with contextlib.ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(Served(KERF, *arguments))


def refusal(*arguments, status=2):
    done = subprocess.run([KERF, "edit", *arguments], capture_output=True, text=True, timeout=60)
    assert done.returncode == status, done.stderr
    return done.stderr


def pixels(name):
    return np.asarray(Image.open(name))


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def iou(a, b):
    return np.count_nonzero(np.logical_and(a, b)) / np.count_nonzero(np.logical_or(a, b))


def discs(name="photo.png", scale=1, noise=5):
    """Writes two orange discs on blue, in 240x160. Returns their masks."""
    y, x = np.mgrid[:160 * scale, :240 * scale].astype(np.float32) / scale
    left, right = np.hypot(x - 80, y - 80) < 40, np.hypot(x - 165, y - 80) < 28
    colors = np.where((left | right)[..., None], np.int16([210, 120, 50]), np.int16([50, 90, 160]))
    colors += np.random.default_rng(0).integers(-noise, noise + 1, colors.shape, np.int16)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(colors.clip(0, 255).astype(np.uint8)).save(name)
    return left, right


def reproduces(command, *outputs):
    """Whether the command writes the same bytes again."""
    saved = [Path(output).read_bytes() for output in outputs]
    for output in outputs:
        Path(output).unlink()
    subprocess.run(command, shell=True, check=True)
    return saved == [Path(output).read_bytes() for output in outputs]
