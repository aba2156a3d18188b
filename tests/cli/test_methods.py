"""Runs each command of docs/methods.md."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from conftest import SOURCE, photo, save, write

COMMANDS = re.findall(r"\| `(.*)` \|", (SOURCE / "docs/methods.md").read_text())


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_gives_its_result(kerf, command):
    inside = photo()
    photo("photo2.png", seed=1)
    for rater in range(3):
        save(f"rater{rater}.png", np.roll(inside, rater))
    save("trimap.png", 128 * inside + 127 * (inside & np.roll(inside, 9) & np.roll(inside, -9)))
    np.save("odds.npy", np.where(inside, 0.8, 0.2))
    np.save("costs.npy", np.dstack([inside, ~inside]) * 3.0)
    write("strokes.json", '{"object": [[50, 45], [70, 45]], "background": [[5, 5], [110, 5]]}')
    write("ratings.csv", "a,b,c\n1,1,5\n3,3,1\n5,4,2\n")
    write("network.max", "p max 3 2\nn 1 s\nn 3 t\na 1 2 4\na 2 3 2\n")
    try:
        printed = kerf("run", *shlex.split(command)).stdout
    except AssertionError as failure:
        if "lacks Spectra" in str(failure):
            pytest.skip("this build lacks Spectra")
        raise
    assert printed.startswith("{") or list(Path().glob("out*.png"))
