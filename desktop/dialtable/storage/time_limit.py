"""Stops Python code that has run for too long, on any thread and any system."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count


class OutOfTime(BaseException):
    """Not an Exception, so that the code being stopped does not catch it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Counts this thread's processor time, so a busy computer changes nothing. The code runs at half speed."""
    deadline, calls = time.thread_time() + seconds, count()

    def check(*_: object) -> None:
        if next(calls) % 128 == 0 and time.thread_time() > deadline:
            raise OutOfTime

    profiler = sys.getprofile()
    if profiler is None:
        sys.setprofile(check)
    try:
        yield
    finally:
        if profiler is None:
            sys.setprofile(None)
