"""Varimax and promax. Each gives the matrix T that turns loadings L into L @ T."""

import numpy as np

from pca_core.arrays import Floats
from pca_core.spec import Rotation

_TOLERANCE = 1e-12
_MOST_ROUNDS = 5000
_PROMAX_POWER = 4


def varimax(loadings: Floats, tolerance: float = _TOLERANCE) -> Floats:
    """Kaiser-normalised. Rotates a whole stack of loading matrices at once, if given one."""
    rows = loadings / np.linalg.norm(loadings, axis=-1, keepdims=True).clip(1e-300)
    turn = np.broadcast_to(np.eye(rows.shape[-1]), (*rows.shape[:-2], rows.shape[-1], rows.shape[-1]))
    reached = np.zeros(rows.shape[:-2])
    for _ in range(_MOST_ROUNDS):
        turned = rows @ turn
        squares = turned * turned
        gradient = rows.mT @ (turned * (squares - squares.mean(axis=-2, keepdims=True)))
        left, singular, right = np.linalg.svd(gradient)
        turn, before, reached = left @ right, reached, singular.sum(axis=-1)
        if (reached <= before * (1 + tolerance)).all():
            break
    return turn


def promax(loadings: Floats, tolerance: float = _TOLERANCE) -> Floats:
    """As R's `stats::promax`: varimax, then the oblique least-squares fit to its loadings raised to the 4th power."""
    turn = varimax(loadings, tolerance)
    turned = loadings @ turn
    oblique = np.linalg.pinv(turned) @ (turned * np.abs(turned) ** (_PROMAX_POWER - 1))
    lengths = np.sqrt(np.diagonal(np.linalg.pinv(oblique.mT @ oblique), axis1=-2, axis2=-1))
    return turn @ (oblique * lengths[..., None, :])


def rotate(loadings: Floats, rotation: Rotation, tolerance: float = _TOLERANCE) -> Floats:
    return promax(loadings, tolerance) if rotation == "promax" else varimax(loadings, tolerance)
