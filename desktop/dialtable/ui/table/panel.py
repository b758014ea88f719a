"""The game page's Table tab: the camera's state, every difference, the collars, and table play's settings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QFileDialog, QGridLayout, QSpinBox, QWidget

from dialtable.table import collars
from dialtable.ui import widgets
from dialtable.ui.table.controller import TableController
from dialtable.ui.table.dials import DialReminders
from dialtable.ui.table.prompts import Prompts
from dialtable.ui.table.view import TableView
from dialtable_hardware.camera.calibration import sentence
from dialtable_hardware.camera.thread import LONGEST_CLIP_SECONDS
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers import codes

SETTINGS = {
    "table_sounds": "Sounds",
    "screen_dials_only": "Screen dials only (no reminders)",
    "live_picture": "Live picture in the table view",
}


class TablePanel(QWidget):
    def __init__(self, controller: TableController, stop: Callable[[], object]) -> None:
        super().__init__()
        self._controller, self._page = controller, controller.page
        self._prompts = Prompts(controller, self)
        self.dials = DialReminders(controller)
        self._page.left.insertWidget(1, self.dials)
        self.view: TableView | None = None
        self.status, self.differences = widgets.label(wrap=True), widgets.label("", "warning", wrap=True)
        self.numbers: dict[str, QSpinBox] = {}
        self._collars = QGridLayout()
        self._collars.setColumnStretch(1, 1)
        self._collars.setVerticalSpacing(3)
        self.settings = {name: self._setting(name, words) for name, words in SETTINGS.items()}
        self.record = widgets.button("Record a clip…", self._toggle_recording, icon="record-rec")
        self._clip = QTimer(self, singleShot=True, interval=round(LONGEST_CLIP_SECONDS * 1000))
        self._clip.timeout.connect(self._finish_clip)
        if not controller.sounds.available:
            self.settings["table_sounds"].setText("Sounds (no audio output was found)")
        link = widgets.button("Link by placing", controller.fit_collars)
        self.setLayout(
            widgets.column(
                widgets.label(controller.rig.name, "name", wrap=True),
                self.status,
                widgets.button("Table view", self.open_view, "primary", "monitor"),
                self.differences,
                widgets.label("Collars", "heading"),
                self._collars,
                widgets.row(link, widgets.button("Print with names…", self._choose_kit)),
                widgets.label("Settings", "heading"),
                *self.settings.values(),
                widgets.row(self.record, widgets.button("Stop the camera", stop)),
                widgets.STRETCH,
                margin=10,
            )
        )
        self._tab = widgets.scrolling(self)
        self._page.add_panel(self._tab, "Table")
        controller.changed.connect(self._show)
        self._show()

    def remove(self) -> None:
        self._clip.stop()
        self._prompts.remove()
        self.dials.hide()
        self.dials.deleteLater()
        if self.view:
            self.view.close()
        self._page.panels.removeTab(self._page.panels.indexOf(self._tab))
        self._tab.deleteLater()

    def open_view(self) -> None:
        if self.view is None:
            self.view = TableView(self._controller, self)
        self.view.present()

    def _setting(self, name: str, words: str) -> QCheckBox:
        box = QCheckBox(words)
        box.clicked.connect(partial(self._toggle, name))
        return box

    def _toggle(self, name: str, _checked: bool = False) -> None:
        self._controller.toggle(name)

    def _list_figures(self) -> None:
        table, self.numbers = self._collars, {}
        widgets.clear(table)
        for line, (name, figure) in enumerate(self._page.battle.state.figures.items()):
            box = self.numbers[name] = QSpinBox(maximum=max(codes.MARKERS))
            box.setSpecialValueText("none")
            box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            box.setAccessibleName(f"{figure.name}'s collar")
            box.setFixedWidth(64)
            box.editingFinished.connect(partial(self._typed, name))
            table.addWidget(widgets.SideBadge(figure.owner, 18), line, 0)
            table.addWidget(widgets.label(figure.name, wrap=True), line, 1)
            table.addWidget(box, line, 2)

    def _typed(self, name: str) -> None:
        box, steward = self.numbers.get(name), self._controller.steward
        if box and box.value() != steward.links.get(name, 0):
            self._controller.link(self._page.battle.figure(name), box.value() or None)
            box.setValue(steward.links.get(name, 0))

    def _show(self) -> None:
        controller = self._controller
        self.status.setText(controller.status.message if controller.status else "")
        widgets.set_look(self.status, "good" if controller.tracking else "warning")
        self.differences.setText("\n".join(each.text for each in controller.steward.verdict.differences))
        self.differences.setVisible(bool(self.differences.text()))
        if self.numbers.keys() != self._page.battle.state.figures.keys():
            self._list_figures()
        for name, box in self.numbers.items():
            if not box.hasFocus():
                with QSignalBlocker(box):
                    box.setValue(controller.steward.links.get(name, 0))
        for name, check in self.settings.items():
            check.setChecked(getattr(self._page.session.settings.values, name))

    def _choose_kit(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save the kit", "collars.pdf", "PDF (*.pdf)")[0]:
            self._attempt(partial(self.print_kit, Path(name)))

    def print_kit(self, path: Path) -> None:
        """Give every figure a collar, and write this map's kit with their names on."""
        from dialtable_hardware.markers.printing import write_pdf

        controller, battle = self._controller, self._page.battle
        links = collars.free_links(
            battle, controller.steward.links, self._page.session.settings.values.collars
        )
        names = {marker: battle.figure(name).name for name, marker in links.items()}
        letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        write_pdf(path, controller.tracker.size, "letter" if letter else "a4", sorted(names), names)
        controller.set_links(links)
        self._page.notices.show(
            "kit", f"Print {path.name} at actual size. Its collars are linked.", seconds=8
        )

    def _toggle_recording(self) -> None:
        if self._clip.isActive():
            self._finish_clip()
        elif name := QFileDialog.getSaveFileName(self, "Record a clip", "table.avi", "Videos (*.avi)")[0]:
            self._attempt(partial(self.start_clip, Path(name)))

    def start_clip(self, path: Path) -> None:
        self._controller.camera.start_recording(
            path if path.suffix.lower() == ".avi" else Path(f"{path}.avi")
        )
        self._clip.start()
        self.record.setText("Stop recording")

    def _finish_clip(self) -> None:
        self._clip.stop()
        self.record.setText("Record a clip…")
        self._attempt(self._close_clip)

    def _close_clip(self) -> None:
        if path := self._controller.camera.stop_recording():
            size = self._controller.tracker.size
            text = (
                f'The clip is saved. To replay it: dialtable scan "{path}" --map {size.columns}x{size.rows}'
            )
            self._page.notices.show("clip", text)

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except HardwareError as error:
            self._page.notices.show("table problem", sentence(str(error)), "error")
        except OSError as error:
            self._page.notices.show(
                "table problem", f"{error.filename or 'A file'}: {error.strerror}", "error"
            )
