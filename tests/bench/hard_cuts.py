"""Both min-cuts beside Boykov-Kolmogorov, on energies that are made to be hard."""

import json
import subprocess
from collections.abc import Iterator
from itertools import groupby

from measure import Bench, Row

SIDE = 256


def rows(bench: Bench) -> Iterator[Row]:
    """A scene's ratio is its worst over 4, 8 and 6 neighbours."""
    printed = subprocess.check_output([bench.build / "tests/bench/bench_hard_cuts", str(SIDE)])
    races = list(map(json.loads, printed.splitlines()))
    for solver in ("grid", "list"):
        scenes = sorted((min(race["bk"] / race[solver] for race in group), scene)
                        for scene, group in groupby(races, lambda race: race["scene"]))
        behind = [(ratio, scene) for ratio, scene in scenes if ratio < 1]
        yield Row(f"{solver} cut, hard scenes as fast as BK or faster", len(scenes) - len(behind),
                  "", None, len(scenes), f"the median is {scenes[len(scenes) // 2][0]:.1f}x")
        for ratio, scene in behind or scenes[:1]:
            yield Row(f"{solver} cut, {scene}", ratio, "x", None, None, "beside BK")
