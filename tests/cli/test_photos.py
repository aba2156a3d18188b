"""Photographs as other programs save them, at any depth."""

from pathlib import Path

import numpy as np
import pytest
from conftest import BOX, iou, photo, pixels, read_as
from PIL import Image, ImageCms, ImageOps

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def cut(kerf, array, *outputs):
    np.save("in.npy", array)
    kerf("run", "grabcut", "image=in.npy", f"box={BOX}", "-o", "mask=mask.png", *outputs)
    return pixels("mask.png")


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    tags[0x010F] = "Secret Camera"
    return tags.tobytes()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_webp_is_upright_and_keeps_its_colours_under_alpha(kerf, orientation):
    stored = np.random.default_rng(0).integers(1, 256, (5, 7, 4), np.uint8)
    Image.fromarray(stored).save("a.webp", lossless=True, exif=exif(orientation))
    assert np.array_equal(read_as(kerf, "a.webp"), ImageOps.exif_transpose(Image.open("a.webp")))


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
