"""Masks as other programs save them."""

import numpy as np
import pytest
from conftest import iou, photo, read_as, save
from PIL import Image, ImageFilter


def test_a_mask_may_be_a_gif_or_a_colour_on_white(kerf):
    inside = photo()
    save("a.gif", 255 * inside)
    save("a.png", np.where(inside[..., None], (255, 0, 0), 255))
    assert np.array_equal(read_as(kerf, "a.gif", "mask") > 0, inside)
    assert np.array_equal(read_as(kerf, "a.gif", "labels"), 255 * inside)
    assert np.array_equal(read_as(kerf, "a.png", "mask") > 0, inside)


# The ends of matplotlib's Reds, Blues, viridis, jet and coolwarm.
COLOR_MAPS = [((255, 245, 240), (103, 0, 13)), ((247, 251, 255), (8, 48, 107)),
              ((68, 1, 84), (253, 231, 37)), ((0, 0, 127), (127, 0, 0)),
              ((58, 76, 192), (179, 3, 38))]


@pytest.mark.parametrize("low, high", COLOR_MAPS)
def test_a_mask_through_a_colour_map_is_right_or_refused(kerf, low, high):
    inside = photo()
    for name, least in ("a.png", 1), ("a.jpg", 0.96):
        save(name, np.where(inside[..., None], high, low))
        assert iou(read_as(kerf, name, "mask") > 0, inside) >= least
    for chosen, cause in (~inside, "surrounds it"), (inside & False, "all of it has"):
        save("a.png", np.where(chosen[..., None], high, low))
        assert cause in kerf.error("run", "io.read_mask", "path=a.png", "-o", "mask", status=1)


def test_a_jpeg_that_rings_to_near_black_is_not_taken_for_a_mask_on_black(kerf):
    y, x = np.mgrid[:90, :120]
    plasma = (x // 21 + y // 21) % 3 == 0, (13, 8, 135), (240, 249, 33)
    greens = np.hypot(x - 60, y - 45) < 2.5, (247, 252, 245), (0, 68, 27)
    for inside, low, high in plasma, greens:
        save("a.jpg", np.where(inside[..., None], high, low))
        assert iou(read_as(kerf, "a.jpg", "mask") > 0, inside) > 0.9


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
        assert np.array_equal(read_as(kerf, "a.png", "mask") > 0, expected)


@pytest.mark.parametrize("paint", [(128, 0, 0), (100, 100, 100), (255, 255, 255)])
def test_a_mask_may_be_a_jpeg_of_dim_paint(kerf, paint):
    inside = photo()
    save("a.jpg", inside[..., None] * paint)
    assert iou(read_as(kerf, "a.jpg", "mask") > 0, inside) > 0.96
