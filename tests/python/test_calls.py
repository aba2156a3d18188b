"""Functions, results, outputs and mistakes."""

import copy
import gc
import inspect
import io
import pickle
import pydoc
import weakref
from pathlib import Path

import kerf
import numpy as np
import pytest
from conftest import BOX, PASS, command, disc, iou, photo, script, write
from PIL import Image


def test_grabcut_by_name_and_as_a_function():
    result = kerf.run("grabcut", image=photo(), box=BOX)
    assert result.mask is result["mask"] and type(result.mask) is np.ndarray
    assert result.mask.dtype == bool and iou(result.mask, disc()) > 0.98
    assert type(result.confidence) is float and result.cutout.shape == (90, 120, 4)
    for box in [list(BOX), np.array(BOX), np.float32(BOX), "20,15,80,60", {"box": BOX}]:
        assert np.array_equal(kerf.grabcut(photo(), box, outputs="mask").mask, result.mask)
    assert iou(kerf.grabcut(photo(), ("10%", "10%", "80%", "80%")).mask, disc()) > 0.98


def test_functions_have_signatures_and_help_and_are_completed():
    parameters = inspect.signature(kerf.grabcut_classic).parameters
    assert list(parameters)[:2] == ["image", "box"] and parameters["iterations"].default == 5
    assert "A box around the object" in pydoc.render_doc(kerf.grabcut)
    assert {"grabcut", "smooth_labels", "features", "run"} <= set(dir(kerf))
    assert (
        "and_" in dir(kerf.basic) and kerf.basic.add(2, b=3)[next(iter(kerf.basic.add(1, 1)))] == 5
    )
    assert callable(kerf.regions) and callable(kerf.regions.superpixels)
    assert "contrast_potts" in pydoc.render_doc(kerf.energy)
    for function in (kerf.grabcut, kerf.features.color, kerf.regions.superpixels, kerf.run):
        assert pickle.loads(pickle.dumps(function)) is function
    assert not hasattr(kerf, "grabcat")


def test_the_stubs_have_every_function():
    stubs = Path(kerf.__file__).with_suffix(".pyi").read_text()
    for line in command("list").stdout.splitlines():
        if line.startswith("  ") and line[2] != " ":
            name = line.split()[0].rpartition(".")[2].replace("-", "_")
            assert (
                any(f"def {own}(" in stubs for own in (name, name + "_")) or f"\n{name}: " in stubs
            )


def test_only_what_is_asked_for_runs():
    ran = []

    @kerf.node(name="asked.note")
    def note(label: str) -> str:
        ran.append(label)
        return label

    pipeline = """
        kerf: 1
        nodes:
          a: {use: asked.note, label: a}
          b: {use: asked.note, label: b}
          c: {use: asked.note, label: c}
        outputs: {a: $a, b: $b, c: {from: $c, on_request: true}}
    """
    result = kerf.run(pipeline, outputs="b")
    assert ran == ["b"] and dict(result) == {"b": "b"}
    with pytest.raises(AttributeError, match="no output 'a'. It has b"):
        result.a
    result = kerf.run(pipeline)
    assert "c" in result and "c=..." in repr(result) and sorted(ran) == ["a", "b", "b"]
    assert result.c == result["c"] == "c" and ran.count("c") == 1


def test_an_output_on_request_is_of_the_inputs_as_they_were():
    unary = np.random.default_rng(0).random((6, 7, 3))
    expected = kerf.solve_mrf(unary, outputs="marginals").marginals
    result, to_pickle = kerf.solve_mrf(unary), kerf.solve_mrf(unary)
    unary[:] = 0
    assert np.array_equal(result.marginals, expected)
    assert np.array_equal(pickle.loads(pickle.dumps(to_pickle)).marginals, expected)


def test_inner_inputs_and_outputs():
    inner = {"fit.colors.components": 1}
    result = kerf.grabcut_classic(photo(), BOX, outputs=["models", "fit.costs"], **inner)
    assert [len(model.weights) for model in result.models] == [1, 1]
    assert result["fit.costs"].shape == (90, 120, 2)


def test_a_plan_is_not_used_for_another_case():
    image = photo()
    shapes = [kerf.kmeans(image, 2, features).centers.shape for features in ("gray", "rgb", "gray")]
    assert shapes == [(2, 1), (2, 3), (2, 1)]
    assert [len(kerf.kmeans(image, k).centers) for k in (2, 3)] == [2, 3]


def test_a_changed_file_is_read_anew():
    top = write("top.yaml", "kerf: 1\nnodes: {n: {use: inner.yaml}}\noutputs: {n: $n}")
    for number in (1, 22):
        write("inner.yaml", f"kerf: 1\nnodes: {{n: {number}}}\noutputs: {{n: $n}}")
        assert kerf.run(Path(top)).n == number


def test_outputs_outlive_the_run_and_inputs_are_let_go():
    image = photo()
    gone = weakref.ref(image)
    mask = kerf.grabcut(image, BOX).mask
    before = mask.copy()
    del image
    gc.collect()
    assert gone() is None
    kerf.grabcut(255 - photo(seed=1)[::-1], (5, 5, 50, 50))
    assert np.array_equal(mask, before)
    mask[:] = False


def test_what_passes_through_is_shared_and_read_only():
    image = photo()[::-1, ::2]
    same = kerf.run(PASS % "image", image).x
    assert np.shares_memory(same, image) and same.strides == image.strides
    assert image.flags.writeable and not same.flags.writeable
    constant = kerf.run(PASS % "{type: array, default: [1, 2]}").x
    assert constant.tolist() == [1, 2] and not constant.flags.writeable


