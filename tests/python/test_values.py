"""What Python's objects mean as inputs, and what comes back."""

import json
from pathlib import Path

import kerf
import numpy as np
import pytest
from conftest import BOX, PASS, command, disc, iou, photo
from PIL import Image, ImageCms


def through(type, value, **options):
    return kerf.run(PASS % type, value, **options).x


@pytest.mark.parametrize("dtype", "? u1 i1 u2 >u2 i2 u4 i4 u8 i8 q f2 f4 >f4 f8 g".split())
def test_any_dtype_is_segmented(dtype):
    assert np.array_equal(kerf.threshold((disc() * 100).astype(dtype)).mask, disc())


def test_unaligned_and_broadcast_arrays_and_lists():
    packed = np.zeros((90, 120), [("flag", "u1"), ("height", "f4")])
    packed["height"] = disc()
    assert np.array_equal(kerf.threshold(packed["height"]).mask, disc())
    gray = np.broadcast_to(photo()[..., :1], (90, 120, 3))
    assert np.array_equal(kerf.grabcut(gray, BOX).cutout, kerf.grabcut(gray.copy(), BOX).cutout)
    assert kerf.threshold([[0, 9], [9, 0]]).labels.tolist() == [[0, 1], [1, 0]]


def test_numbers_texts_boxes_and_points():
    for type, given, expected in [
        ("int", np.uint8(3), 3),
        ("int", 3.0, 3),
        ("float", 3, 3.0),
        ("float", np.array(0.5, np.float32), 0.5),
        ("bool", np.True_, True),
        ("text", "żółć", "żółć"),
        ("text", (255, 0, 0), "255,0,0"),
        ("box", (1, 2.5, "10%", 4), (1, 2.5, "10%", 4)),
        ("{type: float, list: true}", np.arange(2), [0.0, 1.0]),
        ("{type: int, list: true}", 7, [7]),
    ]:
        assert repr(through(type, given)) == repr(expected)
    assert through("points", (3, 4)).tolist() == [[3, 4]]
    assert through("points", [(3, 4, 1), (5, 6, 2)]).tolist() == [[3, 4, 1], [5, 6, 2]]
    for type, given in [("int", 2.5), ("int", True), ("points", [1, 2, 3, 4])]:
        with pytest.raises(kerf.Mistake, match="input 'x'"):
            through(type, given)


def test_masks_and_labels():
    assert np.array_equal(through("mask", disc() * 255.0), disc())
    assert through("labels", disc() * 7).dtype == np.int32
    with pytest.raises(ValueError, match="input 'x'.*0.5"):
        through("labels", disc() / 2)
    fused = kerf.fuse_labels([disc(), disc(), ~disc()])
    assert np.array_equal(fused.consensus, disc())
    with pytest.raises(TypeError, match=r"input 'labels'.*list\(array\)"):
        kerf.fuse_labels(np.stack([disc(), disc()]))


def test_axes_and_spacing():
    first = np.moveaxis(photo(), 2, 0)
    assert np.array_equal(kerf.kmeans(first, 2, axes="cyx").labels, kerf.kmeans(photo(), 2).labels)
    assert kerf.kmeans(photo().reshape(-1, 3), 2, axes="nc").labels.shape == (90 * 120,)
    assert np.array_equal(through("image", through("image", photo()), channel=1), photo()[..., 1])
    volume = through("image", np.zeros((5, 6, 3)), axes="zyx", spacing=(0.5, 1, 2))
    assert kerf.record_of(volume).grid.spacing.tolist() == [2, 1, 0.5]
    assert kerf.threshold(volume).labels.shape == (5, 6, 3)
    assert kerf.threshold(volume.copy()).labels.shape == (5, 6)


