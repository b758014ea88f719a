"""What the wizard's steps share: the set-up so far, and the shape of a step."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QLocale, QStandardPaths, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from dialtable.ui import theme, widgets
from dialtable.ui.table.wizard.bench import Bench
from dialtable_hardware.markers.printing import Paper

Tone = Literal["good", "warning", "bad", "waiting"]
_TONES = {
    "good": ("check-circle", theme.GOOD),
    "warning": ("alert", theme.GOLD),
    "bad": ("close-circle", theme.BAD),
    "waiting": ("dots-horizontal-circle-outline", theme.MUTED),
}


class Finding(QWidget):
    """A sentence with a sign that says whether it is good news. It takes no room while empty."""

    def __init__(self, look: str = "") -> None:
        super().__init__()
        self.tone: Tone = "waiting"
        self._sign, self._words = QLabel(), widgets.label("", look, wrap=True)
        layout = widgets.row()
        layout.addWidget(self._sign, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self._words, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return self._words.text()

    def say(self, text: str, tone: Tone = "waiting") -> None:
        if (text, tone) == (self.text, self.tone):
            return
        self.tone = tone
        theme.show_sign(self._sign, *_TONES[tone], 20)
        self._words.setText(text)
        self.setVisible(bool(text))

    def fail(self, text: str) -> None:
        self.say(text, "bad")


@dataclass(frozen=True)
class Onward:
    """The main button. It is disabled while there is an `obstacle`, and `quiet` when it skips something."""

    label: str = "Next"
    obstacle: str = ""
    quiet: bool = False


class Step(QWidget):
    """The panel at the left. The camera's picture shows beside it, unless the step has a `figure`."""

    name = ""
    title = ""
    changed = Signal()

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self.figure: QWidget | None = None

    def lay_out(self, about: str, *parts: widgets.Part) -> None:
        self.heading = widgets.label(self.title, "name", wrap=True)
        about_line = widgets.label(about, "muted", wrap=True)
        slack = [] if widgets.STRETCH in parts else [widgets.STRETCH]
        self.setLayout(widgets.column(self.heading, about_line, *parts, *slack, spacing=10, margin=6))

    @property
    def wants_enter(self) -> bool:
        """Whether the Enter key is its own just now, and not the main button's."""
        return False

    def enter(self) -> None:
        """The step is shown, or the map's size or the camera has changed under it."""

    def leave(self) -> None:
        pass

    def lose_picture(self) -> None:
        """What the last picture showed no longer holds."""

    def onward(self) -> Onward:
        return Onward()

    def commit(self, go_on: Callable[[], object]) -> None:
        """The main button was pressed."""
        go_on()


def usual_paper() -> Paper:
    lands = QLocale.Country
    letter = (lands.UnitedStates, lands.Canada, lands.Mexico, lands.Philippines, lands.Chile, lands.Colombia)
    return "letter" if QLocale.system().territory() in letter else "a4"


def ask_path(parent: QWidget, title: str, name: str) -> Path | None:
    """Where to save a file like `name`."""
    suffix = Path(name).suffix
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    chosen = QFileDialog.getSaveFileName(
        parent, title, str(folder / name), f"{suffix[1:].upper()} (*{suffix})"
    )[0]
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() == suffix:
        return path
    # The dialog has not asked about replacing a file of the longer name.
    names = (f"{path.name}{f' {copy}' * (copy > 1)}{suffix}" for copy in range(1, 10_000))
    return next(path.with_name(each) for each in names if not path.with_name(each).exists())


def open_to_print(path: Path, finding: Finding) -> None:
    opened = QDesktopServices.openUrl(QUrl.fromLocalFile(path))
    how = "Print it" if opened else "Open it, and print it"
    finding.say(f"Saved as {path}. {how} at 100% (Actual size), and check the ruler on each page.", "good")
