"""Scores the uncalibrated tray reader on a folder of photos with a labels.csv (columns: file, faces).

python -m benchmarks.dice_photos FOLDER
"""

import argparse
import csv
import statistics
import time
from collections import defaultdict
from pathlib import Path

import cv2

from dialtable_hardware.dice.tray.reading import read_dice

# Chosen before any result was seen. Nothing is tuned on the other sources.
TUNING = ("cup", "desk", "flattray", "hextray", "stone")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="leave the held-back sources unseen")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    with (args.folder / "labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if not args.tuning or row["file"].startswith(TUNING)]
    for counted in (True, False):
        groups, times = defaultdict(list), []
        for row in rows:
            picture, faces = cv2.imread(str(args.folder / row["file"])), tuple(map(int, row["faces"].split()))
            began = time.process_time()
            reading = read_dice(picture, len(faces) if counted else None)
            times.append((time.process_time() - began) * 1000)
            source = row["file"].split("-")[0]
            for group in (source, "ALL", "TUNING" if source in TUNING else "HELD BACK"):
                groups[group].append((reading.faces == faces, reading.sure))
        print(f"\n{'with' if counted else 'without'} the count: photos, right, also sure, sure and wrong")
        for group, marks in sorted(groups.items(), reverse=True):
            sure, wrong = marks.count((True, True)), marks.count((False, True))
            right = sure + marks.count((True, False))
            print(f"{group:<10}{len(marks):4}{right:4}{sure:4}{wrong:4}")
        print(f"CPU ms: median {statistics.median(times):.0f}, most {max(times[1:]):.0f}")


if __name__ == "__main__":
    main()