def test_nodes_can_be_chained_without_copies():
    color = kerf.features.color(photo()).features
    assert through("features", color).ctypes.data == color.ctypes.data
    edges = kerf.energy.contrast_potts(color).pairwise
    costs = np.stack([disc(), ~disc()], -1) * 1000.0
    assert np.array_equal(kerf.maxflow.min_cut(costs, edges).mask, disc())
    rough = kerf.threshold(photo()[..., 0]).mask
    assert iou(kerf.grabcut(photo(), prior=rough).mask, disc()) > 0.98


def test_tables():
    table = kerf.count_objects(disc() * 200).table
    assert type(table) is dict and table["area"].tolist() == [pytest.approx(disc().sum(), 0.05)]
    given = {"name": ["a", None], "score": [1.5, None], "count": np.arange(2)}
    back = through("table", given)
    assert back["name"] == ["a", ""] and back["count"].tolist() == [0, 1]
    assert np.array_equal(back["score"], [1.5, np.nan], equal_nan=True)
    assert through("table", np.eye(2))["column2"].tolist() == [0, 1]
    assert list(through("table", np.zeros(2, [("x", "f4"), ("y", "i2")]))) == ["x", "y"]
    kerf.write("table.csv", given)
    assert Path("table.csv").read_text().splitlines()[:2] == ["name,score,count", "a,1.5,0"]
    with pytest.raises(ValueError, match="input 'x'.*one length"):
        through("table", {"a": [1], "b": [1, 2]})


def test_a_model_is_saved_and_passed_back():
    fitted = kerf.gmm(photo(), 2)
    assert fitted.model.type == "mixture" and fitted.model.means.shape == (2, 3)
    kerf.write("model.json", fitted.model)
    np.save("photo.npy", photo())
    command("run", "gmm", "image=photo.npy", "model=model.json", "-olabels=labels.npy")
    assert np.array_equal(np.load("labels.npy"), fitted.labels)
    for model in (fitted.model, Path("model.json"), kerf.read("model.json"), dict(fitted.model)):
        assert np.array_equal(kerf.gmm(photo(), model=model).labels, fitted.labels)
    with pytest.raises(TypeError, match="input 'model'.*clustering.model"):
        kerf.kmeans(photo(), model=fitted.model)


def test_strokes_as_lines():
    lines = {"object": [[50, 40], [70, 50]], "background": [[3, 3], [110, 3]]}
    Path("lines.json").write_text(json.dumps(lines))
    expected = kerf.grabcut(photo(), strokes="lines.json").mask
    assert iou(expected, disc()) > 0.95
    assert np.array_equal(kerf.grabcut(photo(), strokes=lines).mask, expected)


def test_files_are_written_as_the_command_writes_them():
    Image.fromarray(photo()).save("photo.png")
    result = kerf.grabcut("photo.png", BOX)
    for output in ("mask", "alpha", "cutout"):
        command("run", "grabcut", "image=photo.png", "box=20,15,80,60", f"-o{output}=cli.png")
        kerf.write("python.png", result[output])
        assert Path("python.png").read_bytes() == Path("cli.png").read_bytes()
    kerf.write("own/mask.png", disc())
    assert np.array_equal(kerf.read("own/mask.png", "mask"), disc())


def pil_image(mode):
    image = Image.fromarray(photo())
    if mode == "I;16":
        return Image.fromarray(photo()[..., 0].astype(np.uint16) * 200)
    if mode == "F":
        return Image.fromarray(photo()[..., 0].astype(np.float32) / 255)
    if mode.endswith("A"):
        image.putalpha(Image.fromarray(disc()).convert("L"))
    return image.convert(mode)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16", "F"])
def test_a_pil_image_is_read_as_its_file_is(mode):
    file = "image.tif" if mode == "F" else "image.png"
    pil_image(mode).save(file)
    given, read = through("image", Image.open(file)), kerf.read(file)
    assert given.dtype == read.dtype and np.array_equal(given, read)
    assert kerf.record_of(given).alpha == kerf.record_of(read).alpha


