"""Windows leaves it to each program to expand `*.jpg`."""

import glob
import sys
from collections.abc import Iterable
from pathlib import Path


def expanded(names: Iterable[str]) -> list[str]:
    """A pattern that matches nothing stays as it is, to be reported as a missing file."""
    if sys.platform != "win32":
        return list(names)
    return [found for name in names for found in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    # Brackets are ordinary letters in a Windows name.
    return [] if Path(name).exists() else sorted(glob.glob(name.replace("[", "[[]")))  # noqa: PTH207
