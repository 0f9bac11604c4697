"""The prepared data is what enters the fit, and the original values are called that."""

import numpy as np
import pandas as pd

from pca_core.base.i18n import ENGLISH
from pca_core.views.data import tables
from tests.core.small_tables import ANSWERS, NAMES, assert_table, exactly, texts, town_table, with_gaps

# Over the first three towns, the logs of Size and Rate itself are evenly spaced: -1, 0 and 1 once standardised.
TABLE = town_table(Size=[1, 10, 100, 10_000], Rate=[8, 6, 4, 7])


def test_logs_and_scaling_come_from_the_rows_in_the_fit_and_the_others_are_marked():
    analysis = exactly(TABLE, prepare__logs=("Size",), rows__supplementary=(4,))
    start = {"Town": NAMES[:4], "In the fit": [True, True, True, False]}
    assert_table(
        tables.prepared(analysis, ENGLISH),
        start | {"Size [log, standardised]": [-1, 0, 1, 3], "Rate [standardised]": [1, 0, -1, 0.5]},
    )
    assert_table(tables.original(analysis, ENGLISH), start | {"Size": [1, 10, 100, 10_000], "Rate": [8, 6, 4, 7]})


def test_centring_alone_and_a_filled_gap():
    analysis = exactly(with_gaps(TABLE, Rate=[3]), prepare__standardize=False)
    prepared, original = tables.prepared(analysis, ENGLISH), tables.original(analysis, ENGLISH)
    assert list(prepared) == ["Town", "Filled gaps", "Size [centred]", "Rate [centred]"]
    assert prepared["Rate [centred]"].tolist() == [2, 0, -2, 0]
    assert original.iloc[3].to_dict() == {"Town": "Dale", "Filled gaps": "Rate", "Size": 10_000, "Rate": 6}


def test_only_a_column_that_was_capped_says_so_and_an_outlier_can_be_held_out():
    table = town_table(Size=[1, 2, 3, 4, 5, 6, 7, 1000], Rate=[-3, -1, 0, 1, 3, -2, 2, 0])
    capped = tables.prepared(exactly(table, prepare__outliers="cap", prepare__standardize=False), ENGLISH)
    assert list(capped) == ["Town", "Size [capped, centred]", "Rate [centred]"]
    assert 1 < np.diff(capped["Size [capped, centred]"])[-1] < 30
    longer = pd.DataFrame({"Size": [*range(1, 22), 1000], "Rate": np.arange(22) % 3})
    held = tables.prepared(exactly(longer, prepare__outliers="hold_out", prepare__standardize=False), ENGLISH)
    assert held["In the fit"].tolist() == [True] * 21 + [False]
    np.testing.assert_allclose(held["Size [centred]"], longer["Size"] - 11, atol=1e-12)
    assert "Rate [asinh, standardised]" in tables.prepared(exactly(table, prepare__logs=("Rate",)), ENGLISH)


def test_texts_are_given_as_they_are():
    assert tables.prepared(texts(), ENGLISH).empty
    assert tables.original(texts(), ENGLISH)["Text"].tolist() == ANSWERS["Answer"].tolist()
