"""PCA against its rivals on the visitor's own table, cut to a size that a class can wait for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import canonical_order, generator
from pca_core.base.notices import InputError, Notice, notice
from pca_core.base.progress import counting
from pca_core.lessons.failures.embeddings import METHOD_NAMES, UNLABELLED, Cloud, Method, View, curved_methods, view

MOST_ROWS = 600
MOST_COLUMNS = 30
_FEWEST_ROWS = 10
_MOST_GROUPS = 10  # one for each colour
_SMALLEST_GROUP = 3


@dataclass(frozen=True)
class TableComparison:
    cloud: Cloud
    names: list[str]  # of the rows
    groups: list[str]  # by label
    views: list[View]
    notices: list[Notice]


def usable_groups(analysis: Analysis) -> list[str]:
    groups = analysis.dataset.groups
    return [name for name in groups.columns if 2 <= groups[name].nunique() <= _MOST_GROUPS]


def compare_on_table(analysis: Analysis, group: str | None, reach: int) -> TableComparison:
    prepared, notices = analysis.prepared, []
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
    values, ids = values[order], prepared.ids[rows[order]]

    labels, groups = None, []
    if group is not None:
        # Numbered among all of the table's groups, so that each keeps the colour that it has on other pages.
        codes, groups = pd.factorize(analysis.dataset.groups[group], sort=True)
        own = pd.Series(codes, analysis.dataset.table.ids).loc[ids]
        labels = own.where(own.map(own.value_counts()) >= _SMALLEST_GROUP, UNLABELLED).to_numpy()
        if len(set(labels) - {UNLABELLED}) < 2:
            labels = None
            notices.append(
                notice("groups_too_small", "LDA needs two groups of at least {rows} rows.", rows=_SMALLEST_GROUP)
            )
        elif UNLABELLED in labels:
            notices.append(
                notice(
                    "rows_not_scored",
                    "Rows with no group, or in one of under {rows} rows, are grey and not classified.",
                    rows=_SMALLEST_GROUP,
                )
            )
    cloud = Cloud(values, labels)
    straight: list[Method] = ["pca", "robust"] if labels is None else ["pca", "robust", "lda", "pca_lda"]
    views = [view(cloud, method, reach) for method in counting(straight + curved_methods())]
    if failed := [METHOD_NAMES[each.method] for each in views if not len(each.points)]:
        notices.append(notice("methods_left_out", "These cannot be fitted to this table: {methods}.", methods=failed))
    names = [name[:80] for name in prepared.labels.loc[ids]]
    return TableComparison(cloud, names, list(groups), [each for each in views if len(each.points)], notices)
