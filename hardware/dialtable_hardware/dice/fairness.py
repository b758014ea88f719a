"""Pearson's chi-square test of whether each face comes up equally often."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

FEWEST = 30  # the test needs five expected of each face
SUSPICIOUS = 0.01  # players look after every roll, so one time in twenty would cry wolf


@dataclass(frozen=True)
class Fairness:
    counts: tuple[int, ...]  # of ones to sixes
    chi_square: float | None
    p_value: float | None
    verdict: Literal["too few", "no sign of bias", "uneven"]
    message: str


def fairness(faces: Iterable[int]) -> Fairness:
    """Takes every die of every roll."""
    seen = Counter(faces)
    counts = tuple(seen[face] for face in range(1, 7))
    total = sum(counts)
    if total < FEWEST:
        return Fairness(counts, None, None, "too few", f"Too few to tell: {total} of at least {FEWEST} dice.")
    chi = sum((count - total / 6) ** 2 for count in counts) / (total / 6)
    # The distribution's tail has a closed form at five degrees of freedom.
    p = math.erfc(math.sqrt(chi / 2)) + math.sqrt(2 * chi / math.pi) * math.exp(-chi / 2) * (1 + chi / 3)
    figures = f"χ² = {chi:.1f}, " + (f"p = {p:.3f}" if p >= 0.001 else "p < 0.001")
    if p < SUSPICIOUS:
        message = f"Uneven ({figures}): fair dice stray this far in under 1 test in 100."
        return Fairness(counts, chi, p, "uneven", message)
    message = f"No sign of bias in {total} dice ({figures}). A slight one takes thousands to show."
    return Fairness(counts, chi, p, "no sign of bias", message)
