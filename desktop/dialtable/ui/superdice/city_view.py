"""The city, with who holds each zone and the characters in it."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from dialtable.games.superdice.state import Piece, State
from dialtable.games.superdice.table import Table, occupants
from dialtable.ui import drawing, theme, widgets
from dialtable.ui.motion import Stopwatch, ease
from dialtable.ui.superdice import art, wording
from dialtable.ui.superdice.streets import paint_streets
from dialtable.ui.superdice.surface import Spot, Surface

SLIDE = 0.35  # seconds
_FOOT = 20


class CityView(Surface):
    """One that is `bare` paints no ground, and sits in a panel."""

    def __init__(self, table: Table, state: State, bare: bool = False) -> None:
        super().__init__()
        self.table, self.state, self._bare = table, state, bare
        self.selected: list[str] = []
        self._blocks: dict[str, QRectF] = {}
        self._gap = 0.0
        self._picture: tuple[object, QPixmap] | None = None
        self._from: dict[Spot, QRectF] = {}
        self._watch = Stopwatch(self)
        self.setMinimumSize(220, 200)
        self.setAccessibleName("The city")

    def show_state(self, state: State, animate: bool = False) -> None:
        self.state, self._from = state, self.spots
        self.refresh()
        self._watch.run(SLIDE if animate and self.isVisible() and self._from != self.spots else 0)
        held = (f"{self.table.zone_name(at)}: {self.table.names[by]}" for at, by in state.control.items())
        self.setAccessibleDescription("; ".join(held))

    def lay_out(self) -> None:
        squares = {at: zone.square for at, zone in self.table.zones.items()}
        xs, ys = zip(*squares.values(), strict=True)
        across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        room = drawing.grown(QRectF(self.rect()), -2 if self._bare else -10).adjusted(0, 0, 0, -_FOOT)
        gap = self._gap = min(room.width() / across, room.height() / down) * 0.085
        width, height = (room.width() - gap) / across, (room.height() - gap) / down
        width, height = min(width, height * 1.4), min(height, width * 1.1)
        origin = room.center() - QPointF(width * across - gap, height * down - gap) / 2
        self._blocks = {
            at: QRectF((x - min(xs)) * width, (y - min(ys)) * height, width - gap, height - gap).translated(
                origin
            )
            for at, (x, y) in squares.items()
        }
        self.spots = {Spot("zone", at): rect for at, rect in self._blocks.items()}
        for at, rect in self._blocks.items():
            self._place(occupants(self.state, at), rect)

    def _place(self, pieces: list[Piece], block: QRectF) -> None:
        """Each player's dice begin a row of their own."""
        room = block.adjusted(6, block.height() * 0.23, -6, -block.height() * 0.14)
        groups = [own for player in range(4) if (own := [each for each in pieces if each.owner == player])]
        if not groups:
            return

        def pitch_with(across: int) -> float:
            rows = sum(ceil(len(group) / across) for group in groups)
            return min(room.width() / across, room.height() / rows, block.height() * 0.4)

        across = max(range(10, 0, -1), key=pitch_with)
        pitch = pitch_with(across)
        rows = [group[start : start + across] for group in groups for start in range(0, len(group), across)]
        for y, row in enumerate(rows):
            for x, piece in enumerate(row):
                offset = QPointF(x - (len(row) - 1) / 2, y - (len(rows) - 1) / 2) * pitch
                self.spots[Spot("die", piece.id)] = drawing.around(room.center() + offset, pitch * 0.37)

    def tip(self, spot: Spot) -> str:
        if spot.kind == "zone":
            return widgets.tip(
                wording.about_zone(self.table, self.state, spot.name), self.table.zone_name(spot.name)
            )
        piece = self.state.pieces[spot.name]
        title = f"{self.table.names[piece.owner]}'s {self.table.piece_name(piece)}"
        return widgets.tip(wording.about_die(piece.character, piece.colour, self.table.setup.advanced), title)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, key = QRectF(self.rect()), (self.size(), self.table.city, self.devicePixelRatioF())
        if self._picture is None or self._picture[0] != key:
            self._picture = key, drawing.blank(self.width(), self.height(), self.devicePixelRatioF())
            with drawing.painting(self._picture[1]) as painter:
                paint_streets(painter, self.table.zones, self._blocks, self._gap)
        with drawing.painting(self) as painter:
            if not self._bare:
                drawing.box(
                    painter, whole, 10, drawing.glow(whole.center(), whole.width(), theme.LAMP, theme.SHADOW)
                )
            painter.drawPixmap(0, 0, self._picture[1])
            for at, rect in self._blocks.items():
                self._paint_zone(painter, at, rect)
            pieces = [each for each in self.state.pieces.values() if Spot("die", each.id) in self.spots]
            for piece in pieces:
                self._paint_piece(painter, piece)
            source = "Stand-in city" if self.table.city.stand_in else "Your own city"
            foot = QRectF(0, whole.bottom() - _FOOT - 3, whole.width(), _FOOT)
            drawing.text(painter, foot, f"{source}, played by house rules", theme.font(12, 500), theme.MUTED)

    def _paint_zone(self, painter: QPainter, at: str, rect: QRectF) -> None:
        zone, state, art_shades = self.table.zones[at], self.state, theme.ART
        holder, unit, small = state.control.get(at), rect.height() / 100, rect.width() < 130
        plate = QRectF(rect.x(), rect.y(), rect.width(), max(16, 17 * unit))
        plate = plate if small else plate.adjusted(5 * unit, 5 * unit, -5 * unit, 5 * unit)
        fill, text = (
            theme.colour(art_shades.NIGHT, 0.86),
            plate.adjusted(plate.height() * 0.35, -1, -plate.height(), 0),
        )
        if holder is not None:
            shade = theme.side_colour(holder)
            drawing.box(
                painter, rect, 4 * unit, theme.colour(shade, 0.1), drawing.pen(shade, max(2, 2 * unit))
            )
            fill = theme.colour(shade).darker(230)
        drawing.box(painter, plate, plate.height() / 2, fill)
        if holder is not None:
            centre = QPointF(plate.left() + plate.height() * 0.55, plate.center().y())
            drawing.side_badge(painter, centre, plate.height() * 0.28, holder)
            text.setLeft(plate.left() + plate.height() * 1.05)
        font = theme.font(plate.height() * 0.66, 600, condensed=True)
        drawing.text(painter, text, zone.name, font, art_shades.TEXT, drawing.LEFT)
        value = QPointF(plate.right() - plate.height() / 2, plate.center().y())
        drawing.disc(painter, value, plate.height() * 0.42, art_shades.TEXT)
        bold = theme.font(plate.height() * 0.66, 700, condensed=True)
        drawing.text(
            painter,
            drawing.around(value, 12).translated(0, -1),
            str(self.table.zone_value(at)),
            bold,
            art_shades.NIGHT,
        )
        size, foot = max(10, 8 * unit), QPointF(rect.center().x(), rect.bottom() - max(8, 9 * unit))
        if not small:
            drawing.outlined_text(
                painter,
                QPointF(rect.left() + 13 * unit, foot.y() - 2 * unit),
                at,
                theme.font(size, 600),
                art_shades.SOFT,
            )
        most = rect.width() - (4 if small else 44 * unit)
        if state.battle and state.battle.zone == at:
            art.chip(painter, foot, "BATTLE", art_shades.BAD, art_shades.NIGHT, size, most)
        elif at in state.locked or at in state.locked_next:
            art.chip(painter, foot, "CLOBBERIN'", art_shades.BAD, art_shades.NIGHT, size, most)
        elif zone.hq:
            words, shade = f"HQ · {self.table.names[zone.hq - 1]}", theme.side_colour(zone.hq - 1)
            art.chip(painter, foot, words, shade, art_shades.NIGHT, size, most)
        elif zone.danger:
            art.chip(painter, foot, "DANGER ZONE", art_shades.GOLD, art_shades.NIGHT, size, most)
        if (spot := Spot("zone", at)) in self.lit:
            drawing.box(painter, rect, 4 * unit, theme.colour(art_shades.REACH, 0.13))
        self.mark(painter, spot, drawing.grown(rect, self._gap * 0.25), 5 * unit)

    def _paint_piece(self, painter: QPainter, piece: Piece) -> None:
        spot = Spot("die", piece.id)
        rect = self.spots[spot]
        behind = (self._from.get(spot, rect).center() - rect.center()) * (1 - ease(self._watch.now / SLIDE))
        rect, size = rect.translated(behind), rect.width()
        base, chosen = drawing.grown(rect, size * 0.12).translated(0, size * 0.03), piece.id in self.selected
        shade = theme.side_colour(piece.owner)
        drawing.box(
            painter,
            base,
            size * 0.28,
            theme.ART.GOLD if chosen else theme.colour(shade).darker(170),
            drawing.pen(shade, 1.5),
        )
        spent = self.state.phase == "move" and piece.owner == self.state.active and piece.moved
        with drawing.kept(painter):
            painter.setOpacity(0.55 if spent or piece.stunned else 1)
            art.paint_die(painter, rect, piece.character, piece.colour)
        if not chosen:
            self.mark(painter, spot, drawing.grown(base, 1), size * 0.3)
        badge = rect.topLeft() + QPointF(size, size) * 0.02
        drawing.disc(painter, badge, size * 0.2, theme.ART.NIGHT)
        drawing.side_badge(painter, badge, size * 0.135, piece.owner)
        if chosen or piece.stunned:
            corner = rect.topRight() + QPointF(-size, size) * 0.02
            drawing.disc(painter, corner, size * 0.2, theme.ART.GOLD)
            drawing.glyph(
                painter,
                drawing.around(corner, size * 0.17),
                "check-bold" if chosen else "sleep",
                theme.ART.NIGHT,
            )
