"""Every pipeline that takes a picture, at each size and through each interface, on all threads.

`kerf run` is the whole process, and so is `kerf batch`, over its number of items. Python's is a
second call, on arrays. The editor's is from opening the picture to the first result at the server.
"""

import sys
import time
from pathlib import Path

from measure import Row
from subjects import subjects

sys.path.append(str(Path(__file__).resolve().parents[1] / "editor"))
from served import NO_MARKS, Served  # noqa: E402

# The output that each pipeline is asked for, and then the inputs that it gets.
PIPELINES = {
    "grabcut": "mask image box",
    "product-photo": "picture image box",
    "grabcut-classic": "mask image box",
    "gmm-cut": "mask image box",
    "boykov-jolly": "mask image strokes",
    "lazy-snapping": "mask image strokes",
    "scribbles": "labels image seeds",
    "magic-wand": "mask image points",
    "scissors": "mask image points",
    "matting": "alpha image trimap",
    "threshold": "labels image",
    "kmeans": "labels image",
    "gmm": "labels image",
    "mean-shift": "labels image",
    "superpixels": "labels image",
    "regions": "labels image",
    "felzenszwalb": "labels image",
    "normalized-cuts": "labels image",
    "count-objects": "labels image",
    "fuse-labels": "consensus labels",
    "discover-objects": "topics images",
    "smooth-labels": "labels probability image",
    "stereo": "disparity left right disparities",
    "restore": "restored image",
    "solve-mrf": "labels unary",
}
FLAT_ONLY = {"product-photo", "scissors", "matting", "stereo"}
NOT_EDITED = {"fuse-labels", "discover-objects", "solve-mrf"}  # They have no one picture.
ITEMS = {"thumbnail": 20, "1 MP": 4, "24 MP": 2, "volume": 2}
SCREEN_WIDTH = 1400


def typed(inputs):
    return [f"{name}={item}" for name, given in inputs.items()
            for item in (given if isinstance(given, list) else [given])]


def batch_seconds(bench, pipeline, inputs, output, items):
    """The items differ in their first input, so the batch has no work to share between them."""
    name, first = next(iter(inputs.items()))
    copies = [bench.scratch / f"{item}{Path(first).suffix}" for item in range(items)]
    for copy in copies:
        copy.unlink(missing_ok=True)
        copy.hardlink_to(first)
    (bench.scratch / "items.csv").write_text("\n".join([name, *map(str, copies)]))
    rest = {key: value for key, value in inputs.items() if key != name}
    return bench.kerf("batch", pipeline, "--manifest", "items.csv", *typed(rest),
                      "-o", output.replace("=", "={stem}-"))[1] / items


def editor_seconds(bench, pipeline, inputs):
    with Served(bench.build / "bin/kerf", pipeline, *typed(inputs), cwd=bench.scratch) as server:
        start = time.perf_counter()
        opened = server.open()
        window = {"box": [0, 0, opened["width"], opened["height"]],
                  "step": -(-opened["width"] // SCREEN_WIDTH)}
        if error := server.run(NO_MARKS, window=window).get("error"):
            raise RuntimeError(error)
        return time.perf_counter() - start


def measured(bench, pipeline, size, offered):
    """The seconds by interface, and the peak memory of `kerf run`."""
    wanted, *names = PIPELINES[pipeline].split()
    inputs = {name: {**offered, "disparities": "16"}[name] for name in names}
    suffix = {"topics": "csv", "picture": "jpg"}.get(wanted, "tif")
    output = f"{wanted}=result.{suffix}"
    run = "run", pipeline, *typed(inputs), "-o", output
    peak = bench.peak_bytes(*run)
    seconds = {"kerf run": bench.kerf(*run)[1],
               "Python": bench.in_own_python(Path(__file__).with_name("python_call.py"),
                                             given=[pipeline, inputs, wanted])}
    if not isinstance(inputs[names[0]], list):
        seconds["kerf batch"] = batch_seconds(bench, pipeline, inputs, output, ITEMS[size])
    if pipeline not in NOT_EDITED and size != "volume":
        seconds["the editor"] = editor_seconds(bench, pipeline, inputs)
    return seconds, peak


def rows(bench):
    times, peaks = {}, {}
    for size, offered in subjects(bench):
        for pipeline in PIPELINES:
            if size != "volume" or pipeline not in FLAT_ONLY:
                times[pipeline, size], peaks[pipeline, size] = measured(bench, pipeline, size,
                                                                        offered)
    for pipeline in PIPELINES:
        others = [f"{size} {1000 * times[pipeline, size]['kerf run']:.0f}"
                  for size in ITEMS if size != "24 MP" and (pipeline, size) in times]
        yield Row(f"kerf run {pipeline}, 24 MP", times[pipeline, "24 MP"]["kerf run"], " s", None,
                  None, f"{peaks[pipeline, '24 MP'] / 1e6:.0f} MB; {', '.join(others)} ms")
    for interface in "kerf batch", "Python", "the editor":
        ratios = sorted((seconds[interface] / seconds["kerf run"], *case)
                        for case, seconds in times.items() if interface in seconds)
        yield Row(f"{interface}, its median time over that of kerf run",
                  ratios[len(ratios) // 2][0], "x", None, None,
                  "the most is {:.1f}x, for {}, {}".format(*ratios[-1]), less_is_better=True)
