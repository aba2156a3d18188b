"""The scissors and the magic wand beside OpenCV's IntelligentScissorsMB and floodFill."""

from collections.abc import Iterator

import cv2
import numpy as np

from measure import Bench, Row, best_seconds

TOLERANCE = 32
WIDTH, HEIGHT = 4000, 3000
MIDDLE = (WIDTH // 2, HEIGHT // 2)


def kerf_seconds(bench: Bench, node: str, image: np.ndarray, point: tuple[int, int], output: str,
                 *more: str) -> tuple[float, np.ndarray]:
    np.save(bench.scratch / "image.npy", image)
    seconds = bench.compute_seconds("run", node, "image=image.npy", f"points={point[0]},{point[1]}",
                                    *more, "-o", f"{output}=out.npy", "--threads", 1)
    return seconds, np.load(bench.scratch / "out.npy")


def scissors_row(bench: Bench, photos: list[np.ndarray]) -> Row:
    """kerf's time includes the costs of the links. The peer's is `buildMap` without them."""
    kerf = peer = 0.0
    for photo in photos:
        scale = (1e6 / photo[..., 0].size) ** 0.5
        image = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        point = (image.shape[1] // 2, image.shape[0] // 2)
        kerf += kerf_seconds(bench, "select.path_map", image, point, "costs")[0]
        tool = cv2.segmentation.IntelligentScissorsMB()
        tool.applyImage(image)
        peer += best_seconds(tool.buildMap, point)
    return Row("scissors, the map of a megapixel", peer / kerf, "x", 4, 8,
               f"{1000 * kerf / len(photos):.1f} ms; OpenCV {1000 * peer / len(photos):.0f} ms")


def wand_row(bench: Bench, name: str, image: np.ndarray, point: tuple[int, int],
             tolerance: int = TOLERANCE) -> Row:
    kerf, mask = kerf_seconds(bench, "magic-wand", image, point, "mask", f"tolerance={tolerance}")
    flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY

    def flood() -> np.ndarray:
        framed = np.zeros((image.shape[0] + 2, image.shape[1] + 2), np.uint8)
        cv2.floodFill(image, framed, point, 0, (tolerance,) * 3, (tolerance,) * 3, flags)
        return framed[1:-1, 1:-1]

    peer = best_seconds(flood)
    if not np.array_equal(flood() != 0, mask != 0):
        raise RuntimeError(f"The wand and floodFill disagree on {name}.")
    return Row(f"magic wand, {name}", peer / kerf, "x", 1.5, 3,
               f"{np.count_nonzero(mask) / 1e6:.1f} megapixels in {1000 * kerf:.1f} ms; "
               f"OpenCV {1000 * peer:.0f} ms")


def patterns() -> dict[str, np.ndarray]:
    """Each is set where the wand may go, from the middle."""
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    noise = np.random.default_rng(0).random((HEIGHT, WIDTH), np.float32) < 0.62
    noise[HEIGHT // 2, WIDTH // 4:-WIDTH // 4] = True
    ring = np.minimum(np.minimum(x, WIDTH - 1 - x), np.minimum(y, HEIGHT - 1 - y))
    return {
        "a disc": np.hypot(x - WIDTH / 2, 1.3 * (y - HEIGHT / 2)) < 2050,
        "noise": noise,
        "a comb": (x % 2 == 0) | (y == 0),
        "a winding corridor": (x % 2 == 0) | (y == np.where(x % 4 == 1, 0, HEIGHT - 1)),
        "a spiral": ((ring % 2 == 0) ^ ((y == x + 1) & (ring == x))) | (ring == HEIGHT // 2 - 1),
    }


def rows(bench: Bench) -> Iterator[Row]:
    cv2.setNumThreads(1)
    photos = [cv2.imread(photo["image"])[..., ::-1].copy() for photo in bench.photos("large.csv")]
    yield scissors_row(bench, photos)
    yield wand_row(bench, "a photo of 24 megapixels", photos[2], (300, 3700), 64)
    yield wand_row(bench, "a photo of 10 megapixels", photos[1], (100, 100), 100)
    for name, pattern in patterns().items():
        gray = pattern.astype(np.uint8) * 200
        yield wand_row(bench, f"{name} in grey", gray, MIDDLE)
        if name == "a disc":
            yield wand_row(bench, f"{name} in RGB", np.dstack([gray] * 3), MIDDLE)
