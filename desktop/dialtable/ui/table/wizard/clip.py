"""A button that records the camera, for a bug report."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from dialtable.ui import widgets
from dialtable.ui.notices import Notices
from dialtable.ui.table.wizard.feed import Feed
from dialtable.ui.table.wizard.step import ask_path
from dialtable_hardware.camera.thread import LONGEST_CLIP_SECONDS, Camera


class ClipButton(QWidget):
    def __init__(self, feed: Feed, notices: Notices) -> None:
        super().__init__()
        self._feed, self._notices = feed, notices
        self._recording: Camera | None = None
        self.button = widgets.button("", self._pressed, "flat", "record-rec")
        self.button.setToolTip(widgets.tip("Save what the camera sees, to send with a bug report."))
        self.setLayout(widgets.row(self.button))
        self._limit = QTimer(self, singleShot=True, interval=round(LONGEST_CLIP_SECONDS * 1000))
        self._limit.timeout.connect(self._stop)
        feed.closing.connect(self._stop)
        feed.status_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.button.setText("Stop recording" if self._recording else "Record a clip…")
        self.button.setEnabled(self._feed.live or self._recording is not None)

    def _pressed(self) -> None:
        if self._recording:
            self._stop()
        elif (path := ask_path(self, "Record a clip", "dialtable-clip.avi")) and (
            camera := self._feed.camera
        ):
            self._recording = camera
            self._feed.switching.run(lambda: camera.start_recording(path), failed=self._failed)
            self._limit.start()
            self._refresh()

    def _stop(self) -> None:
        camera, self._recording = self._recording, None
        self._limit.stop()
        if camera:
            self._feed.switching.run(camera.stop_recording, self._saved, self._failed)
        self._refresh()

    def _saved(self, path: Path | None) -> None:
        if path:
            self._notices.show("clip", f"Saved the clip as {path}.", seconds=8)

    def _failed(self, why: str) -> None:
        self._notices.show("clip", why, "error")
        self._stop()
