"""Dependencies point one way, as docs/architecture.md draws them."""

import re
import subprocess
from graphlib import TopologicalSorter

import pytest
from conftest import BUILD, SOURCE

FACES = {"runner/cli", "runner/editor", "runner/python"}


def folder_of(path):
    return "/".join(path.split("/")[:-1][:2])


def includes(top):
    """For each folder, all that its files include."""
    found = {}
    for file in (SOURCE / top).rglob("*"):
        if file.suffix in (".h", ".cpp"):
            names = re.findall(r'^#include [<"](.*)[>"]', file.read_text(), re.M)
            found.setdefault(folder_of(str(file.relative_to(SOURCE))), set()).update(names)
    assert found
    return found


def uses(top):
    return {folder: {folder_of(name) for name in names if name.startswith(top)} - {folder}
            for folder, names in includes(top).items()}


def libraries(file):
    listing = subprocess.check_output(["readelf", "--dynamic", file], text=True)
    return re.findall(r"\(NEEDED\).*\[(.*)\]", listing)


@pytest.mark.parametrize("top, forbidden", [
    ("sdk", "nodes/|runner/|tests/|(oneapi/)?tbb|hwy/|Eigen/|fmt/|nlohmann/"),
    ("nodes", "runner/|tests/|(oneapi/)?tbb"),
    ("runner", r"nodes/|tests/|Eigen/|OpenImageIO/|png\.h|jpeglib\.h|tiffio\.h")])
def test_a_layer_includes_nothing_above_or_beside_it(top, forbidden):
    assert not [(folder, name) for folder, names in includes(top).items()
                for name in names if re.match(forbidden, name)]


@pytest.mark.parametrize("top", ["nodes", "runner"])
def test_no_folders_include_each_other(top):
    TopologicalSorter(uses(top)).prepare()


def test_the_library_does_not_see_its_faces():
    assert not {folder for folder, used in uses("runner").items()
                if folder not in FACES and used & FACES}


def test_a_plugin_links_no_other_and_nothing_that_is_slow_to_load():
    plugins = [BUILD / f"lib/kerf/{folder.name}.so" for folder in (SOURCE / "nodes").iterdir()
               if folder.is_dir()]
    forbidden = "|".join(["libtbb", "libOpenImageIO", "libtiff", "libzip",
                          *(plugin.name for plugin in plugins)])
    assert not [(plugin.name, library) for plugin in plugins
                for library in libraries(plugin) if re.match(forbidden, library)]


def test_the_program_links_nothing_that_only_one_face_needs():
    linked = libraries(BUILD / "bin/kerf")
    assert any("libtbb" in library for library in linked)
    assert not [library for library in linked if re.search("python|httplib|OpenImageIO", library)]
