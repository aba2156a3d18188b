"""Pictures in the formats and colour models that are met less often."""

import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from conftest import BOX, iou, photo, pixels, read_as
from PIL import Image, ImageCms, ImageOps
from test_photos import exif

READERS = subprocess.run(["oiiotool", "--help"], capture_output=True, text=True).stdout
needs_heic = pytest.mark.skipif("heif" not in READERS, reason="this OpenImageIO lacks libheif")
needs_raw = pytest.mark.skipif(" raw," not in READERS, reason="this OpenImageIO lacks LibRaw")
Y, X = np.mgrid[:64, :96]
RAMPS = np.dstack([2 * X, 3 * Y, 255 * ((X < 20) & (Y < 10))]).astype(np.uint8)


def refusal(kerf, name):
    return kerf.error("run", "io.read_image", f"path={name}", "-o", "image=read.npy", status=1)


def with_palette(indices, colors):
    image = Image.fromarray(np.uint8(indices), "P")
    image.putpalette(np.uint8(colors).tobytes())
    return image


@pytest.mark.parametrize("name, options", [
    ("a.gif", {"optimize": False}), ("a.gif", {"optimize": False, "transparency": 3}),
    ("a.gif", {"optimize": False, "include_color_table": True, "comment": "x" * 300}),
    ("a.bmp", {}), ("a.tga", {}), ("a.tga", {"compression": "tga_rle", "id_section": b"abc"})])
def test_the_indices_of_any_palette_are_labels(kerf, name, options):
    random = np.random.default_rng(0)
    labels = random.integers(0, 7, (9, 11))
    colors = random.integers(0, 256, (7, 3))
    colors[5] = colors[1]
    with_palette(labels, colors).save(name, **options)
    assert np.array_equal(read_as(kerf, name, "labels"), labels)


def test_a_tga_may_have_a_palette_of_sixteen_bits(kerf):
    header = struct.pack("<BBBHHBHHHHBB", 0, 1, 1, 0, 3, 16, 0, 0, 4, 1, 8, 0x20)
    Path("a.tga").write_bytes(header + struct.pack("<3H", 0x7C00, 0, 0x1F) + bytes([2, 0, 1, 2]))
    assert np.array_equal(read_as(kerf, "a.tga", "labels"), pixels("a.tga"))


@pytest.mark.parametrize("name", ["a.gif", "a.bmp"])
def test_seeds_on_paper_of_any_index_go_by_colour(kerf, name):
    indices = np.full((20, 20), 2)
    indices[2:5], indices[12:15] = 0, 1
    with_palette(indices, [(255, 0, 0), (0, 255, 0), (255, 255, 255)]).save(name)
    assert np.array_equal(read_as(kerf, name, "labels", "type=seeds"), (indices + 1) % 3)


def write_gray_dds(name, bits, mask, data):
    header = struct.pack("<7I44x8I5I", 124, 0x100F, *data.shape, data.strides[0], 0, 0,
                         32, 0x20000, 0, bits, mask, 0, 0, 0, 0x1000, 0, 0, 0, 0)
    Path(name).write_bytes(b"DDS " + header + data.tobytes())
    return name


def test_a_grey_dds_is_read_right_or_refused(kerf):
    gray = RAMPS[..., 0].copy()
    assert np.array_equal(read_as(kerf, write_gray_dds("a.dds", 8, 0xFF, gray)), pixels("a.dds"))
    for bits, mask, data in (8, 0xFF000000, gray), (16, 0xFFFF, np.uint16(gray)):
        assert "is a grey DDS" in refusal(kerf, write_gray_dds("a.dds", bits, mask, data))


def srgb_of_lab(lab):
    """By CIE 15 and IEC 61966-2-1, with the matrix that is adapted to D50."""
    f = (lab[..., :1] + 16) / 116 + lab[..., [1, 0, 2]] * (1 / 500, 0, -1 / 200)
    xyz = np.where(f > 6 / 29, f ** 3, 3 * (6 / 29) ** 2 * (f - 4 / 29)) * (0.9642, 1, 0.8249)
    light = (xyz @ np.transpose([(3.1339, -1.6169, -0.4906), (-0.9788, 1.9161, 0.0335),
                                 (0.0719, -0.2290, 1.4052)])).clip(0, 1)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)


