"""Gaussian mixtures beside scikit-learn."""

import json
import warnings

import numpy as np
from PIL import Image
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

import bsds
from measure import Row, timed

SETTINGS = ("components=5", "iterations=20", "tolerance=0")


def colors(photo):
    return np.asarray(Image.open(photo["image"]).convert("RGB"), float).reshape(-1, 3)


def peer_fit(samples):
    """The seconds of the call alone, and the log-likelihood of a sample."""
    peer = GaussianMixture(5, max_iter=20, tol=0, random_state=0)
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # That it has not converged.
        return timed(peer.fit_predict, samples)[0], peer.score(samples)


def log_likelihood(model, samples):
    """From the saved parameters, so that it does not rest on kerf's own figure."""
    terms = []
    for weight, mean, covariance in zip(model["weights"], model["means"], model["covariances"]):
        factor = np.linalg.cholesky(covariance)
        white = (samples - mean) @ np.linalg.inv(factor).T
        scale = np.log(weight) - np.log(np.sqrt(2 * np.pi) * factor.diagonal()).sum()
        terms.append(scale - (white ** 2).sum(axis=1) / 2)
    return np.logaddexp.reduce(terms).mean()


def rgb_rows(bench, every=4):
    seconds = bsds.seconds(bench, "gmm", *SETTINGS, "-o", "model", every=every)
    report = (bench.scratch / "report.jsonl").read_text().splitlines()
    models = {item["item"]: item["values"]["model"] for item in map(json.loads, report)}
    times, shortfalls = [], []
    for i, photo in enumerate(bsds.photos(bench, every)):
        taken, score = peer_fit(colors(photo))
        times.append(taken)
        shortfalls.append(score - log_likelihood(models[i], colors(photo)))
    peer = np.mean(times)
    yield Row("gmm speed", peer / seconds, "x", 40, 80,
              f"{1000 * seconds:.1f} ms a photo; "
              f"scikit-learn {1000 * peer:.0f} ms")
    yield Row("gmm log-likelihood below scikit-learn's", np.mean(shortfalls), "", 0.03, None,
              f"median {np.median(shortfalls):.3f}, worst {max(shortfalls):.3f}",
              less_is_better=True)


def texture_row(bench):
    arguments = bsds.batch(bench, "gmm", *SETTINGS, "features=texture", every=50,
                           output="learned.samples")
    seconds = bench.compute_seconds(*arguments, "-o", "labels=labels.npy")
    features = np.load(bsds.output_path(bench, bsds.photos(bench)[0], "learned.samples"))
    peer, _ = peer_fit(features.reshape(-1, features.shape[-1]).astype(float))
    return Row("gmm speed, 24 features", peer / seconds, "x", None, None,
               f"{1000 * seconds:.0f} ms, making them included; scikit-learn {peer:.1f} s")


def rows(bench):
    yield from rgb_rows(bench)
    yield texture_row(bench)
