"""A board with no grid, outlined on one ray-traced picture and read in others."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from dialtable_hardware.camera.boards import Board, art_of
from dialtable_hardware.camera.files import read_picture
from dialtable_hardware.camera.outlines import Places, Whereabouts
from dialtable_hardware.camera.position import Position, Sight, Sighting
from dialtable_hardware.camera.tracker import Tracker
from dialtable_hardware.errors import HardwareError

FRAMES = Path(__file__).parent / "frames"
SIZE_MM = (952, 533)
CORNERS = ((138, 90), (1116, 75), (1125, 623), (146, 638))


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


PLACES = Places(
    {
        "Metropolis": box(102, 158, 203, 225),
        "Gotham City": box(235, 136, 337, 203),
        "Atlantis": box(330, 227, 432, 294),
        "Markovia": box(464, 67, 565, 134),
        "Themyscira": box(464, 185, 565, 252),
        "Apokolips": box(25, 424, 127, 491),
    }
)


def frame(name):
    return read_picture(FRAMES / f"{name}.jpg")


@pytest.fixture(scope="module")
def board():
    return Board.seen(SIZE_MM, CORNERS, (1280, 720), art_of(frame("board-empty"), CORNERS))


def read(board, picture, markers):
    tracker = Tracker(board, markers)
    for tick in range(3):
        tracker.feed(picture, tick * 0.3)
    collars = PLACES.layout(tracker.position).collars
    return [now.places for now in collars.values() if now.sight is Sight.SEEN]


@pytest.mark.parametrize("turned", [False, True])
def test_minis_are_found_after_the_camera_is_knocked_or_the_board_turned_round(board, turned):
    picture = cv2.rotate(frame("board-knocked"), cv2.ROTATE_180) if turned else frame("board-knocked")
    assert read(board, picture, range(1, 6)) == [("Gotham City",)] * 3 + [("Apokolips",), ("Themyscira",)]


def test_half_covered_collars_are_read_off_any_grid_by_another_camera(board):
    found = read(board, frame("board-crowded"), range(6, 11))
    assert found == [("Metropolis",)] * 3 + [("Atlantis",), ("Markovia",)]


def test_another_map_is_not_taken_for_the_board(board):
    tracker = Tracker(board, [1])
    assert tracker.feed(frame("before"), 0) is None
    assert "not in view" in tracker.trouble


def test_only_the_board_is_kept_of_the_picture(board):
    kept = cv2.imdecode(np.frombuffer(board.art, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert kept[:40].max() == kept[:, :80].max() == 0


@pytest.mark.parametrize(
    ("size", "corners", "picture", "cause"),
    [
        ((1500, 533), CORNERS, "board-empty", "200 to 990 mm"),
        (SIZE_MM, (CORNERS[0], CORNERS[2], CORNERS[1], CORNERS[3]), "board-empty", "in order"),
        (SIZE_MM, box(100, 100, 400, 270), "board-empty", "too small"),
        (SIZE_MM, CORNERS, None, "shows too little"),
    ],
)
def test_a_board_that_cannot_be_followed_is_refused(size, corners, picture, cause):
    seen = frame(picture) if picture else np.full((720, 1280, 3), 90, np.uint8)
    with pytest.raises(HardwareError, match=cause):
        Board.seen(size, corners, (1280, 720), art_of(seen, corners))


def test_a_base_that_could_be_in_either_of_two_places_is_given_both():
    # Square C1 runs from 76 to 114 mm.
    places = Places({"west": box(0, 0, 90, 40), "east": box(100, 0, 200, 40)})
    sightings = tuple(Sighting(n, Sight.SEEN, (c, 0), ((c, 0),)) for n, c in enumerate((1, 2, 7), 1))
    layout = places.layout(Position(0, sightings, covered=frozenset({(1, 0)})))
    assert list(layout.collars.values()) == [
        Whereabouts(Sight.SEEN, ("west",), under_hand=True),
        Whereabouts(Sight.SEEN, ("west", "east")),
        Whereabouts(Sight.SEEN, ()),
    ]
    assert layout.covered == {"west"}
