"""Finding figures. Each has a narrow row in `listing`, so a search never decodes a card."""

from itertools import starmap
from typing import Literal

from msgspec import Struct

from dialtable.games.clix.cards import Card
from dialtable.games.clix.catalog import SPECIAL, STANDARD_POWERS, display_name
from dialtable.library.database import Database
from dialtable.library.records import source_id
from dialtable.library.words import fold, identifier

_MAX_WORDS = 20


class Query(Struct, frozen=True):
    """Every part that is given must hold. `text` is words, or parts of words, of the name, real name or id.

    `power` is on the dial or always on; with `in_texts`, a special power that names it counts too.
    A figure is within the points if any one of its levels is.
    """

    text: str = ""
    set: str = ""
    keyword: str = ""
    team: str = ""
    power: str = ""
    in_texts: bool = False
    min_points: int | None = None
    max_points: int | None = None
    owned: bool | None = None


class Listing(Struct, frozen=True, gc=False):
    """A row of results. `points` is ready to show, as "100, 50"; `owned` counts copies."""

    id: str
    name: str
    set: str
    points: str
    owned: int
    edited: int


class Choices(Struct, frozen=True):
    """What there is to filter by. Teams and powers are ids."""

    sets: list[str]
    keywords: list[str]
    teams: list[str]
    powers: list[str]


def index(db: Database, card: Card, edited: bool, owned: int) -> None:
    powers = {power for click in card.dial for power in click.powers}.union(card.abilities) - {"", SPECIAL}
    texts = " ".join(special.text for special in card.specials)
    named = [power for power, standard in STANDARD_POWERS.items() if standard.name in texts] if texts else []
    tags = [f"s={identifier(card.set)}", *(f"k={identifier(keyword)}" for keyword in card.keywords)]
    tags += [f"{tag}={each}" for tag, ids in (("t", card.teams), ("p", powers), ("n", named)) for each in ids]
    name = fold(card.name)
    # The run-together name lets "spiderman" find Spider-Man.
    words = f"{name} {name.replace(' ', '')} {fold(card.real_name + ' ' + source_id(card.id))}"
    points = ", ".join(str(level.points) for level in card.levels)
    db.run(
        "INSERT OR REPLACE INTO listing VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(name, card.id, card.name, card.set, points, owned, edited, words, f"|{'|'.join(tags)}|"),
        *("\n".join(card.keywords), "\n".join(card.teams)),
    )


def find(db: Database, query: Query, limit: int | None = None) -> list[Listing]:
    tests: list[tuple[str, tuple[object, ...]]] = [
        ("instr(words, ?)", (word,)) for word in fold(query.text).split()[:_MAX_WORDS]
    ]
    if query.text.strip() and not tests:
        tests.append(("instr(name, ?)", (query.text.strip(),)))
    for tag, wanted in (("s", query.set), ("k", query.keyword), ("t", query.team)):
        if wanted:
            tests.append(("instr(tags, ?)", (f"|{tag}={identifier(wanted)}|",)))
    if power := identifier(query.power):
        either = (f"|p={power}|", f"|{'n' if query.in_texts else 'p'}={power}|")
        tests.append(("(instr(tags, ?) OR instr(tags, ?))", either))
    if query.owned is not None:
        tests.append(("(owned > 0) = ?", (query.owned,)))
    if query.min_points is not None or query.max_points is not None:
        between = (query.min_points or 0, 10**9 if query.max_points is None else query.max_points)
        any_level = "EXISTS (SELECT 1 FROM json_each('[' || points || ']') WHERE value BETWEEN ? AND ?)"
        # Most figures have one level, which the cast reads far sooner.
        first_level = "CAST(points AS INTEGER) BETWEEN ? AND ?"
        tests.append((f"({first_level} OR instr(points, ',') AND {any_level})", between * 2))
    where = " AND ".join(test for test, _ in tests) or "1"
    rows = db.run(
        "SELECT id, name, set_name, points, owned, edited FROM listing "
        f"WHERE {where} ORDER BY sort, id LIMIT ?",
        *(value for _, values in tests for value in values),
        -1 if limit is None else limit,
    )
    return list(starmap(Listing, rows))


def choices(db: Database) -> Choices:
    def distinct(column: Literal["set_name", "keywords", "teams"]) -> list[str]:
        rows = db.run(f"SELECT DISTINCT {column} FROM listing ORDER BY 1 DESC")
        spellings = {
            identifier(each): each for (cell,) in rows for each in str(cell or "").split("\n") if each
        }
        return [spellings[key] for key in sorted(spellings)]

    powers = sorted(STANDARD_POWERS, key=display_name)
    return Choices(distinct("set_name"), distinct("keywords"), distinct("teams"), powers)
