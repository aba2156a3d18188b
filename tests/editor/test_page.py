"""The page, in headless Chromium."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from browser import Browser
from conftest import BRIGHT, discs, iou, pixels, reproduces
from PIL import Image

BOX = "box=25,25,185,110"
MASK = "kerf-edits/photo.mask.png"
ON_RIGHT_DISC = (150, 80), (165, 82), (180, 80)


@pytest.fixture(scope="module")
def browser():
    with Browser(1100, 560) as opened:
        yield opened


@pytest.fixture
def page(browser, edit):
    def visit(*arguments):
        browser.visit(edit(*arguments).address)
        return browser
    yield visit
    complaints = browser.complaints()
    browser.driver.get("about:blank")
    assert not complaints


def colour(page, canvas, point):
    """What is drawn on a canvas over a pixel of the photograph."""
    x, y = point
    return page.value(f"""[...document.getElementById('{canvas}').getContext('2d').getImageData(
        state.viewport.left + {x + 0.5} * state.viewport.scale,
        state.viewport.top + {y + 0.5} * state.viewport.scale, 1, 1).data]""")


def is_picked_out(page, point):
    return colour(page, "result", point)[3] == 0


def save(page, button="#save"):
    page.click(button)
    page.wait("!document.getElementById('saved').hidden")
    page.click("#saved-more")
    return page.element("#command").text


def test_box_stroke_undo_redo_and_a_command_that_reproduces_the_mask(page):
    left, _ = discs()
    page = page("grabcut", "image=photo.png")
    page.drag((25, 25), (100, 100), (210, 135))
    assert page.element("#input-box").get_property("value") == "25,25,185,110"
    assert is_picked_out(page, (165, 65)) and not is_picked_out(page, (10, 10))

    page.click("#tool-background")
    page.drag(*ON_RIGHT_DISC)
    assert is_picked_out(page, (80, 80)) and not is_picked_out(page, (165, 65))
    page.press("z", control=True)
    assert is_picked_out(page, (165, 65)) and colour(page, "marks", (165, 82))[3] == 0
    page.click("#redo")
    assert not is_picked_out(page, (165, 65)) and colour(page, "marks", (165, 82))[3] == 255

    command = save(page)
    assert iou(pixels(MASK), left) > 0.97
    assert reproduces(command, MASK, "kerf-edits/photo.cutout.png")

    page.visit(page.driver.current_url)
    assert not is_picked_out(page, (165, 65))
    page.click("#undo")
    assert is_picked_out(page, (165, 65))


def test_views_and_true_pixels(page):
    discs(scale=6, noise=40)
    page = page("grabcut", "image=photo.png", "box=150,150,1110,660")
    page.click("#view-mask")
    assert colour(page, "result", (480, 480)) == [255, 255, 255, 255]
    assert colour(page, "result", (60, 60)) == [0, 0, 0, 255]
    page.click("#view-outline")
    assert is_picked_out(page, (60, 60))
    page.click("#view-cutout")
    assert min(colour(page, "result", (60, 60))) > 200
    assert page.value("state.photo.window.step") > 1
    for _ in range(6):
        page.press("+")
    page.wait("state.photo.window.step === 1")
    for x in range(718, 722):
        assert colour(page, "photo", (x, 480))[:3] == pixels("photo.png")[480, x].tolist()


def test_wand_scissors_and_eraser_add_to_the_strokes(page):
    left, right = discs()
    page = page("grabcut", "image=photo.png", BOX)
    page.press("w")
    page.click("#label-1")
    page.drag((165, 80))
    page.press("s")
    page.press("x")
    page.drag((80, 40))
    page.hover((119, 80))
    page.wait("state.wire.at(-2) === 119")
    wire = np.reshape(page.value("state.wire"), (-1, 2))
    assert len(wire) > 30 and abs(np.hypot(*(wire - 80).T) - 40).max() < 3
    for anchor in (119, 80), (80, 119), (40, 80), (80, 40):
        page.drag(anchor)
    page.press("e")
    page.drag((70, 80), (90, 80))
    save(page)
    strokes = pixels("kerf-edits/photo.strokes.png")
    assert np.array_equal(strokes[..., 0] > 0, right)
    assert iou(strokes[..., 1], left) > 0.88 and not strokes[80, 70:91].any()


def test_label_brushes_by_pen_and_touch(page):
    left, right = discs()
    page = page("scribbles", "image=photo.png")
    assert "Brush through" in page.element("#coach").text and not page.value("state.error")
    page.touch([(10, 10), (120, 12), (230, 10)])
    scale = page.value("state.viewport.scale")
    page.touch([(110, 80), (105, 80)], [(130, 80), (135, 80)])
    assert page.value("state.viewport.scale") == pytest.approx(1.5 * scale, 0.05)
    page.press("0")
    page.press("n")
    page.drag((60, 80), (100, 80), kind="pen")
    page.touch([(100, 140), (101, 140), (110, 140)])  # A resting hand.
    page.click("#label-new")
    page.drag(*ON_RIGHT_DISC, kind="pen")
    assert page.value("state.marks.drawn.seeds.map((mark) => mark.label)") == [1, 2, 3]
    assert reproduces(save(page), "kerf-edits/photo.labels.png")
    assert np.mean(pixels("kerf-edits/photo.labels.png") == 1 + left + 2 * right) > 0.99


def test_points_follow_from_the_type_of_an_input(page):
    discs()
    page = page("magic-wand", "image=photo.png")
    page.drag((80, 80))
    assert is_picked_out(page, (70, 70)) and not is_picked_out(page, (165, 70))
    page.drag((80, 80), (120, 80), (165, 80))
    assert is_picked_out(page, (165, 70)) and not is_picked_out(page, (70, 70))


def test_form_graph_and_reloading_with_names_and_yaml_as_text(page):
    name = "<img src=x onerror=alert(1)>.png"
    left, right = discs(name)
    Path("bright.yaml").write_text(BRIGHT)
    page = page("bright.yaml", f"image={name}")
    assert page.element("#title").text == name
    assert page.element("#about-level").text == "<b>Where</b> they divide."
    assert page.element("#numbers").text == f"area {np.sum(left | right)}"

    page.element("#input-level").send_keys("0\n")
    page.wait("state.error")
    assert "out of range" in page.element("#error").text
    page.click("[aria-label='Reset level']")
    assert not page.element("#error").is_displayed()

    page.click("#tab-graph")
    page.wait("document.getElementById('node-gray')")
    assert page.element("#node-gray .time").text.endswith("ms")
    page.click("#node-gray")
    assert "features" in page.element("#showing").text
    assert len(set(colour(page, "result", (80, 80))[:3])) == 1
    page.press("Escape")

    Path("bright.yaml").write_text(BRIGHT.replace("space:", "<i>space:"))
    page.wait("state.source.mistakes.length")
    assert page.element(".line.wrong").get_attribute("data-line") == "6"
    assert "'<i>space'" in page.element(".line.wrong + .mistake").text
    Path("bright.yaml").write_text(BRIGHT.replace("op: gt", "op: lt"))
    page.wait(f"state.report?.numbers.area === {np.sum(~(left | right))}")
    assert page.value("document.querySelectorAll('i, aside b, img[src=x]').length") == 0


def test_a_batch_is_reviewed_from_the_least_confident(page):
    discs("clear.png")
    noise = np.random.default_rng(0).integers(0, 255, (160, 240, 3), np.uint8)
    Image.fromarray(noise).save("noise.png")
    Path("jobs.csv").write_text("image,box\n" + "".join(
        f"{name}.png,25 25 185 110\n" for name in ("clear", "noise", "gone")))
    page = page("grabcut", "--manifest", "jobs.csv", "-o", "mask=out/{stem}.png")
    assert page.element("#queue-items").text.split()[::2] == ["gone", "noise", "clear"]
    assert "gone.png" in page.element("#error").text
    page.press("ArrowRight")
    page.drag((60, 60), (90, 90))
    page.click("#save")
    page.wait("state.item === 0 && !state.busy")
    assert pixels("out/noise.png")[75, 75] == 255 and not Path("out/clear.png").exists()

    page.press("b")
    page.hold(*ON_RIGHT_DISC)()
    page.visit(page.driver.current_url)
    assert page.value("state.items.map((item) => item.progress)") == ["marked", "saved", "new"]


def test_an_unfinished_outline_outlasts_other_tools_and_holds_up_saving(page):
    left, _ = discs()
    page = page("grabcut", "image=photo.png", BOX)
    page.press("s")
    for anchor in (80, 40), (119, 80), (80, 119), (40, 80):
        page.drag(anchor)
    page.press("h")
    page.press("s", control=True)
    assert "unfinished" in page.element("#error").text and not Path(MASK).exists()
    page.press("Enter")
    save(page)
    assert iou(pixels("kerf-edits/photo.strokes.png")[..., 1], left) > 0.88


def test_a_tab_that_cannot_store_marks_takes_none(browser, edit):
    def takes_a_stroke():
        marks = browser.value("state.marks")
        browser.drag(*ON_RIGHT_DISC)
        return browser.value("state.marks") != marks

    discs()
    server = edit("grabcut", "image=photo.png", BOX)
    browser.visit(server.address)
    server.open()
    theirs = {"values": {"gamma": "7"}, "drawn": {}}
    server.run(theirs)
    browser.wait("state.locked")
    assert "another tab" in browser.element("#locked").text and not takes_a_stroke()
    browser.click("#take-over")
    assert browser.value("state.marks") == theirs and takes_a_stroke()

    server.process.kill()
    browser.wait("state.locked")
    assert "has stopped" in browser.element("#locked").text and not takes_a_stroke()
    browser.driver.get("about:blank")
    assert all("net::ERR" in complaint for complaint in browser.complaints())


def test_enter_leaves_a_field(page):
    discs()
    page = page("grabcut", "image=photo.png", BOX)
    page.element("#input-gamma").send_keys("5\n")
    page.driver.switch_to.active_element.send_keys("b")
    assert page.value("[state.marks.values.gamma, state.tool]") == ["205", "background"]


def test_a_failed_item_is_passed_over_or_corrected(page):
    left, right = discs()
    Path("jobs.csv").write_text("image,box\ngone.png,1 1 5 5\nphoto.png,900 900 10 10\n")
    call = "grabcut", "--manifest", "jobs.csv", "-o", "mask=out/{stem}.png"
    shown = page(*call)
    assert shown.element("#save").text == "Next" and not shown.element("#zoom").is_displayed()
    shown.click("#save")
    shown.drag((25, 25), (100, 100), (210, 135))
    save(shown)
    assert shown.element("#item-1").text.split() == ["photo", "corrected"]
    shown = page(*call)
    assert shown.element("#item-1").text.split() == ["photo", "corrected"]

    again = subprocess.run(["kerf", "batch", *call, "--resume"], capture_output=True, text=True)
    assert again.returncode == 1 and "out/photo.png" in again.stderr
    assert iou(pixels("out/photo.png"), left | right) > 0.97


def test_a_draft_replaces_only_the_rows_that_it_changes(page):
    def layer(*runs, width=9):
        return f"{{window: {{box: [0, 0, {width}, 2], step: 1}}, runs: Int32Array.of{runs}}}"

    def shown(draft):
        last = f"{{draft: {layer(3, 0, 9, 1, 3, 0, 9, 1)}, exact: {layer(4, 0, 9, 1, 2, 0, 9, 1)}}}"
        return page.value(f"[...(await import('./drafts.js')).patched({draft}, {last}).runs]")

    discs()
    page = page("grabcut", "image=photo.png", BOX)
    assert shown(layer(3, 0, 9, 1, 9, 0)) == [4, 0, 9, 1, 9, 0]
    assert shown(layer(3, 0, 8, 1, 8, 0, width=8)) == [3, 0, 8, 1, 8, 0]
