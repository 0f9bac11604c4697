"""Varimax and promax. Each gives the matrix T that turns loadings L into L @ T.

For two components, the varimax criterion is a sine wave in four times the angle between the old axes and the new, so
the best angle is known outright. More components are turned in every pair at once, until no pair has anything to gain.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from pca_core.base.arrays import Bools, Floats, Ints, blocks, generator
from pca_core.spec import Rotation

# Roughly the angles, in radians, that may be left to turn.
_EXACT = 1e-11
_ROUGH = 1e-4  # enough to compare starts, and far less than a refit moves
_MOST_ROUNDS = 5000
_STRIDES = (0.1, 30)  # the least and the most by which the pairs' own best angles are multiplied
_ROUNDING = 1e-13  # a change in the criterion this small is no change
_NO_LOADING = 1e-12  # of the longest row: normalising a shorter one would only enlarge its rounding errors
_STARTS = (8, 30)  # the fewest and the most
_WORK_FOR_STARTS = 1e6
_PROMAX_POWER = 4

# For turned rows x, the means of x_i x_j, of x_i x_j³ and of x_i² x_j².
_Moments = tuple[Floats, Floats, Floats]
# From a stack of turns, and their places in the stack that the climb began with.
_Measure = Callable[[Floats, Ints], _Moments]


def _normalised(loadings: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...ij,...ij->...i", loadings, loadings))[..., None]
    return loadings / np.where(lengths > _NO_LOADING * lengths.max(axis=-2, keepdims=True), lengths, np.inf)


def _moments(turned: Floats) -> _Moments:
    squares, count = turned * turned, turned.shape[-2]
    return turned.mT @ turned / count, turned.mT @ (turned * squares) / count, squares.mT @ squares / count


def _measure_by_products(rows: Floats) -> _Measure:
    """Sums the products of every four columns once, after which a round costs the same however many rows there are."""
    count, size = rows.shape
    second, fourth = rows.T @ rows / count, np.zeros((size * size, size * size))
    for part in blocks(count, size * size):
        products = np.einsum("ij,ik->ijk", rows[part], rows[part]).reshape(-1, size * size)
        fourth += products.T @ products / count

    def measure(turns: Floats, _: Ints) -> _Moments:
        products = np.einsum("sij,skj->sjik", turns, turns).reshape(-1, size, size * size)
        summed = products @ fourth
        cubes = np.einsum("sjik,skj->sij", summed.reshape(-1, size, size, size), turns)
        return turns.mT @ second @ turns, turns.mT @ cubes, summed @ products.mT

    return measure


def _best_angles(second: Floats, cubes: Floats, squares: Floats) -> tuple[Floats, Floats, Floats]:
    """The criterion; each pair's best angle if it alone were turned (Kaiser's formula); and the height of its wave."""
    means = second.diagonal(0, 1, 2)[:, None, :]
    slopes = cubes - second * means
    variances = slopes.diagonal(0, 1, 2)[:, None, :]
    sines = 4 * (slopes - slopes.mT)
    cosines = variances + variances.mT - 6 * squares + 2 * means * means.mT + 4 * second * second
    waves = np.sqrt(sines * sines + cosines * cosines)
    angles = np.arctan2(sines, cosines) / 4 * (_each_pair_once(second.shape[-1]) & (waves > _ROUNDING))
    return variances.sum(axis=2, keepdims=True), angles, waves


@cache
def _each_pair_once(size: int) -> Bools:
    return np.tri(size, k=-1, dtype=bool)


def _total(pairs: Floats) -> Floats:
    return pairs.sum(axis=(1, 2), keepdims=True)


def _climb(measure: _Measure, turns: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """From each of a stack of turns up to a maximum. Gives the turns there, and the criterion."""
    places: Ints = np.arange(len(turns))
    identity = np.eye(turns.shape[-1])
    height, angles, waves = _best_angles(*measure(turns, places))
    tops, heights, stride = turns.copy(), height.copy(), np.ones_like(height)
    for _ in range(_MOST_ROUNDS):
        going = _total(waves * angles * angles).ravel() > tolerance**2
        if not going.any():
            break
        if not going.all():
            places = places[going]
            turns, height, angles, waves, stride = (part[going] for part in (turns, height, angles, waves, stride))
        # Cayley's transform: always a rotation, and for a single pair exactly the one by its angle.
        tangents = np.tan(stride * angles / 2)
        tried = turns @ (2 * np.linalg.inv(identity - tangents + tangents.mT) - identity)
        new_height, new_angles, new_waves = _best_angles(*measure(tried, places))
        # The pairs disturb each other; Barzilai and Borwein's stride allows for that from what the last step did.
        change = angles - new_angles
        suited = stride * _total(waves * angles * change) / np.maximum(_total(waves * change * change), 1e-300)
        suited = np.where(suited > 0, suited, 2 * stride).clip(*_STRIDES)
        reached = [tried, new_height, new_angles, new_waves, suited]
        if (fell := new_height < height - _ROUNDING).any():  # those stay where they were, to try a shorter stride
            stayed = (turns, height, angles, waves, stride / 3)
            reached = [np.where(fell, old, new) for old, new in zip(stayed, reached, strict=True)]
        turns, height, angles, waves, stride = reached
        tops[places], heights[places] = turns, height
    return tops, heights.ravel()


def _starts(rows: Floats, count: int) -> Floats:
    """No turn at all, then seeded ones from axes that the rows fix, whatever their order and signs and the columns'."""
    size = rows.shape[1]
    axes = np.linalg.eigh(rows.T @ rows)[1]
    along = rows @ axes
    axes *= np.where((along[:, -1] ** 2 * along[:, -1]) @ along < 0, -1, 1)
    return np.concatenate([np.eye(size)[None], axes @ _random_turns(size, count - 1)])


