"""Stacks and volumes, written by tifffile and nibabel, and read back by them."""

import gzip
import json
from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from conftest import iou, save
from PIL import Image
from volume_files import (
    AFFINE,
    SIZES,
    assert_same,
    ball,
    copy,
    hyperstack,
    needs_nifti,
    noise,
    opened,
    read,
    refusal,
)


@pytest.mark.parametrize("dtype, options", [
    ("uint8", {}), ("int16", {"byteorder": ">", "compression": "zlib", "predictor": True}),
    ("float32", {"bigtiff": True, "rowsperstrip": 7}), ("uint32", {"tile": (16, 16)}),
    ("float64", {"metadata": None}), ("uint16", {"truncate": True, "byteorder": ">"})])
def test_pages_are_a_volume(kerf, dtype, options):
    data = noise(6, 19, 37, dtype=dtype)
    tifffile.imwrite("in.tif", data, **options)
    assert_same(read(kerf, "in.tif")[0], data)
    copy(kerf, "in.tif", "out.tif")
    assert_same(tifffile.imread("out.tif"), data)


@pytest.mark.parametrize("planar", ["contig", "separate"])
@pytest.mark.parametrize("shape, photometric", [((9, 11, 4), "minisblack"), ((5, 9, 11, 3), "rgb")])
def test_samples_are_channels(kerf, shape, photometric, planar):
    data = noise(*shape, dtype="uint8")
    tifffile.imwrite("in.tif", data if planar == "contig" else np.moveaxis(data, -1, -3),
                     photometric=photometric, planarconfig=planar)
    assert_same(read(kerf, "in.tif")[0], data)
    assert_same(read(kerf, "in.tif", "channel=2")[0], data[..., 2])
    copy(kerf, "in.tif", "out.tif")
    assert_same(tifffile.imread("out.tif"), data)


@pytest.mark.parametrize("name, axes", [("in.tif", "TZCYX"), ("in.ome.tif", "CTZYX")])
def test_a_hyperstack_keeps_its_axes_and_spacing(kerf, name, axes):
    data = noise(3, 5, 2, 9, 11)
    hyperstack(name, data.transpose(["TZCYX".index(axis) for axis in axes]), axes)
    assert "3 time points. Pick one with time=0 to 2" in refusal(kerf, name)
    assert "the last is 1" in refusal(kerf, name, "time=0", "channel=2")
    found, spacing = read(kerf, name, "time=2", "channel=1", "slice=3")
    assert_same(found, data[2, 3, 1])
    assert spacing == [0.5, 0.325]
    assert read(kerf, name, "time=0", "spacing=1,2,3")[1] == [3, 2, 1]
    for out in "out.tif", "out.ome.tif":
        copy(kerf, name, out, "time=1")
        found, *rest = opened(out)
        assert_same(found, data[1])
        assert rest == ["ZCYX", [2, 0.5, 0.325]]
        assert read(kerf, out)[1] == [2, 0.5, 0.325]


def test_units_are_brought_to_that_of_x_and_dpi_is_no_spacing(kerf):
    tifffile.imwrite("in.ome.tif", noise(5, 9, 11),
                     metadata={"axes": "ZYX", **SIZES, "PhysicalSizeZUnit": "nm"})
    assert read(kerf, "in.ome.tif")[1] == [0.002, 0.5, 0.325]
    tifffile.imwrite("scan.tif", noise(9, 11), resolution=(300, 300))
    assert read(kerf, "scan.tif")[1] == [1, 1]


def test_unclear_axes_name_the_option(kerf):
    data = noise(2, 5, 9, 11)
    tifffile.imwrite("in.tif", data)
    np.save("in.npy", data)
    assert "(2, 5, 9, 11), and it does not say which axis" in refusal(kerf, "in.tif")
    assert "axes=zyx does not fit" in refusal(kerf, "in.tif", "axes=zyx")
    for name in "in.tif", "in.npy":
        assert_same(read(kerf, name, "axes=czyx")[0], np.moveaxis(data, 0, -1))
        assert_same(read(kerf, name, "axes=tzyx", "time=1", "slice=4")[0], data[1, 4])
    # tifffile takes three slices for the planes of an RGB picture.
    tifffile.imwrite("thin.tif", data[0, :3], photometric="rgb", planarconfig="separate")
    assert_same(read(kerf, "thin.tif", "axes=zyx")[0], data[0, :3])
    assert "there is no t" in refusal(kerf, "thin.tif", "time=1")


