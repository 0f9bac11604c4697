"""Small tables whose components, clusters and ranks follow from a line of arithmetic."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import helmert

from pca_core.analysis import Analysis, edits
from pca_core.base.i18n import ENGLISH
from pca_core.base.notices import InputError
from pca_core.methods.ranking.intervals import RankIntervals
from tests.support import analysis_of

NAMES = ["Alta", "Berg", "Cove", "Dale", "Elm", "Ford", "Glen", "Holt"]
DISTRICTS = ["Bhola", "Bogura", "Cumilla", "Feni", "Gazipur", "Jashore", "Natore", "Pabna"]
DIVISIONS = ["Barishal", "Chattogram", "Dhaka", "Khulna", "Mymensingh", "Rajshahi", "Rangpur", "Sylhet"]

# Four orders of -7, -5, ..., 7. Each has mean 0 and variance 168 / 7 = 24, and no two are correlated.
F = np.array([7, 5, 3, 1, -1, -3, -5, -7])
G = np.array([3, 1, -7, -5, 5, 7, -1, -3])
H = np.array([1, -3, 5, -7, 7, -5, 3, -1])
K = np.array([5, -7, -1, 3, -3, 1, 7, -5])


def town_table(**columns):
    """These columns, for as many towns as they have rows."""
    table = pd.DataFrame(columns)
    return table.assign(Town=NAMES[: len(table)])[["Town", *columns]]


def with_gaps(table, **positions):
    """Each named column, emptied at these positions."""
    return table.assign(**{name: table[name].mask(table.index.isin(at)) for name, at in positions.items()})


def as_received(value):
    """An equal value made of other objects, as a choice from a browser or a command line is."""
    return pickle.loads(pickle.dumps(value))


def chosen(table, **choices):
    return analysis_of(table, **as_received(choices))


def exactly(table, **choices):
    """An analysis in which every number column is an indicator, whatever it looks like."""
    return chosen(table, **{"columns__only": tuple(table.select_dtypes("number"))} | choices)


# Income and Poverty correlate at -(9 - 1) / (9 + 1) = -0.8, Doctors and Roads at (4 - 1) / (4 + 1) = 0.6, and the
# two pairs not at all. So the eigenvalues are 1.8, 1.6, 0.4 and 0.2, along F, G, K and H.
PAIRS = town_table(Income=50 + 3 * F + H, Poverty=50 - 3 * F + H, Doctors=50 + 2 * G + K, Roads=50 + 2 * G - K)
PC1, PC2 = F * np.sqrt(1.8 / 24), G * np.sqrt(1.6 / 24)
DIRECTIONS = {"Income": "higher", "Poverty": "lower", "Doctors": "higher", "Roads": "higher"}
# Income and Poverty share a theme, so equal weights by theme are 1/6, 1/6, 1/3 and 1/3.
THEMES = {"Income": "economy", "Poverty": "economy", "Doctors": "health", "Roads": "infrastructure"}


def pairs(table=PAIRS, **choices):
    return chosen(table, **{"components__count": 2} | choices)


def with_covariances(matrix, rows=20):
    """Columns a, b, c, ... whose covariances are exactly these."""
    values = helmert(rows)[: len(matrix)].T @ np.linalg.cholesky(matrix).T * np.sqrt(rows - 1)
    return pd.DataFrame(values, columns=list("abcdefghijklmnopqrstuvwxyz"[: len(matrix)]))


def equally_correlated(columns, r, rows=20):
    """The first eigenvalue is 1 + (columns - 1) r, and the others are 1 - r."""
    return with_covariances(np.full((columns, columns), r) + (1 - r) * np.eye(columns), rows)


def copies_and_one_other(copies):
    """Columns that all but repeat one another, and last a weaker one, which correlates with each at 0.7."""
    contrasts = helmert(copies + 3)
    table = pd.DataFrame(contrasts[0][:, None] + 0.1 * contrasts[2:].T).add_prefix("copy ")
    return table.assign(other=contrasts[0] + contrasts[1])


# Three towns about (10, 20) and five about (40, 20). Across and Along are uncorrelated, and Along varies more, so
# with centring alone they are PC2 and PC1.
CLUMPS = town_table(Along=[11, 10, 9, 40, 42, 40, 40, 38], Across=[20, 20, 20, 22, 20, 20, 18, 20])


def clumps(table=CLUMPS, **choices):
    return exactly(table, **{"prepare__standardize": False, "clusters__count": 2} | choices)


# Income and 90 - Poverty hold the same numbers, so every weighting is half and half, and the index follows
# Income - Poverty: 70, 40, 20, 30, -10, -50, -40, -60. Both columns have the mean 45 and the variance 600.
#                     Alta  Berg  Cove  Dale  Elm  Ford  Glen  Holt
# Rank                   1     2     4     3    5     7     6     8
# by Income alone        1     2     3     4    5     6     7     8
# by Poverty alone       1     3     4     2    5     8     6     7
LADDER = town_table(Income=[80, 70, 60, 50, 40, 30, 20, 10], Poverty=[10, 30, 40, 20, 50, 80, 60, 70])
RANKS = [1, 2, 4, 3, 5, 7, 6, 8]
FORD_AND_ELM_SWAPPED = [1, 2, 4, 3, 7, 5, 6, 8]


def ladder(table=LADDER, **choices):
    directions = {name: way for name, way in DIRECTIONS.items() if name in table}
    return chosen(table, **{"components__count": 1, "directions": directions, "decision__priority": 3} | choices)


def higher_is_better(table, **choices):
    directions = dict.fromkeys(table.select_dtypes("number"), "higher")
    return exactly(table, **{"components__count": 1, "directions": directions} | choices)


# Four answers on water and two on schools. Words that only one answer uses are passed over, which leaves two
# points: (water + well) / √2 and (school + teacher + books) / √3.
ANSWERS = pd.DataFrame(
    {
        "Answer": [
            "water well dry",
            "water well deep",
            "water well far",
            "water well salty",
            "school teacher books lost",
            "school teacher books torn",
        ]
    }
)


def texts(table=ANSWERS, **choices):
    return chosen(table, **{"columns__roles": {"Answer": "text"}, "components__count": 1} | choices)


def with_component_named(analysis, key, name=None, flip=False):
    return edits.with_component(analysis, analysis, key, name, flip)


def with_cluster_named(analysis, number, name):
    return edits.with_cluster_name(analysis, analysis, number, name)


def given(analysis, **results):
    """With these results in place of the stages' own: what resampling gives is not plain by arithmetic."""
    for name, result in results.items():
        analysis.pin(getattr(Analysis, name), result)
    return analysis


def with_chances(analysis, resampled, varied):
    """With these ranks as all that the resamples and the variants gave."""
    ids, both = analysis.prepared.ids, np.array([*resampled, *varied])
    low, high = pd.Series(both.min(axis=0), ids), pd.Series(both.max(axis=0), ids)
    return given(analysis, rank_intervals=RankIntervals(np.array(resampled), np.array(varied), low, high, []))


def said(found):
    """A message, or a list of them, in English."""
    return [ENGLISH(each) for each in found] if isinstance(found, list) else ENGLISH(found)


def noticed(notices, code):
    """In English, the one notice with this code; None if there is none."""
    found = [ENGLISH(each.message) for each in notices if each.code == code]
    assert len(found) <= 1, found
    return found[0] if found else None


def refusal(action):
    """The sentence with which this is refused."""
    with pytest.raises(InputError) as refused:
        action()
    return str(refused.value)


def assert_table(found, expected):
    """The same headings in the same order, and the same cells in the same order."""
    pd.testing.assert_frame_equal(
        found, pd.DataFrame(expected), check_dtype=False, check_column_type=False, rtol=0, atol=1e-6
    )
