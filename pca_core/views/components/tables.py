"""Tables of the components."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.prepare.prepared import Feature
from pca_core.views.data.tables import filled_marks, in_the_fit
from pca_core.views.shared.flat import by_indicator, by_row, named, side_by_side, titled


def eigenvalues(analysis: Analysis, t: Translator) -> pd.DataFrame:
    fit, uncertainty = analysis.fit, analysis.uncertainty
    index = pd.RangeIndex(len(fit.eigenvalues))
    table = {
        t("Component"): [f"PC{number + 1}" for number in index],
        t("Eigenvalue"): fit.eigenvalues,
        t("Share (%)"): 100 * fit.explained,
        t("Cumulative (%)"): 100 * np.cumsum(fit.explained),
    }
    noise = {} if analysis.noise is None else {t("Noise limit"): analysis.noise.limits}
    ends = np.zeros((0, 2)) if uncertainty is None else uncertainty.eigenvalue_intervals
    return side_by_side(index, table, noise, pd.DataFrame(ends, columns=[t("95% low"), t("95% high")]))


def rotation(analysis: Analysis, t: Translator) -> pd.DataFrame:
    kept = analysis.components
    table = {
        t("Component"): [kept.title(key) for key in kept.keys],
        t("Variance before rotation"): kept.subspace.eigenvalues,
        t("Variance after rotation"): kept.variances,
    }
    correlations = titled(kept.correlations, analysis, t("Correlation with")) if kept.rotation == "promax" else {}
    return side_by_side(kept.variances.index, table, correlations)


def loadings(analysis: Analysis, t: Translator) -> pd.DataFrame:
    values = analysis.quality.readable_loadings
    held = {t("Communality"): analysis.quality.communalities} if analysis.prepared.has(Feature.UNITS) else {}
    return by_indicator(values.index, t, titled(values, analysis), held)


def circle(analysis: Analysis, t: Translator, keys: list[str]) -> pd.DataFrame:
    """The correlation circle's numbers: indicators, then supplementary ones, with the components in `keys`."""
    quality = analysis.quality
    values = pd.concat([quality.indicator_correlations[keys], quality.supplementary_loadings[keys].dropna()])
    return by_indicator(values.index, t, titled(values.astype(float), analysis, t("Correlation with")))


def axes(analysis: Analysis, t: Translator) -> pd.DataFrame:
    return by_indicator(analysis.components.indicators, t, titled(analysis.components.axes, analysis))


def loading_intervals(analysis: Analysis, t: Translator) -> pd.DataFrame:
    kept, uncertainty = analysis.components, analysis.uncertainty
    if uncertainty is None:
        return pd.DataFrame()
    parts = {"": kept.loadings, t("95% low"): uncertainty.low, t("95% high"): uncertainty.high}
    return by_indicator(
        kept.indicators,
        t,
        *(titled(part[[key]], analysis, prefix) for key in kept.keys for prefix, part in parts.items()),
    )


def indicator_quality(analysis: Analysis, t: Translator) -> pd.DataFrame:
    quality = analysis.quality
    return by_indicator(
        analysis.components.indicators,
        t,
        {t("Communality"): quality.communalities},
        titled(quality.indicator_contributions, analysis, t("Contribution (%)")),
        titled(quality.indicator_cos2, analysis, "cos²"),
    )


def row_quality(analysis: Analysis, t: Translator) -> pd.DataFrame:
    quality = analysis.quality
    return by_row(
        analysis,
        t,
        titled(quality.row_contributions, analysis, t("Contribution (%)")),
        titled(quality.row_cos2, analysis, "cos²"),
    )


def scores(analysis: Analysis, t: Translator) -> pd.DataFrame:
    placing = analysis.dataset.placing
    groups = {t.name(name): named(column, t) for name, column in analysis.dataset.groups.items()}
    return by_row(
        analysis,
        t,
        {} if placing is None else {t("P-code"): placing.codes},
        groups,
        {} if analysis.prepared.passages is None else {t("Text"): analysis.prepared.passages},
        titled(analysis.components.scores, analysis),
        in_the_fit(analysis, t),
    )


def for_regression(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The rows as read, with uncorrelated scores beside them."""
    rows = analysis.dataset.table.frame()
    return side_by_side(analysis.prepared.ids, rows, titled(analysis.quality.uncorrelated_scores(), analysis))


def distances(analysis: Analysis, t: Translator) -> pd.DataFrame:
    found = analysis.quality.distances
    return by_row(
        analysis,
        t,
        {
            t("Score distance"): found["score"],
            t("Residual distance"): found["residual"],
            t("PC1 turns without it (°)"): analysis.influence,
        },
    )


def supplementary(analysis: Analysis, t: Translator) -> pd.DataFrame:
    found = analysis.quality.supplementary_loadings
    return by_indicator(found.index, t, titled(found, analysis))


def group_centres(analysis: Analysis, t: Translator) -> pd.DataFrame:
    parts = []
    for name, column in analysis.dataset.groups.items():
        centres = analysis.quality.group_centres(column.loc[analysis.prepared.ids])
        names = {t("Column"): t.name(name), t("Group"): [t.name(group) for group in centres.index]}
        parts.append(side_by_side(centres.index, names, titled(centres, analysis)))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def score_parts(analysis: Analysis, t: Translator, row_id: int, key: str) -> pd.DataFrame:
    parts, prepared = analysis.quality.score_parts(row_id, key), analysis.prepared
    table = {
        t("Value"): prepared.original.loc[row_id],
        t("Filled"): prepared.was_filled.loc[row_id],
        t("Adds to the score"): parts,
    }
    return by_indicator(parts.abs().sort_values(ascending=False).index, t, table)


def rebuilt(analysis: Analysis, t: Translator) -> pd.DataFrame:
    return by_row(analysis, t, filled_marks(analysis, t), analysis.quality.rebuilt().rename(columns=t.name))


def rebuilding_errors(analysis: Analysis, t: Translator) -> pd.DataFrame:
    if not analysis.prepared.has(Feature.UNITS):
        return pd.DataFrame()
    quality = analysis.quality
    table = {
        t("Typical error, in its own units"): quality.rebuilding_errors,
        t("Variance kept (%)"): 100 * quality.communalities,
    }
    return by_indicator(analysis.components.indicators, t, table)
