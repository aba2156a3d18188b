"""What the runner itself costs, and how it scales."""

from cutout import classic_batch
from measure import REPEATS, Row

NODES = 1000

CHAIN = f"kerf: 1\noutputs: {{sum: $n{NODES}}}\nnodes:\n  n0: 0\n" + "".join(
    f"  n{i + 1}: {{use: basic.add, a: $n{i}, b: 1}}\n" for i in range(NODES))

REPEAT = f"""kerf: 1
nodes:
  loop:
    repeat: {NODES}
    carry: {{sum: {{first: 0, next: $step}}}}
    nodes: {{step: {{use: basic.add, a: $sum, b: 1}}}}
outputs: {{sum: $loop}}
"""


def speedup(seconds, *arguments):
    """The two take turns, so that a machine whose speed drifts slows both alike."""
    turns = [[seconds(*arguments, "--threads", threads) for threads in (1, 2)]
             for _ in range(REPEATS)]
    one, two = map(min, zip(*turns))
    return one / two, f"{one * 1000:.0f} ms on one thread"


def rows(bench):
    for job, text in (("a chain", CHAIN), ("a repeat", REPEAT)):
        (bench.scratch / "trivial.yaml").write_text(text)
        seconds = bench.compute_seconds("run", "trivial.yaml", "-o", "sum")
        yield Row(f"cost of a node, in {job}", seconds / NODES * 1e6, " us", 5, 1,
                  less_is_better=True)

    photo = bench.photos("large.csv")[0]
    ratio, note = speedup(lambda *call: bench.kerf(*call)[0][0],
                          "run", "grabcut-classic", "-o", "mask=mask.png",
                          f"image={photo['image']}", "box=" + ",".join(map(str, photo["box"])))
    yield Row("two threads, one photo of 4 megapixels", ratio, "x", 1.6, 1.9, note)

    ratio, note = speedup(lambda *call: bench.kerf(*call)[1], *classic_batch(bench))
    yield Row("two threads, a batch (the whole process)", ratio, "x", 1.8, 1.95, note)

    bench.kerf("run", "features.resample", f"image={photo['image']}", "max_pixels=20000",
               "-o", "features=thumbnail.jpg")
    for call in (("threshold",), ("grabcut", "box=30%,50%,30%,40%")):
        runs = [bench.kerf("run", *call, "image=thumbnail.jpg", "-o", "mask=mask.png")
                for _ in range(5 * REPEATS)]
        (compute,), wall = min(runs, key=lambda run: run[1])
        yield Row(f"kerf run {call[0]} on a thumbnail, the whole process", 1000 * wall, " ms", None,
                  None, f"{1000 * compute:.1f} ms of it are computing")
