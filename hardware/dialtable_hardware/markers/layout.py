"""The map's geometry, and where the anchors lie round it.

Lengths are millimetres from the map's top left corner: x along the columns, y down the rows.
"""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

import msgspec

from dialtable_hardware.errors import HardwareError

SQUARE_MM = 38.1
BASE_HEIGHT_MM = 10.0
ANCHOR_MM = 60.0
ANCHOR_CODE_MM = 42.0
COLUMN_RANGE = range(4, 27)
ROW_RANGE = range(4, 37)

Square = tuple[int, int]
"""(column, row), both from zero: A1 is (0, 0)."""

Side = Literal["top", "right", "bottom", "left"]


def square_name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"


class MapSize(msgspec.Struct, frozen=True):
    columns: int = 16
    rows: int = 24
    ruled: ClassVar[bool] = True
    """Whether the squares are printed on the map."""

    def __post_init__(self) -> None:
        if self.columns not in COLUMN_RANGE or self.rows not in ROW_RANGE:
            raise HardwareError(
                f"the camera cannot follow a {self} map: it takes {COLUMN_RANGE[0]} to {COLUMN_RANGE[-1]} "
                f"columns and {ROW_RANGE[0]} to {ROW_RANGE[-1]} rows"
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
        if not match:
            raise HardwareError(f"{text!r} is not a map size: give columns by rows, such as 16x24")
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.columns and 0 <= square[1] < self.rows

    @property
    def width_mm(self) -> float:
        return self.columns * SQUARE_MM

    @property
    def height_mm(self) -> float:
        return self.rows * SQUARE_MM

    @property
    def corners_mm(self) -> list[tuple[float, float]]:
        """Clockwise from A1's outer corner."""
        return [(0, 0), (self.width_mm, 0), (self.width_mm, self.height_mm), (0, self.height_mm)]


ANCHOR_SIDES: dict[int, Side] = {
    1: "top", 2: "top", 3: "right", 4: "right", 5: "bottom", 6: "bottom", 7: "left", 8: "left",
}  # fmt: skip


@dataclass(frozen=True)
class Anchor:
    """A tile that touches one side of the map, with its tick on grid line `line` of that side."""

    number: int
    side: Side
    line: int
    x_mm: float
    y_mm: float


def anchors(size: MapSize) -> list[Anchor]:
    """Two to a side, clockwise from the top left, so that no three are in a line."""

    def lines(squares: int) -> tuple[int, int]:
        inset = 2 if squares >= 6 else 1
        return inset, squares - inset

    (left, right), (top, bottom) = lines(size.columns), lines(size.rows)
    out = ANCHOR_MM / 2
    placed = []
    for (number, side), line in zip(
        ANCHOR_SIDES.items(), (left, right, top, bottom, right, left, bottom, top), strict=True
    ):
        along = line * SQUARE_MM
        x, y = {
            "top": (along, -out),
            "right": (size.width_mm + out, along),
            "bottom": (along, size.height_mm + out),
            "left": (-out, along),
        }[side]
        placed.append(Anchor(number, side, line, round(x, 2), round(y, 2)))
    return placed
