"""How a figure is measured and shown."""

import csv
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3

# A child's peak starts at its parent's, so a small parent stands between.
PEAK_KILOBYTES = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def timed(call, *arguments, **options):
    """Its seconds, and what it returns."""
    start = time.perf_counter()
    result = call(*arguments, **options)
    return time.perf_counter() - start, result


def best_seconds(call, *arguments, repeats=REPEATS, **options):
    return min(timed(call, *arguments, **options)[0] for _ in range(repeats))


@dataclass
class Row:
    job: str
    measured: float
    unit: str
    floor: float | None
    goal: float | None
    note: str = ""
    less_is_better: bool = False

    def short_of(self, bar):
        if bar is None:
            return False
        return self.measured > bar if self.less_is_better else self.measured < bar

    def missed(self):
        return self.short_of(self.floor)

    def verdict(self):
        if self.missed():
            return "MISSES THE FLOOR"
        if self.unit == "x" and not self.less_is_better and self.measured < 1:
            return "behind"
        return "short of the goal" if self.short_of(self.goal) else ""

    def cells(self):
        return ["" if number is None else f"{float(f'{number:.3g}'):g}{self.unit}"
                for number in (self.measured, self.floor, self.goal)]

    def __str__(self):
        numbers = "".join(f"{cell:>10}" for cell in self.cells())
        return f"{self.job:52}{numbers}  {self.verdict():18}{self.note}"


@dataclass
class Bench:
    build: Path
    data: Path
    scratch: Path

    def photos(self, manifest):
        """The rows of a manifest, with whole paths and the box as numbers."""
        with open(self.data / manifest, newline="") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            row.update({key: str(self.data / row[key]) for key in ("image", "truth") if key in row})
            if "box" in row:
                row["box"] = tuple(map(int, row["box"].split()))
        return rows

    def kerf(self, *arguments):
        """Each item's `seconds.compute`, and the wall time of the whole process."""
        report = self.scratch / "report.jsonl"
        command = [self.build / "bin/kerf", *map(str, arguments), "--report", report]
        wall, done = timed(subprocess.run, command, cwd=self.scratch, capture_output=True,
                           text=True)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        lines = report.read_text().splitlines()
        return [json.loads(line)["seconds"]["compute"] for line in lines], wall

    def compute_seconds(self, *arguments):
        """The sum over the items of the best of three."""
        runs = [self.kerf(*arguments)[0] for _ in range(REPEATS)]
        return sum(map(min, zip(*runs)))

    def peak_bytes(self, *arguments):
        """The most memory that kerf, or a worker of its, held."""
        command = [sys.executable, "-c", PEAK_KILOBYTES, self.build / "bin/kerf", *arguments]
        return 1024 * int(subprocess.check_output(command, cwd=self.scratch).split()[-1])

    def in_own_python(self, *arguments, given=None):
        """Runs a script that reads and prints JSON, in the Python that has kerf and Selenium."""
        cache = (self.build / "CMakeCache.txt").read_text()
        python = re.search(r"^_?Python3_EXECUTABLE:.*?=(.*)", cache, re.M)[1]
        return json.loads(subprocess.check_output(
            [python, "-B", *arguments], input=json.dumps(given), text=True, cwd=self.scratch,
            env={**os.environ, "PYTHONPATH": str(self.build / "python")}))

    def program(self, name, photos, *arguments):
        """Runs one of the C++ benchmarks, which read photos and boxes, and print JSON."""
        lines = "".join(f"{p['image']}\t{' '.join(map(str, p['box']))}\n" for p in photos)
        program = self.build / "tests/bench" / name
        return json.loads(subprocess.check_output([program, *arguments], input=lines, text=True))
