"""The dice wizard's profiles, one JSON file each."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from dialtable.errors import BadInput
from dialtable.storage.files import Newer, read_stored, store
from dialtable.storage.home import home
from dialtable_hardware.dice.ports import same_device
from dialtable_hardware.dice.profile import LARGEST_FILE, VERSION, DiceProfile, Port, encode_profile


def _path(name: str) -> Path:
    # The hash keeps apart names that a file system would not, such as "Tower" and "tower?".
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return home() / "dice" / f"{slug or 'dice'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}.json"


def _read(path: Path) -> DiceProfile:
    return read_stored(
        path, "dice profile", VERSION, LARGEST_FILE, lambda data: msgspec.convert(data, DiceProfile)
    )


def _files() -> list[Path]:
    """Last saved first."""
    dated = []
    for path in (home() / "dice").glob("*.json"):
        with suppress(OSError):
            dated.append((path.lstat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def save_profile(profile: DiceProfile) -> Path:
    """Store it, replacing any of the same name unless a newer Dialtable wrote that."""
    if not profile.name.strip():
        raise BadInput("Give the dice profile a name.")
    path = _path(profile.name)
    try:
        store(path, encode_profile(profile), _read)
    except Newer:
        raise BadInput(
            f"A newer Dialtable saved a profile called {profile.name}. Use another name."
        ) from None
    return path


def delete_profile(name: str) -> None:
    """Under whatever file name: one may have been copied from another computer or a tower."""
    for path in _files():
        with suppress(BadInput):
            if _read(path).name == name:
                path.unlink()


def stored_profiles() -> tuple[list[DiceProfile], list[str]]:
    """The profiles, last saved first, and a message for each file that cannot be used."""
    found: dict[str, DiceProfile] = {}
    problems = []
    for path in _files():
        try:
            profile = _read(path)
        except BadInput as error:
            problems.append(str(error))
        else:
            found.setdefault(profile.name, profile)
    return list(found.values()), problems


def profile_for(port: Port, profiles: list[DiceProfile]) -> DiceProfile | None:
    """The first for this device, preferring one made on the very same port."""
    alike = [(p.port.device != port.device, p) for p in profiles if p.port and same_device(p.port, port)]
    return min(alike, key=lambda pair: pair[0])[1] if alike else None
