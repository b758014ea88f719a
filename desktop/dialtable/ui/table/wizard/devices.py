"""From a camera as a profile stores it to a source of pictures."""

import re
from urllib.parse import urlsplit

import cv2

from dialtable.errors import BadInput
from dialtable.storage.camera_profiles import Device
from dialtable_hardware.camera import devices
from dialtable_hardware.camera.sources import CameraFault, CameraState, Frames, FrameSource, Stream, Webcam

PRACTICE = Device("practice")
EXAMPLE_ADDRESS = "http://192.168.1.20:8080/video"
_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


class NamedWebcam:
    """Looked up at each connection, because a webcam that is plugged in again may get another number."""

    may_repeat = False

    def __init__(self, name: str) -> None:
        self.name = name

    def frames(self) -> Frames:
        index = next((each.index for each in devices.list_cameras() if each.name == self.name), None)
        if index is None:
            raise CameraFault(CameraState.LOST, f"{self.name} is not connected. Plug it in.")
        yield from Webcam(index).frames()


def real_source(device: Device) -> FrameSource:
    """Call on the main thread, the only one from which macOS will ask the player for permission."""
    if device.kind == "stream":
        return Stream(stream_at(device.address).address)
    # Permission covers all cameras, and asking for one that cannot exist spares the wait for one to open.
    Webcam(cv2.CAP_AVFOUNDATION + 99).ask_permission()
    return NamedWebcam(device.address)


def stream_at(typed: str) -> Device:
    """Raises BadInput. Phone apps often show their address without its http://."""
    address = typed.strip()
    if "://" not in address:
        address = f"http://{address}"
    try:
        parts = urlsplit(address)
        sound = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"\s", address):
        raise BadInput(f"That is not a stream's address. It should look like {EXAMPLE_ADDRESS}")
    return Device("stream", parts.geturl())


def device_name(device: Device) -> str:
    """Never the whole of an address, which may hold a password."""
    if device.kind == "stream":
        return f"Camera at {urlsplit(device.address).hostname}"
    return device.address if device.kind == "webcam" else "Practice table (simulated)"
