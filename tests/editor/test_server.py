"""The server, asked as its page would ask."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import BRIGHT, discs, files, iou, pixels, refusal, reproduces
from PIL import Image
from served import NO_MARKS, array_of

BOX = "box=25,25,185,110"
STROKE = {"label": 1, "width": 5, "line": [150, 80, 180, 80]}
MARKS = {"values": {}, "drawn": {"strokes": [STROKE]}}
MASK = "kerf-edits/photo.mask.png"


def values(**texts):
    return {"values": texts, "drawn": {}}


@pytest.fixture
def served(edit):
    discs()
    server = edit("grabcut", "image=photo.png", BOX)
    server.open()
    return server


def test_only_the_own_page_is_answered(served):
    def status(method="GET", path=served.root, body=None, **headers):
        return served.request(method, path, body, headers).status

    own, question = f"127.0.0.1:{served.port}", served.root + "api/start"
    assert status() == status(Host=f"localhost:{served.port}") == 200
    assert status("POST", question, "{}", Origin=f"http://{own}") == 200
    assert status(path="/") == status(path=served.root[:-2] + "x/") == 403
    assert status("POST", "/api/start", "{}") == 403
    assert status(Host=f"rebound.invalid:{served.port}") == status(Host="127.0.0.1") == 403
    for origin in "null", "http://other.invalid", f"http://{own}0":
        assert status("POST", question, "{}", Origin=origin) == 403
    assert status("PUT", question, "{}") == 405
    assert status("POST", question, "", **{"Content-Length": str(9 << 20)}) == 413
    assert status("POST", question, "", **{"Transfer-Encoding": "chunked"}) == 411
    assert status("POST", question, "{}", **{"Content-Encoding": "gzip"}) == 411
    assert status("POST", question, "{") == status("POST", question, "[" * 100000) == 400
    for path in "../pipelines/grabcut.yaml", "%2e%2e/editor/main.js", "photo.png", "gone.js":
        assert status(path=served.root + path) == 404

    sockets = [line.split() for line in Path(f"/proc/{served.process.pid}/net/tcp").open()]
    assert [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{served.port:04X}")
            ] == [f"0100007F:{served.port:04X}"]
    taken = f"--port={served.port}"
    assert "cannot listen" in refusal("grabcut", "image=photo.png", taken, status=1)


def test_the_page_cannot_name_a_file(served, edit):
    Path("box.json").write_text("[1, 1, 50, 50]")
    wand = {"label": 1, "tool": "magic-wand", "values": {"points": "box.json"}}
    for marks in (values(box="box.json"), values(image="photo.png"), values(prior="photo.png"),
                  {"values": {}, "drawn": {"strokes": [wand]}}):
        assert "may name a file" in served.run(marks)["error"]
        assert "may name a file" in served.ask("save", marks=marks)["error"]
    other = {"values": {}, "drawn": {"strokes": [{**wand, "tool": "mine.yaml"}]}}
    assert "no tool" in served.run(other)["error"]

    Path("any.yaml").write_text("kerf: 1\ninputs: {image: image, file: text}\n"
                                "nodes: {read: {use: io.read_image, path: $file}}\n"
                                "outputs: {read: $read}\n")
    reader = edit("any.yaml", "image=photo.png")
    reader.open()
    assert "may name a file" in reader.run(values(file="photo.png"))["error"]


def test_wrong_requests_get_errors(served):
    deep = '{"tab":"test","item":0,"marks":{"drawn":{},"values":' + "[" * 10**5 + "]" * 10**5 + "}}"
    assert b"not marks" in served.request("POST", served.root + "api/run", deep).read()
    for mark in {**STROKE, "line": [1]}, {**STROKE, "width": 1e300}, {**STROKE, "label": -1}, 7:
        assert "not marks" in served.run({"values": {}, "drawn": {"strokes": [mark]}})["error"]
    assert "no item" in served.ask("open", item=1)["error"]
    assert "window" in served.run(NO_MARKS, window={"box": [0, 0, 241, 9], "step": 1})["error"]
    assert "no output" in served.run(NO_MARKS, show="nothing")["error"]
    assert "error" in served.ask("run") and "error" in served.ask("nonsense")
    assert files() == ["photo.png"] and "report" in served.run(NO_MARKS)


def test_a_stroke_runs_only_what_depends_on_it_and_is_what_is_saved(served):
    assert "found.cut" in served.run(NO_MARKS)["report"]["times"]
    shown = served.run(MARKS, paint="strokes")
    assert not [node for node in shown["report"]["times"] if node.startswith("found.")]
    command = served.ask("save", marks=MARKS)["command"]
    assert np.array_equal(pixels(MASK), 255 * array_of(shown["result"]))
    assert np.array_equal(pixels("kerf-edits/photo.strokes.png")[..., 0],
                          255 * array_of(shown["marks"]))
    assert command.startswith("kerf run grabcut image=photo.png") and reproduces(command, MASK)


SLOW = """
kerf: 1
inputs: {image: image, rounds: int}
nodes:
  loop:
    repeat: $rounds
    carry: {sum: {first: 0, next: $more}}
    nodes: {more: {use: basic.add, a: $sum, b: 1}}
