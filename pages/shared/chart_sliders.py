"""Copies a chart's slider, which moves in the browser alone, into the address."""

from pages.shared import display

# The server is told only once the pointer has left the chart, since a redrawn chart would interrupt a second drag.
# Streamlit rereads the address on "popstate". Sliders opt in by their name: see figures/lessons/animation.py.
_SCRIPT = """
if (!window.followsLessonSliders) {
  window.followsLessonSliders = true;
  const PREFIX = "address:";
  let held = null;
  let unsent = null;

  const send = () => {
    if (unsent && !held) {
      unsent = null;
      window.dispatchEvent(new PopStateEvent("popstate"));
    }
  };
  const release = (event) => {
    const chart = held;
    held = null;
    const slider = chart?.layout?.sliders?.[0];
    if (!slider?.name?.startsWith(PREFIX)) return;
    const address = new URL(window.location);
    address.searchParams.set(slider.name.slice(PREFIX.length), slider.steps[slider.active].value);
    window.history.replaceState({}, "", address);
    unsent = chart;
    if (event.type === "touchend" || !chart.contains(event.target)) send();
  };
  const hold = (event) => {
    held = event.target.closest?.(".slider-container")?.closest(".js-plotly-plot") ?? null;
  };
  for (const type of ["mousedown", "touchstart"]) document.addEventListener(type, hold, true);
  for (const type of ["mouseup", "touchend"]) document.addEventListener(type, release, true);
  document.addEventListener("mouseover", (event) => unsent?.contains(event.target) || send(), true);
  document.addEventListener("keydown", send, true);
}
"""


def follow() -> None:
    display.run_script(_SCRIPT, "sliders")
