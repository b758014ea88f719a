"""Where a player's library, settings and autosaves live."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The data folder, which may not exist yet. `DIALTABLE_HOME` moves it."""
    if moved := os.environ.get("DIALTABLE_HOME"):
        return Path(moved).expanduser()
    return platformdirs.user_data_path("Dialtable", appauthor=False)
