"""Fitting a view to clues of unequal worth: anchors, dragged corners, grid lines and map art."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from dialtable_hardware.camera.view import Lens, View
from dialtable_hardware.errors import HardwareError
from dialtable_hardware.markers.arrays import Floats
from dialtable_hardware.markers.layout import MapSize


@dataclass(frozen=True)
class Clues:
    """Groups of map points and where they were seen. A group is believed or doubted as a whole."""

    points: Floats
    """(groups, n, 2) millimetres."""
    pixels: Floats
    weights: Floats
    """(groups, m, 2n): takes a group's errors in millimetres to m errors in standard deviations."""


def point_clues(points: Floats, pixels: Floats, error_mm: float) -> Clues:
    return Clues(points[:, None], pixels[:, None], np.tile(np.eye(2) / error_mm, (len(points), 1, 1)))


def _distortion_prior(lens: Lens | None) -> tuple[Floats, Floats]:
    if lens:
        return np.array([lens.k1 / lens.focal**2, lens.k2 / lens.focal**4]), np.array([0.03, 0.007])
    return np.array([-0.02, 0.0]), np.array([0.06, 0.01])


def first_view(size: MapSize, picture_size: tuple[int, int], lens: Lens | None, clues: Clues) -> View:
    """A rough view through the clues, to start a fit from."""
    lens = lens if lens and lens.suits(picture_size) else None
    blank = View(size, picture_size, np.zeros(10), lens)
    matrix, _ = cv2.findHomography(
        blank.to_metres(clues.points.reshape(-1, 2)), blank.to_units(clues.pixels.reshape(-1, 2))
    )
    if matrix is None or abs(np.linalg.det(matrix)) < 1e-4:
        raise HardwareError("those points do not outline a map")
    return replace(blank, terms=np.append(matrix.ravel()[:8], _distortion_prior(lens)[0]))


def fit(view: View, clues: list[Clues]) -> tuple[View, list[Floats]]:
    """The view that best explains the clues, and each group's misfit in standard deviations."""
    usual, spread = _distortion_prior(view.lens)
    prior = np.diag(np.append(np.full(8, 1e-6), spread**-2))
    to_errors = [_pixel_weights(view, clue) for clue in clues]
    settled = False
    # Tolerance narrows, so that a poor start is forgiven and a wrong clue ends up ignored.
    for tolerance in (30.0, 8.0, 3.0, 2.0, 2.0):
        if settled:
            break
        normal, pull = prior.copy(), prior @ (np.append(view.terms[:8], usual) - view.terms)
        settled = True
        for clue, weights in zip(clues, to_errors, strict=True):
            errors = _errors(view, clue, weights)
            # With no clue far out there is nothing to ignore, and one more step is enough.
            settled &= bool(np.abs(errors).max() < 2.5)
            slopes = weights @ view.slopes(clue.points.reshape(-1, 2)).reshape(len(weights), -1, 10)
            trusted = (slopes / (1 + (errors**2).mean(1) / tolerance**2)[:, None, None]).reshape(-1, 10)
            normal += trusted.T @ slopes.reshape(-1, 10)
            pull += trusted.T @ errors.ravel()
        view = replace(view, terms=view.terms + np.linalg.solve(normal, pull))
    misfits = [np.sqrt((_errors(view, *pair) ** 2).mean(1)) for pair in zip(clues, to_errors, strict=True)]
    return replace(view, covariance=np.linalg.inv(normal)), misfits


def _pixel_weights(view: View, clue: Clues) -> Floats:
    groups, count, _ = clue.points.shape
    to_mm = np.linalg.inv(view.stretch(clue.points.reshape(-1, 2)) + np.eye(2) * 1e-9).reshape(
        groups, count, 2, 2
    )
    weights = np.einsum("gmni,gnij->gmnj", clue.weights.reshape(groups, -1, count, 2), to_mm)
    return np.asarray(weights.reshape(clue.weights.shape))


def _errors(view: View, clue: Clues, weights: Floats) -> Floats:
    return np.asarray(
        (weights @ (clue.pixels - view.project(clue.points)).reshape(len(weights), -1, 1))[..., 0]
    )
