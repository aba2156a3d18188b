"""The max-flow on general graphs beside Boykov-Kolmogorov, each from a list of edges to the cut."""

import middlebury
from measure import Row

KINDS = {"grabcut": "GrabCut's graphs", "stereo": "stereo's moves", "regions": "region graphs"}


def rows(bench):
    stereo = [term.split("=", 1)[1] for term in middlebury.tsukuba(bench.data).save(bench.scratch)]
    seconds = bench.program("bench_general_flow", bench.photos("grabcut50.csv")[::5], *stereo)
    for kind, name in KINDS.items():
        kerf, bk = seconds[kind]["kerf"], seconds[kind]["bk"]
        yield Row(f"general max-flow, {name}", bk / kerf, "x", 1.5, 4,
                  f"{1000 * kerf:.0f} ms in all; BK {1000 * bk:.0f} ms")
