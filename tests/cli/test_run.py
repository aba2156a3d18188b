"""kerf run, mostly on GrabCut."""

import json
import os
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import BOX, BUILD, files, iou, photo, pixels, write
from PIL import Image

CLASSIC = ("run", "grabcut-classic", "image=photo.png")


def test_grabcut_writes_its_outputs_and_a_report(kerf):
    truth = photo()
    kerf("run", "grabcut", "image=photo.png", f"box={BOX}", "-o", "mask=new/mask.png",
         "-o", "cutout=new/cutout.png", "--report", "report.jsonl")
    mask, cutout = pixels("new/mask.png"), pixels("new/cutout.png")
    assert set(np.unique(mask)) == {0, 255} and iou(mask, truth) > 0.99
    opaque = cutout[..., 3] == 255
    assert iou(cutout[..., 3] > 127, truth) > 0.99 and iou(opaque, truth) > 0.9
    assert np.array_equal(cutout[opaque, :3], pixels("photo.png")[opaque])
    assert not cutout[cutout[..., 3] == 0].any() and not cutout[:5, :, 3].any()
    report = json.loads(Path("report.jsonl").read_text())
    assert (report["item"], report["status"], report["error"]) == (0, "ok", None)
    assert report["outputs"] == {"mask": "new/mask.png", "cutout": "new/cutout.png"}
    assert all(report["seconds"][phase] > 0 for phase in ("read", "compute", "write"))


def test_the_bytes_do_not_depend_on_the_threads(kerf):
    photo(scale=6, noise=70)
    results = set()
    for threads in (1, 2, 7, 7):
        printed = kerf(*CLASSIC, "box=15%,15%,70%,70%", "--threads", threads, "-o", "energy",
                       "-o", "mask=m.png", "-o", "models=m.json").stdout
        results.add((printed, Path("m.png").read_bytes(), Path("m.json").read_bytes()))
    assert len(results) == 1


def test_the_simd_target_can_be_pinned_and_is_reported(kerf):
    truth = photo()
    plainest = kerf.plainest_simd()
    kerf(*CLASSIC, f"box={BOX}", "-o", "mask=m.png", "--report", "r.jsonl", KERF_SIMD=plainest)
    assert json.loads(Path("r.jsonl").read_text())["simd"] == plainest
    assert iou(pixels("m.png"), truth) > 0.99


@pytest.mark.parametrize("arguments, status, words", [
    (["image=none.png", f"box={BOX}"], 1, "none.png"),
    (["image=short.png", f"box={BOX}"], 1, "short.png"),
    (["image=text.png", f"box={BOX}"], 1, "text.png"),
    (["image=photo.png", "box=700,20,50,50"], 1, "lies outside photo.png, which is 120x90"),
    (["image=photo.png", "box=5,5,0,9"], 1, "is empty"),
    (["image=photo.png", "strokes=small.png"], 1, "small.png"),
    (["image=photo.png", "box=1,2,3"], 2, "is not a box"),
    (["image=photo.png", f"bx={BOX}"], 2, "Did you mean 'box'?"),
    (["image=photo.png", "image=small.png"], 2, "given twice"),
    (["image=photo.png", f"box={BOX}", "iterations=0"], 2, "out of range"),
    ([f"box={BOX}"], 2, "missing its input 'image'"),
    (["photo.png"], 2, "Did you mean 'image=photo.png'?"),
    (["image=photo.png", f"box={BOX}", "-o", "maks"], 2, "Did you mean 'mask'?"),
    (["image=photo.png", f"box={BOX}", "-o", "models=m.png"], 2, ".json"),
    (["image=photo.png", f"box={BOX}", "-o", "cutout=c.jpg"], 1, "c.jpg"),
    (["image=photo.png", f"box={BOX}", "-o", "cutout=new/../link.png"], 2, "would overwrite"),
    (["image=photo.png", f"box={BOX}", "-o", "cutout=./out.png"], 2, "would both be written"),
    (["image=photo.png", f"box={BOX}", "--report", "photo.png"], 2, "would overwrite"),
])
def test_bad_input_is_explained_and_leaves_no_file(kerf, arguments, status, words):
    photo()
    Image.new("RGB", (9, 9), "lime").save("small.png")
    Path("short.png").write_bytes(Path("photo.png").read_bytes()[:9000])
    write("text.png", "no picture")
    os.symlink("photo.png", "link.png")
    before = {name: Path(name).read_bytes() for name in files()}
    assert words in kerf.error("run", "grabcut-classic", *arguments, "-o", "mask=out.png",
                               status=status)
    assert {name: Path(name).read_bytes() for name in files()} == before


