"""Both min-cuts beside Boykov-Kolmogorov, on energies that are made to be hard."""

import json
import subprocess
from collections.abc import Iterator
from itertools import groupby

from measure import Bench, Row

SIDE = 256


def rows(bench: Bench) -> Iterator[Row]:
    """For each scene and solver, the worst ratio over 4, 8 and 6 neighbours."""
    printed = subprocess.check_output([bench.build / "tests/bench/bench_hard_cuts", str(SIDE)])
    for scene, group in groupby(map(json.loads, printed.splitlines()), lambda race: race["scene"]):
        races = list(group)
        for solver in ("grid", "list"):
            ratios = {race["neighbours"]: race["bk"] / race[solver] for race in races}
            yield Row(f"{solver} cut, {scene}", min(ratios.values()), "x", None, 1,
                      ", ".join(f"{ratio:.3g}x with {count}" for count, ratio in ratios.items()))
