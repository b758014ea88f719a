"""The one error that the hardware layer raises on purpose."""


class HardwareError(Exception):
    """A device, picture or profile cannot be used. The message is one line, written for a player."""


def sentence(message: str) -> str:
    """An error's message as it should stand alone on screen."""
    return message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))
