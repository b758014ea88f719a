"""Measuring the map's printed grid, which is truer than anchors laid by hand."""

import cv2
import numpy as np

from dialtable_hardware.camera.fitting import Clues
from dialtable_hardware.camera.view import View
from dialtable_hardware.markers.arrays import Floats, Mask, Picture
from dialtable_hardware.markers.layout import SQUARE_MM

PER_SQUARE = 36
BLOCK = 4
LINE_ERROR_MM = 0.6
# A line is only looked for where the view is good enough to say which line it is.
SAFE_DOUBT_MM = 5.5


def grid_clues(grey: Picture, view: View) -> tuple[Clues, int]:
    """Where the lines lie in each block of squares that shows them, and how many blocks were tried."""
    flat = view.straighten(grey, PER_SQUARE)
    points, shifts, normals, tried = [], [], [], 0
    for normal, ridges in zip(np.eye(2), (_ridges(flat), _ridges(cv2.transpose(flat))), strict=True):
        # Each inner grid line in the middle of its own stretch.
        lines = ridges[:, PER_SQUARE // 2 : -PER_SQUARE // 2].reshape(len(ridges), -1, PER_SQUARE)
        profiles, along = _blocks(lines, 0)
        profiles, across = _blocks(profiles, 1)
        middles = np.dstack(np.meshgrid(across + 1, along + 0.5)).reshape(-1, 2) * SQUARE_MM
        middles = middles if normal[0] else middles[:, ::-1]
        offsets, clear = _peaks(profiles.reshape(-1, PER_SQUARE), view.doubt_mm(middles))
        points.append(middles[clear])
        shifts.append(offsets[clear, None] * normal)
        normals.append(np.tile(normal, (clear.sum(), 1)))
        tried += len(middles)
    at = np.concatenate(points)[:, None]
    pixels = view.project(at + np.concatenate(shifts)[:, None])
    return Clues(at, pixels, np.concatenate(normals)[:, None] / LINE_ERROR_MM), tried


def _peaks(profiles: Floats, doubt_mm: Floats) -> tuple[Floats, Mask]:
    """How far each block's lines are from where they were expected, and whether they stand out."""
    step_mm = SQUARE_MM / PER_SQUARE
    offsets = (np.arange(PER_SQUARE) + 0.5 - PER_SQUARE / 2) * step_mm
    profiles = profiles - np.median(profiles, axis=1, keepdims=True)
    reach = np.maximum(9, 3 * doubt_mm)[:, None]
    peaks = (profiles * np.exp(-0.5 * (offsets / reach) ** 2))[:, 1:-1].argmax(1) + 1
    before, top, after = (profiles[np.arange(len(peaks)), peaks + step] for step in (-1, 0, 1))
    elsewhere = np.where(np.abs(np.arange(PER_SQUARE) - peaks[:, None]) > 4, np.abs(profiles), 0)
    nudge = ((after - before) / np.maximum(2 * (2 * top - before - after), 1e-6)).clip(-0.5, 0.5)
    return offsets[peaks] + nudge * step_mm, (top > 1.7 * elsewhere.max(1) + 0.02) & (
        doubt_mm < SAFE_DOUBT_MM
    )


def _ridges(flat: Picture) -> Floats:
    """For each row of squares, how much each pixel column looks like a line, light or dark."""
    rows = flat.reshape(-1, PER_SQUARE, flat.shape[1]).sum(1, dtype=np.uint16).astype(np.float32) / PER_SQUARE
    padded = np.pad(rows, ((0, 0), (2, 2)), mode="edge")
    left, right = padded[:, :-4] - rows, padded[:, 4:] - rows
    ridge = np.where(left * right > 0, np.minimum(np.abs(left), np.abs(right)), 0)
    # The root keeps one bold stroke of art from outvoting many faint lines.
    return cv2.GaussianBlur(np.sqrt(ridge), (5, 1), 0.8)


def _blocks(values: Floats, axis: int) -> tuple[Floats, Floats]:
    """Means over runs of about BLOCK along an axis, and each run's middle index."""
    count = values.shape[axis]
    edges = np.linspace(0, count, max(2, round(count / BLOCK)) + 1).round().astype(int)
    lengths = np.diff(edges).reshape([-1 if index == axis else 1 for index in range(values.ndim)])
    return np.add.reduceat(values, edges[:-1], axis) / lengths, (edges[:-1] + edges[1:] - 1) / 2
