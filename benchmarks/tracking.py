"""Single ray-traced frames: accuracy, and speed beside OpenCV's default ArucoDetector.

    python -m benchmarks.tracking [--first-seed N]

The first run renders 141 frames, about half an hour of one core, and needs the `render` extra.
"""

import argparse
import random
import time
from collections import Counter

import cv2
import numpy as np

from benchmarks.tracking_scenes import FIRST_SEED, OTHER_ROWS, TARGET_ROWS, scene
from dialtable_hardware.camera.registration import MapNotFound, register
from dialtable_hardware.camera.tracker import Tracker, scan
from dialtable_hardware.markers.codes import COLLARS
from dialtable_hardware.markers.layout import MapSize, anchors, square_name

OFF_THE_TABLE = 8
STEADY_FRAMES, FPS = 60, 30


def load(row, first_seed):
    for index in range((TARGET_ROWS | OTHER_ROWS)[row][0]):
        path, facts, size = scene(row, index, first_seed)
        truth = {int(marker): square for marker, square in facts["figures"].items()}
        truth |= {int(m): f"{base['square']} {base['facing']}" for m, base in facts["big_bases"].items()}
        absent = random.Random(index).sample([m for m in COLLARS if m not in truth], OFF_THE_TABLE)
        yield cv2.imread(str(path)), MapSize.parse(size), truth, [*truth, *absent]


def score(frames, ids_given):
    tally = Counter()
    for picture, size, truth, ids in frames:
        tally["figures"] += len(truth)
        try:
            position = scan(picture, size, ids if ids_given else None)
        except MapNotFound:
            tally["refused"] += 1
            continue
        tally["wrong"] += len(position.strangers)
        for marker, square in position.seen.items():
            said = f"{square_name(square)} {position[marker].facing or ''}".strip()
            tally["right" if truth.get(marker) == said else "wrong"] += 1
    refused = f", {tally['refused']} frames refused" if tally["refused"] else ""
    right, figures = tally["right"], tally["figures"]
    return f"{right}/{figures} ({right / figures:.1%}){refused} | {tally['wrong']}"


def mirrored(frames):
    return [(cv2.flip(picture, 1), *rest) for picture, *rest in frames]


def three_anchors(frames):
    """Paint over five anchors chosen at random. Minis and clutter may hide some of the other three."""
    for index, (picture, size, *rest) in enumerate(frames):
        view, painted = register(picture, size), picture.copy()
        for anchor in random.Random(index).sample(anchors(size), 5):
            outline = np.add([(-29, -29), (29, -29), (29, 29), (-29, 29)], (anchor.x_mm, anchor.y_mm))
            cv2.fillConvexPoly(painted, view.project(outline).astype(np.int32), (70, 90, 130))
        yield painted, size, *rest


def speed(frames, clock):
    """Mean milliseconds for ArUco, a full scan and a steady frame, each the best of three per picture."""
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))

    def best(function, *arguments):
        times = []
        for _ in range(3):
            started = clock()
            function(*arguments)
            times.append(clock() - started)
        return min(times) * 1000

    def play(tracker, pictures, ticks):
        # Two seconds, so it includes one of the full readings that a quiet table still gets.
        for index in range(STEADY_FRAMES):
            tracker.feed(pictures[index % 2], next(ticks) / FPS)

    results = []
    for picture, size, _, ids in frames:
        grain = np.random.default_rng(0).integers(0, 5, picture.shape, np.uint8)
        steady = Tracker(size, ids), [picture, cv2.add(picture, grain)], iter(range(10**6))
        aruco, full = best(detector.detectMarkers, picture), best(scan, picture, size, ids)
        results.append((aruco, full, best(play, *steady) / STEADY_FRAMES))
    return np.mean(results, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--wall-clock", action="store_true", help="time with every core, on an idle machine")
    args = parser.parse_args()
    if not args.wall_clock:
        cv2.setNumThreads(1)

    def report(name, frames):
        print(f"| {name} | {len(frames)} | {score(frames, True)} | {score(frames, False)} |", flush=True)

    print("| Scene | Frames | Right, ids given | Wrong or ghost | Right, no ids | Wrong or ghost |")
    for row in TARGET_ROWS | OTHER_ROWS:
        report(row, list(load(row, args.first_seed)))
    room = list(load(next(iter(TARGET_ROWS)), args.first_seed))
    report("Room, mirrored", mirrored(room))
    report("Room, five anchors covered", list(three_anchors(room)))

    print("\n| Scene | ArucoDetector | Full scan | Steady frame |")
    for row in TARGET_ROWS:
        frames = list(load(row, args.first_seed))[:8]
        aruco, *ours = speed(frames, time.perf_counter if args.wall_clock else time.thread_time)
        cells = " | ".join(f"{ms:.1f} ms ({ms / aruco:.2f}×)" for ms in ours)
        print(f"| {row} | {aruco:.1f} ms | {cells} |", flush=True)


if __name__ == "__main__":
    main()
