"""Every table in one Excel workbook: numbers as numbers, and text as text whatever it looks like."""

import io
import math
from collections.abc import Callable
from tempfile import TemporaryDirectory

import pandas as pd
import xlsxwriter

from pca_core.analysis import Analysis
from pca_core.i18n import Message, Translator, msg
from pca_core.tables import clusters, components, data, ranking, trends

Sheets = list[tuple[Message, Callable[[Analysis, Translator], pd.DataFrame]]]

_MOST_ROWS, _MOST_COLUMNS = 1_048_575, 16_384
_MOST_CELLS = 2_000_000  # a sheet past this takes minutes to write and to open

_RESULTS: Sheets = [
    (msg("Scores"), components.scores),
    (msg("Eigenvalues"), components.eigenvalues),
    (msg("Loadings"), components.loadings),
    (msg("Axes"), components.axes),
    (msg("Loading intervals"), components.loading_intervals),
    (
        msg("Rotation"),
        lambda analysis, t: components.rotation(analysis, t).head(
            0 if analysis.components.rotation == "none" else None
        ),
    ),
    (msg("Indicator contributions"), components.indicator_quality),
    (msg("Row contributions"), components.row_quality),
    (msg("Supplementary"), components.supplementary),
    (msg("Group centres"), components.group_centres),
    (msg("Distances"), components.distances),
    (msg("Clusters"), clusters.overview),
    (msg("Members"), clusters.members),
    (msg("Cluster profiles"), clusters.profiles),
    (msg("Number of clusters"), clusters.choices),
    (msg("KMO"), data.kmo),
    (msg("Correlations"), data.correlations),
    (msg("Rebuilding errors"), components.rebuilding_errors),
    (msg("Trends"), trends.paths),
    (msg("Biggest movers"), trends.movers),
    (msg("Data"), data.analysed),
    (msg("Columns"), data.columns),
    (msg("Notes"), lambda analysis, t: data.notices(analysis.notices, t)),
]
_RANKING: Sheets = [
    (msg("Ranking"), ranking.ranking),
    (msg("Priority list"), ranking.priority_list),
    (msg("Weights"), ranking.weights),
    (msg("Ranks by method"), ranking.ranks_by_method),
    (msg("Shortfalls"), ranking.cluster_shortfalls),
    (msg("Budget"), ranking.budget),
]


def _write(book: xlsxwriter.Workbook, name: str, table: pd.DataFrame, t: Translator) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#E8EEF4"})
    columns = min(table.shape[1], _MOST_COLUMNS)
    shown = table.iloc[: min(_MOST_ROWS - 1, _MOST_CELLS // columns), :columns]
    for at, (title, column) in enumerate(shown.items()):
        longest = 0 if column.dtype.kind in "fiub" else column.iloc[:200].astype("str").str.len().fillna(0).max()
        sheet.set_column(at, at, min(max(longest + 2, 14), 50 if columns > 1 else 160))
        sheet.write_string(0, at, title, heading)
    sheet.freeze_panes(1, 1)
    for row, values in enumerate(shown.itertuples(index=False, name=None), start=1):
        for at, value in enumerate(values):
            if isinstance(value, str):
                sheet.write_string(row, at, value)
            elif isinstance(value, bool):
                sheet.write_boolean(row, at, value)
            elif value is not None and math.isfinite(value):
                sheet.write_number(row, at, value)
    if shown.shape != table.shape:
        sheet.write_string(
            len(shown) + 1, 0, t("This sheet is cut short here. The table's CSV download has all of it.")
        )


def workbook(analysis: Analysis, t: Translator) -> bytes:
    content = io.BytesIO()
    # Rows go to temporary files as they are written; held in memory, a cell takes 200 bytes.
    with (
        TemporaryDirectory() as folder,
        xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        for name, make in (_RANKING if analysis.index else []) + _RESULTS:
            if len(table := make(analysis, t)):
                _write(book, t(name)[:31], table, t)
    return content.getvalue()
