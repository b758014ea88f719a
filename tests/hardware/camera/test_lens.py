from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from dialtable_hardware.camera.files import read_picture
from dialtable_hardware.camera.lens import LensCalibrator, board_picture, write_board
from dialtable_hardware.errors import HardwareError

PHOTOS = sorted((Path(__file__).parent / "charuco").glob("*.jpg"))


@pytest.mark.parametrize("mirrored", [False, True])
def test_real_photos_give_about_opencvs_published_lens(mirrored):
    calibrator = LensCalibrator()
    for path in PHOTOS:
        photo = read_picture(path)
        assert calibrator.add(cv2.flip(photo, 1) if mirrored else photo).accepted
    lens = calibrator.solve()
    # Four similar views constrain a lens weakly.
    assert lens.focal * 320 == pytest.approx(454.6, rel=0.08)
    assert lens.error_px == pytest.approx(0.182, abs=0.05)


def test_a_known_barrel_lens_is_recovered():
    matrix, bend = np.array([[700, 0, 479.5], [0, 700, 269.5], [0, 0, 1]]), np.array([-0.2, 0, 0, 0])
    pixels = np.dstack(np.meshgrid(np.arange(960), np.arange(540))).astype(np.float32)
    rays = cv2.undistortPoints(pixels.reshape(-1, 1, 2), matrix, bend).reshape(540, 960, 2)
    board = cv2.GaussianBlur(cv2.copyMakeBorder(board_picture(6), *[60] * 4, 0, value=255), (0, 0), 1)
    rng, calibrator = np.random.default_rng(1), LensCalibrator()
    for x in np.linspace(-650, 650, 10):
        turn = cv2.Rodrigues(rng.uniform(-0.45, 0.45, 3))[0]
        origin = np.array([x, rng.uniform(-60, 60), 1450]) - turn @ (300, 396, 0)
        source = cv2.perspectiveTransform(rays, np.linalg.inv(np.column_stack([turn[:, :2], origin])))
        calibrator.add(cv2.remap(board, source, None, cv2.INTER_LINEAR, borderValue=160))
    lens = calibrator.solve()
    assert lens.focal * 480 == pytest.approx(700, rel=0.02)
    assert lens.k1 == pytest.approx(-0.2, abs=0.03)


def test_a_repeated_or_empty_picture_is_not_counted_and_too_few_are_refused():
    calibrator, photo = LensCalibrator(), read_picture(PHOTOS[0])
    assert [calibrator.add(one).accepted for one in (photo, photo, photo * 0)] == [True, False, False]
    assert not calibrator.ready
    with pytest.raises(HardwareError, match="there are 1"):
        calibrator.solve()


def test_a_board_that_was_never_tipped_is_refused():
    calibrator, board = LensCalibrator(), board_picture(3)
    for left in range(20, 700, 110):
        frame = np.full((540, 960), 255, np.uint8)
        frame[100:436, left : left + 240] = board
        assert calibrator.add(cv2.GaussianBlur(frame, (0, 0), 0.7)).accepted
    with pytest.raises(HardwareError, match="tip the board"):
        calibrator.solve()


def test_the_printed_board_is_read(tmp_path):
    write_board(tmp_path / "board.pdf", "letter")
    with closing(pypdfium2.PdfDocument(tmp_path / "board.pdf")) as document:
        assert LensCalibrator().add(document[0].render(scale=1.5).to_numpy()[..., :3].copy()).accepted
