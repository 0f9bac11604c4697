"""Charts and tables on a page, each with its download."""

import html
import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import chart_sliders, display, downloads
from pages.shared.server import boundaries_url
from pages.shared.visit import Visit
from pages.shared.widgets import fold
from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator, msg
from pca_core.export.csv_text import to_csv
from pca_core.views.places.figures import MapView
from pca_core.views.shared.flat import written_rows
from pca_core.views.shared.theme import CONFIG, Figure

MakeTable = Callable[[Analysis, Translator], pd.DataFrame]

_MOST_ROWS = 2000
_MOST_COLUMNS = 200
_PNG_SCALE = 3  # sharp in print
_UNUSED_TOOLS = ["select2d", "lasso2d", "autoScale2d"]


def csv_download(visit: Visit, name: str, make: MakeTable, label: str | None = None, **settings: Any) -> None:
    """A button for the table that `make` gives."""
    analysis, t = visit.analysis, visit.t

    # The byte-order mark is what makes Excel read Bangla.
    def content() -> bytes:
        return to_csv(make(analysis, t)).encode("utf-8-sig")

    downloads.button(visit, label or t("Download CSV"), f"{name}.csv", content, None, **{"type": "tertiary"} | settings)


def grid(visit: Visit, values: pd.DataFrame, **settings: Any) -> None:
    """A table that scrolls, with the digits that each column's size calls for."""
    shown = values.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    sizes = shown.select_dtypes("float").abs()
    is_whole, typical = (sizes.fillna(0) % 1 == 0).all(), sizes.max()
    formats = {
        name: st.column_config.NumberColumn(
            format="%,.0f" if size >= 10_000 else "%.0f" if is_whole[name] else "%.2f" if size >= 0.1 else "%.3g"
        )
        for name, size in typical.items()
    }
    st.dataframe(shown, hide_index=True, column_config=formats, placeholder="", **settings)
    if shown.shape != values.shape:
        note = msg("The first {rows} rows and {columns} columns are shown; the download has all.")
        display.aside(visit.t(note.filled(rows=len(shown), columns=shown.shape[1])))


def short_table(visit: Visit, values: pd.DataFrame) -> None:
    """A few rows whose long names must wrap, where a grid would push the numbers out of sight."""
    styles = [' class="number"' if kind.kind in "fiu" else "" for kind in values.dtypes]

    def row(tag: str, cells: Iterable[str]) -> str:
        return "".join(f"<{tag}{style}>{html.escape(cell)}</{tag}>" for style, cell in zip(styles, cells, strict=True))

    rows = [row("th", values.columns), *(row("td", cells) for cells in written_rows(values, visit.t))]
    st.html(f'<table class="short"><tr>{"</tr><tr>".join(rows)}</tr></table>')


def table(visit: Visit, name: str, make: MakeTable, **settings: Any) -> None:
    """A grid with its download; nothing where it has no rows."""
    values = make(visit.analysis, visit.t)
    if len(values):
        grid(visit, values, **settings)
        csv_download(visit, name, make)


def table_fold(visit: Visit, name: str, make: MakeTable) -> None:
    """A chart's numbers, folded away beneath it."""
    if section := fold(visit.t("Show as a table"), name, type="compact"):
        with section:
            table(visit, name, make)


def chart(
    visit: Visit,
    name: str,
    figure: Figure,
    description: str,
    on_click: Callable[[dict[str, Any]], object] | None = None,
    wide: bool = False,
    table: MakeTable | None = None,
) -> None:
    """`description` is read out in its place. A `wide` one scrolls sideways on a phone. Its `table` is folded below."""
    kind = visit.workspace.picture_format
    picture = {"format": kind, "filename": name, "scale": _PNG_SCALE if kind == "png" else 1}
    config = CONFIG | {"toImageButtonOptions": picture, "modeBarButtonsToRemove": _UNUSED_TOOLS}
    key = visit.key(f"chart-{name}")
    clicks: dict[str, Any] = {}
    if on_click is not None:

        def clicked() -> None:
            for point in st.session_state[key]["selection"]["points"][:1]:
                on_click(point)

        clicks = {"on_select": visit.handler(f"chart-{name}", clicked), "selection_mode": "points"}
    with st.container(key=f"wide-{name}" if wide else None):
        st.plotly_chart(figure, key=key, config=config, alt=description, **clicks)
    if figure.layout.sliders:
        chart_sliders.follow(name)
    if table is not None:
        table_fold(visit, name, table)


def map_view(height: int, **settings: Any) -> MapView:
    """A map whose built-in boundaries the browser fetches once, and not with every figure."""
    return MapView(height=height, boundaries=boundaries_url, **settings)


@cache
def _chart_library() -> list[str]:
    files = (Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js")
    return [f"./static/js/{file.name}" for file in files]


def prepare_charts() -> None:
    """A browser takes a second to start Plotly. It can do so while the visitor reads a page that has no chart."""
    display.run_script(
        f"setTimeout(() => {json.dumps(_chart_library())}.forEach((file) => import(file)), 1000)", "charts"
    )
