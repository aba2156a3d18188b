"""Three energies of Szeliski et al. (2008), as the arrays that `solve-mrf` takes.

    middlebury.py DATA FOLDER     writes FOLDER/NAME-{unary,pairwise,weights}.npy
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

TSUKUBA_OPTIMUM = 369218


@dataclass
class Energy:
    name: str
    unary: np.ndarray  # (H, W, L)
    pairwise: np.ndarray  # (L, L)
    weights: np.ndarray  # (2, H, W): to the right, and down.

    def of(self, labels):
        """The energy of a labelling, in doubles."""
        labels = labels.astype(int)
        terms = (np.take_along_axis(self.unary, labels[..., None], 2),
                 self.weights[0, :, :-1] * self.pairwise[labels[:, :-1], labels[:, 1:]],
                 self.weights[1, :-1] * self.pairwise[labels[:-1], labels[1:]])
        return sum(term.sum(dtype=float) for term in terms)

    def save(self, folder):
        """Writes the arrays in floats, and returns them as arguments of `solve-mrf`."""
        return self.write(folder, unary=self.unary, pairwise=self.pairwise, weights=self.weights)

    def save_as_list(self, folder):
        """The same as a general graph."""
        nodes = np.arange(self.weights[0].size).reshape(self.weights[0].shape)
        edges = np.stack([np.stack([nodes, np.roll(nodes, -1, axis)], 2) for axis in (1, 0)], 2)
        inside = edges[..., 0] < edges[..., 1]
        return self.write(folder, unary=self.unary.reshape(nodes.size, -1), pairwise=self.pairwise,
                          weights=self.weights.transpose(1, 2, 0)[inside], edges=edges[inside])

    def write(self, folder, **terms):
        paths = {term: Path(folder) / f"{self.name}-{term}.npy" for term in terms}
        for term, array in terms.items():
            np.save(paths[term], array.astype(np.float32))
        return [f"{term}={path}" for term, path in paths.items()]


def read(data, name, mode):
    return np.asarray(Image.open(Path(data) / "mrf" / f"{name}.png").convert(mode), dtype=np.int32)


def truncated(labels, power, cap, scale):
    steps = np.arange(labels)
    return scale * np.minimum(abs(steps[:, None] - steps) ** power, cap)


def half_way_range(image):
    """The least and the greatest value within half a pixel along the row."""
    padded = np.pad(image, ((0, 0), (1, 1), (0, 0)), mode="edge")
    values = np.stack([image, (image + padded[:, :-2]) // 2, (image + padded[:, 2:]) // 2])
    return values.min(0), values.max(0)


def birchfield_tomasi(left, right, labels, power, cap):
    def outside(values, low, high):
        return np.maximum(np.maximum(values - high, low - values), 0)

    height, width, _ = left.shape
    lefts, rights = (left, *half_way_range(left)), (right, *half_way_range(right))
    costs = np.full((height, width, labels), cap, np.int32)
    for d in range(labels):
        here = [values[:, d:] for values in lefts]
        there = [values[:, :width - d] for values in rights]
        gap = np.minimum(outside(here[0], *there[1:]), outside(there[0], *here[1:]))
        costs[:, d:, d] = np.minimum((gap ** power).sum(2), cap)
    return costs


def tsukuba(data):
    left, right = read(data, "tsukuba-imL", "RGB"), read(data, "tsukuba-imR", "RGB")
    distances = np.stack([((left - np.roll(left, -1, axis)) ** 2).sum(2) for axis in (1, 0)])
    return Energy("tsukuba", birchfield_tomasi(left, right, 16, 1, 765), truncated(16, 1, 2, 20),
                  np.where(distances < 3 * 8 ** 2, 2, 1))


def venus(data):
    left, right = read(data, "venus-imL", "RGB"), read(data, "venus-imR", "RGB")
    return Energy("venus", birchfield_tomasi(left, right, 20, 2, 256), truncated(20, 2, 7, 50),
                  np.ones((2, *left.shape[:2]), np.int32))


def penguin(data):
    image, known = read(data, "penguin-input", "L"), read(data, "penguin-mask", "L") != 0
    return Energy("penguin", (image[..., None] - np.arange(256)) ** 2 * known[..., None],
                  truncated(256, 2, 200, 25), np.ones((2, *image.shape), np.int32))


if __name__ == "__main__":
    for energy in (tsukuba, venus, penguin):
        print(*energy(sys.argv[1]).save(sys.argv[2]))
