"""Every table in one Excel workbook: numbers as numbers, and text as text whatever it looks like."""

import io
import math
from collections.abc import Callable
from tempfile import TemporaryDirectory

import pandas as pd
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, msg
from pca_core.base.notices import InputError, Notice
from pca_core.base.progress import counting
from pca_core.views.clusters import tables as clusters
from pca_core.views.components import tables as components
from pca_core.views.data import tables as data
from pca_core.views.omissions import Part, omission, omissions
from pca_core.views.ranking import tables as ranking
from pca_core.views.trends import tables as trends
from pca_core.views.trends.findings import which_fit

Sheets = list[tuple[Message, Callable[[Analysis, Translator], pd.DataFrame]]]

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_NAME = 1_048_575, 16_384, 31  # Excel's limits for a sheet
_MOST_CELLS = 2_000_000  # a sheet past this takes minutes to write and to open


def _rotation(analysis: Analysis, t: Translator) -> pd.DataFrame:
    return pd.DataFrame() if analysis.components.rotation == "none" else components.rotation(analysis, t)


_RESULTS: Sheets = [
    (msg("Scores"), components.scores),
    (msg("Eigenvalues"), components.eigenvalues),
    (msg("Loadings"), components.loadings),
    (msg("Axes"), components.axes),
    (msg("Loading intervals"), components.loading_intervals),
    (msg("Rotation"), _rotation),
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
]
_RANKING: Sheets = [
    (msg("Ranking"), ranking.ranking),
    (msg("Priority list"), ranking.priority_list),
    (msg("Weights"), ranking.weights),
    (msg("Ranks by method"), ranking.ranks_by_method),
    (msg("Shortfalls"), ranking.cluster_shortfalls),
]
_PARTS: dict[Part, Sheets] = {
    "budget": [(msg("Budget"), ranking.budget)],
    "all_years": [
        (msg("Trends"), trends.paths),
        (msg("Biggest movers"), trends.movers),
        (msg("Trend loadings"), trends.trend_loadings),
        (msg("Trend clusters"), trends.cluster_moves),
    ],
    "projection": [(msg("Later file"), trends.projected)],
}
_DATA: Sheets = [
    (msg("Prepared data"), data.prepared),
    (msg("Original values"), data.original),
    (msg("Columns"), data.columns),
    (msg("Notes"), lambda analysis, t: data.notices(_all_notices(analysis), t)),
]


def _all_notices(analysis: Analysis) -> list[Notice]:
    found = [*analysis.notices, *omissions(analysis)]
    if omission(analysis, "all_years") is None and analysis.all_years is not None:
        found += [Notice("trend_fit", message) for message in which_fit(analysis, analysis.all_years)]
    if omission(analysis, "projection") is None and analysis.projection is not None:
        later = analysis.projection.notices
        found += [Notice(each.code, msg("Later file: {notice}", notice=each.message)) for each in later]
    return found


def _sheets_of(analysis: Analysis, part: Part) -> Sheets:
    """Where the part cannot be given, its first sheet says why."""
    if (omitted := omission(analysis, part)) is None:
        return _PARTS[part]
    return [(_PARTS[part][0][0], lambda _, t: data.notices([omitted], t))]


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
        note = t("This sheet is cut short here. The table's CSV download has all of it.")
        sheet.write_string(len(shown) + 1, 0, note)


def workbook(analysis: Analysis, t: Translator) -> bytes:
    """The .xlsx file, with a sheet for each table that has rows. Raises `InputError` if there is no room for it."""
    sheets = [
        *(_RANKING if analysis.index else []),
        *_sheets_of(analysis, "budget"),
        *_RESULTS,
        *_sheets_of(analysis, "all_years"),
        *_sheets_of(analysis, "projection"),
        *_DATA,
    ]
    content = io.BytesIO()
    try:
        # Rows go to temporary files as they are written; held in memory, a cell takes 200 bytes.
        with (
            TemporaryDirectory() as folder,
            xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": folder}) as book,
        ):
            for name, make in counting(sheets):
                if len(table := make(analysis, t)):
                    _write(book, t(name)[:_LONGEST_NAME], table, t)
    except (OSError, FileCreateError) as error:
        raise InputError(
            "no_temporary_room",
            "A workbook needs room in the temporary folder, which is full or cannot be written to. Try again later, "
            "or ask whoever runs PCA Atlas to clear it or to set TMPDIR.",
        ) from error
    return content.getvalue()
