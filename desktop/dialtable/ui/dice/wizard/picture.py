"""A camera's picture, with the tray's area and the dice that were read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dialtable.ui import drawing, theme
from dialtable_hardware.dice.profile import WHOLE_FRAME, Area

if TYPE_CHECKING:
    from dialtable_hardware.dice.tray.reading import Die
    from dialtable_hardware.markers.arrays import Picture

_DRAG = 12  # pixels; anything smaller is a click


class TrayPicture(QWidget):
    marked = Signal(object)  # an Area
    clicked = Signal(float, float)  # in the area's pixels

    def __init__(self, *, markable: bool) -> None:
        super().__init__()
        self.area: Area = WHOLE_FRAME
        self.dice: Sequence[Die] = ()
        self._image = QImage()
        self._markable = markable
        self._from: QPointF | None = None
        self._dragged: Area | None = None
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("The tray's picture")
        if markable:
            self.setCursor(Qt.CursorShape.CrossCursor)

    def show_frame(self, frame: "Picture | None") -> None:
        self._image = QImage()
        if frame is not None:
            high, wide = frame.shape[:2]
            pixels = frame.tobytes()
            self._image = QImage(pixels, wide, high, wide * 3, QImage.Format.Format_BGR888).copy()
        self.update()

    def place(self, area: Area = WHOLE_FRAME) -> QRectF:
        """Where this part of the frame is drawn."""
        size = QSizeF(self._image.size()).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        wide, high = size.width(), size.height()
        corner = QPointF(self.width() - wide, self.height() - high) / 2
        left, top, right, bottom = area
        return QRectF(
            corner + QPointF(left * wide, top * high), corner + QPointF(right * wide, bottom * high)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._markable and not self._image.isNull():
            self._from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from is None:
            return
        whole = self.place()
        box = (
            QRectF(self._from, event.position()).normalized().intersected(whole).translated(-whole.topLeft())
        )
        self._dragged = None
        if min(box.width(), box.height()) > _DRAG:
            left, right = (min(1.0, max(0.0, x / whole.width())) for x in (box.left(), box.right()))
            top, bottom = (min(1.0, max(0.0, y / whole.height())) for y in (box.top(), box.bottom()))
            self._dragged = left, top, right, bottom
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        start, area, self._from, self._dragged = self._from, self._dragged, None, None
        if area:
            self.marked.emit(area)
        elif start is not None and self.place(self.area).contains(start):
            at = (start - self.place(self.area).topLeft()) * self._image.width() / self.place().width()
            self.clicked.emit(at.x(), at.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with drawing.painting(self) as painter:
            drawing.box(painter, drawing.grown(whole, -0.5), 6, theme.NIGHT, drawing.pen(theme.LINE))
            if self._image.isNull():
                drawing.glyph(painter, drawing.around(whole.center(), 26), "camera-off-outline", theme.FAINT)
            else:
                self._paint_tray(painter)

    def _paint_tray(self, painter: QPainter) -> None:
        frame, tray = self.place(), self.place(self._dragged or self.area)
        painter.drawImage(frame, self._image)
        outside = QPainterPath()
        outside.addRect(frame)
        outside.addRect(tray)
        drawing.shape(painter, outside, theme.colour(theme.ART.NIGHT, 0.6))
        drawing.box(painter, drawing.grown(tray, -1), 0, None, drawing.pen(theme.ART.GOLD, 2))
        scale = frame.width() / self._image.width()
        for die in () if self._dragged else self.dice:
            centre, reach = tray.topLeft() + QPointF(die.x, die.y) * scale, die.size * scale * 0.8
            drawing.disc(painter, centre, reach, None, drawing.pen(theme.ART.REACH, 2))
            words = "?" if die.cocked else str(die.face)
            drawing.outlined_text(
                painter, centre - QPointF(0, reach + 11), words, theme.font(20, 700), "white"
            )
