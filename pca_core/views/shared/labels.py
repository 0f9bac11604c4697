"""Places labels so that none covers another, a point, or the edge of the chart. All in pixels."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats

_SIDES = {
    "top center": (0, 1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "bottom center": (0, -1),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
_SIDE_STEPS = np.array(list(_SIDES.values()))
# Shifts tried for a label on top of a point, in widths and heights of the label: first straight, then slanting.
_STRAIGHT = [(0, 0), (0, 0.6), (0, -0.6), (0.2, 0), (-0.2, 0), (0, 1.1), (0, -1.1)]
_SLANTING = [(0.3, 0.7), (-0.3, -0.7), (0.3, -0.7), (-0.3, 0.7)]
MARKER = 9
CROWDED = 300  # more points than this are too many for labels to keep clear of, and are drawn small and faint


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) == "Mn":  # a sign above or below another letter
        return 0
    if ord(letter) > 0x2E00:  # Chinese, Japanese and Korean
        return 0.95
    return 0.68 if letter.isupper() or ord(letter) > 0x900 else 0.51  # Indic letters are as wide as capitals


def text_size(label: str, font_size: float) -> Floats:
    """Width and height. A generous guess, since the visitor's browser picks the font."""
    return np.array([sum(map(_letter_width, label)) * font_size + 4, 1.3 * font_size])


@dataclass
class Canvas:
    """A plotting area with equal scales, and the boxes already taken on it."""

    low: Floats
    high: Floats
    pixels_per_unit: Floats
    taken: Floats  # rows of centre x, centre y, half width, half height

    @classmethod
    def around(cls, points: Floats, width: float, height: float, equal: bool = True) -> Canvas:
        """An empty area of this size that holds `points`, (rows, 2), with room at its edges for their labels."""
        low, high = points.min(axis=0), points.max(axis=0)
        size = np.array([width, height])
        scales = (size - (110, 44)) / np.maximum(high - low, 1e-6 * max((high - low).max(), 1e-12))
        scales = np.full(2, scales.min()) if equal else scales
        middle, reach = (low + high) / 2, size / scales / 2
        return cls(middle - reach, middle + reach, scales, np.zeros((0, 4)))

    def pixels(self, points: Floats) -> Floats:
        """Points in the chart's units, as pixels from its lower left corner."""
        return (points - self.low) * self.pixels_per_unit

    def avoid(self, points: Floats, radius: float = MARKER / 2) -> None:
        """Keeps later labels `radius` pixels away from these points."""
        self.taken = np.vstack([self.taken, np.column_stack([self.pixels(points), np.full((len(points), 2), radius)])])

    def _claim(self, centres: Floats, size: Floats) -> int | None:
        """Takes the first of these places that is free."""
        half, (x, y, half_width, half_height) = size / 2, self.taken.T
        across, up = np.abs(centres[:, :1] - x), np.abs(centres[:, 1:] - y)
        clashes = (across < half[0] + half_width) & (up < half[1] + half_height)
        outside = (centres < half) | (centres > self.pixels(self.high) - half)
        free = np.flatnonzero(~(clashes.any(axis=1) | outside[:, 0] | outside[:, 1]))
        if not len(free):
            return None
        self.taken = np.concatenate([self.taken, [[*centres[free[0]], *half]]])
        return int(free[0])

    def beside(self, point: Floats, label: str, font_size: float) -> str | None:
        """A Plotly text position next to a marker, or None where there is no room."""
        size = text_size(label, font_size)
        found = self._claim(self.pixels(point) + _SIDE_STEPS * (size / 2 + MARKER / 2 + 1), size)
        return None if found is None else list(_SIDES)[found]

    def over(self, point: Floats, label: str, font_size: float) -> Floats | None:
        """The shift from a point to a label on top of it, or as near as there is room."""
        size = text_size(label, font_size) * (0.92, 0.85)
        shifts = np.array(_STRAIGHT + _SLANTING) * size
        found = self._claim(self.pixels(point) + shifts, size)
        return None if found is None else shifts[found]

    def beyond(self, tip: Floats, label: str, font_size: float) -> Floats | None:
        """The shift from an arrow's tip to its label: straight ahead if that is free, else as near as can be."""
        size = text_size(label, font_size)
        turns = np.arctan2(tip[1], tip[0]) + np.radians([0, 25, -25, 50, -50, 80, -80, 110, -110])
        ahead = np.column_stack([np.cos(turns), np.sin(turns)])
        to_edge = (size / 2 / np.abs(ahead).clip(1e-9)).min(axis=1, keepdims=True)
        shifts = np.vstack([ahead * (to_edge + gap) for gap in (6, 16, 28, 42, 60, 85, 115, 150, 190)])
        found = self._claim(self.pixels(tip) + shifts, size)
        return None if found is None else shifts[found]
