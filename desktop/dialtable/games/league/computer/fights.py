"""What a confrontation is worth to the heroes, in VP, and how best to go about it."""

from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from dialtable.games.league.content import ABILITIES
from dialtable.games.league.effects import Confront
from dialtable.games.league.odds import Faces, chance
from dialtable.games.league.state import MOST_WOUNDS

TOKEN = 0.06
HURT = (0.0, 0.15, 0.45, 1.9)
"""What it costs to carry each number of wounds."""
XP = 0.2
PARTIAL = 0.3
"""The share of a crisis's worth that is earned ability by ability, since others can finish it."""

Triple = tuple[int, ...]
"""Strength, agility and tech. Among needs, 0 is an ability that is unused or overcome."""


class Fighter(NamedTuple):
    tokens: Triple
    wounds: int
    die: Faces
    perks: Confront


class Share(NamedTuple):
    """A fighter against one ability. `risk` is the cost of their roll. One who is `in_already` must roll."""

    tokens: int
    risk: float
    die: Faces
    in_already: bool = False


class Try(NamedTuple):
    worth: float
    chance: float


@lru_cache(maxsize=1024)
def risk(wounds: int, die: Faces, perks: Confront) -> float:
    if perks.unharmed:
        return 0.0
    cost = sum(HURT[min(MOST_WOUNDS, wounds + face.wounds)] - HURT[wounds] for face in die) / len(die)
    return cost * (sum(bool(face.wounds) for face in die) / len(die) if perks.reroll else 1)


@lru_cache(maxsize=50_000)
def best_try(short: int, shares: tuple[Share, ...], stake: float) -> Try:
    """The best choice of who joins in, and with how many tokens, against one ability."""
    if short <= 0:
        return Try(stake, 1.0)
    bound = [share for share in shares if share.in_already]
    free = [share for share in shares if share.tokens and not share.in_already]
    best = Try(-99.0 if bound else 0.0, 0.0)
    for size in range(not bound, len(free) + 1):
        for joining in combinations(free, size):
            dice = tuple(share.die for share in (*bound, *joining))
            danger = sum(share.risk for share in (*bound, *joining))
            for tokens in range(size, min(short, sum(share.tokens for share in joining)) + 1):
                odds = chance(short - tokens, dice)
                best = max(best, Try(odds * stake - TOKEN * tokens - danger * (tokens < short), odds))
    return best


def shares(team: tuple[Fighter, ...], needs: Triple) -> list[tuple[Share, ...]]:
    """By ability. A card's bonus, or tokens of any type, go where the team falls shortest."""
    tokens = [list(fighter.tokens) for fighter in team]

    def shortest(among: list[int]) -> int:
        return max(among, key=lambda index: needs[index] - sum(each[index] for each in tokens))

    used = [index for index, need in enumerate(needs) if need]
    for fighter, own in zip(team, tokens, strict=True):
        if fighter.perks.any_tokens and used:
            own[:] = [0] * len(ABILITIES)
            for _ in range(sum(fighter.tokens)):
                own[shortest(used)] += 1
        if fighter.perks.bonus and (able := [index for index in used if own[index]]):
            own[shortest(able)] += fighter.perks.bonus
    risks = [risk(fighter.wounds, fighter.die, fighter.perks) for fighter in team]
    return [
        tuple(
            Share(min(need, own[index]), cost, each.die)
            for each, own, cost in zip(team, tokens, risks, strict=True)
        )
        for index, need in enumerate(needs)
    ]


@lru_cache(maxsize=50_000)
def stakes(
    team: tuple[Fighter, ...], needs: Triple, prize: float, each: float
) -> tuple[float, dict[int, float]]:
    """What the whole confrontation is worth, and what hangs on each open ability.

    `prize` is for overcoming them all, and `each` for any one of them.
    """
    by_ability = shares(team, needs)
    used = [index for index, need in enumerate(needs) if need]
    part, rest = each + PARTIAL * prize / len(used), (1 - PARTIAL) * prize
    odds = {index: best_try(needs[index], by_ability[index], round(part + rest, 1)).chance for index in used}
    hanging = {
        index: round(part + rest * prod(odds[other] for other in used if other != index), 1) for index in used
    }
    tries = {index: best_try(needs[index], by_ability[index], hanging[index]) for index in used}
    worth = sum(attempt.worth - attempt.chance * (hanging[index] - part) for index, attempt in tries.items())
    return max(0.0, worth + rest * prod(attempt.chance for attempt in tries.values())), hanging
