"""The short cuts that only large tables take give the figures of a plain SVD."""

import numpy as np
import pytest

from pca_core.methods.pca.decomposition import decompose, leading
from pca_core.prepare.scaling import Scaling
from tests.support import assert_same_up_to_sign, correlated


@pytest.mark.parametrize("shape", [(12_000, 30), (40, 9000)])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("mean", [0, 500, 1e9])
def test_scores_and_axes_match_svd(shape, order, standardize, mean):
    values = np.array(correlated(*shape) + mean, order=order)
    scaling = Scaling.fit(values, None, standardize)
    scaled = (values - scaling.centre) / ((values - mean).std(axis=0, ddof=1) if standardize else 1)
    left, singular, right = np.linalg.svd(scaled, full_matrices=False)

    fit = decompose(values, scaling)
    np.testing.assert_allclose(fit.eigenvalues[:2], singular[:2] ** 2 / (len(values) - 1), rtol=1e-9)
    assert_same_up_to_sign(fit.axes(2), right[:2].T)
    assert_same_up_to_sign(scaling.project(values, fit.axes(2)), left[:, :2] * singular[:2])
    for count in (2, 10):
        assert_same_up_to_sign(leading(values, scaling, None, count)[1][:, :2], right[:2].T)
