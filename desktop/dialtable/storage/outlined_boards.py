"""A game's real board as its owner has outlined it for the camera: one JSON file for each game."""

import math
from pathlib import Path

import msgspec
from msgspec import Struct

from dialtable.errors import BadInput
from dialtable.storage.camera_profiles import Device
from dialtable.storage.files import Damaged, Newer, read_versioned, replace_file, set_aside
from dialtable.storage.home import home
from dialtable_hardware.camera.boards import Board, Corners
from dialtable_hardware.camera.outlines import Outline, Point
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.files import PRIVATE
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


class _Newer(BadInput):
    pass


def path_of(game: str) -> Path:
    return home() / "boards" / f"{game}.json"


def stored_board(game: str) -> OutlinedBoard | None:
    """Raises BadInput."""
    path = path_of(game)
    try:
        stored = msgspec.convert(read_versioned(path, VERSION, LARGEST), OutlinedBoard)
        _check(stored)
    except FileNotFoundError:
        return None
    except Newer:
        raise _Newer(f"{path} comes from a newer Dialtable. Update to use it.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}).") from None
    except (Damaged, msgspec.ValidationError, HardwareError) as error:
        raise BadInput(f"{path} is not a usable outlined board ({error}).") from None
    return stored


def _check(stored: OutlinedBoard) -> None:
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


def store_board(game: str, outlined: OutlinedBoard) -> None:
    """Raises BadInput, and never replaces what a newer Dialtable wrote."""
    try:
        path_of(game).parent.mkdir(parents=True, exist_ok=True)
        try:
            stored_board(game)
        except _Newer:
            raise
        except BadInput:
            set_aside(path_of(game))
        replace_file(path_of(game), msgspec.json.encode(outlined), PRIVATE)
    except OSError as error:
        raise BadInput(
            f"The outlines could not be stored in {path_of(game).parent} ({error.strerror})."
        ) from None
