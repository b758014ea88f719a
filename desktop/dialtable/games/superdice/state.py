"""All that changes in a game of Super Dice. None of it is secret."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from dialtable.engine.events import Outcome
from dialtable.games.superdice.faces import Colour, Face, Icon, Use


class Order(IntEnum):
    """The six classes of power. Each has two steps: the acting player's, then everybody else's."""

    TARGETED_WEIRD = 0
    UNTARGETED_WEIRD = 1
    TARGETED_DEFENCE = 2
    UNTARGETED_DEFENCE = 3
    TARGETED_ATTACK = 4
    UNTARGETED_ATTACK = 5

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").lower()


ROLLING, INTERFERENCE, WHOMP, AFTERMATH = 0, 13, 14, 15  # the steps around the twelve
HERE = "here"  # the zone of a single battle
ELSEWHERE = "elsewhere"


class Piece(Struct, omit_defaults=True):
    """A character in the game. One that is `stunned` takes no part in this turn's battles."""

    id: str
    owner: int
    character: str
    colour: Colour
    zone: str = ""
    status: Literal["city", "recovering", "lost"] = "city"
    moved: bool = False
    stunned: bool = False


class Result(Struct, omit_defaults=True):
    """An ordinary icon. `use` is None until its owner has chosen, and `lost` points have been negated."""

    icon: Icon | Literal["absorbed"]
    count: int
    use: Use | None = None
    doubled: bool = False
    lost: int = 0


class Die(Struct, omit_defaults=True):
    """A die in a battle, for one round. A normal has no `character`; a character's id is its piece's."""

    id: str
    owner: int
    side: int  # whose totals its results join
    name: str
    character: str = ""
    colour: Colour = "red"
    copy: bool = False  # made by Sugarman
    place: Literal["in", "away", "moved", "defeated"] = "in"
    shown: list[Face] = []  # its face, then those of its rerolls
    results: list[Result] = []
    power: str = ""  # the one that it rolled
    applied: bool = False
    inactive: bool = False
    robbed: bool = False
    scared: bool = False  # to lose its result at Interference
    immovable: bool = False
    immune: bool = False
    changes: list[Literal["ice", "gas"]] = []  # to its points, in order
    guard: int = 0
    hits: int = 0  # from the targeted attacks now being placed
    picked: bool = False  # for the effect now being placed
    note: str = ""  # what befell it


class Pending(Struct):
    """A power, or its second part, that waits for its step. `full` is its amount before any was negated."""

    die: str
    power: str
    order: Order
    amount: int = 0
    full: int = 0
    attack: bool = False


class Battle(Struct):
    zone: str
    value: int
    danger: bool
    dice: list[Die]
    round: int = 1
    step: int = ROLLING
    resolving: str = ""  # the die whose power it is
    left: int = 0  # points still to be placed
    pending: list[Pending] = []
    shields: dict[int, int] = {}  # each team's unused super defence
    lost_before: list[str] = []  # out of the game since before this round
    recruits: list[str] = []
    result: str = ""  # once it is over


class State(Struct):
    pieces: dict[str, Piece]
    control: dict[str, int]
    phase: Literal["first", "move", "combat"] = "first"
    first: int = 0
    active: int = 0
    round: int = 1
    entered: list[str] = []  # this turn's new zones
    locked: list[str] = []  # the Clobberin' Zones
    locked_next: list[str] = []
    fought: list[str] = []
    won: dict[str, int] = {}
    too_late: list[str] = []  # pieces that came back to a zone already conceded
    out: list[int] = []
    conceded: list[int] = []
    battle: Battle | None = None
    ending: Literal["", "zones", "last", "limit", "battle"] = ""
    outcome: Outcome | None = None
