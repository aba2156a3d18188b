"""Photographs, masks, strokes and manifests as other programs save them, and the limits on them."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import BOX, iou, photo, pixels, save, write
from PIL import Image, ImageCms, ImageDraw, ImageFilter, ImageOps

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PASS_BOX = """
kerf: 1
inputs: {box: box, height: {type: int, default: 1}, image: {type: image, optional: true}}
nodes: {same: $box}
outputs: {box: $same}
"""


def read(kerf, name, kind="image", *more):
    kerf("run", f"io.read_{kind}", f"path={name}", *more, "-o", f"{kind}=read.npy")
    return np.load("read.npy")


def cut(kerf, array, *outputs):
    np.save("in.npy", array)
    kerf("run", "grabcut", "image=in.npy", f"box={BOX}", "-o", "mask=mask.png", *outputs)
    return pixels("mask.png")


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    tags[0x010F] = "Secret Camera"
    return tags.tobytes()


@pytest.fixture
def colors():
    photo()
    return pixels("photo.png")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_webp_is_upright_and_keeps_its_colours_under_alpha(kerf, orientation):
    stored = np.random.default_rng(0).integers(1, 256, (5, 7, 4), np.uint8)
    Image.fromarray(stored).save("a.webp", lossless=True, exif=exif(orientation))
    assert np.array_equal(read(kerf, "a.webp"), ImageOps.exif_transpose(Image.open("a.webp")))


@pytest.mark.parametrize("source, result", [("a b=é,{c}.jpg", "cut.webp"), ("a.webp", "cut.png")])
def test_a_cutout_keeps_the_profile_and_no_other_metadata(kerf, colors, source, result):
    Image.fromarray(colors).save(source, icc_profile=PROFILE, exif=exif(1))
    kerf("run", "grabcut", f"image={source}", f"box={BOX}", "-o", f"cutout={result}")
    assert Image.open(result).info["icc_profile"] == PROFILE
    assert iou(pixels(result)[..., 3] > 127, photo()) > 0.97
    assert b"Secret" not in Path(result).read_bytes()


def test_every_depth_gives_the_same_mask(kerf, colors):
    mask = cut(kerf, colors)
    for deep in (colors * np.uint16(257), np.round(colors / 255 * 4095).astype(np.uint16),
                 colors / np.float32(255), colors.astype(np.float32)):
        assert iou(cut(kerf, deep), mask) >= 0.99


def test_a_thumbnail_is_the_same_at_every_depth_unless_the_picture_is_faint(kerf, colors):
    def thumbnail(array):
        np.save("in.npy", array)
        kerf("run", "features.thumbnail", "image=in.npy", "-o", "features=out.npy")
        return np.load("out.npy")

    for deep in np.round(colors / 255 * 4095), colors * 16.0, colors * 256.0:
        assert np.array_equal(thumbnail(deep.astype(np.uint16)), thumbnail(colors))
    assert np.allclose(thumbnail(colors + np.uint16(40000)), (colors + 40000.0) / 257, atol=1e-3)


@pytest.mark.parametrize("dtype, white, stray", [
    (np.uint16, 4095, 65535), (np.float32, 1, 1e4), (np.float32, 1, -9999)])
def test_a_stray_pixel_changes_neither_white_nor_the_result(kerf, colors, dtype, white, stray):
    deep = (colors / 255 * white).astype(dtype)
    deep[3, 3] = stray
    assert iou(cut(kerf, deep, "-o", "overlay=overlay.png"), photo()) > 0.99
    assert pixels("overlay.png")[40:50, 55:65, 0].mean() > 150
    np.save("red.npy", deep[..., 0])
    for call in ("kmeans", "image=in.npy", "k=2"), ("threshold", "image=red.npy"):
        kerf("run", *call, "-o", "labels=labels.png")
        assert iou(pixels("labels.png") == pixels("labels.png")[45, 60], photo()) > 0.99


@pytest.mark.parametrize("bright", [np.s_[3, 3:5], np.s_[::4, ::4]])
def test_a_small_spot_or_many_lone_pixels_are_not_stray(kerf, colors, bright):
    deep = colors.astype(np.uint16)
    deep[bright] = 65535
    np.save("in.npy", deep)
    kerf("run", "features.color", "image=in.npy", "space=rgb", "-o", "features=out.npy")
    assert np.allclose(np.load("out.npy"), deep / 257, atol=1e-3)


def test_the_highlights_of_hdr_do_not_set_white(kerf, colors):
    exponents = np.full((90, 120), 128, np.uint8)
    exponents[:8] += 6
    Path("a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90 +X 120\n"
                              + np.dstack([colors, exponents]).tobytes())
    kerf("run", "features.color", "image=a.hdr", "space=rgb", "-o", "features=out.npy")
    assert np.allclose(np.load("out.npy")[8:], colors[8:], atol=1)
    assert np.load("out.npy").max() == 2 * 255


def test_a_cutout_of_floats_up_to_255_keeps_its_numbers_in_a_png(kerf, colors):
    cut(kerf, colors.astype(np.float32), "-o", "cutout=cut.png")
    assert np.array_equal(pixels("cut.png")[40:50, 55:65, :3], colors[40:50, 55:65])
    assert iou(pixels("cut.png")[..., 3] > 127, photo()) > 0.99


def test_a_mask_may_be_a_gif_or_a_colour_on_white(kerf):
    inside = photo()
    save("a.gif", 255 * inside)
    save("a.png", np.where(inside[..., None], (255, 0, 0), 255))
    assert np.array_equal(read(kerf, "a.gif", "mask") > 0, inside)
    assert np.array_equal(read(kerf, "a.gif", "labels"), 255 * inside)
    assert np.array_equal(read(kerf, "a.png", "mask") > 0, inside)


# The ends of matplotlib's Reds, Blues, viridis, jet and coolwarm.
COLOR_MAPS = [((255, 245, 240), (103, 0, 13)), ((247, 251, 255), (8, 48, 107)),
              ((68, 1, 84), (253, 231, 37)), ((0, 0, 127), (127, 0, 0)),
              ((58, 76, 192), (179, 3, 38))]


@pytest.mark.parametrize("low, high", COLOR_MAPS)
def test_a_mask_through_a_colour_map_is_right_or_refused(kerf, low, high):
    inside = photo()
    for name, least in ("a.png", 1), ("a.jpg", 0.96):
        save(name, np.where(inside[..., None], high, low))
        assert iou(read(kerf, name, "mask") > 0, inside) >= least
    for chosen, cause in (~inside, "surrounds it"), (inside & False, "all of it has"):
        save("a.png", np.where(chosen[..., None], high, low))
        assert cause in kerf.error("run", "io.read_mask", "path=a.png", "-o", "mask", status=1)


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


@pytest.mark.parametrize("text", ['{"x": 1, "y": 2.5, "width": 30, "height": 40}',
                                  '{"bbox": {"xmin": 1, "ymin": 2.5, "xmax": 31, "ymax": 42.5}}'])
def test_a_box_in_json_may_name_its_numbers(kerf, text):
    found = kerf.values(write("p.yaml", PASS_BOX), f"box={write('box.json', text)}", "-o", "box")
    assert found["box"]["bounds"] == [1, 2.5, 30, 40]


@pytest.mark.parametrize("text", [
    "X,Y,W,H\n1,2.5,30,40",
    "Images\r\n\r\nbbox_x;bbox_y;bbox_w;bbox_h\r\n1;2,5;30;40\r\n",
    "width,height,y_min,x_min,y_max,x_max\n640,480,2.5,1,42.5,31",
    "id;box\na;1 2,5 30 40",
    "id;box\na;1, 2.5, 30, 40",
    'id,BBox\na,"(1, 2.5, 30, 40)"',
])
def test_a_manifest_has_a_box_in_four_columns_or_with_decimals(kerf, text):
    done = kerf("batch", write("p.yaml", PASS_BOX), "--manifest", write("jobs.csv", text),
                "-o", "box")
    assert json.loads(done.stdout)["box"]["bounds"] == [1, 2.5, 30, 40]


def test_a_column_that_is_an_input_is_no_part_of_a_box(kerf):
    write("jobs.csv", "x,y,width,height\n1,2,30,40")
    assert "missing its input 'box'" in kerf.error("batch", write("p.yaml", PASS_BOX),
                                                   "--manifest", "jobs.csv", "-o", "box")


def test_a_vast_header_is_refused_before_memory_is_taken(kerf):
    header = b"IHDR" + struct.pack(">IIBBBBB", 100000, 100000, 8, 2, 0, 0, 0)
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header
                              + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT")
    Path("a.j2k").write_bytes(b"\xff\x4f\xff\x51\0\x29\0\0" + struct.pack(">II", 100000, 100000))
    Path("a.gif").write_bytes(b"GIF89a" + struct.pack("<HH", 60000, 50000))
    for name, size in ("a.png", "100000x100000"), ("a.j2k", "100000x100000"), ("a.gif", "x50000"):
        error = kerf.error("run", "kmeans", f"image={name}", "-o", "labels=out.png", status=1)
        assert f"{size}, which is over the limit of 500 megapixels" in error


def test_an_alias_bomb_is_refused(kerf):
    write("p.yaml", "a0: &a0 [x]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)))
    assert "more than the limit of 100000 values" in kerf.error("check", "p.yaml")


@pytest.mark.parametrize("variable, low, status", [
    ("KERF_MAX_MEGAPIXELS", "0.01", 1), ("KERF_MAX_ARRAY_GIB", "0.0001", 1),
    ("KERF_MAX_YAML_MIB", "0.0001", 2), ("KERF_MAX_YAML_VALUES", "10", 2),
    ("KERF_MAX_YAML_ALIASED", "1", 2), ("KERF_MAX_YAML_LEVELS", "2", 2)])
def test_each_limit_can_be_moved(kerf, colors, variable, low, status):
    write("p.yaml", """
        kerf: 1
        inputs: {image: image}
        nodes: {a: &a {use: features.color, image: $image}, b: {<<: *a, space: lab}}
        outputs: {lab: $b}
        """)
    call = ("run", "p.yaml", "image=photo.png", "-o", "lab=lab.npy")
    assert f"{variable} raises it" in kerf.error(*call, status=status, **{variable: low})
    kerf(*call, **{variable: "1000"})


@pytest.mark.parametrize("call", [
    "scribbles image=photo.png seeds=seeds.npy -o labels",
    "stereo left=photo.png right=photo.png disparities=100 -o disparity",
    "gmm image=photo.png components=100 iterations=1 -o probability",
    "smooth-labels probability=scores.npy axes=yxc method=dense -o labels",
    "solve-mrf unary=scores.npy solver=trws -o labels",
    "solve-mrf unary=few.npy solver=swap -o labels"])
def test_too_many_labels_times_pixels_are_refused(kerf, colors, call):
    np.save("seeds.npy", np.arange(90 * 120).reshape(90, 120))
    np.save("scores.npy", np.full((90, 120, 100), 0.01, np.float32))
    np.save("few.npy", np.zeros((2, 2, 2000)))
    error = kerf.error("run", *call.split(), status=1, KERF_MAX_LABELS_GIB="0.005")
    assert " labels on " in error and "KERF_MAX_LABELS_GIB raises it" in error


def masks():
    inside = photo()
    rim = np.asarray(Image.fromarray(np.uint8(inside)).filter(ImageFilter.MaxFilter(3))) > inside
    for count, dtype in (5, np.uint8), (200, np.uint8), (400, np.uint16):
        ids = np.zeros(inside.shape, dtype)
        ids[inside] = 1 + np.arange(inside.sum()) * count // inside.sum()
        yield ids, inside
    yield np.uint8(inside + 255 * rim), inside | rim
    yield np.uint8(255 * inside + 128 * rim), inside | rim
    for blur in 0.5, 2, 8:
        soft = Image.fromarray(np.uint8(255 * inside)).filter(ImageFilter.GaussianBlur(blur))
        yield np.asarray(soft), np.asarray(soft) > soft.getextrema()[1] / 2
    ramp = np.uint8(np.tile(np.arange(1024) // 4, (9, 1)))
    yield ramp, ramp > 127


def test_labels_are_set_whole_and_soft_masks_above_half(kerf):
    for stored, expected in masks():
        Image.fromarray(stored).save("a.png")
        assert np.array_equal(read(kerf, "a.png", "mask") > 0, expected)


@pytest.mark.parametrize("paint", [(128, 0, 0), (100, 100, 100), (255, 255, 255)])
def test_a_mask_may_be_a_jpeg_of_dim_paint(kerf, paint):
    inside = photo()
    save("a.jpg", inside[..., None] * paint)
    assert iou(read(kerf, "a.jpg", "mask") > 0, inside) > 0.96


@pytest.mark.parametrize("other", ["blue", "white"])
def test_black_on_a_transparent_layer_is_a_seed(kerf, other):
    layer = Image.new("RGBA", (20, 20))
    layer.paste("black", (0, 0, 20, 3))
    layer.paste(other, (0, 17, 20, 20))
    layer.save("a.png")
    black, clear, color = read(kerf, "a.png", "labels", "type=seeds")[[1, 10, 18], 5]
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


def test_a_manifest_with_two_boxes_or_no_image_names_its_columns(kerf):
    call = ("batch", "grabcut", "--manifest", "jobs.csv", "-o", "mask={item}.png")
    write("jobs.csv", "filename,xmin,ymin,xmax,ymax\na.png,1,2,30,40")
    assert "name no input are filename. Rename one to 'image'" in kerf.error(*call)
    write("jobs.csv", "image,box,bbox\na.png,1 2 3 4,1 2 3 4")
    assert "'bbox' is there twice" in kerf.error(*call)
