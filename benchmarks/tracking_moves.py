"""The tracker over time.

    python -m benchmarks.tracking_moves

First, how long a ray-traced move takes to be reported once the hand has gone.
Then 200 moves on the simulated table, with reaching hands, slides, nudges, tokens and bumps.
"""

import math
import random
import time
from collections import Counter

import cv2
import numpy as np

from benchmarks.tracking_scenes import episode
from dialtable_hardware.camera.practice import PracticeTable
from dialtable_hardware.camera.tracker import Tracker
from dialtable_hardware.markers.layout import MapSize, square_name

SIZE = MapSize(16, 24)
MOVES, FPS = 200, 15


def delays(shots, before, move, fps):
    """Seconds from the hand's leaving to the report, five times there and back.

    The clock advances by the tracker's CPU time, and frames that come meanwhile are dropped, as in the
    camera's thread. Other work on the machine therefore does not count.
    """
    pictures = {name: cv2.imread(str(path)) for name, path in shots.items()}
    marker, start, end = move
    tracker, rng = Tracker(SIZE, map(int, before)), random.Random(fps)
    now, fed = 0.0, -1

    def show(name, seconds):
        """Feed a picture for that long, yielding the figure's square after each frame."""
        nonlocal now, fed
        until, first = now + seconds, math.ceil(now * fps)
        while now < until:
            fed = max(fed + 1, first, math.floor(now * fps))
            started = time.thread_time()
            tracker.feed(pictures[name], fed / fps)
            now = max(now, fed / fps) + time.thread_time() - started
            square = tracker.position and tracker.position.seen.get(int(marker))
            yield square and square_name(square)

    list(show("before", 1))
    trips = [("reaching", "placing", "after", end), ("placing", "reaching", "before again", start)]
    for *hands, clear, square in trips * 5:
        if any(square in list(show(name, 0.7)) for name in hands):
            raise SystemExit("the move was reported while the hand was still there")
        left = now = now + rng.uniform(0, 1 / fps)
        reported = square in show(clear, 3)
        yield now - left if reported else math.inf


class Game:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.table = PracticeTable(SIZE, tilt_degrees=15)
        self.squares = [(column, row) for column in range(SIZE.columns) for row in range(SIZE.rows)]
        self.at = dict(enumerate(self.rng.sample(self.squares, 24), 1))
        for marker, square in self.at.items():
            self.table.place(marker, square)
        self.tracker, self.frames, self.tally = Tracker(SIZE, self.at), 0, Counter()
        self.allowed = set(self.at.items())
        self.tick(5)

    def tick(self, frames=1):
        for _ in range(frames):
            self.frames += 1
            if report := self.tracker.feed(self.table.picture(), self.frames / FPS):
                self.tally["wrong reports"] += not report.seen.items() <= self.allowed
                self.tally["false alarms"] += bool(report.strangers)

    def sweep(self, start, end, frames, sliding=None):
        for spot in np.linspace(start, end, frames).tolist():
            self.table.hand(tuple(spot))
            if sliding:
                self.table.place(sliding, tuple(spot))
            self.tick()

    def move(self):
        rng, table = self.rng, self.table
        marker = rng.choice(list(self.at))
        start, kind = self.at[marker], rng.choice(["lift"] * 5 + ["slide"] * 3 + ["nudge", "put back"])
        near = [
            s for s in self.squares if np.abs(np.subtract(s, start)).max() <= 6 and s not in self.at.values()
        ]
        end = start if kind in ("nudge", "put back") else rng.choice(near)
        spot = tuple(np.add(end, [rng.uniform(-0.2, 0.2) for _ in range(2)]).tolist())
        self.sweep(self.beyond(start), start, 4)
        self.tick(rng.randint(0, 5))
        if kind in ("lift", "put back"):
            table.remove(marker)
        self.sweep(start, spot, 5, marker if kind in ("slide", "nudge") else None)
        table.place(marker, spot)
        self.tick(rng.randint(1, 8))
        self.allowed.add((marker, end))
        self.sweep(spot, self.beyond(spot), 3)
        table.hand(None)
        if rng.random() < 0.3:
            empty = [square for square in self.squares if square not in (*self.at.values(), end)]
            table.tokens(rng.sample(empty, 8))
        self.tick(round(0.4 * FPS))
        self.at[marker] = end
        self.allowed = set(self.at.items())
        position = self.tracker.position
        self.tally["not seen within 400 ms"] += position.seen.get(marker) != end or bool(position.covered)
        if rng.random() < 0.05:
            table.bump(rng.uniform(-25, 25), rng.uniform(-25, 25), rng.uniform(-3, 3))
            self.tally["bumps"] += 1
            self.tick(6)

    @staticmethod
    def beyond(square):
        return -2 if square[0] + 0.5 < SIZE.columns / 2 else SIZE.columns + 1, square[1]


def main():
    cv2.setNumThreads(1)
    episodes = [episode(7900), episode(7901, tilt=30, light="dim")]
    for fps in (30, 15):
        times = [seconds * 1000 for one in episodes for seconds in delays(*one, fps)]
        print(
            f"{len(times)} moves at {fps} fps: median {np.median(times):.0f} ms, longest {max(times):.0f} ms"
        )
    game = Game(7903)
    for _ in range(MOVES):
        game.move()
    print(f"{MOVES} simulated moves, {game.frames} frames: {dict(game.tally)}")


if __name__ == "__main__":
    main()
