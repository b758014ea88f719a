"""The ray-traced scenes that the tracking benchmarks read."""

import random

from tools.frames import frame

FIRST_SEED = 7000
"""The reader was tuned on seeds below 5000."""
USUAL = {"figures": 24, "mini_size": 1.15, "clutter": 12}
BIG = ["65:B2:up", "66:F2:right", "69:M3:down", "73:C9:left", "75:K14:up", "70:C20:right"]

# name: (frames, what differs from USUAL)
TARGET_ROWS = {
    "1080p overhead, room": (20, {}),
    "1080p overhead, dim": (20, {"light": "dim"}),
    "1080p overhead, glare": (20, {"light": "glare"}),
    "Tilted 30 degrees": (20, {"tilt": 30}),
    "720p": (20, {"height": 720}),
    "Sculpts 1.3, sloppy 3": (20, {"mini_size": 1.3, "sloppy": 3}),
}
OTHER_ROWS = {
    "8x8 map, 12 figures": (3, {"size": "8x8", "figures": 12, "clutter": 6}),
    "16x6 map, 12 figures": (3, {"size": "16x6", "figures": 12, "clutter": 6, "side": 90}),
    "24x24 map": (3, {"size": "24x24"}),
    "Tilted 30 from a short side": (3, {"tilt": 30, "side": 90}),
    "Tilted 30 from the other long side": (3, {"tilt": 30, "side": 180}),
    "Barrel distortion, k1 -0.2": (3, {"barrel": -0.2}),
    "Six big bases, 12 figures": (3, {"big": BIG, "figures": 12, "clutter": 0}),
}


def scene(row, index, first_seed=FIRST_SEED):
    """A row's index-th frame: (path, truth, map size). The lens angle is drawn from 60 to 90 degrees."""
    rows = TARGET_ROWS | OTHER_ROWS
    seed = first_seed + 20 * list(rows).index(row) + index
    options = USUAL | {"seed": seed, "fov": round(random.Random(seed).uniform(60, 90), 1)} | rows[row][1]
    return *frame(**options), options.get("size", "16x24")


def episode(seed, **options):
    """One move on one table, as frames by name, and (marker, from, to)."""
    options = USUAL | {"seed": seed} | options
    before = frame(**options)[1]["figures"]
    marker, start = next(iter(before.items()))
    end = next(f"{column}12" for column in "HIJKGFEDCB" if f"{column}12" not in before.values())
    after = before | {marker: end}
    # Tokens are scattered round the figures, so they move too: the tracker must ignore that.
    shots = {
        "before": {"layout": before},
        "before again": {"layout": before, "frame": 1},
        "reaching": {"layout": before, "hand": start, "frame": 2},
        "placing": {"layout": after, "hand": end, "frame": 3},
        "after": {"layout": after, "frame": 4},
        "bumped": {"layout": after, "bump": 30, "frame": 5},
    }
    return {name: frame(**options | shot)[0] for name, shot in shots.items()}, before, (marker, start, end)
