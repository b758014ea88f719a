"""Saved games: one file each, brought up to date at every answer."""

import errno
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec.json import decode, encode

from dialtable.engine.events import Event
from dialtable.engine.game import Game
from dialtable.engine.match import KeptRoll, Match, Step
from dialtable.engine.requests import Answer, Rolled
from dialtable.errors import BadInput
from dialtable.games.registry import GAMES
from dialtable.storage.home import home
from dialtable.storage.save_file import LARGEST, claim, connect, explained, publish
from dialtable.storage.time_limit import OutOfTime, time_limit

SUFFIX = ".dialtable"
# These and the file's own limits bound what a stranger's save can cost to open.
MOST_ACTIONS = 40_000
LONGEST_LOG = 20_000_000  # bytes of answers and events, which take several times that in memory
RULES_SECONDS = 3.0
_HIGHEST_NUMBER = 2**53
_MOST_DICE = 100
_TOO_LONG = (
    f"this game is longer than a save can be ({MOST_ACTIONS:,} actions, or {LONGEST_LOG // 10**6} MB of log)"
)
_TOO_SLOW = "this save's position takes the rules too long to work out"
T = TypeVar("T")


@dataclass(frozen=True)
class Summary:
    path: Path
    title: str
    modified: datetime
    over: bool


@dataclass(frozen=True)
class Record:
    """All that a save holds. Reading it plays no rules."""

    game: Game[Any]
    steps: list[Step]
    kept: list[KeptRoll]
    number: int
    notes: dict[str, str]
    over: bool
    log_sizes: list[int]  # in bytes, one for each step


class Save:
    """A match and its file, which no other window can play on until `close`.

    A write that fails never stops the game: `error` says why, and the next write makes up for it.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection, match: Match[Any], record: Record) -> None:
        """Use `create` or `open`."""
        self.path = path
        self.match = match
        self.notes = record.notes
        self.error: str | None = None
        self._connection = connection
        self._stored_steps = record.steps
        self._log_sizes = record.log_sizes
        self._stored_number = record.number
        match.listeners.insert(0, self.write)  # First, so that the others see whether it worked.

    @classmethod
    def create(cls, path: Path, match: Match[Any]) -> Self:
        """Raises BadInput. An earlier save at `path` is replaced."""
        with explained(path):
            sizes: list[int] = []
            publish(path, lambda connection: sizes.extend(_store_game(connection, match, {})))
            over = match.outcome is not None
            record = Record(match.game, match.steps.copy(), match.kept, match.number, {}, over, sizes)
            return cls(path, claim(path), match, record)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises BadInput. The file is not changed until the game is."""
        with explained(path):
            connection = claim(path)
            try:
                record = _load(connection, path)
                return cls(path, connection, _resume(record, path), record)
            except BaseException:
                connection.close()
                raise

    def write(self) -> None:
        try:
            with explained(self.path):
                self._commit()
        except BadInput as error:
            self.error = str(error)
        else:
            self.error = None

    def _commit(self) -> None:
        connection = self._connection
        try:
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
            # Some network and synced folders ignore locks.
            if connection.execute("SELECT number FROM progress").fetchall() != [(self._stored_number,)]:
                raise BadInput(f"{self.path}: another window has played on in this save")
            unchanged = self._log_sizes[: _shared(self._stored_steps, self.match.steps)]
            sizes = _store_progress(connection, self.match, self.notes, unchanged)
            connection.execute("COMMIT")
            self._log_sizes = sizes
            self._stored_steps, self._stored_number = self.match.steps.copy(), self.match.number
        finally:
            with suppress(sqlite3.OperationalError):
                connection.rollback()
                connection.execute("BEGIN IMMEDIATE")

    def copy_to(self, path: Path) -> None:
        """Store the game as it stands, even if this save's own file has failed. Raises BadInput."""
        with explained(path):
            if path.exists() and self.path.exists() and path.samefile(self.path):
                self._commit()
            else:
                publish(path, lambda connection: _store_game(connection, self.match, self.notes))

    def close(self) -> None:
        if self.write in self.match.listeners:
            self.match.listeners.remove(self.write)
        self._connection.close()


def read_save(path: Path) -> Record:
    """Look at a save, even one that is read-only or being played. Raises BadInput."""
    with explained(path), closing(connect(path)) as connection:
        connection.execute("BEGIN")
        return _load(connection, path)


def new_autosave_path() -> Path:
    folder = home() / "saves"
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}{SUFFIX}"


