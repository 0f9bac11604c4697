"""Beneath the scree plot: whether the table suits PCA, and how well the components rebuild it."""

import streamlit as st

from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold
from pca_core.base.i18n import msg
from pca_core.views.components import findings, tables
from pca_core.views.components.heatmaps import correlation_heatmap
from pca_core.views.data import tables as data_tables
from pca_core.views.data.findings import fitness

_METHOD = msg(
    "Z is the prepared table. Parallel analysis keeps components until one falls below the 95th percentile of "
    "{draws} tables of noise. Rules keep at least two, so that there is a plane to draw."
)


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    if section := fold(t("Is this table fit for PCA?"), "fitness"):
        with section:
            display.bullets(fitness(analysis), t.briefly)
            results.table(visit, "kmo", data_tables.kmo)
            if (correlations := analysis.adequacy.correlations) is not None:
                figure = correlation_heatmap(analysis, correlations, t)
                label = t("Correlations between the strongest indicators")
                results.chart(visit, "correlations", figure, label, wide=True, table=data_tables.correlations)
    if section := fold(t("Rebuild the table from the kept components"), "rebuild"):
        with section:
            display.sentence(t(findings.rebuilding(analysis)))
            results.table(visit, "rebuilding-errors", tables.rebuilding_errors)
            with st.container(horizontal=True):
                results.csv_download(visit, "denoised", tables.rebuilt, t("Denoised table"), type="secondary")
                label = t("Rows with uncorrelated scores, for regression")
                results.csv_download(visit, "scores-for-regression", tables.for_regression, label, type="secondary")
    method = _METHOD.filled(draws=analysis.noise and analysis.noise.draws)
    display.method(r"S = \frac{Z^\top Z}{n-1}, \qquad S\,v_j = \lambda_j v_j", method, t)
