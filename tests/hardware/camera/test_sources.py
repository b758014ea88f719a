"""Webcams are stood in for, since a test machine has none. The stream is a real one, served locally."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from dialtable_hardware.camera import devices, sources
from dialtable_hardware.camera.devices import CameraInfo, list_cameras
from dialtable_hardware.camera.sources import CameraFault, CameraState, Stream, VideoFile, Webcam, source_for


@pytest.mark.parametrize(
    ("where", "kind"),
    [
        (0, Webcam),
        (" 2", Webcam),
        ("rtsp://phone.invalid/live", Stream),
        ("clip.avi", VideoFile),
        ("C://a.avi", VideoFile),
    ],
)
def test_what_the_player_typed_picks_the_source(where, kind):
    assert isinstance(source_for(where), kind)


class Driver:
    """A webcam that gives 1080p only if MJPG is asked for after the size."""

    def __init__(self, opens=True, frames=100):
        self.opens, self.frames, self.last, self.released = opens, frames, None, False

    def isOpened(self):
        return self.opens

    def set(self, setting, value):
        self.last = setting

    def read(self):
        self.frames -= 1
        shape = (1080, 1920, 3) if self.last == cv2.CAP_PROP_FOURCC else (480, 640, 3)
        return (True, np.zeros(shape, np.uint8)) if self.frames >= 0 else (False, None)

    def release(self):
        self.released = True


@pytest.fixture
def plug(monkeypatch, tmp_path):
    def plug_in(driver):
        monkeypatch.setattr(cv2, "VideoCapture", lambda index: driver)
        monkeypatch.setattr(sources, "device_path", lambda index: tmp_path / "video0")
        monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="linux"))
        return Webcam(0).frames()

    return plug_in


def fault(frames):
    with pytest.raises(CameraFault) as caught:
        list(frames)
    return caught.value.state


def test_the_other_order_of_settings_is_tried(plug):
    assert list(islice(plug(Driver()), 25))[-1].shape == (1080, 1920, 3)


def test_unplugging_releases_the_device(plug):
    driver = Driver(frames=30)
    assert fault(plug(driver)) is CameraState.LOST
    assert driver.released


def test_absent_busy_and_denied_are_told_apart(plug, tmp_path, monkeypatch):
    assert fault(plug(Driver(opens=False))) is CameraState.LOST
    (tmp_path / "video0").touch()
    assert fault(plug(Driver(opens=False))) is CameraState.BUSY
    assert fault(plug(Driver(frames=0))) is CameraState.BUSY
    monkeypatch.setattr(sources, "os", SimpleNamespace(access=lambda *_: False, R_OK=4, W_OK=2))
    assert fault(plug(Driver(opens=False))) is CameraState.DENIED


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lists each camera for two backends")
def test_cameras_of_one_make_get_distinct_names(monkeypatch):
    found = [SimpleNamespace(index=index, name="C920") for index in (2, 0)]
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda backend: found)
    assert [(one.name, one.index % 100) for one in list_cameras()] == [("C920", 0), ("C920 2", 2)]


class Phone(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = cv2.imencode(".jpg", np.full((120, 160, 3), 200, np.uint8))[1].tobytes()
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n".encode()
        self.wfile.write((head + jpeg + b"\r\n") * 30)

    def log_message(self, *_):
        pass


def test_a_phones_stream_is_read_and_its_end_is_a_lost_camera(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            frames = Stream(f"http://127.0.0.1:{server.server_port}/video").frames()
            assert next(frames).mean() == pytest.approx(200, abs=3)
            assert fault(frames) is CameraState.LOST
        finally:
            server.shutdown()


def test_windows_lists_directshow_cameras_when_media_foundation_will_not_start(monkeypatch):
    def listing(backend):
        return list(None if backend == cv2.CAP_MSMF else [SimpleNamespace(index=0, name="C920")])

    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", listing)
    assert list_cameras() == [CameraInfo("C920 (DirectShow)", cv2.CAP_DSHOW)]
