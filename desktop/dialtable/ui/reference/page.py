"""The three editions side by side."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTextBrowser

from dialtable.games.clix import reference
from dialtable.games.clix.catalog import STANDARD_POWERS
from dialtable.games.clix.editions import EDITIONS
from dialtable.ui import theme, widgets
from dialtable.ui.clix.dial import power_colours


class ReferencePage(widgets.Backdrop):
    def __init__(self, go_back: Callable[[], object]) -> None:
        super().__init__()
        self._go_back = go_back
        self._dark = theme.is_dark()
        self.query = QLineEdit(placeholderText="Search for a power or a rule", clearButtonEnabled=True)
        self.query.setAccessibleName("Search the rules")
        self.section = QComboBox()
        self.section.setAccessibleName("Section")
        self.section.addItem("Everything", None)
        for name in reference.SECTIONS:
            self.section.addItem(name, name)
        self.results = QTextBrowser()
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.setAccessibleName("Rules")
        self.query.textChanged.connect(self._search)
        self.section.currentIndexChanged.connect(self._search)
        back = widgets.button("Back", go_back, icon="arrow-left")
        top = widgets.row(
            back, widgets.label("Rules reference", "title"), self.query, self.section, spacing=16
        )
        top.setStretchFactor(self.query, 1)
        note = widgets.label("In our own words. Where editions agree, their text is shown once.", "muted")
        self.setLayout(widgets.column(top, self.results, note, spacing=12, margin=20))
        self.setFocusProxy(self.query)
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._go_back()
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if self._dark != theme.is_dark():
            self._dark = theme.is_dark()
            self._search()

    def _search(self) -> None:
        found = reference.search(self.query.text(), self.section.currentData())
        if not found:
            self.results.setPlainText("Nothing matches. Try fewer words.")
            return
        rows = []
        for section, entries in groupby(found, lambda entry: entry.section):
            heads = "".join(f'<th width="27%" align="left">{name}</th>' for name in EDITIONS)
            rows.append(
                f'<tr bgcolor="{theme.RAISED}" style="color:{theme.GOLD}">'
                f'<th colspan="2" align="left">{section}</th>{heads}</tr>'
            )
            rows += map(_row, entries)
        self.results.document().setDefaultStyleSheet(f"td, th {{ border: 1px solid {theme.LINE}; }}")
        self.results.setHtml(
            f'<table width="100%" cellpadding="8" style="border-collapse:collapse">{"".join(rows)}</table>'
        )


def _row(entry: reference.Entry) -> str:
    title, swatch = f"<b>{escape(entry.title)}</b>", '<td width="1%"></td>'
    if standard := STANDARD_POWERS.get(entry.id):
        swatch = f'<td width="1%" bgcolor="{power_colours(entry.id)[0]}"></td>'
        title += (
            f'<br><span style="color:{theme.MUTED}">{standard.colour.capitalize()} {standard.slot}</span>'
        )
    cells = []
    for text, alike in groupby(entry.texts.get(name) for name in EDITIONS):
        names = len(list(alike))
        body = escape(text) if text else f'<span style="color:{theme.MUTED}">Not in this edition</span>'
        cells.append(f'<td colspan="{names}">{body}</td>')
    return f"<tr>{swatch}<td>{title}</td>{''.join(cells)}</tr>"
