"""The camera wizard's profiles, one JSON file each."""

import hashlib
import unicodedata
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from dialtable.errors import BadInput
from dialtable.storage.files import Newer, read_stored, store
from dialtable.storage.home import home
from dialtable_hardware.camera.calibration import Calibration

VERSION = 1
LARGEST = 100_000  # bytes
LONGEST_NAME = 60


class Device(Struct, frozen=True):
    kind: Literal["webcam", "stream", "practice"]
    address: str = ""
    """A webcam's name, since its number changes from day to day, or a stream's URL."""


class CameraProfile(Struct, frozen=True):
    name: str
    device: Device
    calibration: Calibration
    version: int = VERSION


def name_key(name: str) -> str:
    """Names with the same key are one profile."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def _path(name: str) -> Path:
    digest = hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()
    return home() / "cameras" / f"camera-{digest[:12]}.json"


def _read(path: Path) -> CameraProfile:
    return read_stored(
        path, "camera profile", VERSION, LARGEST, lambda data: msgspec.convert(data, CameraProfile)
    )


def _files() -> list[Path]:
    return sorted((home() / "cameras").glob("*.json"))


def stored_profiles() -> tuple[list[CameraProfile], list[str]]:
    """The profiles by name, and a message for each file that cannot be used."""
    found: dict[str, CameraProfile] = {}
    problems = []
    for path in _files():
        try:
            profile = _read(path)
        except BadInput as error:
            problems.append(str(error))
            continue
        # A copy made by hand gives way to the file that saving writes.
        if path == _path(profile.name) or name_key(profile.name) not in found:
            found[name_key(profile.name)] = profile
    return [found[key] for key in sorted(found)], problems


def save_profile(profile: CameraProfile) -> None:
    """Store it, replacing any of the same name unless a newer Dialtable wrote that."""
    if not 0 < len(profile.name.strip()) <= LONGEST_NAME:
        raise BadInput(f"Give the profile a name of up to {LONGEST_NAME} letters.")
    try:
        store(_path(profile.name), msgspec.json.format(msgspec.json.encode(profile)), _read)
    except Newer:
        raise BadInput(
            f"A newer Dialtable saved a profile called {profile.name}. Use another name."
        ) from None


def delete_profile(name: str) -> None:
    for path in _files():
        try:
            if name_key(_read(path).name) == name_key(name):
                path.unlink()
        except BadInput:
            continue
        except OSError as error:
            raise BadInput(f"{path} could not be deleted ({error.strerror}).") from None
