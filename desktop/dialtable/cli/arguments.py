"""Reading what was typed after a command."""

import argparse
import glob
import sys
from collections.abc import Callable, Iterable
from pathlib import Path


def whole_number(most: int = 1_000_000_000) -> Callable[[str], int]:
    """An argparse type."""

    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most:,}")
        return int(text)

    return number


def expanded(names: Iterable[str]) -> list[str]:
    """Windows leaves `*.jpg` to each program. A pattern that matches nothing stays, to be reported missing."""
    if sys.platform != "win32":
        return list(names)
    return [found for name in names for found in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    # Brackets are ordinary letters in a Windows name.
    return [] if Path(name).exists() else sorted(glob.glob(name.replace("[", "[[]")))  # noqa: PTH207
