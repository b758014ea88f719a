"""Learns a device's format from a few rolls whose faces the player has confirmed.

It guesses formats, simplest first, and keeps one only if the real decoder then reads every sample rightly.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, pairwise, permutations
from typing import Literal

from msgspec.structs import replace

from dialtable_hardware.dice import protocol
from dialtable_hardware.dice.decoder import Decoder
from dialtable_hardware.dice.lines import JUNK
from dialtable_hardware.dice.observations import Line, Roll
from dialtable_hardware.dice.profile import DiceProfile, LineFormat
from dialtable_hardware.dice.templates import DIGITS, FACE, NUMBER, PIPS, kind, tokens

FEWEST = 3  # different rolls, since a counter or a sensor can match one or two by chance
ENOUGH = 6  # after so many, two readings that still agree will do equally well

_FROM_ZERO = {str(face - 1): face for face in range(1, 7)}
_SETTLE = (0.7, 1.5, 3.0)
_MOST_GUESSES = 40

Tokens = list[str]
Slot = tuple[int, int]  # a line of the roll, and a token in it


@dataclass(frozen=True)
class Sample:
    """Every line since the last sample, and the faces that the player saw, in any order."""

    lines: Sequence[Line]
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Lesson:
    """`format` goes into the profile when the outcome is one of the first three."""

    outcome: Literal["recognised", "learned", "trigger", "more", "silent", "unknown"]
    message: str
    format: LineFormat | None = None


def learn(samples: Sequence[Sample]) -> Lesson:
    """Call it again, with all the samples, after each roll."""
    if samples and not any(sample.lines for sample in samples):
        return Lesson(
            "silent", "The device sent nothing. It may be waiting to be asked, with a line such as “roll”."
        )
    if any(protocol.messages(line.text) for sample in samples for line in sample.lines):
        return Lesson("recognised", "This device speaks the Dialtable protocol.")
    if len(samples) > 1 and _reads(None, samples):
        return Lesson("recognised", "Dialtable already understands this device.")
    more = Lesson("more", "Roll again, so that Dialtable can be sure.")
    counting = all(b.faces == (a.faces[0] + 1,) for a, b in pairwise(samples))
    if len({tuple(sorted(sample.faces)) for sample in samples}) < FEWEST or counting:
        return more
    usual = Counter(len(sample.faces) for sample in samples).most_common(1)[0][0]
    alike = [sample for sample in samples if len(sample.faces) == usual]
    symbolic = False
    for table in _tables(alike):
        readings = []
        for slots, symbols in table.readings():
            if symbols is None:
                symbolic = True
            elif found := next((f for f in table.formats(slots, symbols) if _reads(f, samples)), None):
                readings.append(found)
        if len(readings) > 1 and len(samples) < ENOUGH:
            return more
        if readings:
            return Lesson("learned", "Dialtable has learned how this device writes a roll.", readings[0])
    if symbolic:
        return Lesson("more", "This device has its own names for the faces. Roll until each has come up.")
    forms = [Counter(_exact(found) for found in _tokenised(sample)) for sample in samples]
    if trigger := next((form for form in forms[0] if all(seen[form] == 1 for seen in forms)), None):
        message = "This device signals a roll but not its faces, so a tray camera must read them."
        return Lesson("trigger", message, LineFormat(trigger=trigger))
    return Lesson(
        "unknown",
        "The faces are not in what this device sent. Check them and the baud rate, and start again.",
    )


def _reads(format: LineFormat | None, samples: Sequence[Sample]) -> bool:
    decoder, now = Decoder(DiceProfile(format=format), lambda _: None, 0), 0.0

    def rolls(data: bytes, now: float) -> list[list[int]]:
        return [sorted(each.faces) for each in decoder.feed(data, now) if isinstance(each, Roll)]

    for sample in samples:
        read, wanted = [], [sorted(sample.faces)]
        for line in sample.lines:
            now = line.time
            read += rolls(b"", now) + rolls(f"{line.text}\n".encode(), now)
            if read and read != wanted:
                return False  # at once, as a chatty device sends thousands of lines
        if read + rolls(b"", now + 60) != wanted:
            return False
    return True


def _tokenised(sample: Sample) -> list[Tokens]:
    return [found for line in sample.lines if JUNK not in line.text and (found := tokens(line.text))]


def _exact(found: Tokens) -> str:
    return " ".join(NUMBER if kind(token) == NUMBER else token for token in found)


def _loose(found: Tokens) -> str:
    return " ".join(map(kind, found))


@dataclass
class _Table:
    """The lines that may hold the roll, from each sample, laid side by side."""

    rolls: list[list[Tokens]]
    faces: list[list[int]]
    preceding: list[Tokens]
    following: list[Tokens]

    def column(self, slot: Slot) -> Tokens:
        return [roll[slot[0]][slot[1]] for roll in self.rolls]

    def readings(self) -> Iterator[tuple[tuple[Slot, ...], dict[str, int] | None]]:
        """Places and names for the faces that fit; no names, where more rolls might reveal them."""
        slots = [(row, at) for row, found in enumerate(self.rolls[0]) for at in range(len(found))]
        dice, numeric = len(self.faces[0]), False
        for symbols in (PIPS, _FROM_ZERO):
            possible = [
                s
                for s in slots
                if all(symbols.get(t) in f for t, f in zip(self.column(s), self.faces, strict=True))
            ]
            for chosen in islice(combinations(possible, dice), _MOST_GUESSES):
                if self._fits(chosen, symbols):
                    numeric = True
                    yield chosen, symbols
        for slot in slots:
            if dice > 1 and self.faces == [sorted(PIPS.get(c, 0) for c in t) for t in self.column(slot)]:
                yield (slot,), PIPS
        if not numeric:
            yield from self._named([slot for slot in slots if 1 < len(set(self.column(slot))) <= 6], dice)

    def _named(
        self, slots: list[Slot], dice: int
    ) -> Iterator[tuple[tuple[Slot, ...], dict[str, int] | None]]:
        for chosen in islice(combinations(slots, dice), _MOST_GUESSES):
            used = [token for slot in chosen for token in self.column(slot)]
            names = sorted(set(used))
            # Numbers that never repeat are a counter or a clock, which would fit any faces.
            if len(names) > 6 or (len(names) == len(used) and kind(names[0]) == NUMBER):
                continue
            tries = (dict(zip(names, faces, strict=True)) for faces in permutations(range(1, 7), len(names)))
            if fitting := [symbols for symbols in tries if self._fits(chosen, symbols)]:
                yield chosen, fitting[0] if len(fitting) == 1 and len(names) == 6 else None

    def _fits(self, slots: tuple[Slot, ...], symbols: dict[str, int]) -> bool:
        return all(
            sorted(symbols[roll[row][at]] for row, at in slots) == faces
            for roll, faces in zip(self.rolls, self.faces, strict=True)
        )

    def formats(self, slots: tuple[Slot, ...], symbols: dict[str, int]) -> Iterator[LineFormat]:
        """From taking every such line, to waiting for a signal or for the value to hold."""
        named = {} if symbols is PIPS else symbols
        # A number that never varied may be a die's index or a code for "settled", or just a slow counter.
        choices = (True,) if len(self.rolls[0]) > 1 else (False, True)
        plain = [LineFormat(self._templates(slots, keep), named) for keep in choices]
        yield from plain
        yield from (replace(plain[0], after=_exact(found)) for found in self.preceding)
        yield from (replace(plain[0], before=_exact(found)) for found in self.following)
        yield from (replace(plain[0], settle=seconds) for seconds in _SETTLE)

    def _templates(self, slots: tuple[Slot, ...], keep_numbers: bool) -> tuple[str, ...]:
        templates = []
        for row, found in enumerate(self.rolls[0]):
            holes = []
            for at, token in enumerate(found):
                fixed = len(set(self.column((row, at)))) == 1
                if (row, at) in slots:
                    holes.append(FACE if len(slots) == len(self.faces[0]) else DIGITS)
                else:
                    keep = fixed and (kind(token) != NUMBER or (keep_numbers and len(token) == 1))
                    holes.append(token if keep else kind(token))
            templates.append(" ".join(_any_number_of_dice(holes)))
        return tuple(templates)


def _any_number_of_dice(holes: list[str]) -> list[str]:
    """A list learned from two dice should also read one, or five."""
    places = [at for at, hole in enumerate(holes) if hole == FACE]
    between = {tuple(holes[a + 1 : b]) for a, b in pairwise(places)}
    if len(between) != 1 or len(gap := between.pop()) > 1 or any(part.startswith("{") for part in gap):
        return holes
    return [*holes[: places[0]], "{faces" + "".join(gap) + "}", *holes[places[-1] + 1 :]]


def _tables(samples: Sequence[Sample]) -> Iterator[_Table]:
    """For each form of line that every sample has: its last line, then a line for each die."""
    streams, faces = [_tokenised(sample) for sample in samples], [sorted(s.faces) for s in samples]
    dice = len(faces[0])
    form_of: Callable[[Tokens], str]
    for form_of in (_exact, _loose):
        forms = [list(map(form_of, stream)) for stream in streams]
        for form in [form for form in dict.fromkeys(forms[0]) if all(form in own for own in forms)]:
            places = [[at for at, other in enumerate(own) if other == form] for own in forms]
            for count, skip in dict.fromkeys([(1, 0), (dice, 0), (dice, 1)]):
                if all(len(own) >= count + skip for own in places):
                    chosen = [own[len(own) - count - skip : len(own) - skip] for own in places]
                    first, last = chosen[0][0], chosen[0][-1]
                    yield _Table(
                        [[stream[at] for at in own] for stream, own in zip(streams, chosen, strict=True)],
                        faces,
                        streams[0][max(0, first - 2) : first][::-1],
                        streams[0][last + 1 : last + 3],
                    )