@pytest.mark.parametrize("mode", ["CMYK", "YCbCr", "HSV", "RGBX"])
def test_other_modes_become_rgb(mode):
    assert np.abs(through("image", pil_image(mode)) - photo().astype(int)).mean() < 2


def test_a_pil_image_is_upright_and_keeps_its_profile():
    exif = Image.Exif()
    exif[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(photo()).save("turned.jpg", exif=exif, icc_profile=profile, quality=100)
    given = through("image", Image.open("turned.jpg"))
    assert np.array_equal(given, np.rot90(Image.open("turned.jpg"), -1))
    kerf.write("again.png", given)
    assert Image.open("again.png").info["icc_profile"] == profile


def test_pil_masks_and_seeds_are_read_as_their_files_are():
    for mode in ("1", "LA", "RGBA"):
        image = Image.fromarray(disc()) if mode == "1" else pil_image(mode)
        assert np.array_equal(through("mask", image), disc())
    painted = np.zeros((9, 9, 3), np.uint8)
    painted[:3, :, 0] = painted[6:, :, 1] = 255
    assert through("seeds", Image.fromarray(painted))[:, 0].tolist() == [1] * 3 + [0] * 3 + [2] * 3
    assert np.array_equal(through("labels", pil_image("P")), pil_image("P"))


@pytest.mark.parametrize("dtype, high, low", [("u2", 255, 9), ("i4", 400, 9), ("f4", 0.9, np.nan)])
def test_a_deep_pil_mask_is_read_as_its_file_is(dtype, high, low):
    speckles = np.indices(disc().shape).sum(0) % 2 * low
    image = Image.fromarray(np.where(disc(), high, speckles).astype(dtype))
    image.save("mask.tif")
    assert np.array_equal(through("mask", image), disc())
    assert np.array_equal(kerf.read("mask.tif", type="mask"), disc())


def test_a_mask_may_have_one_channel_and_nan():
    assert np.array_equal(through("mask", disc()[..., None]), disc())
    assert np.array_equal(through("mask", np.where(disc(), 1, np.nan)), disc())


def test_a_fourth_channel_of_floats_is_alpha_if_it_is_opaque():
    rgba = np.dstack([photo() / 255, np.ones(disc().shape)])
    assert kerf.record_of(through("image", rgba)).alpha
    rgba[-1, -1, 3] = 0.5
    assert not kerf.record_of(through("image", rgba)).alpha


def test_bare_arrays_of_colours_are_written_as_pictures():
    for name in ("a.png", "a.tif"):
        kerf.write(name, photo().astype(int))
        assert np.array_equal(Image.open(name), photo())
    kerf.write("cut.png", np.dstack([photo() / 255, disc()]))
    assert np.array_equal(np.asarray(Image.open("cut.png"))[..., 3], 255 * disc())


def test_messages_name_what_was_mistaken():
    with pytest.raises(kerf.Error, match='axes="cyx"'):
        kerf.grabcut(np.moveaxis(photo(), 2, 0), BOX)
    with pytest.raises(kerf.Error, match="JPEG is lossy"):
        kerf.write("a.jpg", disc())
    with pytest.raises(kerf.Mistake, match=r"input 'image'.*kerf.Result.*\.mask"):
        kerf.grabcut(kerf.threshold(photo()), BOX)


@pytest.mark.parametrize("place", [np.s_[None], np.s_[None, None], np.s_[None, ..., None]])
def test_a_node_may_return_a_batch_of_one_at_its_own_size(place):
    @kerf.node(name="small.half")
    def half(image: kerf.Image) -> kerf.Image:
        return disc()[::2, ::2][place] * 1.0

    pipeline = """
        kerf: 1
        inputs: {image: image}
        nodes:
          net: {use: small.half, image: $image}
          cut: {use: grabcut, image: $image, prior: $net}
        outputs: {mask: $cut.mask}
        """
    assert iou(kerf.run(pipeline, photo()).mask, disc()) > 0.95
