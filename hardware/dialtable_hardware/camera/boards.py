"""A board with no grid and no anchors, such as a world map. It is found by its own art.

The tracker follows it as squares that nobody sees; `outlines.py` turns those into named places.
"""

import math
from functools import lru_cache
from typing import Any, ClassVar, Self

import cv2
import numpy as np

from dialtable_hardware.camera.calibration import Calibration, Point
from dialtable_hardware.camera.fitting import first_view, fit, point_clues
from dialtable_hardware.camera.registration import MapNotFound
from dialtable_hardware.camera.view import View, grey_of, size_of
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers.arrays import Floats, Picture
from dialtable_hardware.markers.layout import SQUARE_MM, MapSize

SIDES_MM = (200, 990)
FEWEST_PIXELS_PER_SQUARE = 26
_ART_WIDTH = 960
_FEWEST_MATCHES = 20

Corners = tuple[Point, Point, Point, Point]


class Unruled(MapSize, frozen=True):
    ruled: ClassVar[bool] = False


def squares_over(size_mm: Point) -> Unruled:
    """Raises HardwareError."""
    if not all(SIDES_MM[0] <= side <= SIDES_MM[1] for side in size_mm):
        raise HardwareError(f"each side of the board must be {SIDES_MM[0]} to {SIDES_MM[1]} mm long")
    return Unruled(*(math.ceil(side / SQUARE_MM - 0.01) for side in size_mm))


def corners_mm(size_mm: Point) -> Floats:
    return np.asarray(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * size_mm)


def board_view(size_mm: Point, corners: Corners, picture_size: tuple[int, int]) -> View:
    """From the board's top left, top right, bottom right and bottom left, in pixels. Raises HardwareError."""
    if not (np.abs(np.array(corners, float)) <= 3 * max(picture_size)).all():
        raise MapNotFound("a corner of the board lies far outside the picture")
    size, pixels = squares_over(size_mm), np.array(corners, np.float32)
    if not cv2.isContourConvex(pixels):
        raise MapNotFound("the four corners must go round the board in order, from its top left")
    if cv2.contourArea(pixels) < FEWEST_PIXELS_PER_SQUARE**2 * np.prod(size_mm) / SQUARE_MM**2:
        raise MapNotFound("the board is too small in the picture for collars to be read: lower the camera")
    return _fitted(size, picture_size, corners_mm(size_mm), pixels.astype(float))


def _fitted(size: MapSize, picture_size: tuple[int, int], at: Floats, seen: Floats) -> View:
    clues = point_clues(at, seen, 2.0)
    return fit(first_view(size, picture_size, None, clues), [clues])[0]


def art_of(picture: Picture, corners: Corners) -> bytes:
    """A small grey JPEG of the board alone: nothing else that the camera saw is kept."""
    grey = grey_of(picture)
    mask = cv2.fillConvexPoly(np.zeros_like(grey), np.array(corners).round().astype(np.int32), (255,))
    return cv2.imencode(".jpg", _small(grey & mask), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


class Board(Calibration, frozen=True, kw_only=True):
    """Given to a Tracker in a calibration's place. Its `corners` are the board's, in the picture of `art`."""

    size_mm: Point
    art: bytes

    @classmethod
    def seen(cls, size_mm: Point, corners: Corners, picture_size: tuple[int, int], art: bytes) -> Self:
        """Raises HardwareError."""
        size = board_view(size_mm, corners, picture_size).size
        if len(_remembered(art)[0]) < 3 * _FEWEST_MATCHES:
            raise HardwareError(
                "the picture of the board shows too little to find it by: add light, or focus"
            )
        return cls(size, picture_size, corners, False, size_mm=size_mm, art=art)

    def locate(self, picture: Picture) -> View:
        """Wherever the board lies now, however it is turned."""
        (then, old), (now, new) = _remembered(self.art), _features(_small(grey_of(picture)))
        pairs = cv2.BFMatcher().knnMatch(old, new, k=2) if len(now) >= _FEWEST_MATCHES else ()
        matches = [best for best, second in pairs if best.distance < 0.75 * second.distance]
        if len(matches) >= _FEWEST_MATCHES:
            then, now = then[[m.queryIdx for m in matches]], now[[m.trainIdx for m in matches]]
            matrix, agree = cv2.findHomography(then, now, cv2.RANSAC, 4.0)
            if matrix is not None and agree.sum() >= _FEWEST_MATCHES:
                kept, first = agree.ravel() > 0, board_view(self.size_mm, self.corners, self.picture_size)
                at = first.unproject(_enlarged(then[kept], self.picture_size))
                # A view from one patch of the board would be a guess about the rest.
                if cv2.contourArea(cv2.convexHull(at.astype(np.float32))) > 0.25 * np.prod(self.size_mm):
                    try:
                        return _fitted(
                            self.size, size_of(picture), at, _enlarged(now[kept], size_of(picture))
                        )
                    except (HardwareError, np.linalg.LinAlgError):
                        pass
        raise MapNotFound("the board is not in view: uncover it, aim the camera at it, or outline it again")


def _small(grey: Picture) -> Picture:
    height = max(1, round(grey.shape[0] * _ART_WIDTH / grey.shape[1]))
    return cv2.resize(grey, (_ART_WIDTH, height), interpolation=cv2.INTER_AREA)


def _enlarged(points: Floats, picture_size: tuple[int, int]) -> Floats:
    return np.asarray((points + 0.5) * picture_size[0] / _ART_WIDTH - 0.5)


def _features(grey: Picture) -> tuple[Floats, Any]:
    points, descriptions = cv2.SIFT.create(1200, contrastThreshold=0.02).detectAndCompute(grey, None)
    return np.array([point.pt for point in points]).reshape(-1, 2), descriptions


@lru_cache(2)
def _remembered(art: bytes) -> tuple[Floats, Any]:
    grey = (
        cv2.imdecode(np.frombuffer(art, np.uint8), cv2.IMREAD_GRAYSCALE) if art[:2] == b"\xff\xd8" else None
    )
    if grey is None or grey.shape[1] != _ART_WIDTH or len(grey) > 4 * _ART_WIDTH:
        raise HardwareError("the stored picture of the board is damaged: outline the board again")
    return _features(grey)
