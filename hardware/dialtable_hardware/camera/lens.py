"""Calibrating a lens from pictures of a printed ChArUco board. Optional: it helps very wide lenses."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dialtable_hardware.camera.view import Lens, grey_of, size_of
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers.arrays import Floats, Picture
from dialtable_hardware.markers.art import ink_of
from dialtable_hardware.markers.printing import BODY_TOP_MM, WIDTH_MM, Paper, Sheets

# OpenCV's own tutorial board, so one printed for another program will do.
BOARD_SQUARES = (5, 7)
BOARD_SQUARE_MM = 30.0
FEWEST_SHOTS, ENOUGH_SHOTS = 4, 10
_FEWEST_CORNERS = 12
_CELLS = 16
"""A board square is this many of a code's cells wide."""


def _board() -> cv2.aruco.CharucoBoard:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
    return cv2.aruco.CharucoBoard(BOARD_SQUARES, BOARD_SQUARE_MM, BOARD_SQUARE_MM / 2, dictionary)


def board_picture(per_cell: int = 1) -> Picture:
    """The board with no margin, in grey."""
    across, down = (squares * _CELLS * per_cell for squares in BOARD_SQUARES)
    return _board().generateImage((across, down))


def write_board(path: Path, paper: Paper = "a4") -> None:
    sheets = Sheets(paper, "Dialtable lens board")
    sheets.page(
        "Lens board",
        "Fix this page to something flat. Show it in the middle and each corner of the camera's picture, "
        "tipped a different way each time.",
    )
    corner = ((WIDTH_MM - BOARD_SQUARES[0] * BOARD_SQUARE_MM) / 2, BODY_TOP_MM + 4)
    sheets.ink([box * BOARD_SQUARE_MM / _CELLS + corner for box in ink_of(board_picture())])
    sheets.save(path)


@dataclass(frozen=True)
class Shot:
    accepted: bool
    message: str


class LensCalibrator:
    """Offer it preview frames until it is `ready`; it keeps those that show the board somewhere new."""

    def __init__(self) -> None:
        self._board = _board()
        self._detector = cv2.aruco.CharucoDetector(self._board)
        self._shots: list[dict[int, Floats]] = []
        self._picture_size = (0, 0)

    @property
    def count(self) -> int:
        return len(self._shots)

    @property
    def ready(self) -> bool:
        return self.count >= ENOUGH_SHOTS

    def add(self, picture: Picture) -> Shot:
        if size_of(picture) != self._picture_size:
            self._shots, self._picture_size = [], size_of(picture)
        grey = grey_of(picture)
        flip = np.array([grey.shape[1] - 1, 0])
        corners = self._corners(grey) or {
            number: flip + at * (-1, 1) for number, at in self._corners(cv2.flip(grey, 1)).items()
        }
        if not corners:
            return Shot(False, "Show the lens board to the camera.")
        if len(corners) < _FEWEST_CORNERS:
            return Shot(False, "Only part of the board can be read. Hold it still, a little closer.")
        for shot in self._shots:
            shifts = [
                np.linalg.norm(corners[number] - shot[number]) for number in corners.keys() & shot.keys()
            ]
            if shifts and max(shifts) < 0.03 * grey.shape[1]:
                return Shot(False, "Move the board to another part of the picture, and tip it another way.")
        self._shots.append(corners)
        return Shot(True, f"Took picture {self.count} of {max(self.count, ENOUGH_SHOTS)}.")

    def _corners(self, grey: Picture) -> dict[int, Floats]:
        corners, numbers, _, _ = self._detector.detectBoard(grey)
        if numbers is None:
            return {}
        return dict(zip(map(int, np.ravel(numbers)), np.reshape(corners, (-1, 2)), strict=True))

    def solve(self) -> Lens:
        """Raises HardwareError if the pictures are too few, too alike or too blurred to trust."""
        if self.count < FEWEST_SHOTS:
            raise HardwareError(f"it takes {FEWEST_SHOTS} pictures of the board, and there are {self.count}")
        on_board = np.reshape(self._board.getChessboardCorners(), (-1, 3))
        points = [on_board[list(shot)].astype(np.float32) for shot in self._shots]
        pixels = [np.array(list(shot.values()), np.float32) for shot in self._shots]
        width, height = self._picture_size
        middle, unit = np.array([width - 1, height - 1]) / 2, width / 2
        flags = cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3
        # A second term fitted to the middle of the picture runs wild at its edges.
        if np.linalg.norm(np.concatenate(pixels) - middle, axis=1).max() < 0.9 * unit:
            flags |= cv2.CALIB_FIX_K2
        try:
            error, matrix, bend, _, _, doubts, _, _ = cv2.calibrateCameraExtended(
                points, pixels, self._picture_size, np.eye(3), np.zeros(5), flags=flags
            )
        except cv2.error:
            raise HardwareError(_TOO_ALIKE) from None
        if error > width / 800:
            raise HardwareError("the board was bent or moving: fix it to something flat, and start again")
        x, y = ((matrix[:2, 2] - middle) / unit).tolist()
        k1, k2 = np.ravel(bend)[:2].tolist()
        lens = Lens(width / height, float(matrix[0, 0] / unit), (x, y), k1, k2, float(error))
        if not (
            25 < lens.degrees < 140
            and np.ravel(doubts)[:2].max() < 0.05 * matrix[0, 0]
            and np.hypot(x, y) < 0.3
        ):
            raise HardwareError(_TOO_ALIKE)
        return lens


_TOO_ALIKE = "the pictures are too alike: tip the board a different way for each, and start again"
