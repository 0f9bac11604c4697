"""Everything to take away, by file name. The Report page and `--out` both give these."""

from collections.abc import Callable

from pca_core.analysis import Analysis
from pca_core.analysis.project.saving import save_project
from pca_core.base.i18n import Translator
from pca_core.export.geojson import results_geojson
from pca_core.export.html import to_html
from pca_core.export.print_map import print_map
from pca_core.export.report import report
from pca_core.export.script import reproducing_script
from pca_core.export.workbook import workbook
from pca_core.spec import View
from pca_core.views.shared.colouring import colour_choices, colouring


def print_colour(analysis: Analysis, t: Translator) -> str:
    """The key of what the map for print is coloured by."""
    chosen = analysis.spec.report.colour
    default = "tier:" if analysis.index else f"component:{analysis.components.keys[0]}"
    return str(chosen) if chosen in colour_choices(analysis, t, components=True) else default


def exports(
    analysis: Analysis, t: Translator, path: str | None = None, view: View | None = None
) -> dict[str, Callable[[], bytes]]:
    """A maker for each file. The script will look for the table at `path`, and the project keeps `view`."""
    files: dict[str, Callable[[], bytes]] = {
        "report.html": lambda: to_html(report(analysis, t)).encode(),
        "results.xlsx": lambda: workbook(analysis, t),
        "analysis.pcaatlas": lambda: save_project(analysis, view),
        "reproduce.py": lambda: reproducing_script(analysis, path).encode(),
    }
    if (mapped := analysis.mapped) is not None:
        files["map.png"] = lambda: print_map(analysis, mapped, colouring(analysis, print_colour(analysis, t), t), t)
        files["results.geojson"] = lambda: results_geojson(analysis, mapped, t).encode()
    return files
