import shutil
import sys

import cv2
import numpy as np
import pytest

from dialtable_hardware.camera import recording
from dialtable_hardware.camera.files import video_frames
from dialtable_hardware.camera.recording import CLIP_FPS, Recorder
from dialtable_hardware.errors import HardwareError

SHADES = range(20, 220, 20)


def grey(shade, size=(161, 121)):
    return np.full((*size[::-1], 3), shade, np.uint8)


def recorded(path, frames=None):
    recorder = Recorder(path)
    for index, frame in enumerate(frames or map(grey, SHADES)):
        recorder.add(frame, 50 + index / CLIP_FPS)
    return recorder


def shades(path):
    return [round(frame.mean() / 10) * 10 for frame, _ in video_frames(path)]


def test_a_clip_of_any_name_holds_each_frame_at_its_time(tmp_path):
    recorded(path := tmp_path / "Zoë の 100%d.avi").close()
    frames, times = zip(*video_frames(path), strict=True)
    assert (shades(path), frames[0].shape) == (list(SHADES), (121, 161, 3))
    assert times == pytest.approx([index / CLIP_FPS for index in range(len(SHADES))], abs=1e-3)


def test_a_reader_that_trusts_the_header_and_index_finds_every_frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recorded(tmp_path / "clip.avi").close()
    capture = cv2.VideoCapture("clip.avi", cv2.CAP_OPENCV_MJPEG)
    assert (capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)) == (CLIP_FPS, len(SHADES))
    assert [round(capture.read()[1].mean()) for _ in SHADES] == list(SHADES)
    capture.release()


def test_a_slow_camera_is_padded_a_long_gap_cut_and_a_new_size_fitted(tmp_path):
    recorder = Recorder(path := tmp_path / "clip.avi")
    for frame, seconds in ((grey(20), 0), (grey(40, (320, 240)), 3 / CLIP_FPS), (grey(60), 600)):
        recorder.add(frame, seconds)
    recorder.close()
    assert shades(path) == [20, 40, 40, 40] + [60] * (CLIP_FPS + 1)


def test_a_clip_that_a_crash_left_unfinished_plays(tmp_path):
    noise = [np.random.default_rng(0).integers(0, 255, (240, 320, 3), np.uint8)] * 5
    recorder = recorded(tmp_path / "clip.avi", noise)
    assert len(shades(shutil.copy(recorder.path, tmp_path / "left.avi"))) >= 4
    recorder.close()


def test_a_clip_that_runs_out_of_room_says_so_and_keeps_its_start(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "LARGEST_CLIP_BYTES", 4000)
    with pytest.raises(HardwareError, match="cut short"):
        recorded(path := tmp_path / "clip.avi").close()
    assert 0 < len(kept := shades(path)) < len(SHADES)
    assert kept == list(SHADES[: len(kept)])


def test_an_earlier_clip_is_replaced_only_by_one_with_pictures(tmp_path):
    recorded(path := tmp_path / "clip.avi").close()
    with pytest.raises(HardwareError, match="no pictures"):
        Recorder(path).close()
    assert shades(path) == list(SHADES)
    recorded(path, [grey(90)]).close()
    assert shades(path) == [90]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
def test_a_name_that_is_not_text_does_not_reach_opencv(tmp_path):
    recorded(path := tmp_path / "caf\udce9.avi").close()
    with pytest.raises(HardwareError, match="rename it"):
        shades(path)
