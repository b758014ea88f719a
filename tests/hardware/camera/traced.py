"""The committed ray-traced frames."""

import json
from functools import cache
from pathlib import Path

import cv2

FRAMES = Path(__file__).parent / "frames"
TRUTH = json.loads((FRAMES / "truth.json").read_text(encoding="utf-8"))


def path(name):
    return FRAMES / f"{name}.jpg"


@cache
def picture(name):
    frame = cv2.imread(str(path(name)))
    frame.flags.writeable = False
    return frame


def figures(name):
    """{marker: (column, row)}, with big bases at their top left squares."""
    big = {marker: base["square"] for marker, base in TRUTH[name]["big_bases"].items()}
    named = TRUTH[name]["figures"] | big
    return {int(marker): (ord(at[0]) - ord("A"), int(at[1:]) - 1) for marker, at in named.items()}
