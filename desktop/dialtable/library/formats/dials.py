"""A source's dial, with its gaps and odd values, as the clicks and levels of a card."""

from collections.abc import Sequence

from dialtable.errors import BadInput
from dialtable.games.clix.cards import MAX_CLICKS, Click, Level, Special
from dialtable.games.clix.catalog import SLOTS, SPECIAL
from dialtable.library.formats import values
from dialtable.library.words import power_id


class Dial:
    """Built a click at a time. A jump in the clicks' numbers is a KO click that the source left out."""

    def __init__(self) -> None:
        self.clicks: list[Click] = []
        self.numbers: list[int] = []
        self._odd: list[str] = []

    def add(self, number: int, printed: Sequence[object], powers: Sequence[object]) -> bool:
        """Four values and four powers. False for a KO click, which is left out."""
        found = [value if type(value) is int and value >= 0 else values.number(value) for value in printed]
        if None in found:
            shown = [values.name(value, "combat value")[:8] or "-" for value in printed]
            if any(value.upper() == "KO" for value in shown):
                return False
            self._odd.append(f"click {len(self.clicks) + 1} reads {' '.join(shown)}")
        speed, attack, defense, damage = [value or 0 for value in found]
        if (most := max(speed, attack, defense, damage)) > 99:
            raise BadInput(f"click {number} has a combat value of {most}; the limit is 99")
        if len(self.clicks) == MAX_CLICKS:
            raise BadInput(f"its dial is over the limit of {MAX_CLICKS} clicks")
        a, b, c, d = map(power_id, SLOTS, [str(power)[:80] if power else "" for power in powers])
        self.clicks.append(Click(speed, attack, defense, damage, (a, b, c, d)))
        self.numbers.append(number)
        return True

    def level(self, points: int, start: int = 0, length: int | None = None) -> Level:
        """From `start` to the next KO click, or for `length` clicks if that is sooner."""
        end = start + 1
        while (
            end < len(self.clicks)
            and self.numbers[end] == self.numbers[end - 1] + 1
            and end - start != length
        ):
            end += 1
        return Level(points, start, end if end < len(self.clicks) else None)

    def notes(self, specials: Sequence[Special]) -> list[str]:
        notes = [f"Values that are not numbers are played as 0: {'; '.join(self._odd)}."] if self._odd else []
        explained = {special.kind for special in specials}
        for at, slot in enumerate(SLOTS):
            if slot not in explained and any(click.powers[at] == SPECIAL for click in self.clicks):
                notes.append(f"The source has no text for the special {slot} power; see the printed card.")
        return notes
