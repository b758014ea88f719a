"""Exact chances of the JL die."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from dialtable.games.league.components import Components, Result

Faces = tuple[Result, ...]


def faces(components: Components, player: int, machinations: bool) -> Faces:
    return tuple(components.read_die(player, face, machinations) for face in range(1, 7))


def succeeds(short: int, results: Iterable[Result]) -> bool:
    results = list(results)
    return any(each.number is None for each in results) or sum(each.bonus for each in results) >= short


@lru_cache(maxsize=4096)
def chance(short: int, dice: tuple[Faces, ...]) -> float:
    """That these dice make up what the tokens fall `short` by."""
    failing = {short: 1.0} if short > 0 else {}
    for die in dice:
        after: dict[int, float] = defaultdict(float)
        for left, share in failing.items():
            for result in die:
                if result.number is not None and result.bonus < left:
                    after[left - result.bonus] += share / len(die)
        failing = after
    return 1 - sum(failing.values())
