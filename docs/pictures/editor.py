"""editor.py PHOTO PICTURE: takes the screenshot of kerf edit, on scikit-image's coffee.png."""

import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests/editor"))


def main(photo: str, picture: str) -> None:
    from browser import Browser
    from served import Served

    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(photo, folder)
        with (
            Served("kerf", "grabcut", "image=coffee.png", cwd=folder) as server,
            Browser(1180, 660, density=2) as page,
        ):
            page.visit(server.address)
            page.drag((68, 10), (300, 200), (488, 394))
            page.press("f")
            page.drag(*OBJECT)
            page.press("b")
            page.drag(*BACKGROUND)
            page.screenshot(f"{folder}/screen.png")
        screen = Image.open(f"{folder}/screen.png").convert("RGB")
        screen.resize((1475, 825), Image.LANCZOS).save(picture, quality=80, optimize=True)


def curve(*corners: tuple[int, int]) -> list[tuple[float, ...]]:
    """The quadratic Bezier curve of three points, as a hand would draw it."""
    return [
        tuple((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in zip(*corners))
        for t in (i / 16 for i in range(17))
    ]


OBJECT = curve((110, 250), (130, 340), (235, 368))
BACKGROUND = curve((400, 386), (462, 360), (480, 300))

if __name__ == "__main__":
    main(*sys.argv[1:])
