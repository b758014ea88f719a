"""Which code a ring's tracks spell, and how strong the evidence is.

Evidence is modelled on a log-likelihood ratio: the ring shows this code wherever it is in view, against
there being no ring. Cover comes in arcs, and a cape often hides the inner track alone, so each stretch is
taken as whole, as outer track only, or as covered, whichever fits best after paying for each change.
The weights and spreads were fitted to ray-traced frames.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dialtable_hardware.camera.rings import ANGLES, SAMPLES, Tracks
from dialtable_hardware.markers.arrays import Floats
from dialtable_hardware.markers.codes import MIDDLE_MM, RINGS, SECTORS

# Spreads and swings are shares of the picture's contrast.
_SEEN_SPREAD, _COVERED_SPREAD, _STEP_SPREAD = 0.098, 0.55, 0.093
_OUTER_SWING, _INNER_SWING, _RIM_SWING = 1.14, 0.75, 0.89
_OUTER_WEIGHT, _INNER_WEIGHT = 0.7, 0.31
_ARC_COST, _CHANGE_COST, _SAMPLE_COST = 5.0, 2.5, 0.1
# Shares of the paper's brightness, which keep noise in deep shadow from reading as contrast.
_PAIR_FLOOR, _TRACK_FLOOR = 0.144, 0.05

_FINE = 4
_LAP = SAMPLES * _FINE
_BLURS_MM = [tenths / 10 for tenths in range(3, 21)]
_WAYS = np.column_stack([np.ones(SAMPLES), np.cos(ANGLES), np.sin(ANGLES)]).astype(np.float32)
_WAY_PAIRS = (_WAYS[:, :, None] * _WAYS[:, None]).reshape(SAMPLES, 9)
_STIFFNESS = np.diag([1, 4, 4]).astype(np.float32) * 4e-4


@dataclass(frozen=True)
class Decoded:
    """(candidates, shortlist) arrays of each candidate's likeliest codes."""

    rings: Floats
    """Indices into RINGS."""
    evidence: Floats
    degrees: Floats
    """How far the ring is turned, clockwise."""


@dataclass(frozen=True)
class Optics:
    """How this picture shows a collar."""

    blur_mm: float
    contrast: float


def measure_optics(tracks: Tracks) -> Optics:
    """From the plainest candidates, whatever their codes."""
    contrast = _contrast(tracks, _white(tracks))
    strength = np.abs(contrast - _previous(contrast)).mean(1)
    plainest = contrast[strength >= 0.75 * strength.max()]
    roughness, spread = _expected()
    index = np.abs(roughness - _roughness(plainest).mean()).argmin()
    return Optics(_BLURS_MM[index], float(np.clip(plainest.std(1).max() / spread[index], 0.25, 0.85)))


def decode(tracks: Tracks, optics: Optics, shortlists: list[tuple[Floats, int]]) -> Decoded:
    """For each candidate, weigh the likeliest few of each group: (indices into RINGS, how many)."""
    white = _white(tracks)
    contrast = _contrast(tracks, white)
    local = tracks.rim @ _smoother(1.3)
    flicker = ((tracks.rim - local) / (local + _TRACK_FLOOR * white)).clip(-0.5, 0.5)
    signal = contrast - 0.5 * contrast @ _smoother(4.0) + 1.2 * flicker
    matches = _matches(signal)
    best = matches.max(0)
    rings = np.hstack([group[np.argsort(-best[:, group], axis=1)[:, :few]] for group, few in shortlists])
    turns = matches[:, np.arange(len(rings))[:, None], rings].argmax(0)
    code, weight = _aligned(signal[:, None], rings, turns, optics)

    def steps(track: Floats, swing: float) -> Floats:
        return _step_evidence(track, white, code * (swing * optics.contrast), optics)

    whole = (
        _pair_evidence(contrast[:, None], code, weight, optics)
        + _OUTER_WEIGHT * steps(tracks.outer, _OUTER_SWING)
        + _INNER_WEIGHT * steps(tracks.inner, -_INNER_SWING)
    )
    return Decoded(rings, _best_arcs(whole, steps(tracks.rim, _RIM_SWING)), turns * 360 / SAMPLES)


def _previous(values: Floats) -> Floats:
    return np.concatenate([values[..., -1:], values[..., :-1]], axis=-1)


def _white(tracks: Tracks) -> Floats:
    """The brightness of each ring's paper, judged where its tracks differ."""
    weight = (tracks.outer - tracks.inner) ** 2 + 1e-9
    mean = ((tracks.outer + tracks.inner) * weight).sum(1, keepdims=True) / weight.sum(1, keepdims=True)
    return np.asarray(mean + 2e-3)


def _contrast(tracks: Tracks, white: Floats) -> Floats:
    return np.asarray((tracks.outer - tracks.inner) / (tracks.outer + tracks.inner + _PAIR_FLOOR * white))


def _roughness(values: Floats) -> Floats:
    return np.asarray(((values - _previous(values)) ** 2).sum(1) / ((values**2).sum(1) + 1e-6))


