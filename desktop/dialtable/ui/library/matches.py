"""Asks what the uncertain lines of an imported team list mean."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from dialtable.games.clix.setup import Member
from dialtable.library.matching import Candidate
from dialtable.library.records import Line
from dialtable.library.store import Library
from dialtable.ui import widgets
from dialtable.ui.library import controls


class Matches(QFrame):
    """One line at a time, as finding candidates in a large library takes a moment."""

    confirmed = Signal(object)  # a candidate's choice; the owner then calls `drop`
    searched_wanted = Signal()
    looked_at = Signal(Member)
    changed = Signal()

    def __init__(self, library: Library, lines: Sequence[Line]) -> None:
        super().__init__()
        self._library, self.lines = library, list(lines)
        self._at = 0
        self._candidates: list[Candidate] = []
        self._heading, self.written = widgets.label("", "heading"), widgets.label("", "warning", wrap=True)
        self.choices = controls.box("What it may mean")
        self.confirm_button = widgets.button("Confirm", self._confirm, "primary")
        self.searched_button = widgets.button("Use the one below", self.searched_wanted.emit)
        self.searched_button.setToolTip(
            widgets.tip("It means the figure that is selected in the list below.")
        )
        self.strike_button = widgets.button("Leave out", self.drop)
        self.later_button = widgets.button("Next", self._next)
        answers = widgets.row(
            self.confirm_button, self.searched_button, self.strike_button, self.later_button
        )
        self.setLayout(
            widgets.column(self._heading, self.written, self.choices, answers, spacing=5, margin=10)
        )
        self.setProperty("look", "panel")
        self.choices.currentIndexChanged.connect(self.look)
        self._ask()

    @property
    def line(self) -> Line:
        return self.lines[self._at]

    def drop(self) -> None:
        del self.lines[self._at]
        self._ask()
        self.changed.emit()

    def look(self) -> None:
        if self._candidates and isinstance(
            choice := self._candidates[self.choices.currentIndex()].choice, Member
        ):
            self.looked_at.emit(choice)

    def _next(self) -> None:
        self._at += 1
        self._ask()

    def _confirm(self) -> None:
        self.confirmed.emit(self._candidates[self.choices.currentIndex()].choice)

    def _ask(self) -> None:
        self._candidates = []
        if not self.lines:
            self.hide()
            return
        self._at %= len(self.lines)
        self._candidates = self._library.candidates(self.line)
        self._heading.setText(f"TO CONFIRM: {self._at + 1} OF {len(self.lines)}")
        self.written.setText(f"The list says: {self.line.text[:200]}")
        labels = {index: each.label for index, each in enumerate(self._candidates)}
        controls.refill(self.choices, labels or {0: "Nothing like it is in your library"}, 0)
        for each in (self.choices, self.confirm_button):
            each.setEnabled(bool(self._candidates))
        self.later_button.setEnabled(len(self.lines) > 1)
        self.look()