@pytest.mark.parametrize("shape, axes, options", [
    ((3, 9, 11), "ZYX", {"photometric": "rgb", "planarconfig": "separate"}),
    ((9, 11, 7), "YXC", {"photometric": "minisblack"})])
def test_stated_axes_come_before_the_shape_of_the_pages(kerf, shape, axes, options):
    data = noise(*shape)
    tifffile.imwrite("in.tif", data, **options, metadata=None,
                     description=json.dumps({"shape": shape, "axes": axes}))
    tifffile.imwrite("bare.tif", data, **options)
    for found, spacing in read(kerf, "in.tif"), read(kerf, "bare.tif", f"axes={axes}"):
        assert_same(found, data)
        assert len(spacing) == len(axes.rstrip("C"))


@pytest.mark.parametrize("name", ["in.tif", "in.ome.tif"])
def test_a_series_is_picked_and_a_thumbnail_is_none(kerf, name):
    first, second = noise(5, 9, 11), noise(6, 9, 11) + 1
    with tifffile.TiffWriter(name) as file:
        file.write(first, metadata={"axes": "ZYX"})
        file.write(second, metadata={"axes": "ZYX"})
    assert "2 series: 11x9x5, 11x9x6. Pick one with series=0 to 1" in refusal(kerf, name)
    assert_same(read(kerf, name, "series=1")[0], second)
    with tifffile.TiffWriter("photo.tif") as file:
        file.write(first[0])
        file.write(first[0, ::2, ::2], subfiletype=1)
    assert_same(read(kerf, "photo.tif")[0], first[0])


def test_imagej_keeps_signed_numbers_by_a_calibration(kerf):
    data = noise(5, 9, 11, dtype="int16")
    tifffile.imwrite("ct.tif", (data.astype(int) + 32768).astype("uint16"), imagej=True,
                     metadata={"axes": "ZYX", "cf": 0, "c0": -32768.0, "c1": 1.0})
    assert np.array_equal(read(kerf, "ct.tif")[0], data)


def test_masks_of_one_bit_and_labels_with_a_palette(kerf):
    labels = noise(5, 9, 11, dtype="uint8")
    tifffile.imwrite("bits.tif", labels > 60)
    pages = [Image.fromarray(page > 60) for page in labels]
    pages[0].save("pillow.tif", save_all=True, append_images=pages[1:])
    for name in "bits.tif", "pillow.tif":
        kerf("run", "io.read_mask", f"path={name}", "-o", "mask=mask.npy")
        assert np.array_equal(np.load("mask.npy") > 0, labels > 60)
    tifffile.imwrite("palette.tif", labels, colormap=noise(3, 256) * 500)
    kerf("run", "io.read_labels", "path=palette.tif", "-o", "labels=labels.npy")
    assert np.array_equal(np.load("labels.npy"), labels)


