"""Each test runs the built program in a folder of its own."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KERF_BUILD_DIR", SOURCE / "build"))
PLUGINS = BUILD / "tests/plugins"
BOX = "20,15,80,60"
BRIGHT = """
kerf: 1
inputs: {image: image, level: {type: float, default: 128, max: 255}}
nodes:
  gray: {use: features.color, image: $image, space: gray}
  mask: {use: basic.where, a: $gray, op: gt, b: $level}
  area: {use: basic.reduce, values: $mask, op: sum}
outputs: {area: $area, mask: $mask}
"""


class Kerf:
    def __init__(self, program, **environment):
        self.program = program
        self.environment = {**os.environ, **environment}

    def __call__(self, *arguments, status=0, **environment):
        done = subprocess.run([self.program, *map(str, arguments)], capture_output=True, text=True,
                              env={**self.environment, **environment}, timeout=300)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def values(self, *arguments):
        return json.loads(self("run", *arguments).stdout)

    def plainest_simd(self):
        return self.error("list", KERF_SIMD="mmx").split()[-1].rstrip(".")

    def error(self, *arguments, status=2, **environment):
        return self(*arguments, status=status, **environment).stderr


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KERF_PLUGIN_PATH", raising=False)


@pytest.fixture
def kerf():
    return Kerf(BUILD / "bin/kerf", KERF_PLUGIN_PATH=str(PLUGINS))


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation that has been moved."""
    first = tmp_path_factory.mktemp("install") / "first"
    subprocess.run(["cmake", "--install", BUILD, "--prefix", first], check=True)
    return first.rename(first.with_name("moved"))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(textwrap.dedent(text).lstrip("\n"))
    return name


def save(name, array):
    Path(name).parent.mkdir(exist_ok=True)
    Image.fromarray(np.asarray(array, np.uint8)).save(name)
    return array


def pixels(name):
    return np.asarray(Image.open(name))


def files():
    """All but the journals of batches."""
    return sorted(str(path) for path in Path().rglob("*")
                  if path.is_file() and not path.name.startswith(".kerf-journal"))


def report_lines(name="report.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def iou(a, b):
    return np.count_nonzero(np.logical_and(a, b)) / np.count_nonzero(np.logical_or(a, b))


def photo(name="photo.png", seed=0, scale=1, noise=12):
    """Writes an orange ellipse on noisy blue, inside BOX. Returns its mask."""
    y, x = np.mgrid[:90 * scale, :120 * scale] / scale
    inside = ((x - 60) / 32) ** 2 + ((y - 45) / 22) ** 2 < 1
    colors = np.where(inside[..., None], (210, 120, 50), (50, 90, 160))
    noisy = colors + np.random.default_rng(seed).normal(0, noise, colors.shape)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(name)
    return inside


def read_as(kerf, name, kind="image", *more):
    kerf("run", f"io.read_{kind}", f"path={name}", *more, "-o", f"{kind}=read.npy")
    return np.load("read.npy")


@pytest.fixture
def colors():
    photo()
    return pixels("photo.png")
