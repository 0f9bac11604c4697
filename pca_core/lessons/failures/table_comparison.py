"""PCA against its rivals on the visitor's own table, cut to a size that a class can wait for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import Floats, Ints, canonical_order, generator
from pca_core.base.notices import InputError, Notice, notice
from pca_core.base.progress import counting
from pca_core.lessons.failures.embeddings import METHOD_NAMES, UNLABELLED, Cloud, Method, View, curved_methods, view

MOST_ROWS, MOST_COLUMNS = 600, 30  # t-SNE and the autoencoder then take seconds
_FEWEST_ROWS = 10  # two for each fold
_MOST_GROUPS = 10  # one for each colour
_SMALLEST_GROUP = 3  # with one row held out, two still show a spread


@dataclass(frozen=True)
class TableComparison:
    """The views of the methods that could be fitted, and what was done to the table first."""

    cloud: Cloud
    names: list[str]  # of the rows
    groups: list[str]  # by label
    views: list[View]
    notices: list[Notice]


def usable_groups(analysis: Analysis) -> list[str]:
    """The names of the columns that have several groups, but no more than there are colours."""
    groups = analysis.dataset.groups
    return [name for name in groups.columns if 2 <= groups[name].nunique() <= _MOST_GROUPS]


def _cut_to_size(analysis: Analysis, notices: list[Notice]) -> tuple[Floats, pd.Index]:
    """The values to compare on and their rows' ids, in an order that the file's does not affect. Adds to `notices`."""
    prepared = analysis.prepared
    rows = np.flatnonzero(prepared.active)
    if len(rows) < _FEWEST_ROWS or analysis.fit.rank < 2:
        raise InputError(
            "too_small_to_compare",
            "This comparison needs at least {rows} rows and two indicators that differ.",
            rows=_FEWEST_ROWS,
        )
    if len(rows) > MOST_ROWS:
        notices.append(
            notice("rows_sampled", "A random {used} of the {rows} rows are used.", used=MOST_ROWS, rows=len(rows))
        )
        rows = generator().choice(rows, MOST_ROWS, replace=False)
    if len(prepared.indicators) > MOST_COLUMNS:
        count = min(MOST_COLUMNS, analysis.fit.rank)
        values = analysis.choosing("components.count", count).subspace.scores[rows]
        notices.append(notice("columns_reduced", "Every method starts from the first {count} components.", count=count))
    else:
        values = prepared.scaled(rows)
    if not np.ptp(values, axis=0).any():
        raise InputError("rows_identical", "The rows drawn for this comparison are all the same.")
    order = canonical_order(values)
    return values[order], prepared.ids[rows[order]]


def _labels(codes: pd.Series, notices: list[Notice]) -> Ints | None:
    """The rows' group `codes`, without groups too small to learn; None if under two are left. Adds to `notices`."""
    labels = codes.where(codes.map(codes.value_counts()) >= _SMALLEST_GROUP, UNLABELLED).to_numpy()
    if len(set(labels) - {UNLABELLED}) < 2:
        notices += [notice("groups_too_small", "LDA needs two groups of at least {rows} rows.", rows=_SMALLEST_GROUP)]
        return None
    if UNLABELLED in labels:
        grey = notice(
            "rows_not_scored",
            "Rows with no group, or in one of under {rows} rows, are grey and not classified.",
            rows=_SMALLEST_GROUP,
        )
        notices.append(grey)
    return labels


def compare_on_table(analysis: Analysis, group: str | None, reach: int) -> TableComparison:
    """Every method that applies, scored on the column `group` if one is given. For `reach`, see `embeddings.view`."""
    notices: list[Notice] = []
    values, ids = _cut_to_size(analysis, notices)
    labels, groups = None, []
    if group is not None:
        # Numbered among all of the table's groups, so that each keeps the colour that it has on other pages.
        codes, groups = pd.factorize(analysis.dataset.groups[group], sort=True)
        labels = _labels(pd.Series(codes, analysis.dataset.table.ids).loc[ids], notices)
    cloud = Cloud(values, labels)
    straight: list[Method] = ["pca", "robust"] if labels is None else ["pca", "robust", "lda", "pca_lda"]
    views = [view(cloud, method, reach) for method in counting(straight + curved_methods())]
    if failed := [METHOD_NAMES[each.method] for each in views if not len(each.points)]:
        notices.append(notice("methods_left_out", "These cannot be fitted to this table: {methods}.", methods=failed))
    names = [name[:80] for name in analysis.prepared.labels.loc[ids]]
    return TableComparison(cloud, names, list(groups), [each for each in views if len(each.points)], notices)
