"""Writes a `Document` as one HTML file that opens offline and prints to A4."""

import base64
from functools import cache
from pathlib import Path

import jinja2
import plotly.offline

from pca_core.base.resources import DATA
from pca_core.export.document import CHART_WIDTH, Document
from pca_core.views.shared.theme import CONFIG

_FONTS = {400: "NotoSansBengali-Regular.ttf", 700: "NotoSansBengali-Bold.ttf"}  # by weight


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["are_numbers"] = lambda values: [dtype.kind in "fiu" for dtype in values.dtypes]
    return environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))


def to_html(document: Document) -> str:
    """The whole page, with its fonts and Plotly inside it and all of the document's text escaped."""
    fonts = {weight: base64.b64encode((DATA / "fonts" / file).read_bytes()).decode() for weight, file in _FONTS.items()}
    config, script = CONFIG | {"displayModeBar": False}, plotly.offline.get_plotlyjs()
    return _template().render(document=document, width=CHART_WIDTH, fonts=fonts, config=config, plotly=script)
