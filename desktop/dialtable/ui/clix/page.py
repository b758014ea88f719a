"""A HeroClix game on screen."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter
from PySide6.QtWidgets import QSplitter

from dialtable.engine.match import Match
from dialtable.engine.requests import DECLINE, Answer, Choose, Edit, Option, Request
from dialtable.games.clix import advice, edits
from dialtable.games.clix.actions import why_spent
from dialtable.games.clix.asking import counted
from dialtable.games.clix.attacking import ChooseTarget
from dialtable.games.clix.battle import Battle
from dialtable.games.clix.game import Clix
from dialtable.games.clix.grid import Square
from dialtable.games.clix.state import Figure
from dialtable.storage.saves import Save
from dialtable.storage.settings import Settings
from dialtable.ui import widgets
from dialtable.ui.clix.badges import paint_badges
from dialtable.ui.clix.board import Grid
from dialtable.ui.clix.card import CardView
from dialtable.ui.clix.choosing import ACTION_REQUESTS, Chooser
from dialtable.ui.clix.highlights import Highlights, percent
from dialtable.ui.clix.map_notes import briefing, map_notes
from dialtable.ui.clix.map_view import MapView
from dialtable.ui.clix.pieces import Piece, face_icon, piece_of
from dialtable.ui.clix.roster import ROW, Roster
from dialtable.ui.clix.scene import pieces_of, show_battle
from dialtable.ui.game_page import GamePage
from dialtable.ui.prompt_bar import Choice, Prompt
from dialtable.ui.scoreboard import Standing
from dialtable.ui.session import Change, Session

_AWAY = ("sideline", "removed", "captive")
FEW_PLACES = 4  # up to this many places on the map also get buttons


class ClixPage(GamePage):
    """The upper card shows the figure that is acting, and the lower one the last figure pointed at."""

    KEYS = {
        "E": "End the turn",
        "Tab, Shift+Tab": "Point at the next or previous figure that can be picked",
        "Arrows": "Move the pointer; with Shift, pan",
        "Enter": "Click where the pointer is",
        "Esc": "Put the action or the figure back",
        "R": "Turn a large base",
        "I": "Explain the figure or square being pointed at",
        "C": "Give the card being pointed at the whole panel",
        "+, −, F, V": "Zoom in, zoom out, fit, turn the map",
        "T, N": "When it is over: step through it, or start another",
    }

    def __init__(self, match: Match[Any], settings: Settings, save: Save | None) -> None:
        assert isinstance(match.game, Clix)
        setup = match.game.setup
        view = MapView()
        session = Session(match, [seat.name for seat in setup.seats], settings, save)

        super().__init__(session, view, setup.map.name, setup.minutes)
        self.game, self.map = match.game, view
        self.battle: Battle = self.game.battle(match.state)
        self.chooser = Chooser(session, self.battle, self)
        self.roster, self.cards = Roster(), (CardView(), CardView())
        highlights = Highlights(self.chooser)
        view.underlays.append(highlights.below)
        view.overlays.append(self._paint_badges)
        view.overlays.append(highlights.above)
        self._add_panels()
        view.pointed.connect(self._pointed)
        view.clicked.connect(self.chooser.click)
        view.right_clicked.connect(self._right_clicked)
        self.roster.pointed.connect(self._inspect)
        self.roster.clicked.connect(self._roster_clicked)
        self.chooser.changed.connect(self._reconsidered)
        self.chooser.previewed.connect(self._previewed)
        self.begin()
        if not (match.can_undo or session.read_only):
            self._introduce()

    def _introduce(self) -> None:
        setup, read = self.game.setup, partial(self.panels.setCurrentIndex, 1)
        if setup.map.notes:
            text = "This map has rules of its own, which you apply."
            self.notices.show("map", text, "info", [("Read them", read)], 12)
        if setup.scenario:
            self.notices.show("scenario", briefing(setup)[0], "info", [("Its rules", read)], 20)

    def _paint_badges(self, painter: QPainter, grid: Grid) -> None:
        paint_badges(painter, grid, self.battle)

    def _add_panels(self) -> None:
        self.left.insertWidget(0, widgets.panel(widgets.column(widgets.scrolling(self.roster), margin=6)))
        lines = len(self.battle.state.figures) + len(self.session.names)
        self.left.setSizes([min(340, lines * ROW + 16), 280])
        self.left.setStretchFactor(0, int(lines * ROW > 340))
        self.left.setStretchFactor(1, 1)
        stack = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=6)
        for card in self.cards:
            card.strip.fold(True)
            stack.addWidget(card)
            card.header.addWidget(
                widgets.icon_button("arrow-expand-vertical", "Whole panel (C)", partial(self._expand, card))
            )
        stack.setSizes([500, 500])
        self.add_panel(stack, "Figures")
        self.add_panel(map_notes(self.game.setup), "Map")

    def _expand(self, card: CardView) -> None:
        expand = not any(each.isHidden() for each in self.cards)
        for each in self.cards:
            each.setHidden(expand and each is not card)
            each.strip.fold(not expand)
        self.panels.setCurrentIndex(0)

    def standings(self) -> Sequence[Standing]:
        state, standings = self.battle.state, []
        for index, (seat, side) in enumerate(zip(self.game.setup.seats, state.sides, strict=True)):
            own = [
                each for each in state.figures.values() if each.owner == index and each.status != "sideline"
            ]
            standing = f"{sum(each.on_map for each in own)} of {len(own)} figures standing"
            detail = f"{seat.force.name}: {'conceded' if side.conceded else standing}"
            standings.append(
                Standing(seat.name, side.points, index == state.active and not state.outcome, detail)
            )
        return standings

    def show_state(self, change: Change, animate: bool) -> None:
        battle = self.battle = self.game.battle(self.session.match.state)
        self.chooser.follow(battle)
        force = battle.force(battle.state.active) if self.session.request else ()
        spent = [me.id for me in force if why_spent(battle, me)]
        spent += [me.id for me in battle.state.figures.values() if me.status in _AWAY]
        events = () if change.backward else change.events
        show_battle(self.map, battle, events if animate else None, spent)
        pieces, lines = pieces_of(battle, spent), list[tuple[int, str] | Piece]()
        for side, seat in enumerate(self.game.setup.seats):
            lines += [
                (side, seat.force.name),
                *(each for each in pieces if battle.figure(each.id).owner == side),
            ]
        self.roster.show_lines(lines)
        self.status.setText(self._status())
        hurt = [event.target or event.piece for event in events if event.kind in ("attack", "damage", "heal")]
        self._show_cards(next(reversed(hurt), None), animate)

    def _status(self) -> str:
        state, rounds = self.battle.state, self.game.setup.rounds
        if state.phase not in ("turn_start", "actions"):
            return "Setting up"
        text = (
            "Last round"
            if state.time_called
            else f"Round {state.round}" + (f" of {rounds}" if rounds else "")
        )
        left = advice.actions_left(self.battle)[0]
        return text if state.outcome else f"{text}  ·  {counted(left, 'action')} left"

    def _show_cards(self, other: str | None = None, animate: bool = False) -> None:
        figures, request = self.battle.state.figures, self.session.request
        side = self.battle.state.active
        upper, lower = (figures.get(card.figure_id or "") for card in self.cards)
        subject = self.chooser.subject
        if subject and (subject.side == side or self.battle.state.phase == "deploy"):
            upper = subject
        elif subject:
            other = other or subject.id
        if upper is None or (request and request.kind == "action" and upper.side != side):
            upper, lower = (
                (lower if lower and lower.side == side and lower.on_map else self._first(side, True)),
                upper,
            )
        if other and other != upper.id:
            lower = figures[other]
        if lower is None or lower is upper:
            lower = self._first(upper.side, False)
        for card, figure in zip(self.cards, (upper, lower), strict=True):
            card.show_figure(self.battle, figure, animate)
        self.roster.select(subject.id if subject else None)
        if subject and subject.on_map:
            self.map.reveal(self.map.grid.bounds(subject.squares))

    def _first(self, side: int, own: bool) -> Figure:
        return min(
            self.battle.state.figures.values(), key=lambda each: ((each.side == side) != own, not each.on_map)
        )

    def _inspect(self, name: str) -> None:
        figure = self.battle.figure(name)
        upper, lower = self.cards
        free = self.chooser.subject is None and figure.side == self.battle.state.active
        if name != upper.figure_id and name != lower.figure_id:
            (upper if free or (lower.isHidden() and self.chooser.subject is None) else lower).show_figure(
                self.battle, figure
            )

    def _pointed(self, square: Square | None) -> None:
        self.notices.dismiss("explained")
        self.chooser.point(square)
        if figure := square and self.battle.figure_at(square):
            self._inspect(figure.id)

    def _previewed(self) -> None:
        self.map.explains_squares = self.chooser.preview.place is None
        self.map.update()

    def _right_clicked(self, square: Square) -> None:
        if self.chooser.preview.turnable:
            self.chooser.turn_base()
        else:
            self.chooser.back()

    def _roster_clicked(self, name: str) -> None:
        figure = self.battle.figure(name)
        if figure.on_map:
            self.map.reveal(self.map.grid.bounds(figure.squares))
        self.chooser.click_figure(figure)
        self.map.setFocus()

    def _reconsidered(self) -> None:
        self.notices.dismiss("refusal")
        self._show_cards()
        self.ask()

    def offer(self, request: Choose) -> Prompt:
        chooser = self.chooser
        asked = chooser.asked or request
        if asked.kind in ACTION_REQUESTS and not chooser.armed:
            return self._offer_actions(request)
        places = sum(bool(option.squares and not option.piece) for option in asked.options)
        listed = [each for each in asked.options if each.piece or not each.squares or places <= FEW_PLACES]
        choices = [self._choice(asked, option) for option in listed if option.key != DECLINE]
        closers = [Choice("Back", chooser.back, "Esc")] if chooser.armed else self.standing_choices(asked)
        if (decline := asked.find(DECLINE)) and asked.kind == "confirm":
            choices.append(Choice(decline.label, partial(chooser.pick, decline), "0"))
        elif decline:
            more = asked.kind == "more_targets"
            closers.append(
                Choice(decline.label, partial(chooser.pick, decline), "Space" if more else "0", primary=more)
            )
        hint = (
            "Click a lit square, or use the arrows and Enter."
            if places
            else "Or click the figure."
            if chooser.figures
            else ""
        )
        text = asked.prompt
        if chooser.armed and chooser.armed.label.casefold() not in text.casefold():
            text = f"{chooser.armed.label}: {text}"
        return Prompt(asked.player, self.session.names[asked.player], text, hint, choices, closers)

    def _choice(self, request: Choose, option: Option) -> Choice:
        label, icon = option.label, None
        if figure := self.battle.state.figures.get(option.piece or ""):
            icon = QIcon(face_icon(piece_of(figure, self.battle.card(figure))))
            if isinstance(request, ChooseTarget):
                label += f"  {percent(request.aim(figure.id).chance)}"
        return Choice(label, partial(self.chooser.pick, option), tip=self._help(option), icon=icon)

    def _help(self, option: Option) -> str:
        figure = self.battle.state.figures.get(option.piece or "") or self.chooser.subject
        return (
            advice.describe(self.battle, self.battle.card(figure), option.about).help
            if figure and option.about
            else ""
        )

    def _offer_actions(self, request: Choose) -> Prompt:
        chooser, text = self.chooser, request.prompt
        ready = [self.battle.figure(name) for name in chooser.ready]
        closers = [
            Choice(
                each.label,
                partial(chooser.pick, each),
                "0" if each.key == DECLINE else "E",
                primary=self._done(ready),
            )
            for each in request.options
            if each.piece is None
        ]
        if (me := chooser.subject) is None:
            icons = (QIcon(face_icon(piece_of(each, self.battle.card(each)))) for each in ready)
            choices = [
                Choice(each.name, partial(chooser.select, each.id), icon=next(icons)) for each in ready
            ]
            return Prompt(
                request.player, self.session.names[request.player], text, "", choices, closers, "to play"
            )
        choices = [
            Choice(each.label, partial(chooser.arm, each), tip=self._help(each)) for each in chooser.actions()
        ]
        if request.kind == "action":
            closers.insert(0, Choice("Back", chooser.back, "Esc"))
            ways = [
                "click a lit square to move" * bool(chooser.places),
                "click a target to attack" * bool(chooser.figures),
            ]
            text = f"{me.name}: {', '.join(filter(None, ways))}{', or ' * any(ways)}choose an action."
            if not any(ways) and (reason := why_spent(self.battle, me) or advice.why_idle(self.battle, me)):
                text = reason
        return Prompt(
            request.player, self.session.names[request.player], text, "", choices, closers, "to play"
        )

    def _done(self, ready: list[Figure]) -> bool:
        return not advice.actions_left(self.battle)[0] or all(why_spent(self.battle, each) for each in ready)

    def key_pressed(self, event: QKeyEvent) -> bool:
        key, asked = event.key(), self.chooser.asked
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            if stops := self.chooser.stops():
                step = 1 if key == Qt.Key.Key_Tab else -1
                at = stops.index(self.map.pointer) if self.map.pointer in stops else -1 if step > 0 else 0
                self.map.jump_to(stops[(at + step) % len(stops)])
        elif key == Qt.Key.Key_R:
            self.chooser.turn_base()
        elif key == Qt.Key.Key_I:
            self._explain()
        elif key == Qt.Key.Key_C:
            self._expand(self.cards[self._pointing_at_lower()])
        elif key == Qt.Key.Key_0 and asked and (decline := asked.find(DECLINE)):
            self.chooser.pick(decline)
        else:
            return False
        return True

    def _explain(self) -> None:
        """What the tooltips say, for those who play by keyboard."""
        if "explained" in self.notices.texts or (square := self.map.pointer) is None:
            self.notices.dismiss("explained")
            return
        figure = self.battle.figure_at(square)
        powers = advice.powers(self.battle, figure) if figure else ()
        lines = [f"{each.name}: {each.help}" for each in powers if each.kind != "special"]
        self.notices.show("explained", "\n".join([self.map.describe(square), *lines]))

    def _pointing_at_lower(self) -> bool:
        piece = self.map.piece_at(self.map.pointer)
        return piece is not None and piece.id == self.cards[1].figure_id

    def worth_watching(self, request: Request) -> bool:
        return request.kind in ("action", "roll", "follow_up")

    def concessions(self) -> dict[int, Answer]:
        sides = enumerate(self.battle.state.sides)
        return {n: edits.as_answer(edits.Concede(n)) for n, side in sides if not side.conceded}

    def call_time(self) -> None:
        # Not while there is something to redo, which a new answer would throw away.
        if self.session.request is None or self.battle.state.time_called or self.session.match.can_redo:
            return
        if self.session.answer(Edit(edits.as_answer(edits.CallTime()).change, joined=True)):
            self.notices.show("time", "Time. The game ends when this round has been played out.", "warning")
