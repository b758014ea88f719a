"""The screen on which players agree a game."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLineEdit, QSizePolicy, QSpinBox, QWidget

from dialtable.errors import BadInput
from dialtable.games.clix.asking import counted
from dialtable.games.clix.editions import EDITIONS
from dialtable.games.clix.forces import problems
from dialtable.games.clix.maps import Map
from dialtable.games.clix.setup import MAX_PLAYERS, PERSON, Force, Seat, Setup
from dialtable.games.clix.specials.summary import automation
from dialtable.games.clix.starting_areas import starting_areas
from dialtable.library import content
from dialtable.library.store import Library
from dialtable.storage.settings import Settings
from dialtable.ui import drawing, theme, widgets
from dialtable.ui.clix.board import Board
from dialtable.ui.clix.map_view import MapView
from dialtable.ui.clix.pieces import Piece, paint_face
from dialtable.ui.clix.scenario_choice import ScenarioChoice
from dialtable.ui.library import controls
from dialtable.ui.library.force_editor import ForceEditor
from dialtable.ui.library.portraits import portraits
from dialtable.ui.library.verdict import later_figures

_PLAYED_BY = {PERSON: "Person", "easy": "Easy computer", "hard": "Hard computer"}


class LineUp(QWidget):
    """A force's figures in a row."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._side, self._force = side, Force("", ())
        self.setMinimumHeight(34)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_force(self, force: Force) -> None:
        self._force = force
        self.setToolTip(
            widgets.tip("\n".join(f"{each.card.name}, {each.line.points}" for each in force.members))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = min(110, self.width() / max(1, len(self._force.members)))
        named = self.height() >= 52 and width >= 50
        radius = min((self.height() - 20 * named) * 0.37, width * 0.33)
        with drawing.painting(self) as painter:
            for index, member in enumerate(self._force.members):
                centre = QPointF((index + 0.5) * width, self.height() / 2 - 9 * named)
                card = member.card
                piece = Piece("", card.name, self._side, emblem=card.emblem, portrait=portraits.of(card.id))
                paint_face(painter, centre, radius, piece)
                if named:
                    room = QRectF(index * width + 2, centre.y() + radius * 1.25, width - 4, 18)
                    drawing.text(painter, room, piece.name, theme.font(14, 500, condensed=True), theme.TEXT)


class SeatCard(QFrame):
    changed = Signal()
    edit_wanted = Signal(bool)  # true to start from nothing

    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side
        self.forces: dict[str, Force] = {}
        self.name = QLineEdit(maxLength=24, placeholderText=f"Player {side + 1}")
        self.name.setAccessibleName(f"Player {side + 1}'s name")
        self.played_by = controls.box(f"Who plays seat {side + 1}", _PLAYED_BY)
        self.force_box = controls.box(f"Player {side + 1}'s force")
        self.edit_button = widgets.icon_button(
            "pencil", "Change this force", partial(self.edit_wanted.emit, False)
        )
        self.build_button = widgets.button("Build", partial(self.edit_wanted.emit, True), icon="plus")
        self.verdict = widgets.label("", "muted", wrap=True)
        self._line_up = LineUp(side)
        top = widgets.row(
            widgets.SideBadge(side, 28),
            self.name,
            self.played_by,
            self.force_box,
            self.edit_button,
            self.build_button,
        )
        for index, share in ((1, 2), (2, 3), (3, 5)):
            top.setStretch(index, share)
        self.setLayout(widgets.column(top, self._line_up, self.verdict, spacing=0, margin=8))
        self.setProperty("look", "panel")
        self.force_box.currentIndexChanged.connect(self.changed)

    @property
    def seat(self) -> Seat:
        name = self.name.text().strip() or self.name.placeholderText()
        return Seat(name, self.forces[self.force_box.currentData()], self.played_by.currentData())

    def list_forces(self, forces: dict[str, Force], wanted: str | None) -> None:
        self.forces = forces
        with QSignalBlocker(self.force_box):
            self.force_box.clear()
            for key, force in forces.items():
                self.force_box.addItem(f"{force.name} ({force.points})", key)
            index = self.force_box.findData(wanted)
            self.force_box.setCurrentIndex(index if index >= 0 else self.side % len(forces))

    def check(self, edition: str, build_total: int) -> bool:
        force, rules = self.seat.force, EDITIONS[edition]
        found, later = problems(force, rules, build_total), later_figures(force, rules)
        self._line_up.show_force(force)
        about = content.force_style(force.name) or f"{force.points} points. {automation(force, rules)}"
        aside = f" Printed for later rules: {len(later)} of its figures." * bool(later)
        self.verdict.setText((" ".join(found) or about) + aside)
        self.verdict.setToolTip(widgets.tip("\n".join(later)))
        widgets.set_look(self.verdict, "warning" if found else "muted")
        return not found


class NewGamePage(widgets.Backdrop):
    started = Signal(Setup)
    cancelled = Signal()

    def __init__(self, library: Library, settings: Settings) -> None:
        super().__init__()
        self._library, self._settings = library, settings
        self._maps: dict[str, Map] = {}
        self._unsaved: dict[str, Force] = {}
        self.seats = [SeatCard(side) for side in range(MAX_PLAYERS)]
        self.players = controls.box(
            "Players", {str(n): counted(n, "player") for n in range(1, MAX_PLAYERS + 1)}
        )
        self.players.setCurrentIndex(1)
        self.scenario = ScenarioChoice(library)
        self.edition = controls.edition_box()
        self.opening = controls.box(
            "Setup", {"quick": "Quick: placed for you", "full": "Full: roll off and deploy"}
        )
        self.build_total = controls.spin("Build total", 50, 10_000, 300, " points", 100)
        self.rounds = controls.spin("Round limit", 0, 99, 0, " rounds", zero="No limit")
        self.minutes = controls.spin("Time limit", 0, 600, 0, " minutes", 5, "No limit")
        self.map_box, self.preview = controls.box("Map"), MapView()
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.map_about = widgets.label("", "muted", wrap=True)
        self.verdict = widgets.label("", "warning")
        self.start_button = widgets.button("Start the game", self._start, "primary", "play")
        self._lay_out()
        self._restock(settings.values.new_game)
        self._recall()
        for seat in self.seats:
            seat.changed.connect(self._check)
            seat.edit_wanted.connect(partial(self._edit, seat))
        for box in (self.players, self.edition, self.map_box):
            box.currentIndexChanged.connect(self._check)
        self.build_total.valueChanged.connect(self._check)
        self.scenario.changed.connect(self._scenario_chosen)
        self._check()

    def _lay_out(self) -> None:
        gap, terms = widgets.STRETCH, QGridLayout()
        fields = (self.players, self.edition, self.opening, self.build_total, self.rounds, self.minutes)
        for index, field in enumerate(fields):
            terms.addLayout(controls.headed(field), *divmod(index, 3))
            terms.setColumnStretch(index % 3, 1)
        terms.addWidget(self.scenario, 2, 0, 1, 3)
        terms.setContentsMargins(12, 10, 12, 12)
        terms.setSpacing(10)
        left = widgets.column(
            widgets.panel(terms), widgets.scrolling(widgets.holder(widgets.column(*self.seats)))
        )
        place = widgets.column(
            widgets.label("Map", "heading"), self.map_box, self.preview, self.map_about, spacing=6, margin=12
        )
        place.setStretch(2, 1)
        body = widgets.row(left, widgets.panel(place), spacing=14)
        body.setStretch(0, 5)
        body.setStretch(1, 4)
        self.start_button.setStyleSheet("QPushButton { font-size: 17px; padding: 10px 26px; }")
        back = widgets.button("Back", self.cancelled.emit, icon="arrow-left")
        layout = widgets.column(
            widgets.label("New HeroClix game", "title"),
            body,
            widgets.row(back, gap, self.verdict, self.start_button, spacing=14),
            spacing=10,
        )
        layout.setContentsMargins(28, 12, 28, 16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.start_button)

    def _fields(self) -> dict[str, QComboBox | QSpinBox | QLineEdit]:
        fields: dict[str, QComboBox | QSpinBox | QLineEdit] = {
            "players": self.players,
            "edition": self.edition,
            "setup": self.opening,
            "build_total": self.build_total,
            "rounds": self.rounds,
            "minutes": self.minutes,
            "map": self.map_box,
            "scenario": self.scenario.menace,
            "timer": self.scenario.timer,
            "menace": self.scenario.runner,
        }
        for seat in self.seats:
            fields |= {
                f"name {seat.side}": seat.name,
                f"force {seat.side}": seat.force_box,
                f"by {seat.side}": seat.played_by,
            }
        return fields

    def _entries(self) -> dict[str, str]:
        return {
            key: str(
                each.currentData()
                if isinstance(each, QComboBox)
                else each.value()
                if isinstance(each, QSpinBox)
                else each.text()
            )
            for key, each in self._fields().items()
        }

    def _recall(self) -> None:
        """Last time's choices, where they can still be made."""
        for key, field in self._fields().items():
            value = self._settings.values.new_game.get(key, "")
            if isinstance(field, QLineEdit):
                field.setText(value)
            elif isinstance(field, QComboBox) and field.findData(value) >= 0:
                field.setCurrentIndex(field.findData(value))
            elif isinstance(field, QSpinBox) and value.isdecimal() and len(value) < 6:
                field.setValue(int(value))

    def _restock(self, wanted: dict[str, str]) -> None:
        forces = {
            saved.id: saved.force for saved in self._library.forces() if saved.ready and saved.force.members
        }
        for seat in self.seats:
            seat.list_forces(forces | self._unsaved, wanted.get(f"force {seat.side}"))
        self._maps = {each.id: each for each in self._library.maps()}
        controls.refill(self.map_box, {key: each.name for key, each in self._maps.items()}, wanted.get("map"))

    def showEvent(self, event: QShowEvent) -> None:
        self._restock(self._entries())
        self._check()

    def setup(self) -> Setup:
        seats = [each.seat for each in self.seats[: int(self.players.currentData())]]
        names = [seat.name for seat in seats]
        # Standing answers are kept by name, and the log must tell the players apart.
        seats = [
            replace(seat, name=f"{seat.name} {n + 1}") if names.count(seat.name) > 1 else seat
            for n, seat in enumerate(seats)
        ]
        return Setup(
            map=self._maps[self.map_box.currentData()],
            seats=tuple(seats),
            edition=self.edition.currentData(),
            build_total=self.build_total.value(),
            rounds=self.rounds.value() or None,
            minutes=self.minutes.value() or None,
            quick=self.opening.currentData() == "quick",
        )

    def _scenario_chosen(self) -> None:
        if self.scenario.name:
            self.map_box.setCurrentIndex(max(0, self.map_box.findData(content.scenario_map().id)))
        self._check()

    def _check(self) -> None:
        setup = self.setup()
        for seat in self.seats:
            seat.setVisible(seat.side < len(setup.seats))
        legal = [seat.check(setup.edition, setup.build_total) for seat in self.seats[: len(setup.seats)]]
        self.verdict.setText(
            "" if all(legal) else "A force breaks the building rules. You may agree to play it anyway."
        )
        self.scenario.show_total(sum(seat.force.points for seat in setup.seats))
        alone = len(setup.seats) == 1 and not self.scenario.name
        self.start_button.setEnabled(not alone)
        if alone:
            self.verdict.setText(
                "Alone, choose a scenario, or add a player and let the computer take that seat."
            )
        printed = setup.map
        areas = starting_areas(printed, max(2, len(setup.seats)), EDITIONS[setup.edition].start_margin)
        self.preview.set_board(Board(replace(printed, starts=tuple(map(frozenset, areas)))))
        where = (
            "outdoor"
            if not printed.indoor
            else "indoor"
            if len(printed.indoor) == len(printed.squares())
            else "indoor and outdoor"
        )
        notes = " ".join(printed.notes)
        self.map_about.setText(
            f"{printed.columns}×{printed.rows}, {where}. {notes[:220]}{'…' * (len(notes) > 220)}"
        )
        self.map_about.setToolTip(widgets.tip("\n".join(printed.notes)))

    def _edit(self, seat: SeatCard, afresh: bool) -> None:
        key, force = seat.force_box.currentData(), seat.seat.force
        if afresh:
            key, force = "", Force(f"{seat.seat.name}'s force", ())
        elif key in self._unsaved or self._library.is_shipped("force", key):
            key, force = "", replace(force, name=f"{seat.seat.name}'s {force.name}")

        def keep(built: Force, _: object) -> None:
            self.edition.setCurrentIndex(editor.edition.currentIndex())
            self.build_total.setValue(editor.build_total.value())
            self._use(seat, key, built)

        editor = ForceEditor(self._library, self._settings, force, keep, self)
        editor.edition.setCurrentIndex(self.edition.currentIndex())
        editor.build_total.setValue(self.build_total.value())
        editor.open()

    def _use(self, seat: SeatCard, key: str, force: Force) -> None:
        problem = ""
        try:
            key = self._library.save_force(force, key).id
        except BadInput as error:
            key, problem = f"unsaved {len(self._unsaved)}", f"It can be played, but was not stored: {error}"
            self._unsaved[key] = force
        self._restock(self._entries() | {f"force {seat.side}": key})
        self._check()
        if problem:
            seat.verdict.setText(problem)

    def _start(self) -> None:
        self._settings.values.new_game |= self._entries()
        self._settings.write()
        try:
            self.started.emit(self.scenario.applied(self.setup()))
        except BadInput as error:
            self.verdict.setText(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            event.ignore()
