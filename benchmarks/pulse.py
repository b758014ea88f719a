"""Times how long the window's thread is held: a timer beats every 2 ms, and a stall is a gap between beats."""

import time
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer


class Gap(NamedTuple):
    """In milliseconds: by the clock, and in this thread's own work, which other programs hardly affect."""

    clock: float
    work: float
    doing: str


class Pulse:
    def __init__(self):
        self.gaps, self.doing = [], ""
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.beat)

    def __enter__(self):
        self.skip()
        self._timer.start()
        return self

    def __exit__(self, *_):
        self._timer.stop()

    @contextmanager
    def paused(self):
        self._timer.stop()
        yield
        self.skip()
        self._timer.start()

    def skip(self):
        """Leave out the time since the last beat, which was the script's."""
        self._last = time.perf_counter(), time.thread_time()

    def beat(self):
        last = self._last
        self.skip()
        clock, work = (1000 * (now - then) for now, then in zip(self._last, last, strict=True))
        self.gaps.append(Gap(clock, work, self.doing))

    @property
    def longest(self):
        return max(self.gaps)

    @property
    def hardest(self):
        return max(self.gaps, key=lambda gap: gap.work)

    def __str__(self):
        longest, hardest = self.longest, self.hardest
        return (
            f"{longest.clock:.0f} ms{longest.doing and ', in ' + longest.doing} "
            f"({hardest.work:.0f} ms of CPU{hardest.doing and ', in ' + hardest.doing})"
        )


def rest(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
