"""What a side of a die can show."""

import re
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from dialtable.errors import BadInput

Icon: TypeAlias = Literal[
    "ID", "punch", "weapon", "power punch", "claw", "bolt", "magic", "block", "interference"
]
Use: TypeAlias = Literal["attack", "defence", "interference"]
Colour: TypeAlias = Literal["red", "blue", "green"]

ICONS: tuple[Icon, ...] = get_args(Icon)
COLOURS: tuple[Colour, ...] = get_args(Colour)
USES: dict[Icon, tuple[Use, ...]] = {
    "ID": ("attack", "defence", "interference"),  # on a normal
    "punch": ("attack",),
    "weapon": ("attack",),
    "power punch": ("attack",),
    "claw": ("attack",),
    "bolt": ("attack",),
    "magic": ("attack", "defence"),
    "block": ("defence",),
    "interference": ("interference",),
}
ENERGY = ("bolt", "magic")
HIGHEST_NUMERAL = 9
_SPELLINGS: dict[str, Icon] = {icon.lower(): icon for icon in ICONS} | {
    "face": "ID",
    "int": "interference",
    "lightning": "bolt",
    "lightning bolt": "bolt",
}


class Face(Struct, frozen=True, array_like=True):
    icon: Icon
    count: int = 1

    def __str__(self) -> str:
        return "ID" if self.icon == "ID" else f"{self.count} {self.icon}"


ID = Face("ID")


def parse_icon(text: str) -> Icon:
    name = " ".join(re.split(r"[\s_-]+", text.strip().lower()))
    for spelling in (name, name.removesuffix("s"), name.removesuffix("es")):
        if spelling in _SPELLINGS:
            return _SPELLINGS[spelling]
    raise BadInput(f"{text[:30]!r} is not an icon; the icons are {', '.join(ICONS)}")


def parse_face(text: str) -> Face:
    """ "2 claw", "2x Claws", "block" or "ID"."""
    numbered = re.fullmatch(r"\s*([0-9]{1,4})\s*[x×]?\s*([^0-9]+)", text)
    face = Face(parse_icon(numbered[2]), int(numbered[1])) if numbered else Face(parse_icon(text))
    check_face(face)
    return face


def check_face(face: Face) -> None:
    if face.icon == "ID" and face.count != 1:
        raise BadInput("an ID has no numeral")
    if not 1 <= face.count <= HIGHEST_NUMERAL:
        raise BadInput(f"a numeral is 1 to {HIGHEST_NUMERAL}, not {face.count}")


def halved(number: int, times: int = 1) -> int:
    """Rounding up."""
    return -(-number >> times)