outputs: {sum: $loop.sum}
"""


@pytest.fixture
def counting(edit):
    """A server on two items, and its endless run on the first."""
    discs("photos/a.png")
    discs("photos/b.png")
    Path("slow.yaml").write_text(SLOW)
    server = edit("slow.yaml", "image=photos")
    server.open()
    endless = server.start_run(values(rounds="2000000000"))
    assert next(endless)["layer"] == "marks"
    return server, endless


def test_a_new_run_cancels_the_one_in_progress(counting):
    server, endless = counting
    assert float(server.run(values(rounds="3"))["report"]["text"]) == 3
    assert next(endless)["cancelled"]


def test_leaving_an_item_cancels_its_run(counting):
    server, endless = counting
    server.open(item=1)
    assert next(endless)["cancelled"]


def test_a_tab_on_another_item_leaves_this_one_open(edit):
    discs("photos/a.png")
    discs("photos/b.png")
    server = edit("grabcut", "image=photos", BOX)
    server.open()
    assert server.run(MARKS)["report"]["times"]
    server.open(item=1, tab="other")
    assert server.run(MARKS, item=1, tab="other")["report"]["times"]
    assert not server.run(MARKS)["report"]["times"]


def test_marks_outlast_a_failure_a_late_request_and_the_server(served, edit):
    failing = {**MARKS, "values": {"box": "900,900,5,5", "gamma": "7"}}
    assert "lies outside" in served.run(failing)["error"]
    assert served.run(NO_MARKS, serial=0)["cancelled"]
    served.process.kill()
    again = edit("grabcut", "image=photo.png", BOX)
    assert again.open()["marks"] == failing
    again.open(tab="other")
    assert "another tab" in again.run(NO_MARKS)["error"]
    moved = edit("grabcut", "image=photo.png", "box=1,1,99,99")
    assert moved.open()["marks"] == {**MARKS, "values": {"gamma": "7"}}


def test_marks_stay_with_their_own_photograph(served, edit):
    served.run(MARKS)
    discs("other/photo.png")
    Path("kerf-edits/photo-2.marks.json").write_text("damaged")
    other = edit("grabcut", "image=other/photo.png", BOX)
    assert other.open()["marks"] == NO_MARKS
    assert "kerf-edits/photo-3.mask.png" in other.ask("save", marks=NO_MARKS)["files"]
    assert Path("kerf-edits/photo-2.marks.json").read_text() == "damaged"


def test_saving_spares_inputs_and_writes_all_or_nothing(edit):
    discs()
    discs("b.png")
    Path("jobs.csv").write_text("image,to\nphoto.png,b\nb.png,c\n")
    assert "would overwrite" in refusal("grabcut", "image=photo.png", "-o", "mask=./photo.png")
    assert "would overwrite" in refusal("grabcut", "--manifest=jobs.csv", "-o", "mask={to}.png")
    assert "would both" in refusal("grabcut", "--manifest=jobs.csv", "-o", "mask=one.png")

    server = edit("grabcut", "image=photo.png", BOX, "-o", "mask=m.png", "-o", "cutout=c.jpg")
    server.open()
    server.run(MARKS)
    before = files()
    assert "c.jpg" in server.ask("save", marks=MARKS)["error"] and files() == before

    Path("kerf-edits/photo.strokes.png").symlink_to("../photo.png")
    assert "would overwrite" in server.ask("save", marks=MARKS)["error"]


def test_marks_that_cannot_be_stored_are_told_of(served):
    Path("kerf-edits").write_text("in the way")
    shown = served.run(MARKS)
    assert "kerf-edits" in shown["unsaved"] and "result" in shown


def test_odd_names_survive_the_command_and_the_test(edit):
    name = "it's $(touch x) {stem} é\n.png"
    discs(name)
    server = edit("grabcut", f"image={name}", "box=10%,15%,78%,70%", "found.edges.gamma=9")
    assert server.open()["given"]["box"].startswith("24,24,")
    *outputs, script = server.ask("save", marks=MARKS)["files"]
    Path("run.sh").symlink_to(script)
    assert reproduces(f"cd / && sh {Path.cwd()}/run.sh", *outputs[1:]) and not Path("x").exists()
    subprocess.run(server.ask("test", marks=MARKS)["command"], shell=True, check=True)


def test_a_saved_test_passes_until_the_pipeline_changes(edit):
    discs()
    Path("bright.yaml").write_text(BRIGHT)
    server = edit("bright.yaml", "image=photo.png")
    server.open()
    first, second = (server.ask("test", marks=values(level=level)) for level in ("110", "250"))
    assert not set(first["files"]) & set(second["files"])
    assert subprocess.run(["kerf", "test", "kerf-edits"]).returncode == 0
    Path("bright.yaml").write_text(BRIGHT.replace("op: gt", "op: lt"))
    assert subprocess.run(first["command"], shell=True).returncode == 1


def test_marks_from_a_file_can_be_erased_and_added_to(edit):
    discs()
    Path("given.json").write_text(json.dumps({"object": [[60, 80], [100, 80]]}))
    server = edit("grabcut", "image=photo.png", BOX, "strokes=given.json")
    server.open()
    eraser = {"label": 0, "width": 9, "line": [60, 80]}
    marks = {"values": {}, "drawn": {"strokes": [STROKE, eraser]}}
    painted = array_of(server.run(marks, paint="strokes")["marks"])
    assert painted[80, [60, 90, 160]].tolist() == [0, 2, 1]
    assert reproduces(server.ask("save", marks=marks)["command"], MASK)
    assert not array_of(server.run(values(strokes=""), paint="strokes")["marks"]).any()


def test_a_trimap_is_painted_too(edit):
    left, _ = discs()
    server = edit("matting", "image=photo.png")
    server.open()
    marks = {"values": {}, "drawn": {"trimap": [
        {"label": label, "width": width, "line": [80, 80]}
        for label, width in ((1, 999), (0, 88), (2, 72))]}}
    assert iou(array_of(server.run(marks)["result"])[..., 0] > 127, left) > 0.97
    assert reproduces(server.ask("save", marks=marks)["command"], "kerf-edits/photo.alpha.png")


def test_a_large_photograph_gets_a_draft_first(edit):
    discs("photo.ppm", scale=10)
    server = edit("grabcut", "image=photo.ppm", "box=250,250,1850,1100")
    server.open()
    marks = {"values": {}, "drawn": {"strokes": [{**STROKE, "line": [1500, 800, 1800, 800]}]}}
    frames = server.start_run(marks, window={"box": [0, 0, 2400, 1600], "step": 3})
    draft, final = (frame for frame in frames if frame.get("layer") == "result")
    assert draft["draft"] and iou(array_of(draft), array_of(final)) > 0.97


def test_what_a_browser_cannot_decode_is_shown(edit):
    def shown(name, *more):
        server = edit("threshold", f"image={name}", *more)
        size = [server.open()[side] for side in ("width", "height")]
        return server, array_of(server.ask("look", layers=["photo"],
                                           window={"box": [0, 0, *size], "step": 1}))

    grey = np.random.default_rng(0).integers(0, 256, (20, 30), np.uint8)
    Image.fromarray(grey.astype(np.uint16) * 257).save("deep.tif")
    subprocess.check_call("kerf run features.color image=deep.tif -o features=float.exr".split())
    for name in "deep.tif", "float.exr":
        assert np.array_equal(shown(name)[1][..., 1], grey)

    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(grey).save("turned.jpg", exif=exif, quality=100)
    assert abs(shown("turned.jpg")[1][..., 0].astype(int) - np.rot90(grey, -1)).max() <= 2

    np.save("stack.npy", np.stack([grey // 2, grey] * 3))
    assert "slice=N" in refusal("threshold", "image=stack.npy")
    server, picture = shown("stack.npy", "slice=1")
    assert np.array_equal(picture[..., 0], grey)


def test_one_slice_of_a_volume_is_marked_and_saved(edit):
    discs()
    np.save("stack.npy", np.stack([pixels("photo.png")[..., 0]] * 6))
    server = edit("grabcut", "image=stack.npy", "slice=2", BOX)
    server.open()
    assert reproduces(server.ask("save", marks=MARKS)["command"], "kerf-edits/stack.mask.png")


def test_a_folder_is_a_batch_without_its_own_edits(edit):
    discs("a.png")
    discs("b/a.png")
    for _ in range(2):
        server = edit("grabcut", "image=.", BOX)
        assert len(server.ask("start")["items"]) == 2
        server.open(item=1)
        assert "files" in server.ask("save", item=1, marks=MARKS)
        assert "files" in server.ask("test", item=1, marks=MARKS)


def test_a_resumed_batch_keeps_what_was_corrected(edit):
    left, _ = discs("a.png")
    discs("b.png")
    Path("jobs.csv").write_text("image,box,confidence\na.png,25 25 185 110,0.25\n"
                                "b.png,25 25 185 110,0.5\n")
    call = "grabcut", "--manifest=jobs.csv", "-o", "mask=out/{stem}.png"
    subprocess.check_call(["kerf", "batch", *call])
    server = edit(*call)
    server.open()
    server.ask("save", marks=MARKS)
    assert server.ask("status", ranked=0)["confidences"] == [0.25, 0.5]
    subprocess.check_call(["kerf", "batch", *call, "--resume"])
    assert iou(pixels("out/a.png"), left) > 0.97 > iou(pixels("out/b.png"), left)


def test_nothing_is_saved_while_the_yaml_has_a_mistake(edit):
    discs()
    Path("bright.yaml").write_text(BRIGHT)
    server = edit("bright.yaml", "image=photo.png")
    server.open()
    Path("bright.yaml").write_text(BRIGHT.replace("space:", "spice:"))
    for question in "save", "test":
        assert "has a mistake" in server.ask(question, marks=NO_MARKS)["error"]
    assert files() == ["bright.yaml", "photo.png"]
    Path("bright.yaml").write_text(BRIGHT.replace("op: gt", "op: lt"))
    assert reproduces(server.ask("save", marks=NO_MARKS)["command"], "kerf-edits/photo.mask.png")


def test_wrong_calls_are_refused():
    discs()
    assert "needs a picture" in refusal("grabcut")
    assert "gone.png" in refusal("grabcut", "image=gone.png", status=1)
    assert "Did you mean 'gamma'" in refusal("grabcut", "image=photo.png", "gama=1")
    assert "OUTPUT=FILE" in refusal("grabcut", "image=photo.png", "-o", "mask")
    assert "not a folder" in refusal("grabcut", "image=photo.png", "--folder=photo.png")


def test_a_folder_in_the_home_holds_both_marks_and_outputs(edit, monkeypatch):
    discs()
    monkeypatch.setenv("HOME", str(Path("home").resolve()))
    server = edit("grabcut", "image=photo.png", BOX, "--folder=~/edits")
    server.open()
    server.run(MARKS)
    assert "error" not in server.ask("save", marks=MARKS)
    assert {str(Path(file).parent) for file in files()} == {".", "home/edits"}
