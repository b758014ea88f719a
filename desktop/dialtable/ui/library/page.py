"""The library screen."""

from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QTabWidget

from dialtable.library.exporter import export_csv, export_library
from dialtable.ui import widgets
from dialtable.ui.library import shelves
from dialtable.ui.library.importing import ImportTab
from dialtable.ui.library.saving import choose_path
from dialtable.ui.library.shelf import ShelfTab
from dialtable.ui.window import Window


class LibraryPage(widgets.Backdrop):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self.figures, self.forces = shelves.Figures(window), shelves.Forces(window)
        self.maps, self.extras = shelves.Maps(window), shelves.Extras(window)
        self.importing = ImportTab(window.library)
        self.tabs = QTabWidget()
        for shelf in (self.figures, self.forces, self.maps, self.extras):
            self.tabs.addTab(shelf, f"{shelf.kind.capitalize()}s")
        self.tabs.addTab(self.importing, "Import")
        self.exports = QMenu(self)
        for text, act in (
            ("Everything, as JSON…", self._export_all),
            ("The listed figures, as CSV…", self._export_figures),
        ):
            self.exports.addAction(text, partial(window.attempt, act))
        self._export_button = widgets.button("Export", lambda: None, icon="export")
        self._export_button.setMenu(self.exports)
        back = widgets.button("Back", window.go_back, icon="arrow-left")
        bring = widgets.button("Import", self.show_import, "primary", "import")
        title = widgets.label("Library", "title")
        layout = widgets.column(
            widgets.row(back, title, widgets.STRETCH, self._export_button, bring, spacing=12),
            self.tabs,
            spacing=4,
        )
        layout.setContentsMargins(20, 10, 20, 14)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._restock)
        self.forces.changed.connect(self.importing.list_loose_matches)
        self.importing.force_wanted.connect(lambda key: window.attempt(partial(self.forces.edit, key)))
        self.importing.started.connect(self._lock)
        self.importing.finished.connect(self._imported)
        window.closed.connect(self.importing.stop)
        self.setFocusProxy(self.figures)

    def show_import(self) -> None:
        self.tabs.setCurrentWidget(self.importing)

    def take(self, data: QMimeData) -> None:
        self.show_import()
        self.importing.take(data)

    def _restock(self) -> None:
        self._window.notices.dismiss("library")
        self.setFocusProxy(tab := self.tabs.currentWidget())
        if isinstance(tab, ShelfTab):
            self._window.attempt(tab.restock)

    def _lock(self) -> None:
        """An import holds the library, so that any other change would have to wait for it."""
        self._export_button.setEnabled(not self.importing.busy)
        for index in range(self.tabs.indexOf(self.importing)):
            self.tabs.setTabEnabled(index, not self.importing.busy)

    def _imported(self) -> None:
        self._lock()
        if not self.isVisible():
            self._window.notices.show("imported", self.importing.summary.text(), seconds=8)

    def _export_all(self) -> None:
        if path := choose_path(self, "Export everything", "dialtable library", ".json"):
            export_library(self._window.library, path)
            self._window.notices.show("exported", f"Exported your library to {path.name}.", seconds=5)

    def _export_figures(self) -> None:
        if path := choose_path(self, "Export figures", "figures", ".csv"):
            self.figures.restock()
            keys = [each.id for each in self.figures.finder.listings]
            export_csv(self._window.library, path, keys)
            self._window.notices.show(
                "exported", f"Exported the figures listed ({len(keys):,}) to {path.name}.", seconds=5
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._restock()

    def hideEvent(self, event: QHideEvent) -> None:
        self._window.notices.dismiss("library")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._window.go_back()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.show_import()
            self._window.attempt(self.importing.paste)
        else:
            event.ignore()
