"""Every shipped pipeline, on the inputs of its own first test case, against the command."""

import ctypes
import json
import mmap
import re
from pathlib import Path

import kerf
import numpy as np
import pytest
import yaml
from conftest import PIPELINES, command

NAMES = sorted(file.name.split(".")[0] for file in PIPELINES.glob("*.test.yaml"))
AS_NPY = {"array", "features", "image", "labels", "mask", "seeds", "strokes", "trimap", "unary"}


def load(file):
    return yaml.load(file.read_text(), yaml.BaseLoader)


def needed(nodes, wanted):
    names = set(re.findall(r"\$([\w-]+)", str(wanted))) & nodes.keys()
    rest = {name: node for name, node in nodes.items() if name not in names}
    found = {name: nodes[name] for name in names}
    return found | (needed(rest, found) if found else {})


def with_whole_paths(value):
    if isinstance(value, dict):
        return {key: with_whole_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_whole_paths(item) for item in value]
    return str(PIPELINES / value) if ".test." in value else value


def first_case(name):
    """Each input as a list of what to type. The command makes the files."""
    tests = with_whole_paths(load(PIPELINES / f"{name}.test.yaml"))
    case = next(case for case in tests["cases"].values() if "fails" not in case)
    ports = load(PIPELINES / f"{name}.yaml")["inputs"]
    typed, made = {}, {}
    for key, given in case["inputs"].items():
        port = ports[key] if isinstance(ports[key], dict) else {"type": ports[key]}
        items = given if isinstance(given, list) else [given]
        for item in items if "list" in port else [",".join(items)]:
            if item.startswith("$"):
                file = f"made{len(made)}.{'npy' if port['type'] in AS_NPY else 'npz'}"
                made[file], item = item, file
            typed.setdefault(key, []).append(item)
    if made:
        nodes = needed(tests.get("nodes", {}) | case.get("nodes", {}), made)
        outputs = {file[:-4]: source for file, source in made.items()}
        text = json.dumps({"kerf": 1, "nodes": nodes, "outputs": outputs})
        # In quotes, a reference or a number would be plain text.
        Path("make.yaml").write_text(re.sub(r'"([^",:#%]+)"', r"\1", text))
        command("run", "make.yaml", *(f"-o{file[:-4]}={file}" for file in made))
    return typed, ports


def in_python(typed, ports, read):
    inputs = {}
    for key, texts in typed.items():
        items = [read(text) if text.endswith(".npy") else text for text in texts]
        inputs[key] = items if isinstance(ports[key], dict) and "list" in ports[key] else items[0]
    return inputs


def run_or_skip(name, inputs):
    try:
        return kerf.run(name, **inputs)
    except kerf.Error as error:
        if "Spectra" in str(error):
            pytest.skip("this build lacks Spectra")
        raise


def test_every_pipeline_has_cases():
    assert NAMES == sorted({file.name.split(".")[0] for file in PIPELINES.glob("*.yaml")})


@pytest.mark.parametrize("name", NAMES)
def test_python_gives_what_the_command_gives(name):
    typed, ports = first_case(name)
    result = run_or_skip(name, in_python(typed, ports, np.load))
    settings = [f"{key}={text}" for key, texts in typed.items() for text in texts]
    command("run", name, *settings, *(f"-o{output}=cli/{output}.npz" for output in result))
    for output, value in result.items():
        assert_same(value, kerf.read(f"cli/{output}.npz"))
        if isinstance(value, np.ndarray) and kerf.record_of(value):
            assert_same(value, np.load(f"cli/{output}.npz")["data"])


def assert_same(a, b):
    if isinstance(a, np.ndarray):
        assert (a.dtype, a.shape, a.tobytes()) == (b.dtype, b.shape, b.tobytes())
    elif isinstance(a, list):
        for pair in zip(a, b, strict=True):
            assert_same(*pair)
    elif hasattr(a, "keys"):
        assert set(a) - {"file"} == set(b) - {"file"}
        for key in set(a) - {"file"}:
            assert_same(a[key], b[key])
    else:
        assert repr(a) == repr(b)


def fenced(array, at_end):
    """A read-only copy beside a page that cannot be touched."""
    page = mmap.PAGESIZE
    room = -(-array.nbytes // page) * page
    memory = np.frombuffer(mmap.mmap(-1, room + 2 * page), np.uint8)
    start = page + (room - array.nbytes if at_end else 0)
    copy = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    protect = ctypes.CDLL(None).mprotect
    protect.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    assert protect(memory.ctypes.data, room + 2 * page, 0) == 0
    assert protect(memory.ctypes.data + page, room, mmap.PROT_READ) == 0
    copy.flags.writeable = False
    return copy


LAYOUTS = {
    "at the start of its memory": lambda a: fenced(a, False),
    "at the end of its memory": lambda a: fenced(a, True),
    "backwards": lambda a: np.flip(fenced(np.flip(a), False)),
    "upside down": lambda a: fenced(a[::-1], False)[::-1],
    "in Fortran's order": lambda a: fenced(a.T, True).T,
    "with gaps": lambda a: fenced(np.stack([a, a, a], -1), True)[..., 2],
}


@pytest.mark.parametrize("name", NAMES)
def test_any_layout_gives_the_same_and_nothing_is_written_or_read_beyond_it(name):
    typed, ports = first_case(name)
    expected = run_or_skip(name, in_python(typed, ports, np.load))
    for lay_out in LAYOUTS.values():
        inputs = in_python(typed, ports, lambda file, lay_out=lay_out: lay_out(np.load(file)))
        assert_same(kerf.run(name, **inputs), expected)
