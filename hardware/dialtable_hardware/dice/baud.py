"""Finds the speed at which a device's bytes are text."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from dialtable_hardware.dice.decoder import Decoder
from dialtable_hardware.dice.lines import JUNK
from dialtable_hardware.dice.observations import Line, Roll
from dialtable_hardware.dice.ports import Link, PortError, SerialLink
from dialtable_hardware.dice.profile import DiceProfile, Port

RATES = (115200, 9600, 57600, 38400, 19200, 230400, 74880, 4800)  # the commonest first
_CONVINCING = 6  # characters of text, with no noise after them


def find_baud(
    port: Port,
    *,
    ask: str | None = None,
    trying: Callable[[int], None] = lambda _: None,
    stop: threading.Event | None = None,
    seconds: float = 3.0,
    connect: Callable[[str, int], Link] = SerialLink,
) -> int | None:
    """Listens at each rate while the player keeps rolling; None if no rate gave text, or on `stop`.

    It blocks, for long enough at each rate that a board reset by the opening can start. Raises PortError.
    """
    stop = stop or threading.Event()
    for baud in RATES:
        if stop.is_set():
            break
        trying(baud)
        try:
            with closing(connect(port.device, baud)) as link:
                if _is_text(link, ask, seconds, stop):
                    return baud
        except PortError as error:
            if error.state != "failed" or baud == RATES[0]:  # not every adapter has every rate
                raise
    return None


def _is_text(link: Link, ask: str | None, seconds: float, stop: threading.Event) -> bool:
    began = asked = time.monotonic()
    decoder, text = Decoder(DiceProfile(), lambda _: None, began), 0
    while (now := time.monotonic()) - began < seconds:
        if stop.is_set():
            return False
        if ask is not None and now - asked > seconds / 4:
            link.write(f"{ask}\r\n".encode())
            asked = now
        for seen in decoder.feed(link.read(), now):
            if isinstance(seen, Roll) or decoder.host.heard is not None:
                return True
            if isinstance(seen, Line):
                # A boot loader may speak at this rate and the program after it at another.
                text = 0 if JUNK in seen.text else text + len(seen.text)
    return text >= _CONVINCING and JUNK not in decoder.unfinished
