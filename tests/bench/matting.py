"""Matting and the foreground's colour beside pymatting, and the softening of masks."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from measure import Row, best_seconds, timed


def read(path, mode):
    return np.array(Image.open(path).convert(mode)) / 255


def result(bench, photo):
    return np.load(bench.scratch / "mattes" / f"{Path(photo['image']).stem}.npy")


def seconds_of(bench, job, output, photos, columns):
    """`columns` maps each input to the key of its file. The mean of one photo."""
    lines = [list(columns)] + [[photo[key] for key in columns.values()] for photo in photos]
    (bench.scratch / "mattes.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    return bench.compute_seconds("batch", job, "--manifest", "mattes.csv", "--threads", 1,
                                 "-o", f"{output}=mattes/{{stem}}.npy") / len(photos)


def sad(alpha, photo):
    trimap = read(photo["trimap"], "L")
    return np.abs(alpha - read(photo["truth"], "L"))[(trimap > 0) & (trimap < 1)].sum() / 1000


def alpha_rows(bench, photos, pymatting):
    seconds = seconds_of(bench, "matting", "alpha", photos, {"image": "image", "trimap": "trimap"})
    peer = [timed(pymatting.estimate_alpha_cf, read(p["image"], "RGB"), read(p["trimap"], "L"))
            for p in photos[:1] + photos][1:]  # The first call loads its compiled code.
    peer_seconds = np.mean([taken for taken, _ in peer])
    peer_sad = np.mean([sad(alpha, photo) for (_, alpha), photo in zip(peer, photos)])
    yield Row("matting speed", peer_seconds / seconds, "x", 5, 10,
              f"{1000 * seconds:.1f} ms a photo; "
              f"pymatting {1000 * peer_seconds:.0f} ms")
    yield Row("matting SAD", np.mean([sad(result(bench, p), p) for p in photos]), "", 4.63, 3.7,
              f"pymatting {peer_sad:.2f}", less_is_better=True)


def color_speed_row(bench, photos, estimate):
    seconds = seconds_of(bench, "matting.foreground", "foreground", photos,
                         {"image": "image", "alpha": "truth"})
    inputs = [(read(p["image"], "RGB").astype(np.float32), read(p["truth"], "L").astype(np.float32))
              for p in photos]
    peer = np.mean([best_seconds(estimate, *pair) for pair in inputs])
    return Row("foreground colour speed", peer / seconds, "x", 2, 4,
               f"{1000 * seconds:.1f} ms a photo; pymatting {1000 * peer:.0f} ms")


def color_error_row(bench, photos, estimate):
    """The set has no true colours, so its mattes here mix pairs of other photographs."""
    others = [photo["image"] for photo in bench.photos("grabcut50.csv")]
    scenes = []
    for i, photo in enumerate(photos):
        alpha = read(photo["truth"], "L")[..., None]
        front, back = (np.array(Image.open(path).convert("RGB").resize(alpha.shape[1::-1]))
                       for path in others[2 * i:2 * i + 2])
        mixed = np.round(alpha * front + (1 - alpha) * back).astype(np.uint8)
        Image.fromarray(mixed).save(bench.scratch / f"mixed{i}.png", compress_level=1)
        scenes.append({"image": f"mixed{i}.png", "truth": photo["truth"], "front": front,
                       "alpha": alpha, "peer": 255 * estimate(mixed / 255, alpha[..., 0])})
    seconds_of(bench, "matting.foreground", "foreground", scenes,
               {"image": "image", "alpha": "truth"})

    def error(colors, scene):
        weights = scene["alpha"] * (scene["alpha"] < 1)
        return (weights * np.abs(colors.astype(float) - scene["front"])).sum() / 255 / 1000

    return Row("foreground colour error", np.mean([error(result(bench, s), s) for s in scenes]), "",
               np.mean([error(s["peer"], s) for s in scenes]), None,
               "SAD weighted by alpha; the floor is pymatting's", less_is_better=True)


def softening_row(bench, photos):
    """The masks are the true mattes, smoothed and thresholded, as a cut would give them."""
    before = []
    for i, photo in enumerate(photos):
        truth = read(photo["truth"], "L")
        mask = ndimage.gaussian_filter(truth, 1.5) > 0.5
        photo["mask"] = f"mask{i}.png"
        Image.fromarray(np.uint8(255) * mask).save(bench.scratch / photo["mask"])
        before.append(np.abs(mask - truth).sum() / 1000)
    seconds = seconds_of(bench, "soften-mask", "alpha", photos, {"image": "image", "mask": "mask"})
    after = [np.abs(result(bench, p) - read(p["truth"], "L")).sum() / 1000 for p in photos]
    return Row("soften-mask SAD", np.mean(after), "", np.mean(before), None,
               f"{1000 * seconds:.1f} ms a photo; the floor is the hard mask's",
               less_is_better=True)


def rows(bench):
    photos = bench.photos("matting.csv")
    for photo in photos:
        photo["trimap"] = str(bench.data / photo["trimap"])
    yield softening_row(bench, photos)
    try:
        import pymatting
        from threadpoolctl import threadpool_limits
    except ImportError:
        print("The other rows of matting need pymatting, which conda-forge has and Debian lacks.")
        return
    with threadpool_limits(1):
        yield from alpha_rows(bench, photos, pymatting)
        yield color_speed_row(bench, photos, pymatting.estimate_foreground_ml)
        yield color_error_row(bench, photos, pymatting.estimate_foreground_ml)
