"""Searches the library's figures, and shows the card of one."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from dialtable.games.clix.cards import Card
from dialtable.games.clix.catalog import display_name
from dialtable.library.content import STAND_INS
from dialtable.library.records import source_id
from dialtable.library.search import Listing, Query
from dialtable.library.store import Library
from dialtable.ui import widgets
from dialtable.ui.library import controls
from dialtable.ui.library.controls import Table

_OWNED = {"": None, "yes": True, "no": False}
_BROWSING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def switch_text(library: Library, card: Card, index: int) -> Card:
    """Save the card with one special text switched to manual, or back."""
    specials = list(card.specials)
    specials[index] = replace(specials[index], manual=not specials[index].manual)
    return library.save_figure(replace(card, specials=tuple(specials)))


class _Found:
    """A row is worded only when it is looked at."""

    def __init__(self, listings: list[Listing]) -> None:
        self._listings = listings

    def __len__(self) -> int:
        return len(self._listings)

    def __getitem__(self, at: int) -> tuple[str, ...]:
        found = self._listings[at]
        number = "yours" if found.id.startswith("own-") else source_id(found.id)
        return found.id, found.name, number + " (edited)" * found.edited, found.points, str(found.owned or "")


class Finder(QWidget):
    """The arrow keys move through the results while the search field has the focus."""

    chosen = Signal()  # by Enter or a double click

    def __init__(self, library: Library, across: int) -> None:
        """The filters are laid out `across` to a row."""
        super().__init__()
        self._library = library
        self.listings: list[Listing] = []
        self.search = controls.entry("Search", hint="Search by name or number")
        self.search.setClearButtonEnabled(True)
        self.set, self.keyword = controls.box("Set"), controls.box("Keyword")
        self.team, self.power = controls.box("Team"), controls.box("Power")
        self.power.setToolTip(widgets.tip("On the dial, or named in a special text"))
        self.owned = controls.box("Ownership", {"": "Owned or not", "yes": "Owned", "no": "Not owned"})
        self.least = controls.spin("Least points", 0, 9999, step=25, zero="From pts")
        self.most = controls.spin("Most points", 0, 9999, step=25, zero="To pts")
        self.table = Table("Figures", {"Figure": 0, "Number": 125, "Points": 130, "Owned": 58})
        self.count = widgets.label("", "muted")
        self.clear_button = widgets.icon_button("filter-remove-outline", "Clear the filters", self.clear)
        self._boxes = (self.set, self.keyword, self.team, self.power, self.owned)
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, each in enumerate(self._boxes):
            grid.addWidget(each, *divmod(index, across))
            grid.setColumnStretch(index % across, 1)
            each.view().setMinimumWidth(230)
            each.currentIndexChanged.connect(self._find)
        grid.addLayout(widgets.row(self.least, self.most, spacing=6), *divmod(len(self._boxes), across))
        top = widgets.row(self.search, self.count, self.clear_button)
        self.setLayout(widgets.column(top, grid, self.table, spacing=6))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self.chosen)
        self.table.doubleClicked.connect(self.chosen)
        self.least.valueChanged.connect(self._find)
        self.most.valueChanged.connect(self._find)
        self.search.installEventFilter(self)
        self.table.installEventFilter(self)

    @property
    def card(self) -> Card | None:
        return self._library.figure(key) if (key := self.table.key) else None

    def restock(self, wanted: str | None = None) -> None:
        """After the library has changed."""
        choices, opening = self._library.choices(), not (wanted or self.table.key)
        controls.refill(self.set, {"": "Any set"} | {each: each for each in choices.sets})
        controls.refill(self.keyword, {"": "Any keyword"} | {each: each for each in choices.keywords})
        controls.refill(self.team, {"": "Any team"} | {each: display_name(each) for each in choices.teams})
        controls.refill(self.power, {"": "Any power"} | {each: display_name(each) for each in choices.powers})
        self.refresh(wanted)
        if opening:
            playable = (each.id for each in self.listings if each.set != STAND_INS)
            self.table.show_rows(self.table.rows, next(playable, None))

    def refresh(self, wanted: str | None = None) -> None:
        self._show(wanted or self.table.key)

    def update_row(self) -> None:
        """The current figure has changed. It stays listed, even if it no longer passes the filters."""
        for found in self._library.search(Query(self.table.name)):
            if found.id == self.table.key:
                self.listings[self.table.currentIndex().row()] = found
        self.table.viewport().update()

    def clear(self) -> None:
        self.search.clear()
        for each in self._boxes:
            each.setCurrentIndex(0)
        self.least.setValue(0)
        self.most.setValue(0)

    def _find(self) -> None:
        self._show(None)

    def _show(self, wanted: str | None) -> None:
        query = Query(
            text=self.search.text(),
            set=self.set.currentData(),
            keyword=self.keyword.currentData(),
            team=self.team.currentData(),
            power=self.power.currentData(),
            in_texts=True,
            min_points=self.least.value() or None,
            max_points=self.most.value() or None,
            owned=_OWNED[self.owned.currentData()],
        )
        self.listings = self._library.search(query)
        self.count.setText(f"{len(self.listings):,} found")
        self.table.show_rows(_Found(self.listings), wanted)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if watched is self.search and event.key() in _BROWSING:
            return QApplication.sendEvent(self.table, event)
        if watched is self.table and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
            return True
        return False
