"""Tables of the components."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.prepare.prepared import Feature
from pca_core.views.data.tables import filled_marks, in_the_fit
from pca_core.views.shared.flat import by_indicator, by_row, named, side_by_side, titled


def eigenvalues(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By component, kept or not: its variance and share, with the limit of noise and an interval where known."""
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
    """By kept component: its variance before and after rotation and, for promax, its correlations."""
    kept = analysis.components
    table = {
        t("Component"): [kept.title(key) for key in kept.keys],
        t("Variance before rotation"): kept.subspace.eigenvalues,
        t("Variance after rotation"): kept.variances,
    }
    correlations = titled(kept.correlations, analysis, t("Correlation with")) if kept.rotation == "promax" else {}
    return side_by_side(kept.variances.index, table, correlations)


def loadings(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: its loading on each kept component and, where it has units, its communality."""
    values = analysis.quality.readable_loadings
    held = {t("Communality"): analysis.quality.communalities} if analysis.prepared.has(Feature.UNITS) else {}
    return by_indicator(values.index, t, titled(values, analysis), held)


def circle(analysis: Analysis, t: Translator, keys: list[str]) -> pd.DataFrame:
    """The correlation circle's numbers: indicators, then supplementary ones, with the components in `keys`."""
    quality = analysis.quality
    values = pd.concat([quality.indicator_correlations[keys], quality.supplementary_loadings[keys].dropna()])
    return by_indicator(values.index, t, titled(values.astype(float), analysis, t("Correlation with")))


def axes(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: its weight in each component's score."""
    return by_indicator(analysis.components.indicators, t, titled(analysis.components.axes, analysis))


def loading_intervals(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: each loading with its 95% interval. Empty where nothing was resampled."""
    kept, uncertainty = analysis.components, analysis.uncertainty
    if uncertainty is None:
        return pd.DataFrame()
    parts = {"": kept.loadings, t("95% low"): uncertainty.low, t("95% high"): uncertainty.high}
    columns = [titled(part[[key]], analysis, prefix) for key in kept.keys for prefix, part in parts.items()]
    return by_indicator(kept.indicators, t, *columns)


def _quality(analysis: Analysis, t: Translator, contributions: pd.DataFrame, cos2: pd.DataFrame) -> list[pd.DataFrame]:
    return [titled(contributions, analysis, t("Contribution (%)")), titled(cos2, analysis, "cos²")]


def indicator_quality(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: its communality, what it contributes to each component, and how well each shows it."""
    quality = analysis.quality
    parts = _quality(analysis, t, quality.indicator_contributions, quality.indicator_cos2)
    return by_indicator(analysis.components.indicators, t, {t("Communality"): quality.communalities}, *parts)


def row_quality(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: what it contributes to each component, and how well each shows it."""
    return by_row(analysis, t, *_quality(analysis, t, analysis.quality.row_contributions, analysis.quality.row_cos2))


def scores(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: its scores, after whatever identifies it: place code, groups or text."""
    placing, passages = analysis.dataset.placing, analysis.prepared.passages
    codes = {} if placing is None else {t("P-code"): placing.codes}
    groups = {t.name(name): named(column, t) for name, column in analysis.dataset.groups.items()}
    texts = {} if passages is None else {t("Text"): passages}
    values = titled(analysis.components.scores, analysis)
    return by_row(analysis, t, codes, groups, texts, values, in_the_fit(analysis, t))


def for_regression(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The rows as read, with uncorrelated scores beside them."""
    rows = analysis.dataset.table.frame()
    return side_by_side(analysis.prepared.ids, rows, titled(analysis.quality.uncorrelated_scores(), analysis))


def distances(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: how far it lies along the components and from them, and how much it sways PC1."""
    found = analysis.quality.distances
    table = {t("Score distance"): found["score"], t("Residual distance"): found["residual"]}
    return by_row(analysis, t, table, {t("PC1 turns without it (°)"): analysis.influence})


def supplementary(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator that was kept out of the fit: its correlation with each component."""
    found = analysis.quality.supplementary_loadings
    return by_indicator(found.index, t, titled(found, analysis))


def group_centres(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By group of each grouping column: its mean scores. Empty where there is no such column."""
    parts = []
    for name, column in analysis.dataset.groups.items():
        centres = analysis.quality.group_centres(column.loc[analysis.prepared.ids])
        names = {t("Column"): t.name(name), t("Group"): [t.name(group) for group in centres.index]}
        parts.append(side_by_side(centres.index, names, titled(centres, analysis)))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def score_parts(analysis: Analysis, t: Translator, row_id: int, key: str) -> pd.DataFrame:
    """By indicator, largest first: what it adds to one row's score on the component `key`."""
    parts, prepared = analysis.quality.score_parts(row_id, key), analysis.prepared
    own = {t("Value"): prepared.original.loc[row_id], t("Filled"): prepared.was_filled.loc[row_id]}
    return by_indicator(parts.abs().sort_values(ascending=False).index, t, own, {t("Adds to the score"): parts})


def rebuilt(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: the indicators in their own units, as the kept components alone give them."""
    return by_row(analysis, t, filled_marks(analysis, t), analysis.quality.rebuilt().rename(columns=t.name))


def rebuilding_errors(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: how far `rebuilt` is from the real values. Empty for texts."""
    if not analysis.prepared.has(Feature.UNITS):
        return pd.DataFrame()
    errors, held = analysis.quality.rebuilding_errors, analysis.quality.communalities
    table = {t("Typical error, in its own units"): errors, t("Variance kept (%)"): 100 * held}
    return by_indicator(analysis.components.indicators, t, table)