@cache
def _random_turns(size: int, count: int) -> Floats:
    return np.linalg.qr(generator().normal(size=(count, size, size))).Q


def _highest(rows: Floats) -> Floats:
    count, size = rows.shape
    start = np.eye(size)[None]
    is_tall = size > 2 and count > size**3
    measure = _measure_by_products(rows) if is_tall else lambda turns, _: _moments(rows @ turns)
    if size > 2:  # two components have only the one maximum
        starts = int(np.clip(_WORK_FOR_STARTS / (min(count, size**3) * size**2), *_STARTS))
        tops, heights = _climb(measure, _starts(rows, starts), _ROUGH)
        start = tops[[heights.argmax()]]
    return _climb(measure, start, _EXACT)[0][0]


def _nearest(rows: Floats, near: Floats) -> Floats:
    left, _, right = np.linalg.svd(rows.mT @ _normalised(near))
    return _climb(lambda turns, places: _moments(rows[places] @ turns), left @ right, _ROUGH)[0]


def varimax(loadings: Floats, near: Floats | None = None) -> Floats:
    """The Kaiser-normalised varimax turn of indicators x components loadings, or of each in a stack.

    The criterion can have several maxima. This is the highest that several starts reach or, for a refit of the rotated
    loadings `near`, the one that matches those.
    """
    stack = loadings.reshape(-1, *loadings.shape[-2:])
    if near is None:
        turns = [_highest(_normalised(each)) for each in stack]
    else:
        turns = [_nearest(_normalised(stack[part]), near) for part in blocks(len(stack), near.size)]
    return np.vstack(turns).reshape(*loadings.shape[:-2], -1, loadings.shape[-1])


def promax(loadings: Floats, near: Floats | None = None) -> Floats:
    """As R's `stats::promax`: varimax, then the oblique least-squares fit to its loadings raised to the 4th power."""
    turn = varimax(loadings, near)
    turned = loadings @ turn
    oblique = np.linalg.pinv(turned) @ (turned * np.abs(turned) ** (_PROMAX_POWER - 1))
    lengths = np.linalg.norm(np.linalg.pinv(oblique), axis=-1)
    return turn @ (oblique * lengths[..., None, :])


def rotate(loadings: Floats, rotation: Rotation, near: Floats | None = None) -> Floats:
    """The turn by `promax` or `varimax`, which says what `loadings` and `near` are."""
    return promax(loadings, near) if rotation == "promax" else varimax(loadings, near)
