"""Training folders and self-play arrays, as a release's commands write them.

A real folder takes megabytes, so all but a few rows of each large array are set to zero.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch

_LARGE, _ROWS_KEPT = 10_000, 24


def thinned(value):
    if isinstance(value, dict):
        return {name: thinned(part) for name, part in value.items()}
    if isinstance(value, list):
        return [thinned(part) for part in value]
    if isinstance(value, torch.Tensor | np.ndarray) and np.prod(value.shape) > _LARGE:
        value[..., np.arange(value.shape[-2]) % (value.shape[-2] // _ROWS_KEPT) != 0, :] = 0
    return value


def pack(scratch, archive):
    """`scratch` has a folder for each run."""
    for file in scratch.glob("*/run.pt"):
        torch.save(thinned(torch.load(file)), file)
    for file in scratch.glob("*/*.npz"):
        np.savez_compressed(file, **thinned(dict(np.load(file))))
    shutil.make_archive(archive, "xztar", scratch)


def make(archive):
    def run(line):
        subprocess.run([sys.executable, "-m", "paperpitch", *line.split()], cwd=scratch, check=True)

    with tempfile.TemporaryDirectory() as scratch:
        for game in ("bounce", "longline", "paperball", "cards"):
            run(f"train {game} --folder {game} --generations 1 --games 8")
        run("selfplay bounce greedy --games 2 --seed 1 --output selfplay.npz")
        run("match bounce greedy random --games 4 --seed 1 --save match")
        pack(Path(scratch), archive)
