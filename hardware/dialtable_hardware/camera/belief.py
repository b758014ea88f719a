"""What is believed about the table, and how a new reading may change it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from dialtable_hardware.camera.position import Position, Sight, Sighting, Stranger
from dialtable_hardware.markers import codes
from dialtable_hardware.markers.arrays import Mask
from dialtable_hardware.markers.layout import Square

_CERTAIN = (Sight.SEEN, Sight.BETWEEN)


@dataclass(frozen=True)
class Belief:
    """Holds every marker that has been read, in play or not."""

    sightings: dict[int, Sighting]
    missing: frozenset[int] = frozenset()
    """Markers that seem to have left their squares, rather than been covered."""
    unknown: frozenset[Square] = frozenset()

    def position(self, time: float, in_play: frozenset[int] | None, covered: frozenset[Square]) -> Position:
        playing = sorted(self.sightings if in_play is None else in_play)
        sightings = {marker: self.sightings.get(marker, Sighting(marker, Sight.HIDDEN)) for marker in playing}
        strangers = [
            Stranger(one.square, marker)
            for marker, one in sorted(self.sightings.items())
            if marker not in sightings and one.sight in _CERTAIN and one.square
        ]
        missing = self.missing & sightings.keys()
        if len(missing) == len(self.unknown) == 1 and missing.isdisjoint(codes.BIG_BASES):
            (marker,), (square,) = missing, self.unknown
            sightings[marker] = Sighting(marker, Sight.UNSURE, square, (square,))
        elif missing:
            strangers += [Stranger(square) for square in sorted(self.unknown)]
        return Position(time, tuple(sightings.values()), tuple(strangers), covered)

    def revised(
        self,
        found: dict[int, Sighting],
        in_play: frozenset[int] | None,
        covered: Mask,
        disturbed: Mask,
        arrivals: Callable[[], list[Square]],
    ) -> "Belief":
        """The belief after a reading. `disturbed` squares look different from when it was last settled."""
        disturbed = disturbed.copy()
        for marker, one in found.items():
            # One mini may take the place of another that looks just like it.
            if one.sight is Sight.SEEN and one != self.sightings.get(marker):
                for column, row in one.squares:
                    disturbed[row, column] |= self._holds_another(marker, (column, row))
        sightings = {}
        for marker in self.sightings.keys() | found.keys():
            if sighting := _revised(self.sightings.get(marker), found.get(marker), covered, disturbed):
                sightings[marker] = sighting
        moved = [one for marker, one in sightings.items() if one != self.sightings.get(marker)]
        came = [square for one in moved if one.sight is not Sight.HIDDEN for square in one.squares]
        # A sculpt that has come to stand nearby explains a ring's going out of sight.
        left = {
            one.marker
            for one in moved
            if one.sight is Sight.HIDDEN and one.marker in self._certain() and not _near(one.squares, came)
        }
        missing = frozenset(
            m for m in self.missing | left if m in sightings and sightings[m].sight is Sight.HIDDEN
        )
        unknown = {square for square in self.unknown if not _touches([square], disturbed)}
        if missing:
            went = [
                s for one in moved if one.marker in self.sightings for s in self.sightings[one.marker].squares
            ]
            unknown |= {square for square in arrivals() if not _near([square], came) and square not in went}

        # One figure has left its square, and a part of its ring shows where something has just come.
        lost = [
            one
            for one in moved
            if one.sight not in _CERTAIN and one.marker in self._certain() | self.missing
            if in_play is None or one.marker in in_play
        ]
        if len(lost) == 1 and lost[0].likely and _touches(lost[0].squares, disturbed):
            sightings[lost[0].marker] = replace(lost[0], sight=Sight.SEEN, likely=False)
        return Belief(sightings, missing, frozenset(unknown if missing else ()))

    def confirmed(self, first: "Belief", second: "Belief") -> "Belief":
        """The changes that two readings agree on."""
        if first == second:
            return second
        agreed = {
            marker: one for marker, one in second.sightings.items() if first.sightings.get(marker) == one
        }
        sightings = self.sightings | agreed
        missing = (first.missing & second.missing) | self.missing
        return Belief(
            sightings,
            frozenset(marker for marker in missing if sightings[marker].sight is Sight.HIDDEN),
            first.unknown & second.unknown,
        )

    def _holds_another(self, marker: int, square: Square) -> bool:
        return any(one.marker != marker and one.square == square for one in self.sightings.values())

    def _certain(self) -> set[int]:
        return {marker for marker, one in self.sightings.items() if one.sight in _CERTAIN}


def _revised(old: Sighting | None, new: Sighting | None, covered: Mask, disturbed: Mask) -> Sighting | None:
    present = old is not None and old.sight is not Sight.HIDDEN
    if (new and _touches(new.squares, covered)) or (old and present and _touches(old.squares, covered)):
        return old
    undisturbed = old is not None and not _touches(old.squares, disturbed)
    if new and new.sight in _CERTAIN:
        # A base on the very limit of "between" must not flicker.
        wavering = old and old.sight in _CERTAIN and undisturbed and set(old.squares) & set(new.squares)
        return old if wavering and old and old.facing == new.facing and old.sight != new.sight else new
    if old is None:
        return new
    # Doubt is only reported once every hand has gone: the mini may be in one.
    if covered.any() or (present and undisturbed):
        return old
    if new and old.sight in _CERTAIN and new.square == old.square:
        return old
    return new or replace(old, sight=Sight.HIDDEN, likely=False)


def _touches(squares: Iterable[Square], mask: Mask) -> bool:
    return any(mask[row, column] for column, row in squares)


def _near(these: Iterable[Square], those: list[Square]) -> bool:
    return any(max(abs(x - column), abs(y - row)) <= 1 for x, y in these for column, row in those)
