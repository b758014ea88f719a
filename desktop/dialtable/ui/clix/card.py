"""A figure's card: its dial, its values now, and all that it can use."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QToolTip, QWidget

from dialtable.games.clix import advice
from dialtable.games.clix.advice import PowerInfo
from dialtable.games.clix.battle import Battle
from dialtable.games.clix.cards import Card, Click, Level, Special
from dialtable.games.clix.catalog import SLOTS, SPECIAL, display_name
from dialtable.games.clix.dials import NEW_DIAL
from dialtable.games.clix.game import Clix
from dialtable.games.clix.kits import special_id
from dialtable.games.clix.maps import Map
from dialtable.games.clix.powers.capture import captives_of
from dialtable.games.clix.setup import Force, Member, Seat, Setup
from dialtable.games.clix.specials.reading import reading
from dialtable.games.clix.specials.summary import printed_later
from dialtable.games.clix.specials.support import why_manual
from dialtable.games.clix.state import Figure
from dialtable.games.clix.values import Value
from dialtable.ui import drawing, theme, widgets
from dialtable.ui.clix.dial import DialBase, power_colours
from dialtable.ui.clix.pieces import piece_of
from dialtable.ui.clix.strip import DialStrip, powers_in_words

NOT_ENFORCED = "Not enforced: the players apply this themselves."
_STAT_GLYPHS = {"speed": "run-fast", "attack": "sword", "defense": "shield", "damage": "flare"}
_STATUS = {
    "ko": "Knocked out",
    "captive": "Held captive",
    "removed": "Out of the game",
    "sideline": "On the sideline",
}


class Chip(NamedTuple):
    """A power's name in its colour."""

    name: str
    tip: str
    power: str = ""
    manual: bool = False
    countered: bool = False

    @property
    def width(self) -> float:
        return drawing.width_of(self.name, theme.font(13, 600)) + 16 + 17 * self.manual

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        ground, ink = power_colours(self.power)
        with drawing.kept(painter):
            painter.setOpacity(0.5 if self.countered else 1)
            drawing.box(painter, rect, 5, ground or theme.RAISED, drawing.pen(theme.colour(theme.TEXT, 0.2)))
            font = theme.font(13, 600)
            font.setStrikeOut(self.countered)
            room = rect.adjusted(7, -1, -5 - 17 * self.manual, 0)
            drawing.text(painter, room, self.name, font, ink or theme.TEXT, drawing.LEFT)
        if self.manual:
            at = QPointF(rect.right() - 12, rect.center().y())
            drawing.glyph(painter, drawing.around(at, 7), "hand-back-right", ink or theme.GOLD)


def chip_of(info: PowerInfo) -> Chip:
    notes = [info.help, NOT_ENFORCED * (not info.enforced), "It cannot use this now." * info.countered]
    tip = widgets.tip("\n".join(filter(None, notes)), info.name)
    return Chip(info.name, tip, info.id if info.colour else "", not info.enforced, info.countered)


def _gathered(chips: list[Chip]) -> list[Chip]:
    """One chip for a family, such as all of a figure's Improved Movement."""
    families: dict[tuple[str, bool, bool], Chip] = {}
    for chip in chips:
        family, _, member = chip.name.partition(": ")
        key = (family, chip.manual, chip.countered)
        if member and (first := families.get(key)):
            tip = first.tip.removesuffix("</qt>") + "<br>" + chip.tip.removeprefix("<qt>")
            chip = first._replace(name=f"{first.name}, {member}", tip=tip)
        families[key] = chip
    return list(families.values())


def _specials(battle: Battle, card: Card) -> list[tuple[Special, PowerInfo]]:
    return [(each, advice.describe(battle, card, special_id(n))) for n, each in enumerate(card.specials)]


def _special_chip(battle: Battle, card: Card, slot: str) -> Chip:
    """For a slot that shows a special power, which may have several texts or none."""
    infos = [info for special, info in _specials(battle, card) if special.kind == slot]
    name = " / ".join(info.name for info in infos) or "Special power"
    enforced = bool(infos) and all(info.enforced for info in infos)
    return chip_of(
        PowerInfo(SPECIAL, name, "\n".join(info.help for info in infos), "special", "white", enforced)
    )


