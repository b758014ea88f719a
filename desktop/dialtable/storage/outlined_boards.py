"""A game's real board as its owner has outlined it for the camera: one JSON file for each game."""

import math
import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from dialtable.storage.camera_profiles import Device
from dialtable.storage.files import read_stored, store
from dialtable.storage.home import home
from dialtable_hardware.camera.boards import Board, Corners
from dialtable_hardware.camera.outlines import Outline, Point
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers import codes

VERSION = 1
LARGEST = 2_000_000  # bytes
MOST_POINTS = 40


class OutlinedBoard(Struct, frozen=True):
    """`corners` are in pixels of the picture that `art` was cut from; `outlines` in millimetres on the board."""

    device: Device
    size_mm: Point
    picture_size: tuple[int, int]
    corners: Corners
    outlines: dict[str, Outline]
    collars: dict[str, int]
    art: bytes
    version: int = VERSION

    def board(self) -> Board:
        """Raises HardwareError."""
        return Board.seen(self.size_mm, self.corners, self.picture_size, self.art)


def path_of(game: str) -> Path:
    return home() / "boards" / f"{game}.json"


def stored_board(game: str) -> OutlinedBoard | None:
    """Raises BadInput."""
    return _read(path_of(game)) if os.path.lexists(path_of(game)) else None


def _read(path: Path) -> OutlinedBoard:
    return read_stored(path, "outlined board", VERSION, LARGEST, _checked)


def _checked(data: dict[str, Any]) -> OutlinedBoard:
    stored = msgspec.convert(data, OutlinedBoard)
    for name, outline in stored.outlines.items():
        sane = all(math.isfinite(value) and abs(value) < 5000 for point in outline for value in point)
        if not (3 <= len(outline) <= MOST_POINTS and sane):
            raise HardwareError(f"the outline of {name} is damaged")
    worn = list(stored.collars.values())
    if len(set(worn)) < len(worn) or any(marker not in codes.COLLARS for marker in worn):
        raise HardwareError(f"each figure needs a collar of its own, from 1 to {max(codes.COLLARS)}")
    if not all(0 < side < 20_000 for side in stored.picture_size):
        raise HardwareError("the picture's size is damaged")
    stored.board()
    return stored


def store_board(game: str, outlined: OutlinedBoard) -> None:
    """Raises BadInput, and never replaces what a newer Dialtable wrote."""
    store(path_of(game), msgspec.json.encode(outlined), _read)
