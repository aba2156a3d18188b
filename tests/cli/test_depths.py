"""One picture, stored at several depths."""

import numpy as np
import pytest

from conftest import BOX, photo, pixels

STORED = {
    "16": lambda levels: np.uint16(levels * 257),
    "12-rounded": lambda levels: np.uint16(np.round(levels * 4095 / 255)),
    "12-truncated": lambda levels: np.uint16(levels * 4095 / 255),
    "12-shifted": lambda levels: np.uint16(levels * 16),
    "float": lambda levels: np.float32(levels / 255),
}


@pytest.mark.parametrize("call", [
    ["kmeans", "k=12"], ["gmm"], ["superpixels"], ["mean-shift"], ["felzenszwalb"], ["regions"],
    ["grabcut-classic", f"box={BOX}"]], ids=lambda call: call[0])
def test_every_depth_gives_the_same_segmentation(kerf, call):
    photo(noise=40)
    levels = np.float64(pixels("photo.png"))
    np.save("8.npy", np.uint8(levels))
    for name, stored in STORED.items():
        np.save(f"{name}.npy", stored(levels))
    output = "mask" if "grabcut" in call[0] else "labels"
    kerf("batch", *call, "image=*.npy", "-o", output + "=out/{stem}.npy")
    for name in STORED:
        assert np.array_equal(np.load(f"out/{name}.npy"), np.load("out/8.npy")), name


@pytest.mark.parametrize("deep", [np.arange(4096),
                                  np.append(np.arange(255) * 16, [4080] * 255 + [17] * 2)],
                         ids=["all levels", "two pixels between the levels"])
def test_a_picture_that_uses_its_depth_keeps_every_bit(kerf, deep):
    deep = np.uint16(deep).reshape(16, -1)
    np.save("deep.npy", deep)
    kerf("run", "features.color", "image=deep.npy", "space=rgb", "-o", "features=seen.npy")
    assert np.allclose(np.load("seen.npy").squeeze(), deep / 4095 * 255, atol=1e-4)


def test_grabcut_takes_floats_of_whole_levels_for_8_bits(kerf):
    photo(noise=20)
    levels = pixels("photo.png").clip(10, 230)
    for name, stored in ("bytes", levels), ("floats", np.float32(levels)):
        np.save(f"{name}.npy", stored)
        kerf("run", "cut-box", f"image={name}.npy", f"box={BOX}", "-o", f"probability=p{name}.npy")
    assert np.array_equal(np.load("pbytes.npy"), np.load("pfloats.npy"))
