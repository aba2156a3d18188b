"""Nodes that are written in Python, from Python and from the command."""

import json
import os
import signal
import subprocess
import sys
import traceback
from pathlib import Path
from typing import Annotated, Literal

import kerf
import numpy as np
import pytest
from conftest import ROOT, command, disc, iou, photo, script, write

MODEL = '''
    from __future__ import annotations
    import os, time
    from typing import NamedTuple
    import numpy as np
    import kerf
    from beside import LEVEL

    print("loading")

    class Found(NamedTuple):
        probability: kerf.Image
        box: kerf.Box
        table: kerf.Table
        masks: list[kerf.Mask]

    @kerf.node
    def find(image: kerf.Image, level: float = LEVEL, mood: str = "well") -> Found:
        """Finds what is red."""
        if mood == "raise":
            raise LookupError("no weights")
        if mood == "crash":
            os.abort()
        if mood == "hang":
            print(os.getpid())
            sum(range(10**15))
        red = image[..., 0] > level
        classes = np.float32([~red, red, red * 0, red * 0, red * 0])
        return Found(classes[None], (1, 2, 3, 4), {"area": [red.sum()]}, [red, ~red])
'''
PIPELINE = """
    kerf: 1
    inputs: {image: image, mood: {type: text, default: well}}
    nodes:
      net: {use: model.find, image: $image, mood: $mood}
      smooth: {use: smooth-labels, probability: $net, image: $image}
      red: {use: basic.channel, image: $net, index: 1}
      cut: {use: grabcut, image: $image, prior: $red}
    outputs: {labels: $smooth, mask: $cut, box: $net.box, table: $net.table, masks: $net.masks}
"""


@pytest.fixture
def pipeline():
    np.save("photo.npy", photo())
    write("work/beside.py", "LEVEL = 130")
    write("work/model.py", MODEL)
    return write("work/segment.yaml", PIPELINE)


def test_python_and_the_command_give_the_same(pipeline):
    result = kerf.run(pipeline, photo())
    assert iou(result.labels == 1, disc()) > 0.98 and iou(result.mask, disc()) > 0.98
    assert result.box == (1, 2, 3, 4) and np.array_equal(result.masks[0], ~result.masks[1])
    done = command("run", pipeline, "image=photo.npy", "-olabels=l.npy", "-omask=m.npy", "-otable")
    assert np.array_equal(np.load("l.npy"), result.labels)
    assert np.array_equal(np.load("m.npy") > 0, result.mask)
    assert json.loads(done.stdout) == {"table": {"area": result.table["area"].tolist()}}
    assert done.stderr == "loading\n"


def test_an_exception_arrives_with_its_traceback(pipeline):
    with pytest.raises(LookupError, match="no weights") as caught:
        kerf.run(pipeline, photo(), mood="raise")
    assert traceback.extract_tb(caught.tb)[-1].name == "find"
    assert "node 'net' (model.find)" in caught.value.__notes__[0]
    error = command("run", pipeline, "image=photo.npy", "mood=raise", "-omask", status=1).stderr
    assert 'model.py", line 20, in find' in error and "_serving" not in error
    assert "LookupError: no weights [node 'net' (model.find)" in error


def test_a_batch_goes_on_after_an_exception_a_crash_and_a_hang(pipeline):
    write("jobs.csv", "mood\nwell\nraise\nwell\ncrash\nwell\nhang\nwell\n")
    arguments = ["batch", pipeline, "image=photo.npy", "--manifest=jobs.csv", "--threads=1"]
    done = command(*arguments, "-omask={item}.npy", "--report=report", "--timeout=8", status=1)
    items = [json.loads(line) for line in Path("report").read_text().splitlines()]
    assert [item["status"] for item in items] == ["ok", "failed"] * 3 + ["ok"]
    for item, cause in zip(items[1::2], ["no weights", "crashed", "timed out"]):
        assert cause in item["error"] and "model.find" in item["error"]
    assert done.stderr.count("loading") == 3


def test_a_changed_file_is_not_resumed(pipeline):
    arguments = ["batch", pipeline, "image=*.npy", "-omask=out/{stem}.png", "--report=report"]
    for change, resumed in [("", False), ("", True), ("    # changed", False)]:
        write("work/model.py", MODEL + change)
        command(*arguments, "--resume")
        assert json.loads(Path("report").read_text()).get("resumed", False) == resumed


