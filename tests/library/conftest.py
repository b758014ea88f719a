from functools import partial

import pytest

from dialtable.library.store import Library
from tests.library import files


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture
def load(tmp_path):
    return partial(files.load, tmp_path)
