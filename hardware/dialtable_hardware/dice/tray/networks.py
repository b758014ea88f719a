"""Two small networks, run by OpenCV: one finds top faces, the other counts their pips.

benchmarks/dice_train.py makes them from rendered dice, and shares the sizes and cropping below.
"""

import threading
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np

from dialtable_hardware.markers.arrays import Floats, Picture

CELL = 8  # the finder answers once for each square of this many pixels
SMALLEST, MIDDLING, LARGEST = 11, 22, 40  # the dice that it knows, in pixels along an edge
CROP, CONTEXT = 40, 1.8  # a crop's pixels, and its width in die edges

_loaded = threading.local()  # a network keeps its working memory, so threads cannot share one


class Spot(NamedTuple):
    """The middle of a top face and the length of its edge, in pixels."""

    x: float
    y: float
    size: float


def _run(name: str, pictures: Floats) -> Floats:
    if not hasattr(_loaded, name):
        weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)))
    network = getattr(_loaded, name)
    network.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
    return np.array(network.forward())


def crop(picture: Picture, spot: Spot, turn: float = 0) -> Picture:
    """The die at a standard size, turned by some degrees."""
    # Sampling a large die sparsely would lose its pips, so take more pixels and average them.
    pixels = CROP * min(4, max(1, round(spot.size * CONTEXT / CROP)))
    warp = cv2.getRotationMatrix2D((float(spot.x), float(spot.y)), turn, pixels / (spot.size * CONTEXT))
    warp[:, 2] = warp[:, 2] + (pixels - 1) / 2 - np.array([spot.x, spot.y])
    patch = cv2.warpAffine(picture, warp, (pixels, pixels), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(patch, (CROP, CROP), interpolation=cv2.INTER_AREA)


def standardise(crops: Picture) -> Floats:
    """Take out each crop's colour cast and contrast."""
    result = np.empty(crops.shape, np.float32)
    for patch, out in zip(crops, result, strict=True):
        mean, spread = cv2.meanStdDev(patch)
        gain = 1 / (float(spread.mean()) + 3)
        out[:] = cv2.transform(patch.astype(np.float32), np.hstack([np.eye(3), -mean]) * gain)
    return result


def find(picture: Picture, least: float) -> list[tuple[float, Spot]]:
    """Every place with at least this chance of being a top face. A die appears several times."""
    out = _run("finder", picture[None].astype(np.float32) / 64 - 2)[0]
    chance = 1 / (1 + np.exp(-out[0].clip(-30, 30)))
    rows, columns = np.nonzero(chance >= least)
    dx, dy, grow = out[1:, rows, columns]
    spots = np.column_stack([(columns + dx) * CELL, (rows + dy) * CELL, MIDDLING * np.exp(grow.clip(-1, 1))])
    return list(zip(chance[rows, columns].tolist(), map(Spot._make, spots.tolist()), strict=True))


def count_pips(crops: Sequence[Picture]) -> tuple[Floats, Floats]:
    """For each crop, the chances of no die, one to six and cocked; and how to move and grow its spot."""
    out = _run("faces", standardise(np.stack(crops))).reshape(len(crops), -1)
    odds = np.exp(out[:, :8] - out[:, :8].max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), out[:, 8:].clip(-0.5, 0.5)
