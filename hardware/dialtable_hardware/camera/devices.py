"""The computer's cameras, by name."""

import sys
from collections import Counter
from dataclasses import dataclass

import cv2


@dataclass(frozen=True)
class CameraInfo:
    name: str
    """Unique in one listing. Store this: indexes change when cameras are plugged in."""
    index: int
    """For `source_for` and `Webcam`."""


def list_cameras() -> list[CameraInfo]:
    """Opens none of them. On Windows each is listed for DirectShow too, which often opens faster."""
    backends = {
        "win32": {cv2.CAP_MSMF: "", cv2.CAP_DSHOW: " (DirectShow)"},
        "darwin": {cv2.CAP_AVFOUNDATION: ""},
    }.get(sys.platform, {cv2.CAP_V4L2: ""})
    cameras = []
    names: Counter[str] = Counter()
    for backend, suffix in backends.items():
        try:
            # It loads system frameworks, whose absence should cost only the names.
            from cv2_enumerate_cameras import enumerate_cameras

            devices = enumerate_cameras(backend)
        except (ImportError, OSError, NotImplementedError, TypeError):
            # It trips over None when Media Foundation will not start, as on Windows N.
            continue
        for device in sorted(devices, key=lambda one: one.index):
            name = f"{device.name or 'Camera'}{suffix}"
            names[name] += 1
            cameras.append(
                CameraInfo(name if names[name] == 1 else f"{name} {names[name]}", backend + device.index)
            )
    return cameras
