"""The one error that the hardware layer raises on purpose."""


class HardwareError(Exception):
    """A device, picture or profile cannot be used. The message is one line, written for a player."""


def sentence(error: Exception | str) -> str:
    """An error's message as it should stand alone on screen. A file's name or an address is not touched."""
    text = str(error)
    if text.partition(" ")[0].isalpha():
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?")) or "://" in text.rpartition(" ")[2] else f"{text}."