def recent_saves(limit: int = 20) -> list[Summary]:
    """The autosaves that can be read, last played first."""
    dated = []
    for path in (home() / "saves").glob(f"*{SUFFIX}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    found: list[Summary] = []
    for modified, path in sorted(dated, reverse=True):
        if len(found) == limit:
            break
        with (
            suppress(BadInput, ValueError, OverflowError),
            explained(path),
            closing(connect(path)) as connection,
        ):
            for title, over in connection.execute("SELECT title, over FROM game, progress LIMIT 1"):
                found.append(
                    Summary(path, str(title)[:300], datetime.fromtimestamp(modified).astimezone(), bool(over))
                )
    return found


def _shared(stored: Sequence[Step], steps: Sequence[Step]) -> int:
    """How many steps are already stored. A step never changes, and is only replaced with all after it."""
    count = min(len(stored), len(steps))
    while count and stored[count - 1] is not steps[count - 1]:
        count -= 1
    return count


def _store_game(connection: sqlite3.Connection, match: Match[Any], notes: dict[str, str]) -> list[int]:
    name, setup = match.game.name, match.game.setup
    connection.execute("INSERT INTO game VALUES (?, ?, ?)", (name, GAMES[name].title(setup), encode(setup)))
    return _store_progress(connection, match, notes, [])


def _store_progress(
    connection: sqlite3.Connection, match: Match[Any], notes: dict[str, str], unchanged: list[int]
) -> list[int]:
    """Takes the log sizes of the steps that are stored already, and returns those of them all."""
    rows = [
        (position, step.before, encode(step.answers), encode(step.events), encode(step.occasions))
        for position, step in enumerate(match.steps[len(unchanged) :], len(unchanged))
    ]
    sizes = unchanged + [sum(map(len, row[2:])) for row in rows]
    if len(sizes) > MOST_ACTIONS or sum(sizes) > LONGEST_LOG:
        raise OSError(errno.EFBIG, _TOO_LONG)
    connection.execute("DELETE FROM steps WHERE position >= ?", (len(unchanged),))
    connection.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", rows)
    connection.execute("DELETE FROM progress")
    connection.execute(
        "INSERT INTO progress VALUES (?, ?, ?, ?)",
        (match.outcome is not None, match.number, encode(match.kept), encode(notes)),
    )
    return sizes


def _load(connection: sqlite3.Connection, path: Path) -> Record:
    try:
        name, setup = _only_row(connection, "SELECT name, setup FROM game", tuple[str, bytes])
        if name not in GAMES:
            raise BadInput(f"it is a game of {name[:40]!r}, which needs a newer Dialtable")
        with time_limit(RULES_SECONDS):
            game = GAMES[name].build(decode(setup, type=GAMES[name].setup_type))
        query = "SELECT number, kept, notes FROM progress"
        number, kept, notes = _only_row(connection, query, tuple[int, bytes, bytes])
        if not 0 <= number < _HIGHEST_NUMBER:
            raise ValueError("its request number is out of range")
        steps, sizes = _load_steps(connection, game)
        over = game.outcome(decode(steps[-1].before, type=game.state_type)) is not None
        rolls = decode(kept, type=list[KeptRoll])
        _check_dice(each.roll for each in rolls)
        return Record(game, steps, rolls, number, decode(notes, type=dict[str, str]), over, sizes)
    except sqlite3.Error:
        raise
    except OutOfTime:
        raise BadInput(f"{path}: {_TOO_SLOW}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except Exception as error:  # A stranger's setup can trip a game in ways that no check foresees.
        raise BadInput(f"{path}: this save is damaged ({str(error)[:200]})") from error


def _only_row(connection: sqlite3.Connection, query: str, shape: type[T]) -> T:
    rows = connection.execute(query).fetchmany(2)
    if len(rows) != 1:
        raise ValueError("it does not hold exactly one game")
    return msgspec.convert(rows[0], shape)


def _load_steps(connection: sqlite3.Connection, game: Game[Any]) -> tuple[list[Step], list[int]]:
    steps: list[Step] = []
    sizes: list[int] = []
    log_size = states_size = 0
    for row in connection.execute("SELECT * FROM steps ORDER BY position"):
        position, state, answers, events, occasions = msgspec.convert(
            row, tuple[int, bytes, bytes, bytes, bytes]
        )
        if position != len(steps):
            raise ValueError(f"action {len(steps) + 1} is missing")
        sizes.append(len(answers) + len(events) + len(occasions))
        # Rows can be made to share their pages, so the file's size is no limit on theirs.
        log_size, states_size = log_size + sizes[-1], states_size + len(state)
        if len(sizes) > MOST_ACTIONS or log_size > LONGEST_LOG or states_size > LARGEST:
            raise BadInput(_TOO_LONG)
        if misfit := next(GAMES[game.name].misfits(game, decode(state, type=game.state_type)), None):
            raise ValueError(f"before action {position + 1}, {misfit}")
        step = Step(
            state,
            decode(answers, type=tuple[Answer, ...]),
            decode(events, type=tuple[Event, ...]),
            decode(occasions, type=tuple[str, ...]),
        )
        rolls = [answer for answer in step.answers if isinstance(answer, Rolled)]
        _check_dice([*rolls, *(event.roll for event in step.events if event.roll)])
        if len(step.occasions) != len(rolls):
            raise ValueError(f"the rolls of action {position + 1} are not accounted for")
        steps.append(step)
    if not steps:
        raise ValueError("it holds no position")
    return steps, sizes


def _check_dice(rolls: Iterable[Rolled]) -> None:
    for roll in rolls:
        if len(roll.faces) > _MOST_DICE or not all(1 <= face <= 6 for face in roll.faces):
            raise ValueError("it holds a roll that dice cannot make")


def _resume(record: Record, path: Path) -> Match[Any]:
    try:
        with time_limit(RULES_SECONDS):
            return Match(record.game, record.steps, record.kept, record.number)
    except OutOfTime:
        raise BadInput(f"{path}: {_TOO_SLOW}") from None
    except Exception as error:  # A stranger's position can trip the rules in ways that no check foresees.
        raise BadInput(f"{path}: the rules cannot play on from this save ({error!r})") from error