def test_twelve_bits_in_sixteen_are_segmented_as_eight_and_as_floats(kerf):
    eight = np.uint8((ball()[1] + 1000) // 5)
    found = []
    for data in eight, np.uint16(eight / 255 * 4095 + 0.5), np.float32(eight / 255):
        tifffile.imwrite("in.tif", data)
        kerf("run", "kmeans", "image=in.tif", "k=2", "position=1", "-o", "labels=out.npy")
        found.append(np.load("out.npy"))
    assert min(iou(found[0], other) for other in found[1:]) > 0.99


def test_a_format_loads_only_its_own_library(kerf):
    def loaded(name):
        save(name, noise(9, 11))
        return kerf("run", "threshold", f"image={name}", "-o", f"mask=out-{name}",
                    LD_DEBUG="files").stderr
    assert not any(name in loaded("a.png") for name in ("libtiff", "libnifti", "libOpenImageIO"))
    assert "libtiff" in loaded("a.tif") and "libOpenImageIO" not in loaded("a.tif")


def test_a_stack_that_is_cut_short_is_refused(kerf):
    for options in {}, {"imagej": True, "truncate": True}:
        tifffile.imwrite("in.tif", noise(6, 19, 37), **options)
        Path("cut.tif").write_bytes(Path("in.tif").read_bytes()[:5000])
        assert "cut.tif: it is cut short" in refusal(kerf, "cut.tif")


@pytest.mark.parametrize("options", [{}, {"colormap": noise(3, 256) * 500}])
def test_labels_keep_a_geotiffs_place(kerf, options):
    keys = (1, 1, 0, 3, 1024, 0, 1, 1, 1026, 34737, 13, 0, 3072, 0, 1, 32633)
    tags = [(33550, "d", 3, (30, 30, 0)), (33922, "d", 6, (0, 0, 0, 399960, 5300040, 0)),
            (34735, "H", len(keys), keys), (34737, "s", 0, "UTM zone 33N|"), (42113, "s", 0, "0")]
    tifffile.imwrite("map.tif", noise(20, 30, dtype="uint8"), extratags=tags, **options)
    kerf("run", "kmeans", "image=map.tif", "k=3", "-o", "labels=out.tif", "-o", "plot=plot.tif")
    with tifffile.TiffFile("map.tif") as source, tifffile.TiffFile("out.tif") as out:
        assert out.geotiff_metadata == source.geotiff_metadata
        assert out.geotiff_metadata["GTCitationGeoKey"] == "UTM zone 33N"
        assert 42113 not in out.pages[0].tags
    with tifffile.TiffFile("plot.tif") as plot:
        assert not plot.is_geotiff


def test_a_folder_is_a_volume_in_natural_order(kerf):
    data = noise(12, 9, 11, dtype="uint8")
    for z, page in enumerate(data):
        save(f"scan/z{z}.png", page)
    Path("scan/notes.txt").write_text("no slice")
    assert_same(read(kerf, "scan")[0], data)
    assert_same(read(kerf, "scan/", "slice=10")[0], data[10])
    assert "input 'image'" in copy(kerf, "scan", "scan/z3.png", status=2)
    kerf("batch", "threshold", "image=scan", "levels=60", "--each", "slice",
         "-o", "mask={stem}.tif")
    assert np.array_equal(tifffile.imread("scan.tif") > 0, data > 60)
    save("scan/z12.png", data[0].T)
    assert "z12.png differs from" in refusal(kerf, "scan")


@needs_nifti
@pytest.mark.parametrize("kind, name, order", [(nibabel.Nifti1Image, "ct.nii.gz", "<"),
                                               (nibabel.Nifti2Image, "ct.nii", ">")])
def test_nifti_keeps_its_orientation(kerf, kind, name, order):
    inside, scan = ball()
    image = kind(scan.T, AFFINE, kind.header_class(endianness=order), dtype="int16")
    image.set_qform(AFFINE, 1)
    image.header.set_xyzt_units("mm")
    image.to_filename(name)
    found, spacing = read(kerf, name)
    assert_same(found, scan)
    assert spacing == [2.5, 0.7, 0.5]
    kerf("batch", "threshold", "image=ct.nii*", "-o", "labels=out/{stem}.nii.gz")
    out = nibabel.load("out/ct.nii.gz")
    assert np.array_equal(np.asarray(out.dataobj).T, inside)
    assert np.allclose([out.get_qform(), out.get_sform()], AFFINE, atol=1e-3)
    assert (out.header["qform_code"], out.header.get_xyzt_units()[0]) == (1, "mm")
    copy(kerf, name, "slice.nii", "slice=3", "spacing=1,0.7")
    moved = np.array([[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 3], [0, 0, 0, 1]])
    assert np.allclose(nibabel.load("slice.nii").affine, AFFINE @ moved)
    assert nibabel.load("slice.nii").shape == (40, 32, 1)


@needs_nifti
def test_nifti_is_rescaled_and_checked(kerf):
    data = noise(2, 40, 90, 100)  # Several of gzip's pieces, as floats.
    image = nibabel.Nifti1Image(data.T, AFFINE)
    image.header.set_slope_inter(2, -1024)
    image.to_filename("in.nii.gz")
    copy(kerf, "in.nii.gz", "out.nii.gz", "time=1")
    assert np.array_equal(nibabel.load("out.nii.gz").get_fdata().T, 2.0 * data[1] - 1024)
    Path("cut.nii").write_bytes(gzip.decompress(Path("out.nii.gz").read_bytes())[:-1])
    Path("cut.nii.gz").write_bytes(Path("out.nii.gz").read_bytes()[:-50])
    for name in "cut.nii", "cut.nii.gz":
        assert "cut short" in refusal(kerf, name)


@needs_nifti
def test_channels_and_spacing_pass_between_tiff_and_nifti(kerf):
    data = noise(5, 2, 9, 11)
    hyperstack("in.tif", data, "ZCYX")
    copy(kerf, "in.tif", "out.nii")
    out = nibabel.load("out.nii")
    assert np.array_equal(out.get_fdata()[:, :, :, 0], data.transpose(3, 2, 0, 1))
    assert np.allclose(out.affine, np.diag([0.325, 0.5, 2, 1]))
    copy(kerf, "out.nii", "back.tif")
    assert_same(opened("back.tif")[0], data)
    assert opened("back.tif")[1:] == ("ZCYX", [2, 0.5, 0.325])


@pytest.mark.parametrize("options", [{}, {"byteorder": ">", "compression": "zlib"},
                                     {"tile": (16, 16)}])
def test_a_stack_of_float16_is_read_as_float32(kerf, options):
    data = noise(5, 19, 37, dtype="float16") / np.float16(7)
    tifffile.imwrite("in.tif", data, **options)
    assert_same(read(kerf, "in.tif")[0], np.float32(data))


def test_one_file_of_an_ome_series_is_read_when_its_axes_are_given(kerf):
    data = noise(5, 9, 11)
    parts = "".join(f'<TiffData FirstC="{c}" PlaneCount="5"><UUID FileName="c{c}.ome.tif">urn:{c}'
                    "</UUID></TiffData>" for c in range(2))
    tifffile.imwrite("c1.ome.tif", data, metadata=None, ome=False, description=(
        '<OME UUID="urn:1"><Image><Pixels DimensionOrder="XYZCT" SizeX="11" SizeY="9" SizeZ="5" '
        f'SizeC="2" PhysicalSizeX="3" PhysicalSizeY="3" PhysicalSizeZ="7">{parts}'
        "</Pixels></Image></OME>"))
    assert "spread over several files" in refusal(kerf, "c1.ome.tif")
    found, spacing = read(kerf, "c1.ome.tif", "axes=zyx")
    assert_same(found, data)
    assert spacing == [7, 3, 3]


def test_labels_in_runs_of_any_length_come_back_from_a_tiff(kerf):
    lengths = np.r_[1:600, 70000, 300000, [1] * 20000]
    runs = np.repeat(np.arange(len(lengths)) * 37 % 256, lengths)
    labels = np.resize(runs, (2, 700, 501))
    np.save("in.npy", labels)
    Path("copy.yaml").write_text("kerf: 1\ninputs: {labels: labels}\nnodes: {same: $labels}\n"
                                 "outputs: {labels: $same}\n")
    kerf("run", "copy.yaml", "labels=in.npy", "-o", "labels=out.tif")
    assert np.array_equal(tifffile.imread("out.tif"), labels)


@pytest.mark.parametrize("names", [
    "z0 z0.25 z0.5 z0.75 z1", "z0.0 z0.25 z0.5", "z-1.5 z-1 z-0.25 z0 z2", "img-1 img-2 img-10",
    "z_-10 z_-2 z_-1", "-7.5 -5 -2.5", "z-0 z-1 z-2", "z-001 z-002", "at-2.5_z1 at-2.5_z2",
    "z\u22122 z\u22121 z0",
    "s1.8 s1.9 s1.10 s1.11", "1.2.840.5 1.2.840.40", "n1_at0.5s n2_at1.25s n3_at2s", "a b c"])
def test_slices_go_by_the_numbers_in_their_names(kerf, names):
    Path("scan").mkdir()
    for z, name in enumerate(names.split()):
        tifffile.imwrite(f"scan/{name}.{'TIF' if z % 2 else 'tiff'}", np.full((6, 7), z, np.uint8))
    assert read(kerf, "scan")[0][:, 0, 0].tolist() == list(range(len(names.split())))


@pytest.mark.parametrize("names", ["z0_c0 z0_c1 z1_c0 z1_c1", "z0_dapi z0_gfp z1_dapi"])
def test_a_folder_of_two_axes_is_refused_unless_axes_are_given(kerf, names):
    for z, name in enumerate(names.split()):
        save(f"scan/{name}.png", np.full((6, 7), z))
    assert "more than one axis" in refusal(kerf, "scan")
    assert read(kerf, "scan", "axes=zyx")[0][:, 0, 0].tolist() == list(range(len(names.split())))


@pytest.mark.parametrize("names", ["z-1 z-2 z-10", "scan-2.5 scan-5 scan-7.5"])
def test_a_dash_that_may_be_a_minus_is_refused_unless_axes_are_given(kerf, names):
    for z, name in enumerate(names.split()):
        save(f"scan/{name}.png", np.full((6, 7), z))
    assert "may be a minus sign" in refusal(kerf, "scan")
    assert read(kerf, "scan", "axes=zyx")[0][:, 0, 0].tolist() == [0, 1, 2]
