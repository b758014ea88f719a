"""Where frames come from: a webcam, a stream, a video file, or anything else with `frames()`."""

import os
import re
import sys
import time
from collections.abc import Generator
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Protocol

import cv2

from dialtable_hardware.camera import devices
from dialtable_hardware.camera.files import video_frames
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers.arrays import Picture

Frames = Generator[Picture, None, None]

WANTED_SIZE = (1920, 1080)
SLOW_FPS = 12.0
STREAM_TIMEOUT_MS = 5000
_ABSENT = "The camera is not connected. Plug it in."
_BUSY = "The camera is in use. Close the other program that has it, such as a video call."
_STOPPED = "The camera has stopped sending pictures. Check its cable."


class CameraState(StrEnum):
    OPENING = "opening"
    LIVE = "live"
    LOST = "lost"
    FROZEN = "frozen"
    DENIED = "denied"
    BUSY = "busy"
    ENDED = "ended"
    """A video file or other finite source has played to its end. The only state that is not retried."""


class CameraFault(HardwareError):
    def __init__(self, state: CameraState, message: str) -> None:
        super().__init__(message)
        self.state = state


class FrameSource(Protocol):
    @property
    def may_repeat(self) -> bool:
        """True if identical frames are normal. From a real sensor they mean that it has frozen."""

    def frames(self) -> Frames:
        """Connect, and yield BGR frames at their own pace. Raise CameraFault to be called again later."""


def source_for(where: int | str | Path) -> FrameSource:
    """A webcam's index, a stream's address or a video file's path."""
    if isinstance(where, int) or (isinstance(where, str) and re.fullmatch(r"\s*[0-9]{1,4}\s*", where)):
        return Webcam(int(where))
    if isinstance(where, str) and re.match(r"\s*[A-Za-z][A-Za-z0-9+]+://", where):
        return Stream(where.strip())
    return VideoFile(Path(where))


def ask_permission() -> None:
    """Call on the main thread before a webcam's first use: macOS cannot prompt from any other."""
    if sys.platform == "darwin":
        # Permission covers all cameras, and asking for one that cannot exist spares the wait for one to open.
        cv2.VideoCapture(cv2.CAP_AVFOUNDATION + 99).release()


class Webcam:
    may_repeat = False

    def __init__(self, index: int, size: tuple[int, int] = WANTED_SIZE) -> None:
        """As in OpenCV, `index` may have a backend added to it, such as cv2.CAP_DSHOW."""
        self._index, self._size = index, size

    def frames(self) -> Frames:
        capture = cv2.VideoCapture(self._index)
        try:
            if not capture.isOpened():
                raise self._why_not()
            # Uncompressed video is slow, and some drivers heed the request for MJPG in only one order.
            results = []
            for format_first in (True, False):
                results.append((yield from self._trial(capture, format_first)))
                if results[-1] >= (True, self._size[0]):
                    break
            if results[-1] < results[0]:
                self._configure(capture, format_first=True)
            while True:
                yield _read(capture, _STOPPED)
        finally:
            capture.release()

    def _configure(self, capture: cv2.VideoCapture, format_first: bool) -> None:
        compressed = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
        size = [(cv2.CAP_PROP_FRAME_WIDTH, self._size[0]), (cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])]
        for setting, value in compressed + size if format_first else size + compressed:
            capture.set(setting, value)

    def _trial(
        self, capture: cv2.VideoCapture, format_first: bool
    ) -> Generator[Picture, None, tuple[bool, int]]:
        """Pass on a few frames, and return whether they came fast enough, and their width."""
        self._configure(capture, format_first)
        frame = _read(capture, _BUSY, CameraState.BUSY)
        started, count = time.monotonic(), 8
        for _ in range(count):
            yield frame
            frame = _read(capture, _STOPPED)
        return time.monotonic() - started < count / SLOW_FPS, frame.shape[1]

    def _why_not(self) -> CameraFault:
        if sys.platform == "linux":
            device = device_path(self._index % 100)
            if device.exists() and not os.access(device, os.R_OK | os.W_OK):
                return CameraFault(
                    CameraState.DENIED,
                    f"You may not use {device}. Join its group (usually video), then log in again.",
                )
            if device.exists():
                return CameraFault(CameraState.BUSY, _BUSY)
        elif any(camera.index % 100 == self._index % 100 for camera in devices.list_cameras()):
            settings = (
                "System Settings, Privacy & Security" if sys.platform == "darwin" else "Settings, Privacy"
            )
            return CameraFault(
                CameraState.DENIED,
                f"The camera would not open. Allow it in {settings}, Camera, "
                "and close other programs that use it.",
            )
        return CameraFault(CameraState.LOST, _ABSENT)


class NamedWebcam:
    """Found afresh at each connection, since webcams change their numbers when they are replugged."""

    may_repeat = False

    def __init__(self, name: str) -> None:
        self.name = name

    def frames(self) -> Frames:
        index = next((each.index for each in devices.list_cameras() if each.name == self.name), None)
        if index is None:
            raise CameraFault(CameraState.LOST, f"{self.name} is not connected. Plug it in.")
        yield from Webcam(index).frames()


def device_path(index: int) -> Path:
    return Path(f"/dev/video{index}")


class Stream:
    may_repeat = False

    def __init__(self, address: str) -> None:
        self._address = address

    def frames(self) -> Frames:
        limits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
        ]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        try:
            # The address stays out of the message: it may hold a password.
            while True:
                yield _read(
                    capture,
                    "No video comes from that address. Check it, and that the phone's app is running.",
                )
        finally:
            capture.release()


class VideoFile:
    """Plays once, at the speed that it was recorded."""

    may_repeat = True

    def __init__(self, path: Path) -> None:
        self._path = path

    def frames(self) -> Frames:
        started = time.monotonic()
        with closing(video_frames(self._path)) as clip:
            for frame, seconds in clip:
                time.sleep(min(1.0, max(0.0, started + seconds - time.monotonic())))
                yield frame


class Pictures:
    """Repeats whichever picture it was last shown. Showing None is like unplugging it."""

    may_repeat = True

    def __init__(self, picture: Picture | None = None, fps: float = 15.0) -> None:
        self._picture, self._fps = picture, fps

    def show(self, picture: Picture | None) -> None:
        self._picture = picture

    def frames(self) -> Frames:
        while (picture := self._picture) is not None:
            yield picture
            time.sleep(1 / self._fps)
        raise CameraFault(CameraState.LOST, _ABSENT)


def _read(capture: cv2.VideoCapture, message: str, state: CameraState = CameraState.LOST) -> Picture:
    # One damaged frame is no reason to start again.
    for _ in range(3):
        delivered, frame = capture.read()
        if delivered and frame.size:
            return frame
    raise CameraFault(state, message)
