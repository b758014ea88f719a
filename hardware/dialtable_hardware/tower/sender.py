"""The tower's end of the cable. It outlasts the computer's unplugging, sleep and restarts."""

import time
from collections.abc import Callable

from dialtable_hardware.dice.lines import Lines
from dialtable_hardware.dice.observations import Observation, Roll, Rolling, Unreadable
from dialtable_hardware.dice.ports import Link, PortError
from dialtable_hardware.dice.protocol import FRESH, Device
from dialtable_hardware.dice.reader import RETRY


class Sender:
    """Raises PortError if the port will not open at first; after that it retries."""

    def __init__(self, connect: Callable[[], Link]) -> None:
        self._connect = connect
        self._link: Link | None = connect()
        self._lines = Lines()
        self._device = Device(self._write, time.monotonic(), "Dialtable tower")

    def report(self, seen: Observation) -> None:
        if isinstance(seen, Rolling):
            self._device.rolling()
        elif isinstance(seen, Roll | Unreadable):
            self._device.settled(seen, time.monotonic())

    def serve(self, well: bool = True) -> None:
        """Spend a moment answering the computer. A tower that is not `well` lets its heartbeat stop."""
        try:
            self._link = self._link or self._connect()
            for text in self._lines.feed(self._link.read()):
                self._device.feed(text, time.monotonic())
        except PortError:
            self.close()
            time.sleep(RETRY)
        if well:
            self._device.tick(time.monotonic())

    def deliver(self, result: Roll | Unreadable) -> bool:
        """Report a result, and say whether it was acknowledged while it could still count."""
        self.report(result)
        deadline = time.monotonic() + FRESH
        while not self._device.acknowledged and time.monotonic() < deadline:
            self.serve()
        return self._device.acknowledged

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()

    def _write(self, data: bytes) -> None:
        try:
            if self._link:
                self._link.write(data)
        except PortError:
            self.close()
