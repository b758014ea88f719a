"""Names for the arrays that pass between NumPy and OpenCV, whose stubs do not keep element types."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]
"""Eight-bit pixels: grey, BGR or BGRA."""

Floats = NDArray[Any]
Mask = NDArray[Any]
