"""Where the items of kerf batch come from."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import files, photo, pixels, write
from PIL import Image

ADD = ("batch", "sum.yaml")


@pytest.fixture(autouse=True)
def pipeline(own_folder):
    write("sum.yaml", """
        kerf: 1
        inputs: {a: image, b: {type: image, optional: true}}
        nodes:
          first: {use: basic.reduce, values: $a, op: max}
          second:
            choose: $b
            cases: {given: {use: basic.reduce, values: $b, op: max}, absent: 0}
          total: {use: basic.add, a: $first, b: $second}
          mask: {use: basic.where, a: $a, op: gt, b: 0}
        outputs: {total: $total, mask: $mask}
        """)


def flat(levels):
    for name, level in levels.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.full((4, 6), level, np.uint8)).save(name, "PNG")


def totals(done):
    return [json.loads(line)["total"] for line in done.stdout.splitlines()]


def made(folder="out"):
    return [name for name in files() if name.startswith(folder) and "/.kerf" not in name]


def piped(kerf, text, *arguments):
    return subprocess.run([kerf.program, *ADD, *arguments], input=text, capture_output=True)


def test_a_folder_is_mirrored_without_its_clutter(kerf):
    flat({"in/a.png": 1, "in/x/a.PNG": 2, "in/x/y [1]/b c.png": 3, "in/.a.png": 9, "far/d.png": 4,
          "in/.cache/a.png": 9, "in/x/._a.png": 9, "in/@eaDir/a.png": 9, "in/a.png~": 9})
    for name in ("a.xmp", "a.json", "Thumbs.db", "x/notes.TXT", "README"):
        write(f"in/{name}", "not a picture")
    os.symlink("..", "in/x/up")
    os.symlink("../far", "in/z")
    os.mkfifo("in/pipe.png")
    assert totals(kerf(*ADD, "a=in", "-o", "total", "-o", "mask=out/m-{stem}.png")) == [1, 2, 3, 4]
    assert made() == ["out/m-a.png", "out/x/m-a.png", "out/x/y [1]/m-b c.png", "out/z/m-d.png"]


def test_a_pattern_reaches_any_depth_and_mirrors_on_request(kerf):
    flat({"in/a.png": 1, "in/x/y/b.png": 2, "in/x/y/c.tif": 9})
    kerf(*ADD, "a=in/**/*.png", "-o", "mask=out/{stem}.png")
    kerf(*ADD, "a=in/**/*.png", "-o", "mask={folder}/{stem}/m.png")
    assert made() == ["out/a.png", "out/b.png"]
    assert Path("a/m.png").exists() and Path("x/y/b/m.png").exists()


@pytest.mark.parametrize("given, output", [
    ("in", "in/masks/{stem}.png"), ("in/", "./in/{stem}-mask.png"), (".", "out/{item}.png"),
    ("in/**", "in/{folder}/{stem}/mask.png"), ("in", "in/{stem}.png")])
def test_a_second_run_does_not_read_the_outputs_of_the_first(kerf, given, output):
    flat({"in/a.jpg": 1, "in/x/b.jpg": 2})
    for _ in range(2):
        done = kerf(*ADD, f"a={given}", "-o", "total", "-o", f"mask={output}")
        assert totals(done) == [1, 2]
    assert "left out 2 files" in done.stderr


@pytest.mark.parametrize("more", [[], ["--shard", "0/2"], ["--resume", "--force"]])
@pytest.mark.parametrize("output", [("-o", "mask=in/2024/{stem}.png"), ("--csv", "in/2024/a.png")])
def test_photos_in_an_outputs_folder_are_not_overwritten(kerf, output, more):
    flat({"in/a.png": 1, "in/2024/a.png": 2, "in/2024/b.png": 3})
    assert "would overwrite in/2024/a.png" in kerf.error(*ADD, "a=in", *output, *more)
    assert pixels("in/2024/a.png").max() == 2 and len(made("in")) == 3


def test_a_photo_in_the_place_of_an_older_output_is_not_overwritten(kerf):
    flat({"in/a.png": 1})
    call = (*ADD, "a=in", "-o", "mask=in/m/{stem}.png")
    kerf(*call)
    flat({"in/m/a.png": 2})
    for _ in range(2):
        assert "in/m/a.png lies among the inputs, and has changed" in kerf.error(*call)
        assert "in/m/a.png: kept" in kerf(*call, "--resume").stderr
    assert pixels("in/m/a.png").max() == 2
    kerf(*call, "--force")
    assert pixels("in/m/a.png").max() != 2


def test_a_kept_stranger_does_not_become_an_output(kerf):
    flat({"in/a.png": 1, "in/m/a.png": 2})
    output = ("-o", "mask=in/m/{stem}.png")
    assert "in/m/a.png: kept" in kerf(*ADD, "a=in/*.png", *output, "--resume").stderr
    assert "would overwrite in/m/a.png" in kerf.error(*ADD, "a=in", *output)


def test_a_pattern_or_list_resumes_among_its_own_outputs(kerf):
    flat({"in/a.png": 1, "in/b.png": 2})
    asked = ("-o", "total", "-o", "mask=in/{stem}_m.png", "--resume")
    for shard in range(2):
        assert totals(kerf(*ADD, "a=in/*.png", *asked, "--shard", f"{shard}/2")) == [shard + 1]
    assert "2 skipped as already done" in kerf(*ADD, "a=in/*.png", *asked).stderr
    assert totals(piped(kerf, "\n".join(made("in")).encode(), "a=-", *asked)) == [1, 2]


def test_an_exported_picture_is_no_input(kerf):
    flat({"in/a.png": 1})
    for _ in range(2):
        assert totals(kerf(*ADD, "a=in", "-o", "total", "--export", "voc=in/voc")) == [1]


def test_a_picture_needs_an_extension_before_any_work(kerf):
    flat({"in/a.b.png": 1})
    assert "no extension" in kerf.error(*ADD, "a=in", "-o", "mask=out/{stem}")
    write("jobs.csv", "a,name\nin/a.b.png,m.png")
    kerf(*ADD, "--manifest", "jobs.csv", "-o", "mask=out/{name}")
    assert made() == ["out/m.png"]


@pytest.mark.parametrize("ending", [".png", "-2.png"])
def test_a_photo_is_not_taken_for_an_output(kerf, ending):
    call = (*ADD, "a=in", "-o", "mask=in/{stem}" + ending)
    flat({"in/a.jpg": 1})
    kerf(*call)
    flat({"in/b.jpg": 1, f"in/b{ending}": 2})
    assert f"would overwrite in/b{ending}" in kerf.error(*call)
    assert pixels(f"in/b{ending}").max() == 2


@pytest.mark.parametrize("text", [
    b"in/x/b c.png\nin/a.png\n", b"in/x/b c.png\0in/a.png\0",
    b'\xef\xbb\xbf"in/x/b c.png"\r\n\r\n in/a.png \r\n'])
def test_a_list_on_the_standard_input_keeps_its_order(kerf, text):
    flat({"in/a.png": 1, "in/x/b c.png": 2})
    done = piped(kerf, text, "a=-", "-o", "total", "-o", "mask=out/{folder}/{stem}.png")
    assert totals(done) == [2, 1]
    assert made() == ["out/a.png", "out/x/b c.png"]


def test_a_manifest_may_come_from_the_standard_input(kerf):
    flat({"a.png": 1})
    done = piped(kerf, b"a\na.png\nnone.png\n", "--manifest", "-", "-o", "total")
    assert totals(done) == [1] and b"standard input:3: " in done.stderr
    assert b"is empty" in piped(kerf, b"\n", "a=-", "-o", "total").stderr


@pytest.mark.parametrize("names, arguments", [
    ("in/p.jpg in/q.jpg to/p.png to/q.png", ["b=to", "a=in/*.jpg"]),
    ("in/p.jpg in/x/q.jpg to/y/p.png to/q.png", ["a=in", "b=to"]),
    ("in/x/p.jpg in/y/p.jpg to/x/p.png to/y/p.png", ["a=in", "b=to"]),
    ("in/p.png in/q.png in/p_b.png in/q_b.png", ["a=in/*.png", "b=in/*_b.png"]),
    ("in/left1.png in/left2.png in/right1.png in/right2.png", ["a=in/left*", "b=in/right?.png"]),
    ("in/p1.png in/p2.png to/p1_b.png to/p2_b.png", ["a=in/p*.png", "b=to/*_b.png"]),
    ("in/p.jpg in/q.jpg to/p.png to/q.png", ["--manifest", "in/jobs.csv", "b=to"]),
])
def test_inputs_are_paired_by_stem(kerf, names, arguments):
    flat(dict(zip(names.split(), (1, 2, 10, 20))))
    write("in/jobs.csv", "a\np.jpg\nq.jpg")
    assert totals(kerf(*ADD, *arguments, "-o", "total")) == [11, 22]


def test_an_item_without_one_partner_fails_alone(kerf):
    flat({"in/p.png": 1, "in/q.png": 2, "in/r.png": 3, "in/x/p.png": 4,
          "to/p.png": 10, "to/r.png": 30, "to/r.tif": 30})
    done = kerf(*ADD, "a=in", "b=to", "-o", "total", status=1)
    assert totals(done) == [11]
    for words in ("in/q.png: input 'b': it has no partner: to has no file with the stem 'q'.",
                  "in/r.png: input 'b': its partner could be to/r.png or to/r.tif",
                  "in/x/p.png: input 'b': it has no partner: to has no file with the stem 'p' in",
                  "no item uses to/r.png and 1 file more"):
        assert words in done.stderr


@pytest.mark.parametrize("arguments, words", [
    (["a=notes", "-o", "total"], "the folder notes has no file of type image"),
    (["a=nowhere/", "-o", "total"], "cannot read the folder nowhere/"),
    (["a=in/**/*.gif", "-o", "total"], "no file matches"),
    (["a=in", "b=to", "-o", "total"], "it has no partner"),
    (["a=in", "a=to", "-o", "total"], "given twice"),
])
def test_a_wrong_source_is_refused(kerf, arguments, words):
    flat({"in/p.png": 1, "to/q.png": 1})
    write("notes/a.txt", "text")
    assert words in kerf.error(*ADD, *arguments)


def test_a_format_is_offered_once(kerf):
    flat({"a.png": 1})
    error = kerf.error("run", "outline.trace", "labels=a.png", "-o", "outline=a.gif")
    assert "stored as .json or .svg or .npz." in error


@pytest.mark.parametrize("encoding, separator", [("utf-16", "\t"), ("windows-1252", ";")])
def test_a_manifest_from_excel_is_read_in_the_encoding_that_is_named(kerf, encoding, separator):
    photo("café – 5€.png")
    rows = f"image{separator}id\r\ncafé – 5€.png{separator}größe\r\n"
    Path("jobs.csv").write_bytes(rows.encode(encoding))
    call = ["batch", "threshold", "--manifest", "jobs.csv", "-o", "mask=out/{id}.png"]
    assert f"KERF_CSV_ENCODING={encoding}" in kerf.error(*call)
    assert "it is not ascii text" in kerf.error(*call, KERF_CSV_ENCODING="ascii")
    assert "no encoding 'excel'" in kerf.error(*call, KERF_CSV_ENCODING="excel")
    kerf(*call, KERF_CSV_ENCODING=encoding)
    assert "out/größe.png" in files()


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_table_is_read_in_the_encoding_that_is_named(kerf, encoding):
    Path("a.csv").write_bytes("name\tµm\r\nZoë\t1.5\r\n".encode(encoding))
    call = ["run", "basic.read_csv", "path=a.csv", "-o", "value"]
    assert f"KERF_CSV_ENCODING={encoding}" in kerf.error(*call, status=1)
    found = json.loads(kerf(*call, KERF_CSV_ENCODING=encoding).stdout)
    assert found == {"value": {"name": ["Zoë"], "µm": [1.5]}}


@pytest.mark.parametrize("last, count", [("Total,,7.5", 1), (",TOTAL:,7.5", 1), ("Total,1,", 1),
                                         ("total,photo.png,1", 2)])
def test_a_closing_row_of_totals_is_no_item(kerf, last, count):
    photo()
    write("jobs.csv", f"id,image,price\na,photo.png,7.5\n{last}\n,,\n")
    done = kerf("batch", "threshold", "--manifest", "jobs.csv", "-o", "levels")
    assert f"{count} ok, 0 failed" in done.stderr
