"""Letting go of a device without waiting for it. A driver can take a second to close, and a window cannot."""

import threading
from collections.abc import Callable

_THREAD = "releasing a device"


def later(stop: Callable[[], object]) -> None:
    """Call `stop` on a thread that the program waits for before it exits."""
    threading.Thread(target=stop, name=_THREAD, daemon=False).start()


def start_after(name: str, run: Callable[[], object]) -> threading.Thread:
    """Call `run` on a new thread, once every device that is now being let go is free to be opened again."""
    earlier = [each for each in threading.enumerate() if each.name == _THREAD]

    def wait_and_run() -> None:
        for each in earlier:
            each.join()
        run()

    thread = threading.Thread(target=wait_and_run, name=name, daemon=True)
    thread.start()
    return thread


class Worker:
    """A device that is read on a thread. It calls back holding `_telling`, and never once `_stopping` is set."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._telling = threading.RLock()
        self._thread: threading.Thread | None = None

    def let_go(self) -> None:
        """Stop for good, without waiting for the device to close. One that is started next waits its turn."""
        with self._telling:
            self._stopping.set()
        later(self.stop)

    def stop(self) -> None:
        """Stop, and wait for the device to close."""
        self._stopping.set()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()