@pytest.mark.parametrize("dtype, photometric", [("uint8", 8), ("uint16", 8), ("uint8", 9)])
def test_a_lab_tiff_becomes_srgb(kerf, dtype, photometric):
    white = np.iinfo(dtype).max
    lab = np.dstack([20 * (Y // 11), X - 48, 2 * Y - 60])
    stored = np.rint(lab * (white / 100, *[(white + 1) / 256] * 2)).astype(int)
    stored[..., 1:] += 128 * (photometric == 9)
    tifffile.imwrite("a.tif", stored.astype(dtype), photometric=photometric, planarconfig="contig",
                     extratags=[(274, "H", 1, 3)])
    found = read_as(kerf, "a.tif")
    assert found.dtype == dtype
    assert np.allclose(found / white, srgb_of_lab(lab)[::-1, ::-1], atol=1.5 / 255)
    assert np.array_equal(read_as(kerf, "a.tif", "image", "channel=1"), found[..., 1])


def test_a_cmyk_tiff_keeps_its_depth_and_alpha(kerf):
    stored = np.random.default_rng(0).integers(0, 65536, (5, 7, 5), np.uint16)
    tifffile.imwrite("a.tif", np.moveaxis(stored, -1, 0), photometric="separated",
                     planarconfig="separate", extrasamples=["unassalpha"])
    light = (65535 - stored[..., :3]) * (1 - stored[..., 3:4] / 65535)
    assert np.allclose(read_as(kerf, "a.tif"), np.dstack([light, stored[..., 4]]), rtol=0, atol=1)


def test_a_cutout_of_hdr_is_clipped_and_marked_as_linear_in_a_png(kerf):
    inside = photo()
    colors = pixels("photo.png")
    exponents = np.full((90, 120), 128, np.uint8)
    exponents[44:46, 59:61] += 6
    Path("a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90 +X 120\n"
                              + np.dstack([colors, exponents]).tobytes())
    kerf("run", "grabcut", "image=a.hdr", f"box={BOX}", "-o", "cutout=cut.png")
    cut = pixels("cut.png")
    assert iou(cut[..., 3] > 127, inside) > 0.97
    assert (cut[44:46, 59:61, :3] == 255).all()
    assert np.allclose(cut[36:42, 50:70, :3], colors[36:42, 50:70], atol=1)
    Path("cut.icc").write_bytes(Image.open("cut.png").info["icc_profile"])
    shown = ImageCms.profileToProfile(Image.new("RGB", (1, 1), (55, 55, 55)), "cut.icc",
                                      ImageCms.createProfile("sRGB"))
    assert np.allclose(shown, 128, atol=1)


def heic(orientation):
    Image.fromarray(RAMPS).save("a.png")
    subprocess.run(["oiiotool", "a.png", "--attrib", "Orientation", str(orientation),
                    "--quality", "95", "-o", "a.heic"], check=True, capture_output=True)
    return bytearray(Path("a.heic").read_bytes())


@needs_heic
@pytest.mark.parametrize("turns, orientation", [(0, 1), (1, 8), (2, 3), (3, 6)])
def test_a_heic_is_turned_once(kerf, turns, orientation):
    # A phone says it twice, in EXIF and in a box. This one takes the place of a box of no import.
    contents = heic(orientation)
    if b"irot" not in contents:
        at = contents.index(b"pixi")
        contents[at:at + 5] = b"irot" + bytes([turns])
    Path("a.heic").write_bytes(contents)
    assert np.abs(read_as(kerf, "a.heic") - np.rot90(RAMPS, turns).astype(int)).mean() < 3


@needs_heic
def test_a_vast_heic_is_refused_by_its_header(kerf):
    contents = heic(1)
    struct.pack_into(">II", contents, contents.index(b"ispe") + 8, 30000, 30000)
    Path("a.heic").write_bytes(contents)
    assert "30000x30000, which is over the limit of 500 megapixels" in refusal(kerf, "a.heic")


@needs_raw
@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
def test_camera_raw_is_developed_and_upright(kerf, orientation):
    mosaic = np.take_along_axis(RAMPS, (X % 2 + Y % 2)[..., None], -1)[..., 0] * np.uint16(257)
    tifffile.imwrite("a.dng", mosaic, photometric="cfa", metadata=None, extratags=[
        (274, "H", 1, orientation), (271, "s", 0, "kerf"), (272, "s", 0, "test"),
        (33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2)), (50706, "B", 4, (1, 4, 0, 0)),
        (50717, "H", 1, 65535), (50728, "2I", 3, (1,) * 6)])
    Image.fromarray(RAMPS).save("a.png", exif=exif(orientation))
    expected = np.asarray(ImageOps.exif_transpose(Image.open("a.png")))
    found = read_as(kerf, "a.dng")
    assert (found.shape, found.dtype) == (expected.shape, np.uint16)
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > 0.9


@pytest.mark.parametrize("options", [{}, {"tile": (16, 16)}])
def test_a_tiff_of_one_bit_is_set_where_it_is_true(kerf, options):
    inside = photo()
    tifffile.imwrite("array.tif", inside, **options)
    tifffile.imwrite("shown.tif", ~inside, photometric="miniswhite", metadata=None, **options)
    Image.fromarray(inside).save("fax.tif", compression="group4")
    for name in "array.tif", "shown.tif", "fax.tif":
        assert np.array_equal(read_as(kerf, name, "mask") > 0, inside)
        assert np.array_equal(read_as(kerf, name, "labels"), inside)


@pytest.mark.parametrize("dtype, options", [
    ("uint8", {"colormap": np.ones((3, 256), np.uint16), "tile": (16, 16), "compression": "zlib"}),
    ("uint16", {"colormap": np.ones((3, 65536), np.uint16)}),
    ("uint8", {"photometric": "miniswhite"})])
def test_labels_are_a_tiffs_numbers_however_it_shows_them(kerf, dtype, options):
    labels = (X * Y).astype(dtype)
    tifffile.imwrite("a.tif", labels, extratags=[(274, "H", 1, 6)], **options)
    assert np.array_equal(read_as(kerf, "a.tif", "labels"), np.rot90(labels, -1))


@pytest.mark.parametrize("width", [1, 2, 3, 4, 37])
def test_a_plain_bmp_is_read_from_the_bottom_or_from_the_top(kerf, width):
    colors = np.random.default_rng(width).integers(0, 256, (5, width, 3), np.uint8)
    Image.fromarray(colors).save("up.bmp")
    stored = Path("up.bmp").read_bytes()
    height = (-5).to_bytes(4, "little", signed=True)
    Path("down.bmp").write_bytes(stored[:22] + height + stored[26:])
    for name, expected in ("up.bmp", colors), ("down.bmp", colors[::-1]):
        kerf("run", "io.read_image", f"path={name}", "-o", "image=read.npy")
        assert np.array_equal(np.load("read.npy"), expected)
