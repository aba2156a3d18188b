"""From pointer-up to a picture on the screen, in headless Chromium.

A picture counts if it was made for that stroke and its IoU with the final mask, at the screen's
resolution, is at least 0.97. It is on the screen once the frame that drew it has been rendered.
Each stroke is a new one, across a random place in the box, for the object and the background in
turn. Most contradict the mask somewhere.
"""

import json
import random
import statistics
import sys
from pathlib import Path

from PIL import Image

from measure import Row

HARNESS = Path(__file__).resolve().parents[1] / "editor"
STROKES = 15

WATCH = """import('./state.js').then(({watch}) => {
  addEventListener('pointerup', (event) => { window.lifted = event.timeStamp; window.shown = []; },
                   true);
  watch(['result'], () => requestAnimationFrame(() => {
    const picture = {layer: state.result};
    window.shown.push(picture);
    const rendered = new MessageChannel();
    rendered.port1.onmessage = () => { picture.after = performance.now() - window.lifted; };
    rendered.port2.postMessage(0);
  }));
  window.finish = () => new Promise((done) => watch(['busy'], () => state.busy || done()));
})"""

JUDGE = """{
  const cells = ({runs, window: {box, step}}) => {
    const width = Math.ceil(box[2] / step);
    const all = new Uint8Array(width * Math.ceil(box[3] / step));
    for (let i = 0, at = 0; i < runs.length; i += 2) {
      const end = at - at % width + runs[i];
      all.fill(runs[i + 1], at, end);
      at = end;
    }
    return all;
  };
  const final = cells(state.result);
  const good = window.shown.find(({layer}) => {
    let both = 0, either = 0;
    cells(layer).forEach((set, i) => { both += set & final[i]; either += set | final[i]; });
    return both >= 0.97 * either;
  });
  return [good.after, window.shown.at(-1).after, 1000 * state.report.seconds];
}"""


def stroke_times(program, folder, image, box):
    """Medians in ms: to a good picture, to the final one, and of the server's part of that."""
    sys.path.append(str(HARNESS))
    from browser import Browser
    from served import Served

    chance = random.Random(0)
    x, y, width, height = box
    times = []
    with (Served(program, "grabcut", f"image={image}", f"box={x},{y},{width},{height}",
                 f"--folder={folder}") as server, Browser(1440, 900) as page):
        page.visit(server.address)
        page.value(WATCH)
        for stroke in range(STROKES):
            page.press("fb"[stroke % 2])
            left, top = (at + side * chance.uniform(0.1, 0.8) for at, side in
                         ((x, width), (y, height)))
            let_go = page.hold(*[(left + i * width / 80, top + i * i * height / 800)
                                 for i in range(9)])
            page.wait("window.finished = window.finish()")
            let_go()
            page.value("window.finished")  # Asking again and again would take the page's time.
            page.wait()
            times.append(page.value(JUDGE))
    return [statistics.median(column) for column in zip(*times)]


def measured(bench, job, image, box, floor, goal):
    call = [bench.build / "bin/kerf", bench.scratch / job, image, ",".join(map(str, box))]
    good, final, server = bench.in_own_python(__file__, *call)
    return Row(job, good, " ms", floor, goal, less_is_better=True,
               note=f"the final mask after {final:.0f} ms, {server:.0f} of them in the server")


def at_a_megapixel(bench, job, photo):
    small = bench.scratch / f"{job}.png"
    width, height = Image.open(photo["image"]).size
    scale = 1000 / (width * height) ** 0.5
    bench.kerf("run", "features.resample", f"image={photo['image']}", f"scale={scale}",
               "-o", f"features={small}")
    return measured(bench, job, small, [round(side * scale) for side in photo["box"]], 100, 33)


def rows(bench):
    *others, large = bench.photos("large.csv")
    yield at_a_megapixel(bench, "stroke to picture, 1 megapixel", large)
    for photo in others:
        yield at_a_megapixel(bench, f"the same on {Path(photo['image']).stem}", photo)
    yield measured(bench, "stroke to picture, 24 megapixels", large["image"], large["box"],
                   300, 100)


if __name__ == "__main__":
    print(json.dumps(stroke_times(*sys.argv[1:4], map(int, sys.argv[4].split(",")))))
