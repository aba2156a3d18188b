"""Writes measured figures into docs/performance.md, and draws its chart from the page."""

import platform
import re
from importlib.metadata import distributions
from math import log10
from pathlib import Path
from xml.sax.saxutils import escape

import cv2

PAGE = Path(__file__).resolve().parents[2] / "docs/performance.md"
CHART = PAGE.parent / "pictures/speed.svg"
PEER = re.compile(r"OpenCV|scikit-\w+|pymatting|BK")


def table_line(group, row):
    measured, floor, goal = row.cells()
    cells = [group, row.job, f"**{measured}**", floor, goal, row.verdict(), row.note]
    return "| " + " | ".join(cells) + " |"


def record(group, rows):
    """Replaces the group's lines. A group that the page has no line for is not recorded."""
    lines = "".join(table_line(group, row) + "\n" for row in rows)
    text = re.sub(rf"(?m)(^\| {re.escape(group)} \|.*\n)+", lambda _: lines, PAGE.read_text())
    text = re.sub(r"(?m)^- Measured on .*", lambda _: f"- Measured on {setting()}.", text)
    PAGE.write_text(text)
    CHART.write_text(chart(speeds(text)))


def setting():
    cpus = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = sorted(f"{found.name} {found.version}" for found in distributions()
                   if PEER.fullmatch(found.name.lower()))
    return (f"{len(cpus)} cores of an {cpus[0] if cpus else platform.machine()}, beside "
            f"OpenCV {cv2.__version__}, {', '.join(peers)}")


def speeds(text):
    """The jobs that have a peer and a goal: each one's name, peer, ratio and goal."""
    found = []
    for line in re.findall(r"(?m)^\| .* \|$", text):
        *_, job, measured, _, goal, _, note = [""] * 7 + line[2:-2].split(" | ")
        if re.fullmatch(r"[\d.]+x", goal) and (peer := PEER.search(note)):
            found.append((job.removesuffix(" speed"), peer[0], float(measured.strip("*x")),
                          float(goal[:-1])))
    return sorted(found, key=lambda speed: -speed[2])


def chart(bars):
    left, decade, top, pitch = 360, 130, 46, 20
    bottom = top + pitch * len(bars)

    def at(ratio):
        return round(left + decade * log10(ratio))

    def text(x, y, words, anchor="start", fill="#1f2430"):
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 {bottom + 12}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(left, 16, "Times as fast as the peer. The black tick is the goal.")]
    for ratio in (1, 10, 100, 1000):
        parts += [f'<path d="M{at(ratio)} {top - 4}V{bottom}" stroke="#d5d9e0"/>',
                  text(at(ratio), top - 9, f"{ratio}x", "middle", "#667085")]
    for i, (job, peer, ratio, goal) in enumerate(bars):
        y = top + pitch * i
        color = "#2f7fe0" if ratio >= goal else "#e8912d"
        parts += [text(left - 100, y + 13, job, "end"),
                  text(left - 92, y + 13, peer, fill="#667085"),
                  f'<path d="M{left} {y + 9}H{at(ratio)}" stroke="{color}" stroke-width="12"/>',
                  f'<path d="M{at(goal)} {y + 1}v16" stroke="#1f2430" stroke-width="2"/>',
                  text(at(max(ratio, goal)) + 6, y + 13, f"{ratio:g}x")]
    return "\n".join([*parts, "</svg>\n"])
