"""The form that all referee tools share. Each shows only the rows it needs."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from dialtable.errors import BadInput
from dialtable.games.clix import advice
from dialtable.games.clix.battle import Battle
from dialtable.games.clix.cards import MAX_CLICKS, Card
from dialtable.games.clix.catalog import STATS
from dialtable.games.clix.grid import Square, parse_square
from dialtable.library.search import Query
from dialtable.library.store import Library

_FOUND = 50
_NUMBERS = {  # least, most, first
    "Clicks": (1, 99, 1),
    "Click": (1, MAX_CLICKS, 1),
    "Tokens": (0, 2, 0),
    "Change": (-99, 99, 1),
    "Dice": (1, 6, 1),
    "Points": (-9999, 9999, 10),
}
_ORDER = (
    *("Search", "Card", "Figure", "Player", "Square", "Wall to", "Counter", "Value", "Power", "Its power"),
    *("Marker", "Object", *_NUMBERS, "Kind", "As", "Until"),
)


def _fill(box: QComboBox, choices: Iterable[tuple[str, object]]) -> None:
    """What was chosen stays chosen, if it is still there."""
    before = box.currentData()
    box.blockSignals(True)
    box.clear()
    for text, value in choices:
        box.addItem(text, value)
    box.setCurrentIndex(max(0, box.findData(before)))
    box.blockSignals(False)


class Fields(QWidget):
    """`fields["Clicks"]` is a row's value. The properties raise BadInput for a row left empty or mistyped."""

    def __init__(self, battle: Battle, library: Callable[[], Library]) -> None:
        super().__init__()
        self.battle, self._library = battle, library
        self.numbers = {
            name: QSpinBox(minimum=low, maximum=high, value=n) for name, (low, high, n) in _NUMBERS.items()
        }
        hints = {"Square": "C5, or pick it on the map", "Wall to": "Empty for a blocking square"}
        hints |= {"Counter": "Its name, such as Rage", "Search": "Part of a name"}
        self.texts = {name: QLineEdit(placeholderText=hint, maxLength=40) for name, hint in hints.items()}
        self.boxes = {
            name: QComboBox() for name in _ORDER if name not in self.numbers and name not in self.texts
        }
        self._rows: dict[str, QWidget] = {**self.numbers, **self.texts, **self.boxes}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        for name in _ORDER:
            self._rows[name].setAccessibleName(name)
            self._form.addRow(name, self._rows[name])
        for box in self.boxes.values():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        known = sorted(
            battle.edition.powers.values(), key=lambda power: (power.kind != "standard", power.name)
        )
        fixed: dict[str, Iterable[tuple[str, object]]] = {
            "Player": [(seat.name, side) for side, seat in enumerate(battle.setup.seats)],
            "Value": [(stat.capitalize(), stat) for stat in STATS],
            "Power": [(power.name, power.id) for power in known if power.kind != "object"],
            "Object": [
                *((power.name, power.id) for power in known if power.kind == "object"),
                ("Remove it", None),
            ],
            "Marker": [
                *((kind.capitalize(), kind) for kind in ("hindering", "blocking", "water")),
                ("Remove it", None),
            ],
            "Kind": [(kind.capitalize(), kind) for kind in ("normal", "penetrating", "unavoidable")],
            "As": [("A KO, which scores", True), ("Just gone", False)],
            "Until": [
                ("This turn ends", "turn"),
                ("This player's next turn", "next_turn"),
                ("The game ends", "game"),
            ],
        }
        for name, choices in fixed.items():
            _fill(self.boxes[name], choices)
        self.boxes["Figure"].currentIndexChanged.connect(self._list_own_powers)
        self.texts["Search"].textChanged.connect(self._search)
        self.follow(battle)

    def follow(self, battle: Battle) -> None:
        self.battle = battle
        figures = sorted(battle.state.figures.values(), key=lambda each: not each.on_map)
        _fill(
            self.boxes["Figure"],
            [(each.name + " (off the map)" * (not each.on_map), each.id) for each in figures],
        )
        self._list_own_powers()

    def select(self, figure_id: str) -> None:
        self.boxes["Figure"].setCurrentIndex(self.boxes["Figure"].findData(figure_id))

    def show_rows(self, names: Collection[str]) -> None:
        for name, row in self._rows.items():
            self._form.setRowVisible(row, name in names)
        if "Card" in names:
            self._search()

    def _list_own_powers(self) -> None:
        powers = advice.powers(self.battle, self.battle.figure(self.figure))
        _fill(self.boxes["Its power"], [(power.name, power.id) for power in powers if not power.countered])

    def _search(self) -> None:
        found = self._library().search(Query(text=self.texts["Search"].text()), _FOUND)
        _fill(self.boxes["Card"], [(f"{each.name} ({each.points})", each.id) for each in found])

    def __getitem__(self, name: str) -> Any:
        return self.numbers[name].value() if name in self.numbers else self.boxes[name].currentData()

    def _given(self, value: str | None, otherwise: str) -> str:
        if not value:
            raise BadInput(otherwise)
        return value

    @property
    def figure(self) -> str:
        return self._given(self["Figure"], "Choose a figure.")

    @property
    def own_power(self) -> str:
        return self._given(self["Its power"], "That figure has no power to remove.")

    @property
    def counter(self) -> str:
        return self._given(self.texts["Counter"].text().strip(), "Give the counter a name.")

    @property
    def card(self) -> Card:
        return self._library().figure(self._given(self["Card"], "No figure in the library has that name."))

    @property
    def square(self) -> Square:
        return parse_square(self._given(self.texts["Square"].text(), "Type a square, or pick it on the map."))

    @property
    def beside(self) -> Square | None:
        text = self.texts["Wall to"].text().strip()
        return parse_square(text) if text else None
