"""Feats, equipment and battlefield conditions: finding one, and writing one."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from dialtable.games.clix.catalog import display_name
from dialtable.games.clix.setup import Extra
from dialtable.library.records import ExtraCard
from dialtable.library.store import Library
from dialtable.ui import widgets
from dialtable.ui.library import controls
from dialtable.ui.library.controls import Table
from dialtable.ui.library.editor import Editor

_NONE = "Feats, equipment and battlefield conditions come with imported sets, or you can write your own."


class ExtraFinder(QWidget):
    chosen = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._found: dict[str, ExtraCard] = {}
        self.search = controls.entry("Search", hint="Search feats, equipment and battlefield conditions")
        self.table = Table("Extras", {"Extra": 0, "Kind": 150, "Points": 60})
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Its text")
        self.setLayout(
            controls.shares(widgets.column(self.search, self.table, self.text, spacing=6), 0, 5, 2)
        )
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(lambda: self.refresh())
        self.search.returnPressed.connect(self.chosen)
        self.table.doubleClicked.connect(self.chosen)
        self.table.picked.connect(
            lambda: self.text.setPlainText(self.card.extra.text if self.card else _NONE)
        )

    @property
    def card(self) -> ExtraCard | None:
        return self._found.get(self.table.key or "")

    def refresh(self, wanted: str | None = None) -> None:
        self._found = {each.id: each for each in self._library.extras(self.search.text())}
        rows = [
            (key, each.name, display_name(each.kind), str(each.extra.points))
            for key, each in self._found.items()
        ]
        self.table.show_rows(rows, wanted or self.table.key)


class ExtraEditor(Editor):
    """Once accepted, `card` is as it was saved."""

    def __init__(self, library: Library, card: ExtraCard | None, parent: QWidget) -> None:
        super().__init__("Extra", parent)
        self._library, self.card = library, card or ExtraCard("", "extra", Extra(""))
        extra = self.card.extra
        self.name = controls.entry("Name", extra.name)
        self.points = controls.spin("Points", 0, max(9999, extra.points), extra.points)
        self.text = QPlainTextEdit(
            extra.text, tabChangesFocus=True, placeholderText="The players apply this text."
        )
        top = controls.shares(widgets.row(controls.headed(self.name), controls.headed(self.points)), 1)
        self.lay_out(widgets.column(top, self.text))
        self.resize(600, 340)
        self.name.setFocus()

    def state(self) -> Extra:
        return Extra(self.name.text().strip(), self.text.toPlainText(), self.points.value())

    def store(self) -> None:
        self.card = self._library.save_extra(replace(self.card, extra=self.state()))
