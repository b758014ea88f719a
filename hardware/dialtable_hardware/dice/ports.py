"""Finding and opening serial ports, and saying plainly why that failed."""

import errno
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import serial
from serial.tools.list_ports import comports

from dialtable_hardware.dice.observations import ClosedState
from dialtable_hardware.dice.profile import Port
from dialtable_hardware.errors import HardwareError

POLL = 0.02  # the longest that a read waits

if sys.platform == "win32":
    _FAULTS: tuple[type[Exception], ...] = (OSError,)
else:
    import grp
    import termios

    _FAULTS = (OSError, termios.error)


class PortError(HardwareError):
    def __init__(self, state: ClosedState, message: str) -> None:
        super().__init__(message)
        self.state = state


class Link(Protocol):
    """An open connection. Reading and writing raise PortError once it is gone."""

    def read(self) -> bytes:
        """Whatever has arrived, as soon as anything has; nothing after a short wait."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class _Serial(serial.Serial):
    """Pseudo-terminals and some USB gadgets have no modem lines, and refuse to set them."""

    def _update_dtr_state(self) -> None:
        with suppress(OSError):
            super()._update_dtr_state()  # type: ignore[misc]

    def _update_rts_state(self) -> None:
        with suppress(OSError):
            super()._update_rts_state()  # type: ignore[misc]


class SerialLink:
    def __init__(self, device: str, baud: int) -> None:
        self._device = device
        try:
            # DTR stays on: a Pico says nothing without it.
            self._port = _Serial(device, baud, timeout=POLL, write_timeout=0.05, exclusive=True)
        except (ValueError, OverflowError, NotImplementedError):
            raise PortError("failed", f"{device} cannot be opened at {baud} baud.") from None
        except _FAULTS as error:
            raise _explain(device, error) from None

    def read(self) -> bytes:
        try:
            return self._port.read(max(1, self._port.in_waiting))
        except _FAULTS:
            raise self._gone() from None

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException:
            pass  # a device need not read what we send
        except _FAULTS:
            raise self._gone() from None

    def close(self) -> None:
        # Closing would otherwise wait for unsent bytes that nobody may ever take.
        with suppress(*_FAULTS):
            if self._port.out_waiting:
                self._port.reset_output_buffer()
        with suppress(*_FAULTS):
            self._port.close()

    def _gone(self) -> PortError:
        return PortError(
            "unplugged",
            f"{self._device} was unplugged, or another program took it. Waiting for it to return.",
        )


def _explain(device: str, error: Exception) -> PortError:
    # On Windows pyserial gives no number, only the text of the cause; there, "denied" means in use.
    number, text = getattr(error, "errno", None), str(error)
    if "Cannot configure" in text:  # Windows opened it, so no "denied" in this text means that it is busy.
        return PortError("failed", f"{device} is not a serial port, or its driver refused the settings.")
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return PortError("missing", f"{device}: no such port. {missing_advice()}")
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return PortError(
            "busy", f"{device} is in use by another program. Close any serial monitor that has it open."
        )
    if number in (errno.EACCES, errno.EPERM):
        return PortError("denied", f"{device}: permission denied. {_group_advice(device)}")
    if number == errno.EISDIR or "Could not configure" in text:
        return PortError("failed", f"{device} is not a serial port.")
    return PortError("failed", f"{device} cannot be opened: {os.strerror(number) if number else text}.")


def _group_advice(device: str) -> str:
    if sys.platform != "win32":
        with suppress(OSError, KeyError):
            group = grp.getgrgid(Path(device).stat().st_gid)
            if group.gr_gid == 0:
                return f"It belongs to the group {group.gr_name}; a udev rule can give it to dialout."
            return f"Join its group with `sudo usermod -aG {group.gr_name} $USER`, then log out and in again."
    return "Ask an administrator for access to it."


def missing_advice() -> str:
    """What to try when the device is not among the ports."""
    advice = "Check that it is plugged in, with a cable that carries data."
    if sys.platform == "linux":
        advice += (
            " BRLTTY, the braille service, can claim USB serial adapters; it can be told to leave this one."
        )
    return advice


def list_ports() -> list[Port]:
    """USB devices first, since a dice device is one."""
    try:
        found = comports()
    except (OSError, TypeError, ValueError):
        return []  # pyserial trips over a device that is pulled out while it is being described
    ports = [
        Port(
            p.device,
            # Windows ends each description with the port's name.
            p.product or ("" if p.description == "n/a" else p.description.removesuffix(f" ({p.device})")),
            p.vid,
            p.pid,
            p.serial_number,
        )
        for p in found
    ]
    return sorted(ports, key=lambda port: (port.vid is None, port.device))


def just_plugged_in(before: Collection[Port], now: Sequence[Port]) -> list[Port]:
    return [port for port in now if port not in before]


def identify(device: str) -> Port:
    """The listed port with this name, or a link to it; else a port known by that name alone."""
    return next(
        (port for port in list_ports() if _true_name(port.device) == _true_name(device)), Port(device)
    )


def _true_name(device: str) -> str:
    if sys.platform == "win32":
        # There `realpath` opens what it is given, and opening a port can reset the board on it.
        return device.removeprefix("\\\\.\\").upper()
    # macOS has two names for each port, and lists only the second.
    return os.path.realpath(device).replace("/dev/tty.", "/dev/cu.")


def same_device(one: Port, other: Port) -> bool:
    """As far as can be told: cheap adapters of one make all look alike."""
    if one.vid is None or other.vid is None:
        return _true_name(one.device) == _true_name(other.device)
    return (one.vid, one.pid, one.serial_number) == (other.vid, other.pid, other.serial_number)


class Connector:
    """Opens one device, again and again, under whatever name it has now."""

    def __init__(self, port: Port, baud: int) -> None:
        self._port = port
        self._baud = baud
        self._twins: list[Port] = []  # look-alikes that were plugged in beside it

    def __call__(self) -> Link:
        if self._port.vid is None:
            link = SerialLink(self._port.device, self._baud)
            if (known := identify(self._port.device)).vid is None:
                return link
            self._port, alike = known, [port for port in list_ports() if same_device(port, known)]
        else:
            alike = [port for port in list_ports() if same_device(port, self._port)]
            self._twins = [port for port in self._twins if port in alike]
            chosen = self._choose([port for port in alike if port not in self._twins])
            link, self._port = SerialLink(chosen.device, self._baud), chosen
        self._twins = [port for port in alike if port.device != self._port.device]
        return link

    def _choose(self, ports: list[Port]) -> Port:
        ports = [port for port in ports if port.device == self._port.device] or ports
        if not ports:
            raise PortError("missing", f"{self._port.label} is not plugged in. {missing_advice()}")
        if len(ports) > 1:
            names = ", ".join(port.device for port in ports)
            raise PortError(
                "ambiguous", f"Several devices look like the dice tower ({names}). Choose its port."
            )
        return ports[0]