def test_ctrl_c_ends_the_command_and_its_python(pipeline):
    words = [Path(ROOT, "bin/kerf"), "run", pipeline, "image=photo.npy", "mood=hang", "-omask"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "loading\n" and int(process.stderr.readline()) > 0
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)  # Until all that have the pipe are gone.
    assert process.returncode == 130


def test_the_command_sees_the_packages_of_the_active_environment(pipeline, monkeypatch):
    venv = [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "env"]
    subprocess.run(venv, check=True)
    packages = next(Path("env/lib").glob("*/site-packages"))
    Path("work/beside.py").rename(packages / "beside.py")
    (packages / "numpy.pth").write_text(str(Path(np.__file__).parents[1]))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert "No module named 'beside'" in command("check", pipeline, status=2).stderr
    monkeypatch.delenv("KERF_PYTHON")
    command("check", pipeline, PATH=f"{os.getcwd()}/env/bin")
    assert "Set KERF_PYTHON" in command("check", pipeline, status=2, PATH="env").stderr


def test_other_scripts_beside_a_pipeline_are_left_alone(pipeline):
    write("work/features.py", "raise SystemExit(1)")
    write("work/train.py", "open('ran', 'w')")
    command("check", pipeline)
    assert "Finds what is red" in command("help", "model.find", KERF_PLUGIN_PATH="work").stdout
    command("list", KERF_PLUGIN_PATH="work")
    assert not Path("ran").exists()


def test_a_script_can_use_its_own_nodes():
    write("own.yaml", "{kerf: 1, nodes: {n: {use: script.answer}}, outputs: {n: $n}}")
    done = script("""
        import kerf

        @kerf.node
        def answer() -> int:
            return 42

        print(kerf.run("own.yaml").n, kerf.run("script.answer").result)
    """)
    assert done.stdout == "42 42\n"


def test_a_node_can_be_defined_anew():
    for factor in (2, 3):

        @kerf.node(name="cell.scale", output="product")
        def scale(x: float) -> float:
            return x * factor

        assert kerf.run("cell.scale", 5).product == scale(5) == 5 * factor


def test_declarations_are_held_to():
    @kerf.node(name="strict.pick")
    def pick(x: Annotated[int, kerf.Range(0, 9)], how: Literal["a", "b"] = "a") -> kerf.Labels:
        return [None, np.eye(2) / 2, "text"][x]

    for inputs, message in [
        ({"x": 10}, "input 'x'.*from 0 to 9"),
        ({"x": 0, "how": "c"}, "input 'how'.*one of a, b"),
        ({"x": 0}, "output 'result'.*None"),
        ({"x": 1}, "output 'result'.*0.5"),
    ]:
        with pytest.raises(ValueError, match=message):
            kerf.run("strict.pick", **inputs)
    with pytest.raises(TypeError, match="input 'image' of <lambda> needs an annotation"):
        kerf.node(lambda image: image)


def test_inputs_are_shared_and_read_only_and_outputs_keep_their_grid():
    volume = np.zeros((5, 6, 3), np.uint8)

    @kerf.node(name="grid.look")
    def look(image: kerf.Image) -> kerf.Image:
        assert np.shares_memory(image, volume) and not image.flags.writeable
        return image + 1

    result = kerf.run("grid.look", volume, axes="zyx", spacing=(1, 2, 3)).result
    assert kerf.record_of(result).grid.spacing.tolist() == [3, 2, 1]


def test_nodes_run_in_parallel_loops_and_may_call_kerf():
    @kerf.node(name="inner.area")
    def area(image: kerf.Image) -> int:
        return kerf.kmeans(image, 2).labels.sum()

    images = [photo(seed=seed)[: 50 + seed] for seed in range(8)]
    pipeline = """
        kerf: 1
        inputs: {images: {type: image, list: true}}
        nodes: {all: {each: {image: $images}, nodes: {area: {use: inner.area, image: $image}}}}
        outputs: {areas: $all.area}
    """
    assert kerf.run(pipeline, images).areas == [area(image) for image in images]
