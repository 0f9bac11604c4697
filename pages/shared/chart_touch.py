"""A finger on a chart scrolls the page, while a mouse still zooms."""

from pages.shared import display

# Plotly takes any drag for a zoom, and has no setting that tells a finger from a mouse, so touches are kept from it.
# A tap still hovers and clicks, since the browser repeats it as mouse events. In full screen nothing else scrolls.
_SCRIPT = """
if (!window.scrollsOverCharts) {
  window.scrollsOverCharts = true;
  const keepFromChart = (event) => {
    const chart = event.target.closest?.(".js-plotly-plot");
    if (!chart || event.target.closest(".slider-group")) return;
    const frame = chart.closest('[data-testid="stFullScreenFrame"]');
    if (!frame || getComputedStyle(frame).position !== "fixed") event.stopPropagation();
  };
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    window.addEventListener(type, keepFromChart, { capture: true, passive: true });
  }
}
"""


def let_swipes_scroll() -> None:
    """For every chart of the page."""
    display.run_script(_SCRIPT, "chart-touch")