@cache
def _templates(blur_mm: float) -> Floats:
    """Every code as a lens would blur it, _FINE times finer than the samples."""
    waves = np.arange(_LAP // 2 + 1)
    centred = np.exp(1j * waves * np.pi * (_FINE - 1) / _LAP)
    soft = _spectra() * np.exp(-0.5 * (waves * blur_mm / MIDDLE_MM) ** 2) * centred
    return np.fft.irfft(soft).astype(np.float32)


@cache
def _spectra() -> Floats:
    return np.fft.rfft(np.repeat([ring.bits for ring in RINGS], 2 * _FINE, axis=1))


@cache
def _laps(blur_mm: float) -> tuple[Floats, Floats]:
    """The templates and their slopes, three laps each and end to end, so that no index needs wrapping."""
    laps = np.tile(_templates(blur_mm), 3)
    return laps.ravel(), (np.roll(laps, -1, 1) - np.roll(laps, 1, 1)).ravel() / 2


def _matches(signal: Floats) -> Floats:
    """(turns, candidates, rings): how well each code fits at each turn. Turning and filtering the signal,
    not the codes, leaves one small product with their plain bits."""
    sectors, turned, bits = _matching()
    spun = (signal @ sectors).T[turned].reshape(SECTORS, -1)
    return np.asarray((spun.T @ bits).reshape(SAMPLES, len(signal), len(RINGS)))


@cache
def _matching() -> tuple[Floats, Floats, Floats]:
    sharpen = _smoother(0.7) @ (np.eye(SAMPLES) - 0.7 * _smoother(4.0))
    sectors = (sharpen + np.roll(sharpen, -1, axis=1)).astype(np.float32)
    turned = (2 * np.arange(SECTORS)[:, None] + np.arange(SAMPLES)) % SAMPLES
    return sectors, turned, np.array([ring.bits for ring in RINGS], np.float32).T.copy()


@cache
def _expected() -> tuple[Floats, Floats]:
    """For each blur, how rough and how strong a whole ring's signal is."""
    plain = [_templates(blur)[:, ::_FINE] for blur in _BLURS_MM]
    return np.array([_roughness(one).mean() for one in plain]), np.array([one.std() for one in plain])


@cache
def _smoother(samples: float) -> Floats:
    apart = np.abs(np.arange(SAMPLES) - np.arange(SAMPLES)[:, None])
    distance = np.minimum(apart, SAMPLES - apart) / samples
    kernel = np.where(distance < 4, np.exp(-0.5 * distance**2), 0)
    return np.asarray(kernel / kernel.sum(0), np.float32)


def _aligned(signal: Floats, rings: Floats, turns: Floats, optics: Optics) -> tuple[Floats, Floats]:
    """Each code slid to fit, and where it does: a centre slightly out stretches one side of the ring."""
    laps, slopes = _laps(optics.blur_mm)
    phase = (_LAP // 2 - turns * _FINE) % _LAP + _LAP // 2
    at = start = (rings * 3 * _LAP + phase)[..., None] + np.arange(SAMPLES) * _FINE
    slide = np.zeros(start.shape, np.float32)
    for _ in range(2):
        code, slope = laps.take(at), slopes.take(at)
        weight = np.maximum((signal * code).reshape(-1, SAMPLES) @ _smoother(2.5), 0).reshape(at.shape) ** 2
        gain = _gain(weight, signal, code).clip(0.2, 2)
        steep = weight * gain * slope
        normal = ((steep * gain * slope) @ _WAY_PAIRS).reshape(*rings.shape, 3, 3) + _STIFFNESS
        step = np.linalg.solve(normal, ((steep * (signal - gain * code)) @ _WAYS)[..., None])[..., 0]
        slide += step.clip(-8, 8) @ _WAYS.T
        at = start + np.rint(slide).astype(np.intp)
    return laps.take(at), weight


def _gain(weight: Floats, seen: Floats, code: Floats) -> Floats:
    weighted = weight * code
    fitted, whole = (np.einsum("crs,crs->cr", weighted, one)[..., None] for one in (seen, code))
    return np.asarray(fitted / (whole + 1e-6))


def _pair_evidence(contrast: Floats, code: Floats, weight: Floats, optics: Optics) -> Floats:
    """From the contrast between the tracks. Neighbouring samples are alike, so only what is new counts."""
    error = contrast - _gain(weight, contrast, code).clip(0.7 * optics.contrast, 1) * code
    seen = _log_density(error - 0.54 * _previous(error), _SEEN_SPREAD * optics.contrast, 5)
    covered = _log_density(contrast - 0.8 * _previous(contrast), _COVERED_SPREAD * optics.contrast, 3)
    return np.asarray(seen - covered)


def _step_evidence(track: Floats, white: Floats, code: Floats, optics: Optics) -> Floats:
    """From the steps along one track, which a shadow does not change."""
    before = _previous(track)
    seen = ((track - before) / (track + before + _TRACK_FLOOR * white))[:, None]
    before = _previous(code)
    expected = (code - before) / np.maximum(2 + code + before, 0.2)
    spread = _STEP_SPREAD * optics.contrast
    shown = _log_density(seen - expected, spread + 0.124 * np.abs(expected), 5)
    return np.asarray(shown - _log_density(seen, spread, 3))


def _log_density(error: Floats, spread: Floats | float, freedom: int) -> Floats:
    """Student's t, whose long tails forgive the edge of a limb."""
    tail = np.log(1 + (error / spread) ** 2 / freedom)
    return np.asarray(-(freedom + 1) / 2 * tail - np.log(spread, dtype=np.float32))


def _best_arcs(whole: Floats, outer_only: Floats) -> Floats:
    """The most that any choice of arcs adds up to, a sector at a time."""
    gains = np.stack([whole, outer_only]).reshape(2, -1, SAMPLES) - _SAMPLE_COST
    gains = np.ascontiguousarray((gains[..., ::2] + gains[..., 1::2]).transpose(2, 0, 1))
    best = np.zeros(gains.shape[2], np.float32)
    inside = np.full(gains.shape[1:], -_ARC_COST, np.float32)
    for gain in gains:
        inside = np.maximum(np.maximum(inside, inside[::-1] - _CHANGE_COST), best - _ARC_COST) + gain
        best = np.maximum(best, np.maximum(inside[0], inside[1]))
    return best.reshape(whole.shape[:2])
