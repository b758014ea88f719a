"""What sets one computer player apart from another."""

from typing import NamedTuple


class Style(NamedTuple):
    """All worth is in figure points.

    A figure is worth its points times the share of its dial left, to the power `focus`: below 1, the last
    clicks are worth the most. With no focus, one click is as good as another. `caution` weighs the enemy's
    best replies, and `promise` a blow lined up for next turn. `budget` is how many squares it tests for a line
    of fire, for each figure and target.
    """

    focus: float | None
    caution: float
    promise: float
    supports: bool
    budget: int


STYLES = {
    "easy": Style(focus=None, caution=0, promise=0, supports=False, budget=25),
    "hard": Style(focus=0.6, caution=1, promise=0.3, supports=True, budget=60),
}
