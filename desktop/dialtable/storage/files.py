"""Small stored files, read with care. A tower needs `replace_file` too, so that lives with the hardware."""

from itertools import count
from json import detect_encoding
from pathlib import Path
from typing import Any

import msgspec

from dialtable_hardware.files import replace_file

__all__ = ["Damaged", "Newer", "read_versioned", "replace_file", "set_aside"]


class Damaged(Exception):
    """The message is the cause."""


class Newer(Exception):
    """A later version of Dialtable wrote the file."""


def read_versioned(path: Path, version: int, largest: int) -> dict[str, Any]:
    """A JSON object with a `version`, however an editor saved it. Raises Damaged, Newer or OSError."""
    with path.open("rb") as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        raise Damaged(f"it is over the limit of {largest:,} bytes")
    try:
        stored = msgspec.json.decode(data.decode(detect_encoding(data)), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(str(error)) from None
    if type(stored.get("version")) is not int:
        raise Damaged("it has no version")
    if stored["version"] > version:
        raise Newer
    return stored


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that nothing reads or overwrites."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