class Values(QWidget):
    """The four combat values, each with its power, and under them everything else that it can use."""

    ROW = 23

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[tuple[Value, Chip | None]] = ()
        self.others: Sequence[Chip] = ()
        self._chips: list[tuple[QRectF, Chip]] = []
        self._shown: object = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_values(self, rows: Sequence[tuple[Value, Chip | None]], others: Sequence[Chip]) -> None:
        self.rows, self.others = rows, others
        said = (f"{value.stat} {value.worked()} {chip.name if chip else ''}" for value, chip in rows)
        name = ", ".join([*said, *(chip.name for chip in others)])
        shown = (name, [(value.printed, chip) for value, chip in rows], others)
        if shown != self._shown:
            self._shown = shown
            self.setAccessibleName(name)
            self._arrange()

    def _arrange(self) -> None:
        self._chips = [
            (QRectF(134, line * self.ROW + 1, min(chip.width, self.width() - 135), 21), chip)
            for line, (_, chip) in enumerate(self.rows)
            if chip
        ]
        x, y = 1.0, len(self.rows) * self.ROW + 2
        for chip in self.others:
            if x > 1 and x + chip.width > self.width():
                x, y = 1, y + self.ROW
            self._chips.append((QRectF(x, y, min(chip.width, self.width() - 2), 21), chip))
            x += chip.width + 5
        self.setFixedHeight(y + (self.ROW - 1 if self.others else -2))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painting(self) as painter:
            for line, (value, _) in enumerate(self.rows):
                rect = QRectF(0, line * self.ROW, self.width(), self.ROW)
                if line % 2 == 0:
                    drawing.box(painter, rect, 5, theme.colour(theme.TEXT, 0.045))
                at = QPointF(12, rect.center().y())
                drawing.glyph(painter, drawing.around(at, 8), _STAT_GLYPHS[value.stat], theme.MUTED)
                name = value.stat.capitalize()
                drawing.text(
                    painter, rect.adjusted(25, 0, 0, 0), name, theme.font(13), theme.MUTED, drawing.LEFT
                )
                change = value.total - value.printed
                shade = theme.GOOD if change > 0 else theme.BAD if change else theme.TEXT
                number = QRectF(72, rect.top() - 1, 28, self.ROW)
                font = theme.font(21, 700, condensed=True)
                drawing.text(painter, number, str(value.total), font, shade, drawing.RIGHT)
                if change:
                    small = theme.font(14, 500, condensed=True)
                    small.setStrikeOut(True)
                    drawing.text(painter, number.translated(30, 2), str(value.printed), small, theme.MUTED)
            for rect, chip in self._chips:
                chip.paint(painter, rect)

    def explanation_at(self, point: QPointF) -> str:
        for rect, chip in self._chips:
            if rect.contains(point):
                return chip.tip
        if (line := int(point.y() // self.ROW)) in range(len(self.rows)):
            value = self.rows[line][0]
            return widgets.tip(f"Printed {value.printed}. Now {value.worked()}.", value.stat.capitalize())
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.explanation_at(QPointF(event.pos())), self)
            return True
        return super().event(event)


class CardView(QFrame):
    """Shows a figure in a game, or a card as it is printed.

    A `switchable` one offers to switch each automated text to manual, and back.
    """

    switched = Signal(int)  # the text's place on the card

    def __init__(self, switchable: bool = False) -> None:
        super().__init__()
        self._switchable = switchable
        self._recolour: Callable[[], str] | None = None
        self.figure_id: str | None = None
        self.base, self.strip, self.values = DialBase(), DialStrip(), Values()
        self.name, self.standing = widgets.label("", "name"), widgets.label("", "muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.texts = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.texts.setAccessibleName("Card text" * switchable)  # otherwise it is read out as a label
        self.texts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if switchable:
            flags = Qt.TextInteractionFlag
            self.texts.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
            self.texts.linkActivated.connect(lambda link: self.switched.emit(int(link)))
        self.header = widgets.row(self.name, self.standing, spacing=4)
        self.header.setStretch(0, 1)
        self.header.setContentsMargins(2, 0, 6, 0)
        dials = widgets.row(widgets.column(self.base, widgets.STRETCH), self.strip, spacing=5)
        body = widgets.column(dials, self.values, self.texts, widgets.STRETCH, spacing=2)
        body.setContentsMargins(0, 0, 4, 0)
        self._scroll = widgets.scrolling(widgets.holder(body))
        layout = widgets.column(self.header, self._scroll, spacing=1)
        layout.setContentsMargins(8, 4, 3, 5)
        self.setLayout(layout)
        self.setProperty("look", "panel")

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = max(112, min(160, self.width() - 290, self.height() - 220))
        self.base.setFixedSize(size, size)
        self.strip.set_row_height(min(28, (size - 20) // 4))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._recolour:
            self.texts.setText(self._recolour())
        super().changeEvent(event)

    def show_card(self, card: Card, edition: str = "2021", level: int = 0) -> None:
        battle = alone(Force("", (Member(card, level),)), edition)
        figure = next(iter(battle.state.figures.values()))
        figure.effects = ()  # alone, it would count as a theme team
        self.show_figure(battle, figure)

    def show_figure(self, battle: Battle, figure: Figure, animate: bool = False) -> None:
        card = battle.card(figure)
        if figure.name != self.name.text():
            self._scroll.verticalScrollBar().setValue(0)
        self.figure_id = figure.id
        self.name.setText(figure.name)
        self.name.setToolTip(widgets.tip(", ".join(filter(None, (card.real_name, card.set))), figure.name))
        out = figure.status == "ko" or figure.clicks_left <= 0
        health = f"{figure.clicks_left} of {figure.end - figure.start} clicks"
        self.standing.setText(f"{_STATUS.get(figure.status) or health} · {figure.points} pts")
        click = figure.end if out else figure.click
        self.base.show_click(card, piece_of(figure, card), click, figure.end, animate)
        self.strip.show_dial(card, Level(figure.points, figure.start, figure.end), click)
        printed = {power for each in card.dial for power in each.powers} - {"", SPECIAL}
        chips = {power: chip_of(advice.describe(battle, card, power)) for power in printed}
        self.strip.explanations = {power: chip.tip for power, chip in chips.items()}
        self.strip.explanations |= {slot: _special_chip(battle, card, slot).tip for slot in SLOTS}
        if out:
            self.values.show_values((), ())
        else:
            self._show_values(battle, figure, chips)
        window = None if out else card.dial[figure.click]
        self._recolour = partial(
            _texts, battle, card, range(figure.start, figure.end), window, self._switchable
        )
        self.texts.setText(self._recolour())

    def _show_values(self, battle: Battle, figure: Figure, printed: dict[str, Chip]) -> None:
        card, values = battle.card(figure), advice.values(battle, figure)
        window = card.dial[figure.click]
        # A special text has its place below, unless something has countered it.
        infos = [info for info in advice.powers(battle, figure) if info.kind != "special" or info.countered]
        usable = {info.id: chip_of(info) for info in infos}
        rows = []
        for slot in SLOTS:
            power = window.power(slot)
            chip = (
                _special_chip(battle, card, slot)
                if power == SPECIAL
                else usable.get(power) or printed.get(power)
            )
            rows.append((values[slot], chip))
        others = _gathered(
            [
                chip
                for power, chip in usable.items()
                if power not in window.powers and not power.startswith(NEW_DIAL)
            ]
        )
        if (reach := values["range"]).total != reach.printed:
            others.insert(0, Chip(f"Range {reach.total}", widgets.tip(reach.worked(), "Range")))
        states = [
            "Soaring" * figure.soaring,
            f"{figure.tokens} action token{'s' * (figure.tokens > 1)}" * bool(figure.tokens),
            *(f"{name}: {count}" for name, count in figure.counters.items()),
            *(f"Holds {each.name}" for each in captives_of(battle, figure)),
        ]
        self.values.show_values(
            rows, [*(Chip(state, widgets.tip(state)) for state in states if state), *others]
        )


def alone(force: Force, edition: str = "2021") -> Battle:
    """A battle that holds this force and nobody else."""
    nobody = Member(Card("", "", (Click(0, 0, 0, 0),), (Level(0),)))
    game = Clix(Setup(Map("", "", 8, 8), (Seat("", force), Seat("", Force("", (nobody,)))), edition))
    battle = game.battle(game.start())
    battle.state.figures = {name: each for name, each in battle.state.figures.items() if not each.owner}
    return battle


def _shaded(text: str, shade: str = "") -> str:
    lines = html.escape(text).replace("\n", "<br>")
    return f'<span style="color:{shade or theme.MUTED}">{lines}</span>'


def _special(battle: Battle, card: Card, index: int, window: Click | None, switchable: bool) -> str:
    special, info = card.specials[index], advice.describe(battle, card, special_id(index))
    showing = special.kind not in SLOTS or (window and window.powers[SLOTS.index(special.kind)] == SPECIAL)
    about = display_name(special.kind) + f", +{special.points} points" * bool(special.points)
    about += "" if showing else ", not on this click"
    why = why_manual(special, battle.edition)
    mark = _shaded("manual, not\xa0enforced", theme.GOLD) if why else _shaded("automated", theme.GOOD)
    lines = [
        f"<b>{html.escape(info.name)}</b> {_shaded(about)} · {mark}",
        _shaded(special.text, theme.TEXT if showing else theme.MUTED),
    ]
    if not why:
        lines.append(_shaded(f"Read as: {' '.join(reading(special))}", theme.GOOD))
    elif special.script and not special.points:
        lines.append(_shaded(why))
    if switchable and special.script and not special.points:
        lines[-1] += f' <a href="{index}">{"Automate it" if special.manual else "Switch to manual"}</a>'
    return "<br>".join(lines)


def _texts(battle: Battle, card: Card, clicks: range, window: Click | None, switchable: bool) -> str:
    parts = [_special(battle, card, index, window, switchable) for index in range(len(card.specials))]
    parts += map(_shaded, filter(None, (printed_later(card, battle.edition), *card.notes)))
    if words := powers_in_words(card, clicks):
        parts.append("<br>".join(f"{slot.capitalize()}: {_shaded(each)}" for slot, each in words.items()))
    kinds = ("Unique" * card.unique, "Prime" * card.prime, card.role, ", ".join(card.keywords))
    parts.append(_shaded(" · ".join(filter(None, kinds))))
    return "".join(f'<p style="margin:0 2px 5px; font-size:13px">{part}</p>' for part in parts)
