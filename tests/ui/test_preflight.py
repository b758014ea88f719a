import os
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from dialtable.errors import BadInput
from dialtable.ui import preflight

linux = pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheels need system libraries only on Linux")


def dialtable(*words, **environment):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QPA" not in name}
    command = [sys.executable, "-m", "dialtable", *words]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True, timeout=120)


@pytest.fixture
def broken_qt(tmp_path):
    """A PySide6 whose offscreen plugin wants two libraries that no system has."""
    real, fake = Path(PySide6.__file__).parent / "Qt", tmp_path / "PySide6" / "Qt"
    (fake / "plugins" / "platforms").mkdir(parents=True)
    (fake.parent / "__init__.py").write_text("raise SystemExit('Qt was imported')", encoding="utf-8")
    (fake / "lib").symlink_to(real / "lib")
    plugin = (real / "plugins/platforms/libqoffscreen.so").read_bytes()
    plugin = plugin.replace(b"libQt6Gui.so.6\0", b"libnotgui.so.6\0").replace(
        b"libQt6Core.so.6\0", b"libnotcore.so.6\0"
    )
    (fake / "plugins/platforms/libqoffscreen.so").write_bytes(plugin)
    return tmp_path


def test_nothing_is_missing_where_qt_runs():
    assert preflight.missing_libraries("offscreen") == []


@linux
def test_every_missing_library_is_named_before_qt_is_imported(broken_qt):
    path = os.pathsep.join([str(broken_qt), *sys.path])
    result = dialtable(QT_QPA_PLATFORM="offscreen", PYTHONPATH=path)
    assert result.returncode == 2
    assert "libnotcore.so.6, libnotgui.so.6. Install them with" in result.stderr
    assert len(result.stderr.splitlines()) == 1


@linux
def test_no_desktop_is_said_plainly(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(BadInput, match="needs a desktop"):
        preflight.check()


@pytest.mark.parametrize(
    ("families", "command"),
    [
        (["linuxmint", "ubuntu"], "sudo apt install libegl1 libdbus-1-3 libxcb-icccm4 libxkbcommon-x11-0"),
        (["arch"], "sudo pacman -S libglvnd dbus xcb-util-wm libxkbcommon-x11"),
        (["nixos"], None),
    ],
)
def test_the_install_command_suits_the_system(families, command):
    missing = ["libEGL.so.1", "libdbus-1.so.3", "libxcb-icccm.so.4", "libxkbcommon-x11.so.0"]
    assert preflight.install_command(missing, families) == command


def test_a_damaged_save_on_the_command_line_gives_one_line(tmp_path):
    (save := tmp_path / "evening.dialtable").write_text("not a game", encoding="utf-8")
    result = dialtable(str(save), QT_QPA_PLATFORM="offscreen", PYTHONPATH=os.pathsep.join(sys.path))
    assert result.returncode == 2
    assert "evening.dialtable" in result.stderr
    assert "Traceback" not in result.stderr
