"""Turns of phrase that every game's log and prompts need."""

from collections.abc import Iterable


def counted(number: int | str, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], none: str = "nobody") -> str:
    *rest, last = list(names) or [none]
    return f"{', '.join(rest)} and {last}" if rest else last
