"""Why Qt cannot start, found out before it is asked to. Nothing here imports Qt.

Qt aborts the process when a platform plugin fails, and blames xcb-cursor whichever library is missing.
"""

import ctypes
import os
import platform
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from dialtable.errors import BadInput

_MODULES = ("Gui", "Widgets", "Svg")
# Debian names a package after its library, but for these.
_DEBIAN = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0", "libz.so.1": "zlib1g"}
_ARCH = {  # by the start of the library's name; the first that fits wins
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libxcb": "libxcb",
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libX11": "libx11",
    "libdbus": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
    "libglib": "glib2",
    "libgthread": "glib2",
    "libwayland": "wayland",
}


def missing_libraries(platform_plugin: str) -> list[str]:
    """The system libraries that Qt needs for "xcb", "wayland" or "offscreen" and that do not load."""
    spec = find_spec("PySide6")
    if sys.platform != "linux" or spec is None or spec.origin is None:
        return []
    qt = Path(spec.origin).parent / "Qt"
    files = [qt / "lib" / f"libQt6{module}.so.6" for module in _MODULES]
    files += (qt / "plugins" / "platforms").glob(f"libq{platform_plugin}*.so")
    return sorted({name for file in files if file.exists() for name in unloadable(file)})


def unloadable(library: Path) -> list[str]:
    """What keeps one shared library from loading."""
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        first = Path(str(error).partition(":")[0]).name
    else:
        return []
    # The loader stops at the first missing library; ldd lists them all.
    try:
        listing = subprocess.run(
            ["ldd", str(library)],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C"},
            timeout=20,
            check=False,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        listing = ""
    return sorted(set(re.findall(r"(\S+) => not found", listing))) or [first]


def install_command(libraries: list[str], families: list[str]) -> str | None:
    """For a system of these os-release `families`, or None if we do not know its package manager."""
    rpm_names = " ".join(f"'{name}()(64bit)'" for name in libraries)
    for family in families:
        if family in ("debian", "ubuntu"):
            return "sudo apt install " + " ".join(dict.fromkeys(map(_debian_package, libraries)))
        if family in ("fedora", "rhel"):
            return f"sudo dnf install {rpm_names}"
        if family == "suse":
            return f"sudo zypper install {rpm_names}"
        if family == "arch":
            return "sudo pacman -S " + " ".join(dict.fromkeys(map(_arch_package, libraries)))
    return None


def _debian_package(library: str) -> str:
    stem, _, version = library.lower().partition(".so.")
    return _DEBIAN.get(library, stem + ("-" if stem[-1].isdigit() else "") + version)


def _arch_package(library: str) -> str:
    fitting = (package for start, package in _ARCH.items() if library.startswith(start))
    return next(fitting, library.partition(".so")[0].lower())


def _families() -> list[str]:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return [release["ID"], *release.get("ID_LIKE", "").split()]


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _problem(plugin: str) -> str | None:
    if missing := missing_libraries(plugin):
        command = install_command(missing, _families())
        advice = f"Install them with: {command}" if command else "Install them with your package manager."
        return f"the window needs system libraries that do not load: {', '.join(missing)}. {advice}"
    if plugin == "xcb" and not _display_answers():
        return f"the window cannot open: the display {os.environ.get('DISPLAY', '')!r} does not answer"
    return None


def check() -> None:
    """Raise BadInput, with the cure, unless one of the platform plugins that Qt will try can start."""
    if find_spec("PySide6") is None:
        raise BadInput("the window needs PySide6. Install it with: python -m pip install PySide6")
    if sys.platform != "linux":
        return
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        plugins = [each.partition(":")[0] for each in chosen.split(";")]
    else:
        displays = {"xcb": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        plugins = [plugin for plugin, variable in displays.items() if os.environ.get(variable)]
    if not plugins:
        raise BadInput("the window needs a desktop, and neither DISPLAY nor WAYLAND_DISPLAY is set")
    problems = []
    for plugin in plugins:
        if (problem := _problem(plugin)) is None:
            return
        problems.append(problem)
    raise BadInput(problems[0])
