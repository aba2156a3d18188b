"""Strokes and seeds as people paint and write them."""

import json

import numpy as np
import pytest
from conftest import pixels, read_as, save, write
from PIL import Image, ImageDraw, ImageFilter


def painted(canvas, blur):
    """A green line on the object and a red one on the background, with soft edges."""
    for color, line in (("lime", (45, 40, 75, 50)), ("red", (10, 8, 110, 14))):
        brush = Image.new("L", canvas.size)
        ImageDraw.Draw(brush).line(line, 255, 7)
        canvas.paste(color, mask=brush.filter(ImageFilter.GaussianBlur(blur)))
    return canvas


def assert_marked(seeds, green, red):
    assert (seeds[45, 60], seeds[11, 60]) == (green, red)
    assert set(np.unique(seeds)) == {0, 1, 2}
    assert not (seeds[:33] == green).any() and not (seeds[22:] == red).any()


@pytest.mark.parametrize("name", ["strokes.png", "strokes.jpg"])
@pytest.mark.parametrize("paper", ["black", "white", None])
def test_strokes_may_be_soft_and_compressed_on_any_paper(kerf, colors, paper, name):
    painted(Image.new("RGB", (120, 90), paper) if paper else Image.fromarray(colors), 1).save(name)
    kerf("run", "select.marks", "like=photo.png", f"strokes={name}", "-o", "fixed=seeds.png")
    assert_marked(pixels("seeds.png"), green=2, red=1)


@pytest.mark.parametrize("paper, blur", [("white", 0), ("white", 0.7), ("black", 0.7)])
def test_seeds_leave_out_white_paper_and_soft_edges(kerf, paper, blur):
    painted(Image.new("RGB", (120, 90), paper), blur).save("seeds.png")
    kerf("run", "select.compact", "seeds=seeds.png", "-o", "seeds=read.npy")
    assert_marked(np.load("read.npy"), green=2, red=1)


def test_one_json_file_holds_a_box_and_strokes(kerf, colors):
    write("hints.json", json.dumps({"box": [20, 15, 80, 60], "width": 1, "background": [[2, 3]],
                                    "object": [[[50, 40], [60, 40], [60, 44]], [[70, 50]]]}))
    kerf("run", "select.hints", "like=photo.png", "box=hints.json", "strokes=hints.json",
         "-o", "fixed=seeds.png")
    expected = np.ones((90, 120))
    expected[15:75, 20:100] = 0
    expected[40, 50:61] = expected[40:45, 60] = expected[50, 70] = 2
    assert np.array_equal(pixels("seeds.png"), expected)
    assert "can only be strokes=" in kerf.error("run", "select.compact", "seeds=hints.json",
                                                "-o", "seeds", status=1)
    write("hints.json", '{"backgroud": [[2, 3]]}')
    assert "not 'backgroud'" in kerf.error("run", "select.marks", "like=photo.png",
                                           "strokes=hints.json", "-o", "fixed", status=1)


@pytest.mark.parametrize("other", ["blue", "white"])
def test_black_on_a_transparent_layer_is_a_seed(kerf, other):
    layer = Image.new("RGBA", (20, 20))
    layer.paste("black", (0, 0, 20, 3))
    layer.paste(other, (0, 17, 20, 20))
    layer.save("a.png")
    black, clear, color = read_as(kerf, "a.png", "labels", "type=seeds")[[1, 10, 18], 5]
    assert clear == 0 < color < black


def test_seeds_over_the_photograph_are_refused(kerf, colors):
    painted(Image.fromarray(colors), 0).save("seeds.png")
    assert "painted over a photograph" in kerf.error(
        "run", "scribbles", "image=photo.png", "seeds=seeds.png", "-o", "labels=a.png", status=1)


def test_jpeg_noise_marks_no_background_in_a_red_object(kerf):
    mottled = np.full((90, 120, 3), (220, 30, 20))
    mottled[..., 1] += 60 * (np.random.default_rng(0).random((90, 120)) < 0.1)
    save("photo.png", mottled)
    strokes = Image.open("photo.png")
    ImageDraw.Draw(strokes).line((45, 40, 75, 50), "lime", 7)
    strokes.save("strokes.jpg", quality=75)
    kerf("run", "select.hints", "like=photo.png", "strokes=strokes.jpg", "-o", "fixed=seeds.png")
    assert set(np.unique(pixels("seeds.png"))) == {0, 2}


@pytest.mark.parametrize("shape", [(40, 50), (9, 20, 30)])
def test_lines_mark_the_pixels_within_half_their_width(kerf, shape):
    lines = np.random.default_rng(0).uniform(-0.2, 1.2, (6, 2, len(shape))) * shape[::-1]
    lines[0, :, 1] = 7
    np.save("in.npy", np.zeros(shape, np.uint8))
    write("lines.json", json.dumps({"object": lines.tolist(), "width": 4.3}))
    kerf("run", "select.hints", "like=in.npy", "strokes=lines.json", "-o", "fixed=seeds.npy")
    centres = np.stack(np.indices(shape)[::-1], -1)
    expected = np.zeros(shape, bool)
    for a, b in lines:
        t = np.clip((centres - a) @ (b - a) / ((b - a) @ (b - a)), 0, 1)
        expected |= np.linalg.norm(centres - a - t[..., None] * (b - a), axis=-1) <= 2.15
    assert np.array_equal(np.load("seeds.npy"), 2 * expected)
