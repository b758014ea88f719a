"""Open saves made to cost as much as the limits allow, in the window: python -m benchmarks.hostile_saves

Each gets a process of its own. Linux only, for the measure of memory.
"""

import json
import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from dialtable.errors import BadInput
from dialtable.storage.save_file import LARGEST, LARGEST_ROW
from dialtable.storage.saves import LONGEST_LOG, MOST_ACTIONS, Save
from tests.storage.duel import FIRST_HIT, duel

ROOM = LARGEST_ROW - 10_000
LAST = "WHERE position = (SELECT max(position) FROM steps)"
Harm = Callable[[sqlite3.Connection], object]


def packed(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def many(value: object, room: int = ROOM) -> list[object]:
    return [value] * (room // (len(packed(value)) + 1))


def in_the_log(column: str, blob: bytes) -> Harm:
    statement = f"UPDATE steps SET {column} = ? WHERE position < {LONGEST_LOG // LARGEST_ROW}"
    return lambda file: file.execute(statement, (blob,))


def in_the_position(change: Callable[[Any], object]) -> Harm:
    def harm(file: sqlite3.Connection) -> None:
        change(state := json.loads(file.execute(f"SELECT state FROM steps {LAST}").fetchone()[0]))
        file.execute(f"UPDATE steps SET state = ? {LAST}", (packed(state),))

    return harm


def crowd(state: Any) -> None:
    card = {"id": "c", "name": "C", "dial": [dict.fromkeys(("speed", "attack", "defense", "damage"), 9)]}
    for name in map(str, range(ROOM // 400)):
        state.setdefault("added_cards", {})[name] = card | {"levels": [{"points": 1}]}
        state["figures"][name] = state["figures"]["a1"] | {"id": name, "end": 1, "squares": [[0, 0]]}


def most_actions(file: sqlite3.Connection) -> None:
    state = json.loads(file.execute(f"SELECT state FROM steps {LAST}").fetchone()[0])
    state["razed"] = many([0, 0], LARGEST // MOST_ACTIONS // 2)
    rows = ((position, packed(state), b"[]", b"[]", b"[]") for position in range(MOST_ACTIONS))
    file.executemany("INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?)", rows)


def one_long_action(file: sqlite3.Connection) -> None:
    file.execute(f"UPDATE steps SET answers = ? {LAST}", (packed(many({"type": "pick", "key": "end"})),))


HARMS: dict[str, Harm] = {
    "an ordinary save": lambda file: None,
    "the most actions": most_actions,
    "the most log lines": in_the_log("events", packed(many({"kind": "", "text": ""}))),
    "the longest log lines": in_the_log("events", packed([{"kind": "", "text": "a " * (ROOM // 2)}])),
    "empty lists": in_the_log("answers", packed([{"type": "edit", "change": {"": many([[]])}}])),
    "one long action": one_long_action,
    "undone dice": lambda file: file.execute(
        "UPDATE progress SET kept = ?",
        (packed(many({"occasion": "", "roll": {"type": "roll", "faces": [1]}})),),
    ),
    "a crowd": in_the_position(crowd),
    "effects": in_the_position(
        lambda state: state["figures"]["a1"].update(effects=many({"kind": "grant", "name": "flurry"}))
    ),
    "markers": in_the_position(lambda state: state.update(markers=many({"kind": "water", "square": [0, 0]}))),
    "a long name": in_the_position(lambda state: state["figures"]["a1"].update(name="a " * (ROOM // 2))),
}


def open_in_the_window(path: Path) -> None:
    from PySide6.QtWidgets import QApplication

    from dialtable.ui import theme
    from dialtable.ui.features import build_window

    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    theme.apply(app := QApplication([]))
    (window := build_window()).show()
    started, result = time.process_time(), "opened"
    try:
        window.resume(path)
    except BadInput as error:
        result = str(error).partition(": ")[2]
    app.processEvents()
    peak = int(Path("/proc/self/status").read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) // 1024
    print(f"{time.process_time() - started:.1f} s, {peak} MB in all, {result}")


def main() -> None:
    for name, harm in HARMS.items():
        with tempfile.TemporaryDirectory() as folder:
            Save.create(path := Path(folder, "save"), duel(*FIRST_HIT)).close()
            with closing(sqlite3.connect(path)) as file, file:
                harm(file)
            print(f"{name}: ", end="", flush=True)
            environment = os.environ | {"DIALTABLE_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
            command = [sys.executable, "-m", "benchmarks.hostile_saves", str(path)]
            if subprocess.run(command, env=environment, check=False).returncode:
                print("FAILED, or took over 30 s")


if __name__ == "__main__":
    open_in_the_window(Path(sys.argv[1])) if sys.argv[1:] else main()