def test_a_failed_write_keeps_the_old_file(kerf):
    photo()
    write("cutout.png", "older")
    done = subprocess.run([kerf.program, *CLASSIC, f"box={BOX}", "-o", "cutout=cutout.png"],
                          capture_output=True, text=True,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
    assert done.returncode == 1 and "cutout.png: cannot write it" in done.stderr
    assert files() == ["cutout.png", "photo.png"] and Path("cutout.png").read_text() == "older"


def test_ctrl_c_ends_with_130(kerf):
    with subprocess.Popen([kerf.program, "run", "probe.wait", "-o", "never=n.json"], text=True,
                          env=kerf.environment, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == "probe.wait: waiting\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert files() == []


def test_inner_values_can_be_read_set_and_fed_to_another_run(kerf):
    photo(noise=70)
    kerf(*CLASSIC, f"box={BOX}", "edges.connectivity=4", "-o", "mask=mask.png",
         "-o", "fit.costs=costs.npy", "-o", "edges=edges.npz")
    assert np.load("costs.npy").shape == np.load("edges.npz")["data"].shape == (90, 120, 2)
    kerf("run", "maxflow.min_cut", "unary=costs.npy", "pairwise=edges.npz", "-o", "mask=again.png")
    assert np.array_equal(pixels("again.png"), pixels("mask.png"))


def test_dump_profile_and_trace_show_every_round(kerf):
    photo()
    profile = kerf(*CLASSIC, f"box={BOX}", "iterations=2", "-o", "mask=mask.png", "--dump", "d",
                   "--profile", "--trace", "t.json").stderr
    assert {"d/fit.0.costs.unary.npz", "d/fit.1.costs.unary.png", "d/hints.fixed.png",
            "d/fit.1.colors.models.json"} <= set(files())
    assert np.array_equal(pixels("d/fit.1.cut.mask.png"), pixels("mask.png"))
    assert ["fit.cut", "maxflow.min_cut", "2"] in [row.split()[:3] for row in profile.splitlines()]
    trace = json.loads(Path("t.json").read_text())
    events = {event["name"]: event for event in trace["traceEvents"]}
    assert events["fit[0].cut"]["ts"] + events["fit[0].cut"]["dur"] <= events["fit[1].cut"]["ts"]


def test_each_takes_a_glob_and_writes_a_file_per_item(kerf):
    truth = [photo(f"in/{name}.png", scale=scale) for name, scale in (("a", 1), ("b", 2))]
    write("many.yaml", """
        kerf: 1
        inputs: {photos: {type: image, list: true}}
        nodes:
          all:
            each: {photo: $photos}
            nodes: {cut: {use: grabcut, image: $photo, box: 15% 15% 70% 70%}}
        outputs: {masks: $all.cut.mask}""")
    kerf("run", "many.yaml", "photos=in/*.png", "-o", "masks=out/{index}.png")
    assert all(iou(pixels(f"out/{i}.png"), mask) > 0.99 for i, mask in enumerate(truth))
    assert "{index}" in kerf.error("run", "many.yaml", "photos=in/a.png", "-o", "masks=m.png")


def test_the_program_links_no_image_library_and_no_algorithm():
    program = BUILD / "bin/kerf"
    assert "OpenImageIO" not in subprocess.check_output(["ldd", program], text=True)
    symbols = subprocess.check_output(["nm", "--demangle", program], text=True)
    assert "kerf::Run::" in symbols
    for plugin in (BUILD / "lib/kerf").glob("*.so"):
        assert f"kerf::{plugin.stem}::" not in symbols
        needed = subprocess.check_output(["readelf", "--dynamic", plugin], text=True)
        assert "libtbb" not in needed and "OpenImageIO" not in needed


def test_a_plain_array_can_be_a_csv_file(kerf):
    kerf("run", "basic.stack", "items=1.5", "items=2", "-o", "array=column.csv")
    assert Path("column.csv").read_text() == "value\n1.5\n2\n"


def test_a_pipeline_may_list_files(kerf):
    photo("a.png")
    photo("b.png", seed=1)
    write("both.yaml", """
        kerf: 1
        nodes: {both: {use: features.stack, images: [a.png, b.png]}}
        outputs: {features: $both}
        """)
    kerf("run", "both.yaml", "-o", "features=both.npy")
    assert np.array_equal(np.load("both.npy"), np.dstack([pixels("a.png"), pixels("b.png")]))