def test_results_are_pickled_and_copied():
    result = kerf.kmeans(photo(), 2)
    for again in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert list(again) == list(result) and np.array_equal(again.labels, result.labels)
        assert np.array_equal(kerf.kmeans(photo(), model=again.model).labels, result.labels)


def test_a_result_is_a_picture():
    result = kerf.grabcut(photo(), BOX)
    assert np.array_equal(Image.open(io.BytesIO(result._repr_png_())), result.overlay)
    labels = kerf.kmeans(photo(), 2, outputs=["centers", "labels"])._repr_png_()
    assert Image.open(io.BytesIO(labels)).size == (120, 90)
    assert kerf.basic.add(1, 2)._repr_png_() is None
    wide = kerf.threshold(np.tile(photo(), (1, 30, 1)))._repr_png_()
    assert Image.open(io.BytesIO(wide)).size == (1200, 30)


@pytest.mark.parametrize(
    "inputs, named",
    [
        ({"imag": 1}, "no input 'imag'. Did you mean 'image'"),
        ({"image": None}, "missing its input 'image'"),
        ({"image": np.zeros((9, 9), complex)}, "input 'image'.*complex128"),
        ({"image": np.array([["a"]])}, "input 'image'"),
        ({"image": object()}, "input 'image'"),
        ({"image": [[1, 2], [3]]}, "input 'image'"),
        ({"image": 3}, "input 'image'"),
        ({"image": np.zeros((2,) * 5)}, r"input 'image'.*\(2, 2, 2, 2, 2\)"),
        ({"image": np.zeros((1,) * 9)}, "input 'image'"),
        ({"image": np.zeros((0, 9, 3))}, "input 'image'.* has no pixels"),
        ({"image": np.ma.masked_equal([[0, 1]], 0)}, "input 'image'"),
        ({"image": "a\0.png"}, "input 'image'"),
        ({"box": (1, 2, 3)}, "input 'box'"),
        ({"box": ((1, 2), (3, 4))}, "input 'box'"),
        ({"box": (0, 0, np.nan, 4)}, "input 'box'"),
        ({"box": (0.1, 0.1, 0.8, 0.8)}, "input 'box'.*percentages"),
        ({"gamma": -1}, "input 'gamma'.*at least 0"),
        ({"gamma": np.inf}, "input 'gamma'"),
        ({"gamma": [1, 2]}, "input 'gamma'"),
        ({"gamma": 10**400}, "input 'gamma'"),
        ({"backdrop": 2}, "input 'backdrop'"),
        ({"strokes": {"objet": [[1, 2]]}}, "input 'strokes'"),
        ({"outputs": "msk"}, "Did you mean 'mask'"),
        ({"outputs": 3}, "outputs"),
        ({"threads": -1}, "threads"),
        ({"axes": "abc"}, "axes"),
        ({"spacing": (1, 0)}, "spacing"),
    ],
)
def test_a_mistake_names_the_input(inputs, named):
    with pytest.raises(kerf.Mistake, match=named) as caught:
        kerf.grabcut(**{"image": photo(), "box": BOX, **inputs})
    assert isinstance(caught.value, TypeError) and isinstance(caught.value, ValueError)


def test_a_failure_has_the_message_of_the_command():
    Image.fromarray(photo()).save("photo.png")
    for image, box in [("photo.png", "700,20,50,50"), ("missing.png", "1,1,9,9")]:
        with pytest.raises(kerf.Error) as caught:
            kerf.grabcut(image, box)
        typed = command("run", "grabcut", f"image={image}", f"box={box}", "-omask", status=1)
        assert str(caught.value) == typed.stderr.strip()
    with pytest.raises(ValueError, match="'trimap'.*same size"):
        kerf.grabcut(photo(), trimap=np.zeros((5, 5), np.uint8))
    with pytest.raises(ValueError, match="Did you mean 'grabcut'"):
        kerf.run("grabcat")


def test_no_file_library_is_loaded_before_a_file_needs_it():
    Image.fromarray(photo()).save("photo.ppm")
    script("""
        import kerf, numpy
        loaded = lambda name: name in open("/proc/self/maps").read()
        kerf.kmeans(numpy.eye(9), 2)
        assert not loaded("kerf/io.so") and not loaded("OpenImageIO")
        kerf.kmeans("photo.ppm", 2)
        assert loaded("OpenImageIO")
    """)


def test_many_calls_do_not_grow_memory():
    script("""
        import sys, kerf
        from conftest import photo

        @kerf.node(name="leak.dark")
        def dark(image: kerf.Image) -> kerf.Mask:
            return image[..., 0] < 100

        def calls(count):
            for i in range(count):
                kerf.threshold(image.copy(), outputs="mask")
                kerf.run("leak.dark", image.copy())
                kept.image = image
                kept.mask
                try:
                    kerf.threshold(image, classes=-i)
                except kerf.Mistake:
                    pass
            return int(open("/proc/self/statm").read().split()[1]), sys.getallocatedblocks()

        kerf.set_threads(1)
        image = photo(12, 16)
        kept = kerf.Kept("threshold")
        (pages, blocks), (later_pages, later_blocks) = calls(300), calls(2500)
        assert later_pages - pages < 100 and later_blocks - blocks < 500
    """)
