"""What a batch costs as a whole process: beside an OpenCV script, and with 100,000 items."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from cutout import classic_batch
from measure import REPEATS, Row, timed

MANY, FEWER = 100_000, 10_000

OPENCV_SCRIPT = """
import json, multiprocessing, pathlib, sys
import cv2, numpy as np

def cut(photo):
    cv2.setNumThreads(1)
    image = cv2.imread(photo["image"])
    marks = np.zeros(image.shape[:2], np.uint8)
    cv2.grabCut(image, marks, tuple(photo["box"]), None, None, 5, cv2.GC_INIT_WITH_RECT)
    cv2.imwrite(f"opencv-{pathlib.Path(photo['image']).stem}.png", (marks & 1) * 255)

with multiprocessing.get_context("fork").Pool(2) as pool:
    pool.map(cut, json.load(sys.stdin), chunksize=1)
"""


def file_to_file(bench):
    photos = bench.photos("grabcut50.csv")
    peer, _ = timed(subprocess.check_output, [sys.executable, "-c", OPENCV_SCRIPT],
                    input=json.dumps(photos), text=True, cwd=bench.scratch)
    seconds = min(bench.kerf(*classic_batch(bench), "--threads", 2)[1] for _ in range(REPEATS))
    return Row("file to file, 2 cores", peer / seconds, "x", 11, 22,
               f"{seconds:.2f} s; OpenCV in 2 processes {peer:.1f} s")


def make_items(bench):
    """Each is a file of its own, of 8 by 8 pixels."""
    (bench.scratch / "items").mkdir()
    picture = cv2.imencode(".png", np.arange(0, 256, 4, np.uint8).reshape(8, 8))[1].tobytes()
    names = [f"items/{i:06}.png" for i in range(MANY)]
    for name in names:
        (bench.scratch / name).write_bytes(picture)
    for count in MANY, FEWER:
        (bench.scratch / f"{count}.csv").write_text("\n".join(["a", *names[:count]]))


def trivial_batch(bench, count):
    """It writes to a new folder."""
    return ("batch", "basic.where", "--manifest", f"{count}.csv", "op=gt", "b=127",
            "-o", f"mask={Path(tempfile.mkdtemp(dir=bench.scratch)).name}/{{stem}}.png")


def cost_of_an_item(bench):
    wall = bench.kerf(*trivial_batch(bench, MANY), "--threads", 1)[1]
    with open(bench.scratch / "report.jsonl") as report:
        seconds = [json.loads(line)["seconds"] for line in report]
    files = sum(item["read"] + item["write"] for item in seconds)
    return Row("cost of an item", (wall - files) / MANY * 1000, " ms", 0.3, 0.1,
               f"one thread; {wall / MANY * 1000:.3f} ms with its files", less_is_better=True)


def resuming(bench):
    call = trivial_batch(bench, MANY)
    first = bench.kerf(*call)[1]
    again = min(bench.kerf(*call, "--resume")[1] for _ in range(REPEATS))
    return Row("resuming a finished batch", first / again, "x", 5, 20,
               f"{again:.2f} s against {first:.1f} s")


def kibibytes(file, key):
    try:
        return next((int(line.split()[1]) for line in Path(file).read_text().splitlines()
                     if line.startswith(key)), 0)
    except OSError:
        return 0


def peak_bytes(bench, count):
    """The supervisor's peak, and the most that a worker has had beyond what they share."""
    supervisor = worker = 0
    with subprocess.Popen([bench.build / "bin/kerf", *trivial_batch(bench, count)],
                          cwd=bench.scratch, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            supervisor = max(supervisor, kibibytes(f"/proc/{process.pid}/status", "VmHWM"))
            children = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True)
            for child in map(int, children.stdout.split()):
                worker = max(worker, kibibytes(f"/proc/{child}/smaps_rollup", "Private_Dirty"))
            time.sleep(0.02)
    if process.returncode != 0:
        raise RuntimeError("The batch failed.")
    return 1024 * (supervisor + worker)


def memory(bench):
    many, fewer = peak_bytes(bench, MANY), peak_bytes(bench, FEWER)
    return Row("memory, more for each item", (many - fewer) / (MANY - FEWER) / 1000, " kB", 1, 0.2,
               f"{many / 1e6:.0f} MB against {fewer / 1e6:.0f} MB", less_is_better=True)


def rows(bench):
    yield file_to_file(bench)
    make_items(bench)
    yield cost_of_an_item(bench)
    yield memory(bench)
    yield resuming(bench)
