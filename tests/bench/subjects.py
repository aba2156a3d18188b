"""A thumbnail, photos of 1 and 24 megapixels and a volume, with all that a pipeline may ask for."""

import cv2
import numpy as np
import tifffile

MEGAPIXELS = {"thumbnail": 0.02, "1 MP": 1, "24 MP": 24}
VOLUME = 128, 256, 256
STROKE_COLORS = np.uint8([(0, 0, 0), (255, 0, 0), (0, 255, 0)])


def noisy_odds(mask):
    noise = np.random.default_rng(0).normal(0, 0.15, mask.shape)
    odds = np.float32(np.clip(0.3 + 0.4 * mask + noise, 0.01, 0.99))
    return np.stack([1 - odds, odds], -1)


def with_files(folder, mask, seeds, **inputs):
    """Seeds are 1 on the background and 2 on the object."""
    odds = noisy_odds(mask)
    inputs |= {"mask": np.uint8(255) * mask, "seeds": seeds, "strokes": STROKE_COLORS[seeds],
               "probability": odds, "unary": -np.log(odds)}
    for name, array in inputs.items():
        if not isinstance(array, np.ndarray):
            continue
        if array.dtype == np.float32:
            np.save(file := folder / f"{name}.npy", array)
        elif mask.ndim == 3:
            tifffile.imwrite(file := folder / f"{name}.tif", array)
        else:
            file = folder / f"{name}.{'jpg' if name in ('image', 'right') else 'png'}"
            cv2.imwrite(str(file), array[..., ::-1] if array.ndim == 3 else array)
        inputs[name] = str(file)
    return inputs | {"left": inputs["image"], "images": [inputs["image"]] * 2,
                     "labels": [inputs["mask"], inputs["mask"], inputs["seeds"]]}


def photo_and_mask(bench):
    photo = bench.photos("large.csv")[1]
    bench.kerf("run", "grabcut", f"image={photo['image']}", "-o", "mask=object.png",
               "box=" + ",".join(map(str, photo["box"])))
    mask = cv2.imread(str(bench.scratch / "object.png"), 0)
    return cv2.imread(photo["image"])[..., ::-1], mask, photo["box"]


def photo_inputs(folder, image, mask, box, megapixels):
    scale = (megapixels * 1e6 / image[..., 0].size) ** 0.5
    image, mask = (cv2.resize(whole, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                   for whole in (image, mask))
    mask = np.uint8(mask > 127)
    inward, outward = (cv2.distanceTransform(side, cv2.DIST_L2, 3) for side in (mask, 1 - mask))
    pen = max(1, len(mask) // 200)
    seeds = np.uint8(2 * (abs(inward - 10 * pen) < pen) + (abs(outward - 20 * pen) < pen))
    trimap = np.where(inward + outward > pen + 1, 255 * mask, np.uint8(128))
    outline = np.argwhere(inward > 0)[:, ::-1]
    corners = outline[[*outline.argmin(0), *outline.argmax(0)]]
    return with_files(folder, mask, seeds, image=image, right=np.roll(image, -5, 1), trimap=trimap,
                      box=",".join(str(int(bound * scale)) for bound in box),
                      points=";".join(f"{x},{y}" for x, y in corners))


def volume_inputs(folder):
    z, y, x = np.ogrid[tuple(slice(-1, 1, side * 1j) for side in VOLUME)]
    radius = np.sqrt(x * x + y * y + z * z)
    mask = radius < 0.6
    scan = np.uint16(np.random.default_rng(0).normal(1000 + 500 * mask, 100))
    seeds = np.uint8(2 * (abs(radius - 0.3) < 0.02) + (abs(radius - 0.9) < 0.02)) * (abs(z) < 0.01)
    return with_files(folder, mask, seeds, image=scan, box="40,40,20,176,176,88",
                      points="128,128,64")


def subjects(bench):
    """Each one's name, and its inputs as one would type them."""
    photo = photo_and_mask(bench)
    for name in [*MEGAPIXELS, "volume"]:
        (folder := bench.scratch / name).mkdir(exist_ok=True)
        yield name, (volume_inputs(folder) if name == "volume" else
                     photo_inputs(folder, *photo, MEGAPIXELS[name]))
