"""Follows the manual's pages about Python. A block that begins with a file's name is that file."""

import re
import shlex
from pathlib import Path

import kerf
import numpy as np
from conftest import SOURCE, command, disc, iou, photo
from skimage import filters, measure, morphology, segmentation

BLOCK = r"^```(\w+)\n((?s:.*?))^```"
ROW = r"^\| (.*) \| `(\w+ = kerf\..*)` \|$"


def steps(page):
    kerf.write("photo.png", photo())
    return re.findall(f"{BLOCK}|{ROW}", (SOURCE / "docs" / page).read_text(), re.M)


def test_the_python_page():
    names = {}
    for language, block, *_ in steps("python.md"):
        if named := re.match(r"# (\w+\.\w+)\n", block):
            Path(named[1]).write_text(block)
        elif language == "python":
            exec(block, names)
        else:
            for line in block.splitlines():
                command(*shlex.split(line)[1:])
    assert iou(names["labels"] == 1, disc()) > 0.98
    assert np.array_equal(kerf.read("out/photo.png", "labels"), names["labels"])


def keeps_the_disc_apart(labels):
    inside = np.bincount(labels.ravel(), disc().ravel())
    outside = np.bincount(labels.ravel(), ~disc().ravel())
    return np.minimum(inside, outside).sum() < 0.02 * labels.size


def test_the_page_for_those_who_come_from_other_libraries():
    names, theirs = {}, {}
    peers = {m.__name__.partition(".")[2]: m for m in (filters, measure, morphology, segmentation)}
    for language, block, peer, own in steps("coming-from.md"):
        if peer.startswith(tuple(f"`{name}." for name in peers)):
            theirs[peer[1:].partition("(")[0]] = eval(peer.strip("`"), names | peers)
        try:
            exec(block if language == "python" else own, names)
        except kerf.Error as error:
            assert "Spectra" in str(error)  # A build may lack it.
        if "mask" in names:
            assert iou(names["mask"], disc()) > 0.95, own or block
        if "labels" in names:
            assert keeps_the_disc_apart(names["labels"]), own or block
    gray = names["gray"]
    assert np.array_equal(gray > names["level"], gray > theirs["filters.threshold_otsu"])
    assert np.array_equal(names["table"]["area"], theirs["measure.regionprops_table"]["area"])
    assert names["flow"] == 7 and np.median(names["disparity"]) == 3
