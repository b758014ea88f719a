"""The dice wizard's profiles, one JSON file each."""

import hashlib
import re
from pathlib import Path

from dialtable.errors import BadInput
from dialtable.storage.files import Damaged, Newer, read_versioned, set_aside
from dialtable.storage.home import home
from dialtable_hardware.dice.ports import same_device
from dialtable_hardware.dice.profile import (
    LARGEST_FILE,
    VERSION,
    DiceProfile,
    Port,
    read_profile,
    write_profile,
)
from dialtable_hardware.errors import HardwareError


def _path(name: str) -> Path:
    # The hash keeps apart names that a file system would not, such as "Tower" and "tower?".
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return home() / "dice" / f"{slug or 'dice'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}.json"


def save_profile(profile: DiceProfile) -> Path:
    """Store it, replacing any of the same name unless a newer Dialtable wrote that."""
    if not profile.name.strip():
        raise BadInput("Give the dice profile a name.")
    path = _path(profile.name)
    try:
        _make_way(path)
    except Newer:
        raise BadInput(
            f"A newer Dialtable saved a profile called {profile.name}. Use another name."
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    write_profile(path, profile)
    return path


def _make_way(path: Path) -> None:
    if path.exists():
        try:
            read_versioned(path, VERSION, LARGEST_FILE)
            read_profile(path)
        except (Damaged, HardwareError):
            set_aside(path)


def delete_profile(name: str) -> None:
    _path(name).unlink(missing_ok=True)


def stored_profiles() -> tuple[list[DiceProfile], list[str]]:
    """The profiles, last saved first, and a message for each file that cannot be used."""
    found, problems = [], []
    for path in (home() / "dice").glob("*.json"):
        try:
            found.append((read_profile(path), path.stat().st_mtime_ns))
        except (HardwareError, OSError) as error:
            problems.append(str(error))
    return [profile for profile, _ in sorted(found, key=lambda pair: -pair[1])], problems


def profile_for(port: Port, profiles: list[DiceProfile]) -> DiceProfile | None:
    """The first for this device, preferring one made on the very same port."""
    alike = [(p.port.device != port.device, p) for p in profiles if p.port and same_device(p.port, port)]
    return min(alike, key=lambda pair: pair[0])[1] if alike else None
