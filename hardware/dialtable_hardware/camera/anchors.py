"""Finding the anchor tiles in a picture, mirrored or not."""

from functools import cache

import cv2
import numpy as np

from dialtable_hardware.camera.view import halve
from dialtable_hardware.markers.arrays import Floats, Picture
from dialtable_hardware.markers.codes import anchor_bits
from dialtable_hardware.markers.layout import ANCHOR_SIDES

COUNT = len(ANCHOR_SIDES)
Found = dict[int, Floats]
"""Each anchor's four corners in pixels, clockwise on the paper from its top left."""


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    """The anchors and then their mirror images, so that one pass reads either kind of feed."""
    plain = [anchor_bits(number) for number in ANCHOR_SIDES]
    every = plain + [np.ascontiguousarray(bits[:, ::-1]) for bits in plain]
    return cv2.aruco.Dictionary(
        np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(b) for b in every]), 4, 0
    )


def find_anchors(grey: Picture) -> Found:
    larger, small, scale = grey, grey, 1
    while max(small.shape) > 1100:
        larger, small, scale = small, halve(small), scale * 2
    found = _detect(small, scale, (15, 15))
    if len(found) < 5:
        # Small, dim or blurred tiles need a slower look.
        finer = _detect(small, 1, (7, 27)) if scale == 1 else _detect(larger, scale // 2, (17, 17))
        found = finer | found
    return {number: _sharpened(grey, corners) for number, corners in _one_handed(found).items()}


def _detect(grey: Picture, scale: int, windows: tuple[int, int]) -> dict[int, Floats]:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = windows
    settings.adaptiveThreshWinSizeStep = 20
    settings.minMarkerPerimeterRate = 48 / max(grey.shape)
    settings.polygonalApproxAccuracyRate = 0.04
    settings.maxErroneousBitsInBorderRate = 0.1
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    # Otherwise the tile's own outline, on a dark table, displaces the code inside it.
    settings.minMarkerDistanceRate = 0.03
    corners, ids, _ = cv2.aruco.ArucoDetector(_dictionary(), settings).detectMarkers(grey)
    found: dict[int, Floats] = {}
    for quad, code in zip(corners, np.ravel(ids).astype(int).tolist() if len(corners) else (), strict=True):
        outline = (np.reshape(quad, (4, 2)) + 0.5) * scale - 0.5
        if code not in found or cv2.contourArea(outline) > cv2.contourArea(found[code]):
            found[code] = outline
    return found


def _one_handed(found: dict[int, Floats]) -> Found:
    plain = {code + 1: corners for code, corners in found.items() if code < COUNT}
    mirrored = {code - COUNT + 1: corners[[1, 0, 3, 2]] for code, corners in found.items() if code >= COUNT}
    return max(plain, mirrored, key=len)


def _sharpened(grey: Picture, corners: Floats) -> Floats:
    reach = max(2, round(float(np.linalg.norm(corners[0] - corners[1])) / 12))
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.05)
    inside = corners.clip(0, np.array(grey.shape[::-1]) - 1).astype(np.float32)
    return cv2.cornerSubPix(grey, inside, (reach, reach), (-1, -1), until).reshape(4, 2).astype(float)
