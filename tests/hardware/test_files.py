import os

import pytest

from dialtable_hardware.files import replace_file


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(pipe, b"kit")
        assert (reader.read(), pipe.is_fifo()) == (b"kit", True)


def test_a_folder_is_named_and_left_with_no_litter(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match="folder"):
        replace_file(folder, b"kit")
    assert list(tmp_path.rglob("*")) == [folder]


def test_a_read_only_file_is_left_as_it_is(tmp_path):
    (path := tmp_path / "kit.pdf").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        replace_file(path, b"new")
    assert path.read_bytes() == b"old"
