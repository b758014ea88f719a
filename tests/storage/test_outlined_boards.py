import json
from pathlib import Path

import pytest

from dialtable.errors import BadInput
from dialtable.storage.outlined_boards import path_of, store_board, stored_board

SAMPLE = (Path(__file__).parent / "samples" / "outlined-board-1.json").read_text(encoding="utf-8")


def put(text, encoding="utf-8"):
    path_of("league").parent.mkdir(parents=True, exist_ok=True)
    path_of("league").write_text(text, encoding=encoding)


def changed(**fields):
    return json.dumps(json.loads(SAMPLE) | fields)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_and_stored_again_unchanged(encoding):
    assert stored_board("league") is None
    put(SAMPLE, encoding)
    board = stored_board("league")
    assert (len(board.outlines), board.collars["Darkseid"], board.device.address) == (14, 5, "Desk cam")
    store_board("other", board)
    assert stored_board("other") == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:500], "not a usable outlined board"),
        (changed(outlines={"Atlantis": [[0, 0], [1, 1]]}), "outline of Atlantis is damaged"),
        (changed(collars={"Batman": 3, "Cyborg": 3}), "a collar of its own"),
        (changed(collars={"Batman": 70}), "a collar of its own"),
        (changed(corners=[[138, 90], [1116, 75], [2**31, 623], [146, 638]]), "far outside the picture"),
        (changed(art="AAAA"), "picture of the board is damaged"),
        (changed(size_mm=[0, 500]), "200 to 990 mm"),
        (changed(picture_size=[0, 0]), "size is damaged"),
        (changed(corners=[[0, 0]] * 4), "corners"),
    ],
    ids=range(9),
)
def test_damage_is_named(text, cause):
    put(text)
    with pytest.raises(BadInput, match=cause):
        stored_board("league")


def test_a_newer_file_is_neither_used_nor_replaced():
    put(SAMPLE)
    board = stored_board("league")
    put(newer := changed(version=2))
    for act in (lambda: stored_board("league"), lambda: store_board("league", board)):
        with pytest.raises(BadInput, match="newer Dialtable"):
            act()
    assert path_of("league").read_text(encoding="utf-8") == newer
