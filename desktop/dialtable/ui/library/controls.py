"""Fields and tables that the library's screens share."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTableView,
    QWidget,
)

from dialtable.games.clix.editions import EDITIONS
from dialtable.ui import widgets

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_LONGEST = 300  # as for a name in an imported file


def box(name: str, items: Mapping[Any, str] | None = None) -> QComboBox:
    """`items` are its texts, by their data."""
    made = QComboBox(maxVisibleItems=16, minimumContentsLength=8)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setAccessibleName(name)
    refill(made, items or {})
    return made


def refill(choice: QComboBox, items: Mapping[Any, str], wanted: object = None) -> None:
    """Quietly. It stays on its present choice, if that is still there and no other is `wanted`."""
    wanted = choice.currentData() if wanted is None else wanted
    with QSignalBlocker(choice):
        choice.clear()
        for value, text in items.items():
            choice.addItem(text, value)
        choice.setCurrentIndex(max(0, choice.findData(wanted)))


def edition_box(edition: str = "2021") -> QComboBox:
    made = box("Edition")
    refill(made, {name: f"{name} rules" for name in sorted(EDITIONS, reverse=True)}, edition)
    return made


def spin(
    name: str, low: int, high: int, value: int = 0, suffix: str = "", step: int = 1, zero: str = ""
) -> QSpinBox:
    """`zero` stands in for the lowest value."""
    made = QSpinBox(minimum=low, maximum=high, singleStep=step, suffix=suffix)
    made.setValue(value)
    made.setAccessibleName(name)
    made.setSpecialValueText(zero)
    return made


def entry(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint)
    made.setAccessibleName(name)
    made.setMaxLength(max(_LONGEST, len(text)))
    made.setAcceptDrops(False)  # so that a dropped file reaches the window
    made.setCursorPosition(0)
    return made


def check(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    return made


def headed(field: QWidget) -> QBoxLayout:
    return widgets.column(widgets.label(field.accessibleName(), "heading"), field, spacing=3)


def shares(layout: QBoxLayout, *stretches: int) -> QBoxLayout:
    for index, stretch in enumerate(stretches):
        layout.setStretch(index, stretch)
    return layout


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, at: int, /) -> Sequence[str]: ...


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: Rows = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        shown = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if shown else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.rows[index.row()][index.column() + 1]
        return widgets.tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class Table(QTableView):
    """Each row is a key and then its cells. Only the rows in sight cost anything to draw.

    `columns` gives each heading's width; those of 0 share what is left.
    """

    picked = Signal()

    def __init__(self, name: str, columns: Mapping[str, int]) -> None:
        super().__init__()
        self._model = _Model(list(columns), self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(27)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(False)
        for index, width in enumerate(columns.values()):
            if width:
                header.resizeSection(index, width)
            else:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self.picked)

    @property
    def rows(self) -> Rows:
        return self._model.rows

    @property
    def key(self) -> str | None:
        index = self.currentIndex()
        return self.rows[index.row()][0] if index.isValid() else None

    @property
    def name(self) -> str:
        """The first cell of the current row."""
        return self.rows[self.currentIndex().row()][1]

    def show_rows(self, rows: Rows, wanted: str | None = None) -> None:
        """The current row becomes the one with the `wanted` key, or else the first."""
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        if rows:
            at = next((n for n in range(len(rows)) if rows[n][0] == wanted), 0) if wanted else 0
            self.setCurrentIndex(self._model.index(at, 0))
        else:
            self.picked.emit()

    @property
    def neighbour(self) -> str | None:
        """The key of the row to move to if the current one goes."""
        at = self.currentIndex().row()
        return self.rows[at + 1 if at + 1 < len(self.rows) else at - 1][0] if len(self.rows) > 1 else None
