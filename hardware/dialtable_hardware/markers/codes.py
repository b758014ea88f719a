"""The codes on the printed kit. Players keep what they print, so nothing here may ever change.

A ring has 48 sectors on two tracks. Each sector is white outside and black inside (a one) or the
reverse, so a bit is a local contrast, and a covered sector reads as nothing rather than as a wrong bit.
The table came from a search that keeps every arc of every code far from all other arcs, because a mini
hides one side of its own collar.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers.arrays import Floats, Picture

KIT_VERSION = 1
SECTORS = 48
INNER_MM, MIDDLE_MM, OUTER_MM = 11.25, 15.0, 18.75

COLLARS = range(1, 65)
BIG_BASES = {  # marker: (squares across the front, squares from front to back)
    **dict.fromkeys(range(65, 69), (1, 2)),
    **dict.fromkeys(range(69, 73), (2, 2)),
    **dict.fromkeys(range(73, 75), (2, 4)),
    **dict.fromkeys(range(75, 77), (3, 6)),
}
MARKERS = (*COLLARS, *BIG_BASES)

# Most significant bit first, clockwise from the slit. The collars in order, then the big bases' discs.
_RING_CODES = """
    eca3d10a37b1 f22ac42f750a da48c2e45d75 da28bd13b24c d28c5c8db749 f5149ee43da2 f5dc572190f4 d42430b7bbb8
    d8a2b76c3476 e1b56cd1843d dba2688f243b ec94f0a8cbad ce174324daeb d16b33c6c2ec d7bbaa30894b dbd43d95a2b0
    d61e85d4c49c c75785616e5a f4c2284f3c66 e58a1ba28dde d99cc25086f5 e9570f42326d dbc289b612ee d670d3aa3c55
    c55ebc9124e4 eac5cbac223d f0e770eb5132 c88da677a126 d1d24a246e5b db5d1429117b eaf45908f28c dad2722a713d
    ecd22f2425b8 cf29229336f6 f14d8d90ec5e dc3115d516e8 eb0e51534335 ca9b90a58796 c5d2b3c30bcb cf3221ba936d
    d0edd8ca2873 db1163c28f75 c433c956a7ad f3758f4890ae e6f11cc30a3a d5c221cc6d9e ef12f09a50b8 c361b43bbb42
    cc3ce86ce34b c7122b85e26e d4a6dc45c316 dc2d42c432f3 c579c96b8b88 d988d3de4c30 cf6cc3a8a5a2 d152e75dae10
    cae6c48709ea d235d19092bd e4bc86a850ed cd7496253c8d f3a47892f6a4 f168cec374f0 dc90ba4aa279 cde39da94316
    e1e30ae54476 dad6dc511261 d2c2b6434cf4 c58de4da8f0b cf08ea59d578 f2ea85dc4ae4 d4ea439b249b f1123aaf49ba
    eb913d684766 eceec2a344b6 ef6292dbc422 c47b3c923616 f46972486674 dcae323224ed dc2b6f612451 c70f55344ad1
    c8eb2bca1293 c36d0c94d775 ecd644c43176 ccb75742648b f316c2ce5e1a c474b76a2ef0 c6c4e85bcf44 ec22e8f508f4
    e1712d649c5a cc96642954f3 c6428baf5ea5 d919de530dc9 d1b70c8c2778 e90e8bbbc285 ec3a2913ad70 dce8918ab43c
    ccd9713a6c33 f52229e3d734 c5d9442eb1b9 c4f47a3d251e d6d0bca77443 dc2ef6909d44 d31e184b86b6 c3b910ea9743
"""

# Markers 0, 2, 4, 6, 12, 13, 15 and 18 of ArUco's DICT_4X4_50, row by row, a one being white.
# They and their mirror images differ by at least four cells, however they are turned.
_ANCHOR_CODES = (0xB532, 0x332D, 0x549E, 0x9E2E, 0x0EB7, 0x2A0F, 0x263E, 0x6C5E)


@dataclass(frozen=True)
class Ring:
    """One printed ring: a collar, or the disc on one corner square of a big base."""

    marker: int
    code: int
    corner: str = ""
    offset: tuple[int, int] = (0, 0)
    """Its (column, row) within the base, when the base's front is towards row 1."""

    @property
    def bits(self) -> Floats:
        """Each sector as 1 (white outside) or -1."""
        return np.array([1.0 if bit == "1" else -1.0 for bit in f"{self.code:0{SECTORS}b}"])


def _corners(marker: int) -> dict[str, tuple[int, int]]:
    if marker in COLLARS:
        return {"": (0, 0)}
    right, back = (squares - 1 for squares in BIG_BASES[marker])
    if not right:
        return {"front": (0, 0), "back": (0, back)}
    return {
        "front left": (0, 0),
        "front right": (right, 0),
        "back right": (right, back),
        "back left": (0, back),
    }


_PLACES = [(marker, corner, offset) for marker in MARKERS for corner, offset in _corners(marker).items()]
RINGS = tuple(
    Ring(marker, int(code, 16), corner, offset)
    for (marker, corner, offset), code in zip(_PLACES, _RING_CODES.split(), strict=True)
)


def rings_of(marker: int) -> list[Ring]:
    return [ring for ring in RINGS if ring.marker == marker]


def anchor_bits(number: int) -> Picture:
    return np.array([int(bit) for bit in f"{_ANCHOR_CODES[number - 1]:016b}"], np.uint8).reshape(4, 4)


def checked(markers: Iterable[int] | None) -> list[int]:
    """The markers in order without repeats, all of them for None. Refuses one that the kit lacks."""
    chosen = sorted(set(MARKERS if markers is None else markers))
    for marker in chosen:
        if marker not in MARKERS:
            raise HardwareError(f"the kit has no marker {marker}: they run from 1 to {MARKERS[-1]}")
    return chosen


def parse_markers(text: str) -> list[int]:
    """A list such as "3,7" or "1-12, 65"."""
    markers: list[int] = []
    for part in text.replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise HardwareError(f"{part!r} is not a marker's number: list them like 3,7 or 1-12")
        markers += checked(range(int(match[1]), int(match[2] or match[1]) + 1))
    return checked(markers)
