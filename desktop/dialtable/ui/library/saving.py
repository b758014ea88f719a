"""Asks where a file should go, and writes it. What printing needs is loaded only when it is wanted."""

import re
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from dialtable.games.clix.edition import Edition
from dialtable.games.clix.setup import Force
from dialtable.storage.settings import Settings


def choose_path(parent: QWidget, title: str, name: str, suffix: str) -> Path | None:
    """`name` may be anyone's text, so only its letters and digits are suggested."""
    from dialtable.ui.table.wizard.step import ask_path

    return ask_path(parent, title, ("-".join(re.findall(r"\w+", name))[:60] or "dialtable") + suffix)


def print_sheet(parent: QWidget, force: Force, edition: Edition, build_total: int) -> str:
    """Returns what to tell the player, or nothing if they thought better of it."""
    from dialtable.ui.library.printing import write_sheet
    from dialtable.ui.table.wizard.step import usual_paper

    if (path := choose_path(parent, "Save the build sheet", force.name, ".pdf")) is None:
        return ""
    write_sheet(path, force, edition, build_total, usual_paper())
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
    return f"Saved the build sheet as {path.name}."


def print_collars(parent: QWidget, force: Force, settings: Settings) -> str:
    from dialtable.ui.library.printing import write_collars
    from dialtable.ui.table.wizard.step import usual_paper

    if (path := choose_path(parent, "Save the collars", f"{force.name} collars", ".pdf")) is None:
        return ""
    write_collars(path, force, settings, usual_paper())
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
    return f"Print {path.name} at actual size. New games link its collars as printed."
