"""Runs kerf beside its peers and prints each figure with its floor and goal.
It writes them into docs/performance.md too.

    bench.py BUILD DATA [GROUP...]

The exit status is 1 if a figure misses its floor.
"""

import os
import sys
import tempfile
from pathlib import Path

import avx2
import backdrop
import batch
import clustering
import cutout
import dense
import editor
import engine
import file_speeds
import formats
import general_flow
import hard_cuts
import large
import manual_page
import matting
import messages
import mixture
import moves
import python
import regions
import scaling
import scribbles
import selection
import sizes
import strokes
import superpixels
import texture
from measure import Bench

GROUPS = {
    "cutout": cutout.cutout_rows,
    "accuracy": cutout.accuracy_rows,
    "backdrop": backdrop.rows,
    "dense": dense.rows,
    "masks": dense.mask_rows,
    "matting": matting.rows,
    "large": large.rows,
    "scaling": scaling.rows,
    "engine": engine.rows,
    "batch": batch.rows,
    "python": python.rows,
    "formats": formats.rows,
    "depths": formats.depth_rows,
    "clustering": clustering.rows,
    "mixture": mixture.rows,
    "texture": texture.rows,
    "superpixels": superpixels.superpixel_rows,
    "objects": superpixels.object_rows,
    "regions": regions.rows,
    "min-cut": cutout.min_cut_rows,
    "volume-cut": moves.volume_rows,
    "general-flow": general_flow.rows,
    "hard-cuts": hard_cuts.rows,
    "moves": moves.rows,
    "messages": messages.rows,
    "scribbles": scribbles.rows,
    "strokes": strokes.rows,
    "editor": editor.rows,
    "selection": selection.rows,
    "pictures": file_speeds.picture_rows,
    "stacks": file_speeds.stack_rows,
    "stereo": messages.picture_rows,
    "sizes": sizes.rows,
    "avx2": avx2.rows,
}


def main(build, data, *groups):
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"There is no group {', '.join(unknown)}. The groups are {', '.join(GROUPS)}.")
    print(f"{'job':52}{'measured':>10}{'floor':>10}{'goal':>10}{'':20}peer and times")
    # Importing OpenCV sets this, and kerf would then load the peers' libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(build).resolve(), Path(data).resolve(), Path(scratch))
        for group in groups or GROUPS:
            rows = []
            for row in GROUPS[group](bench):
                print(row, flush=True)
                rows.append(row)
            manual_page.record(group, rows)
            missed |= any(row.missed() for row in rows)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
