"""Bytes from any dice device in, observations out. It has no port and no clock of its own."""

from collections.abc import Callable
from dataclasses import replace

from dialtable_hardware.dice import protocol
from dialtable_hardware.dice.common import CommonReader
from dialtable_hardware.dice.lines import JUNK, Lines
from dialtable_hardware.dice.observations import Line, Observation, Roll
from dialtable_hardware.dice.profile import DiceProfile
from dialtable_hardware.dice.templates import LearnedReader


class Decoder:
    """Nothing is sent until the device has spoken our protocol: some others roll at any line they receive."""

    def __init__(self, profile: DiceProfile, send: Callable[[bytes], None], now: float) -> None:
        self.host = protocol.Host(send, now)
        self._noise = 0  # characters that were not text, since the last line that was
        self._profile = profile
        self._lines = Lines()
        self._other = LearnedReader(profile.format) if profile.format else CommonReader()
        self._ours = False

    def feed(self, data: bytes, now: float) -> list[Observation]:
        """Call this with no data too, several times a second: some rolls end only with a silence."""
        seen: list[Observation] = []
        for text in self._lines.feed(data):
            seen.append(Line(text, now))
            self._noise = self._noise + text.count(JUNK) if JUNK in text else 0
            seen += self.host.feed(text, now)
            # A scrap of one of our lines could pass for a bare number, so trust only checksums from here on.
            self._ours |= self._is_ours(text)
            if not self._ours:
                seen += self._other.feed(text, now)
        if not self._ours:
            seen += self._other.tick(now, self.unfinished)
        return [replace(o, faces=self._profile.faces(o.faces)) if isinstance(o, Roll) else o for o in seen]

    def join(self, stale: bytes) -> list[Observation]:
        """Start on a new connection, where `stale` was already waiting.

        Its whole lines may be hours old. Its unfinished one is kept, lest the rest pass for a line.
        """
        self._lines, self._noise = Lines(), 0
        self._ours |= any(map(self._is_ours, self._lines.feed(stale)))
        return self._other.interrupt()

    def _is_ours(self, text: str) -> bool:
        # A learned device may have checksums of its own.
        return bool(protocol.messages(text)) if self._profile.format else protocol.resembles(text)

    @property
    def unfinished(self) -> str:
        return self._lines.unfinished

    @property
    def garbled(self) -> bool:
        return self._noise + self.unfinished.count(JUNK) > 80
