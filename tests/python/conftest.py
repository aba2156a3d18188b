"""Each test runs in a folder of its own, on the kerf that Python imports."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from kerf._installation import ROOT

SOURCE = Path(__file__).resolve().parents[2]
PIPELINES = Path(ROOT, "share/kerf/pipelines")
BOX = (20, 15, 80, 60)
PASS = "kerf: 1\ninputs: {x: %s}\nnodes: {same: $x}\noutputs: {x: $same}\n"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KERF_PLUGIN_PATH", raising=False)
    monkeypatch.setenv("KERF_PYTHON", sys.executable)


def disc(height=90, width=120):
    y, x = np.mgrid[:height, :width]
    return ((x / width - 0.5) / 0.27) ** 2 + ((y / height - 0.5) / 0.25) ** 2 < 1


def photo(height=90, width=120, seed=0):
    """An orange disc on noisy blue. At the usual size it is inside BOX."""
    colors = np.where(disc(height, width)[..., None], (210, 120, 50), (50, 90, 160))
    noisy = colors + np.random.default_rng(seed).normal(0, 12, colors.shape)
    return noisy.clip(0, 255).astype(np.uint8)


def iou(a, b):
    return np.count_nonzero(a & b) / np.count_nonzero(a | b)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(textwrap.dedent(text).lstrip("\n"))
    return name


def finished(words, status, environment):
    done = subprocess.run(
        list(map(str, words)),
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | environment,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def command(*arguments, status=0, **environment):
    return finished([Path(ROOT, "bin/kerf"), *arguments], status, environment)


def script(text, status=0, **environment):
    """Runs it in an interpreter of its own."""
    head = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
    write("script.py", head + textwrap.dedent(text))
    return finished([sys.executable, "-B", "script.py"], status, environment)
