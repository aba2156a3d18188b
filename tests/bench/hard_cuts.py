"""Both min-cuts beside Boykov-Kolmogorov, on energies that are made to be hard."""

import json
import subprocess
from collections.abc import Iterator
from itertools import groupby

from measure import Bench, Row

# Beyond the caches, these are the closest races. The peer would take minutes over all the scenes.
LARGE_SCENES = ("noise in a spiral", "faint costs in a spiral", "halves across a spiral",
                "a seed and a rim", "seeds in a tall strip")


def rows(bench: Bench) -> Iterator[Row]:
    yield from rows_at(bench, 256, "hard scenes")
    yield from rows_at(bench, 1000, "hard scenes of 1 MP", *LARGE_SCENES)


def rows_at(bench: Bench, side: int, title: str, *chosen: str) -> Iterator[Row]:
    """A scene's ratio is its worst over 4, 8 and 6 neighbours."""
    program = bench.build / "tests/bench/bench_hard_cuts"
    printed = subprocess.check_output([program, str(side), *chosen])
    races = list(map(json.loads, printed.splitlines()))
    for solver in ("grid", "list"):
        scenes = sorted((min(race["bk"] / race[solver] for race in group), scene)
                        for scene, group in groupby(races, lambda race: race["scene"]))
        behind = [(ratio, scene) for ratio, scene in scenes if ratio < 1]
        yield Row(f"{solver} cut, {title} as fast as BK or faster", len(scenes) - len(behind),
                  "", None, len(scenes), f"the median is {scenes[len(scenes) // 2][0]:.1f}x")
        for ratio, scene in behind or scenes[:1]:
            yield Row(f"{solver} cut, {scene}, side {side}", ratio, "x", None, None, "beside BK")
