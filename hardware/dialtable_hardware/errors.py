"""The one error that the hardware layer raises on purpose."""


class HardwareError(Exception):
    """A device, picture or profile cannot be used. The message is one line, written for a player."""
