"""Turns a tray's frames into rolls. It has no camera and no clock of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dialtable_hardware.dice.observations import Observation, Roll, Rolling, Status, Unreadable
from dialtable_hardware.dice.profile import TrayProfile
from dialtable_hardware.dice.tray.calibrated import CHANGE, Tray, difference, marked
from dialtable_hardware.dice.tray.networks import CONTEXT, Spot, crop
from dialtable_hardware.dice.tray.reading import FEWEST_PIXELS, Die, Reading, apart, decide, shrink
from dialtable_hardware.markers.arrays import Picture

STILL = 0.35  # seconds without movement before the dice are read
FALL = 2.5  # seconds between a device's signal and the dice being seen
WATCHING = Status("listening", "Watching the tray.")
TOO_SMALL = Status(
    "small", "The dice are too small in the picture to read well. Move the camera closer to the tray."
)

_THUMB = 160
_STIR = 4  # changed pixels of the thumbnail that make a movement


@dataclass(frozen=True)
class _Rest:
    """The tray at a moment when nothing moved."""

    picture: Picture
    dice: list[Die]

    def holds(self, die: Die, picture: Picture) -> bool:
        """Whether this die lay just so then, even if it was read differently or not at all."""
        if any(other.face == die.face and apart(die, other) < 0.15 for other in self.dice):
            return True
        face = Spot(die.x, die.y, die.size / CONTEXT)
        now, then = (cv2.blur(crop(each, face), (3, 3)) for each in (picture, self.picture))
        return bool(
            then.std((0, 1)).max() > 3 and cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED)[0, 0] > 0.95
        )


class TrayWatcher:
    """Dice that lie in the tray when it starts, or stay where they were, are no roll."""

    def __init__(self, profile: TrayProfile) -> None:
        self.reading = Reading((), "Nothing has been rolled yet.")
        """Of the last roll, to draw over the picture."""
        self._tray = Tray(profile)
        self._dropped: float | None = None
        self._reported = -math.inf
        self.forget()

    def forget(self) -> None:
        """Start afresh, as after losing the camera: what happened unseen is no roll."""
        self.status: Status | None = None  # None until it has seen the tray at rest
        self._anchor: Picture | None = None  # the thumbnail with which the present stillness began
        self._shape: tuple[int, ...] = ()
        self._since = 0.0
        self._unread = True
        self._last: _Rest | None = None
        self._rolled: _Rest | None = None  # the last roll, which a resting hand may hide for a while

    def dropped(self, time: float) -> None:
        """A device felt dice fall, so finding none is worth reporting."""
        if time - self._reported > 1:
            self._dropped = time

    def feed(self, frame: Picture, time: float) -> list[Observation]:
        picture = marked(frame, self._tray.profile.area)
        if picture.shape != self._shape:
            self.forget()
            self._shape = picture.shape
        thumb = shrink(picture, _THUMB)
        if (
            self._anchor is None
            or np.count_nonzero(np.abs(difference(thumb, self._anchor)).max(2) > CHANGE) >= _STIR
        ):
            started = not self._unread
            self._anchor, self._since, self._unread = thumb, time, True
            return [Rolling()] * started
        overdue = self._dropped is not None and time - self._dropped > FALL
        if time - self._since < STILL or not (self._unread or overdue):
            return []
        self._unread = False
        seen = self._read(picture.copy())
        if any(isinstance(observation, Roll | Unreadable) for observation in seen):
            self._dropped, self._reported = None, time
        elif overdue:
            self._dropped = None
            seen.append(
                Unreadable("Dice were dropped, but no new ones are in the tray. Roll again, or type them.")
            )
        return seen

    def _read(self, picture: Picture) -> list[Observation]:
        found = self._tray.candidates(picture)
        last, rolled = self._last, self._rolled
        self._last = rest = _Rest(picture, [die for die in found if die.presence > 0.5])
        seen = self._judge_size(rest.dice)
        if last is None or rolled is None:
            self._rolled = rest
            return seen
        reading = decide([die for die in found if not last.holds(die, picture)], None)
        uncovered = [die for die in reading.dice if rolled.holds(die, picture)]
        if len(uncovered) == len(reading.dice):
            return seen
        self._rolled = rest
        gone = [die for die in last.dice if not rest.holds(die, last.picture)]
        if _slid(gone, reading.dice):
            return seen
        nudged = all(
            any(old.face == die.face and apart(old, die) < 1 for old in gone) for die in reading.dice
        )
        knocked = 0 < len(gone) < min(len(last.dice), len(reading.dice))
        if uncovered or nudged or knocked:
            reading = Reading(reading.dice, "Some of these dice may have been lying there already.")
        self.reading = reading = self._tray.check(picture, found, reading)
        return [*seen, outcome(reading)]

    def _judge_size(self, dice: list[Die]) -> list[Observation]:
        known = (self._tray.profile.die_size or 0) * self._shape[1]
        size, before = known or min((die.size for die in dice), default=0), self.status
        self.status = (before or WATCHING) if not size else TOO_SMALL if size < FEWEST_PIXELS else WATCHING
        return [self.status] if self.status != before else []


def _slid(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """Whether several dice all moved as one, as they do when the tray is pushed."""
    if len(before) != len(after) or len(after) < 2:
        return False
    dx, dy = np.mean([(die.x, die.y) for die in after], 0) - np.mean([(die.x, die.y) for die in before], 0)
    moved = [(old.face, Spot(old.x + dx, old.y + dy, old.size)) for old in before]
    return all(any(face == die.face and apart(spot, die) < 0.2 for face, spot in moved) for die in after)


def outcome(reading: Reading) -> Roll | Unreadable:
    if not reading.dice or any(die.cocked for die in reading.dice):
        return Unreadable(f"{reading.doubt} Roll again, or type the dice.")
    return Roll(reading.faces, reading.sure)
