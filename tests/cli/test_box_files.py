"""Boxes in JSON and in manifests."""

import json

import pytest
from conftest import write

PASS_BOX = """
kerf: 1
inputs: {box: box, height: {type: int, default: 1}, image: {type: image, optional: true}}
nodes: {same: $box}
outputs: {box: $same}
"""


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


def test_a_manifest_with_two_boxes_or_no_image_names_its_columns(kerf):
    call = ("batch", "grabcut", "--manifest", "jobs.csv", "-o", "mask={item}.png")
    write("jobs.csv", "filename,xmin,ymin,xmax,ymax\na.png,1,2,30,40")
    assert "name no input are filename. Rename one to 'image'" in kerf.error(*call)
    write("jobs.csv", "image,box,bbox\na.png,1 2 3 4,1 2 3 4")
    assert "'bbox' is there twice" in kerf.error(*call)
