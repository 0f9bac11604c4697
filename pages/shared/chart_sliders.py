"""A chart's slider moves in the browser alone. This gives it arrow keys, and copies it into the address."""

from pages.shared import display

# The server is told only once the pointer has left the chart, since a redrawn chart would interrupt a second drag.
# Streamlit rereads the address on "popstate". Sliders opt in by their name: see figures/lessons/animation.py.
_SCRIPT = """
if (!window.followsChartSliders) {
  window.followsChartSliders = true;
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
    if (!event.isTrusted) return;
    if (event.type === "touchend" || !chart.contains(event.target)) send();
  };
  const hold = (event) => {
    held = event.target.closest?.(".slider-container")?.closest(".js-plotly-plot") ?? null;
  };
  for (const type of ["mousedown", "touchstart"]) document.addEventListener(type, hold, true);
  for (const type of ["mouseup", "touchend"]) document.addEventListener(type, release, true);
  document.addEventListener("mouseover", (event) => unsent?.contains(event.target) || send(), true);
  document.addEventListener("focusin", (event) => unsent?.contains(event.target) || send(), true);

  // Plotly's slider knows only the pointer, so a key becomes a click on its rail.
  const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
  document.addEventListener("keydown", (event) => {
    const group = event.target.closest?.(".slider-group");
    if (!group || !(event.key in STEPS)) return send();
    event.preventDefault();
    const { steps, active } = group.closest(".js-plotly-plot").layout.sliders[0];
    const next = Math.min(Math.max(active + STEPS[event.key], 0), steps.length - 1);
    const rail = group.querySelector(".slider-rail-touch-rect");
    const box = rail.getBoundingClientRect();
    const INSET = 10;
    const clientX = box.left + INSET + ((box.width - 2 * INSET) * next) / (steps.length - 1);
    for (const type of ["mousedown", "mouseup"]) {
      rail.dispatchEvent(new MouseEvent(type, { bubbles: true, clientX, clientY: box.top + box.height / 2 }));
    }
    describe(group);
  }, true);
  const describe = (group) => {
    const slider = group.closest(".js-plotly-plot").layout?.sliders?.[0];
    const label = slider?.steps[slider.active].label ?? "";
    const given = { tabindex: 0, role: "slider", "aria-valuenow": slider?.active, "aria-label": label };
    for (const [name, value] of Object.entries(given)) group.setAttribute(name, value);
  };
  setInterval(() => document.querySelectorAll(".slider-group:not([tabindex])").forEach(describe), 500);
}
"""


def follow(chart: str) -> None:
    display.run_script(_SCRIPT, f"sliders-{chart}")
