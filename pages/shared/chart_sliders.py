"""A chart's slider moves in the browser alone. This gives it arrow keys, and keeps the page and it in step."""

import html
from collections.abc import Iterable

import streamlit as st

from pages.shared import address, display

# Streamlit rereads the address on "popstate". Sliders opt in by their name: see lessons/shared/animation.py.
_SCRIPT = """
if (!window.followsChartSliders) {
  window.followsChartSliders = true;
  const PREFIX = "address:";
  const REST_MS = 200;
  const RAIL_INSET = 10;
  const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
  let held = null;
  let resting = null;

  const sliderOf = (group) => group.closest(".js-plotly-plot")?.layout?.sliders?.[0];
  const settingOf = (slider) => (slider?.name?.startsWith(PREFIX) ? slider.name.slice(PREFIX.length) : null);
  const inAddress = (setting) => new URLSearchParams(window.location.search).get(setting) ?? "";

  // Plotly's slider knows only the pointer, so a move becomes a click on its rail.
  const move = (group, step) => {
    const rail = group.querySelector(".slider-rail-touch-rect");
    const box = rail.getBoundingClientRect();
    const clientX = box.left + RAIL_INSET + ((box.width - 2 * RAIL_INSET) * step) / (sliderOf(group).steps.length - 1);
    for (const type of ["mousedown", "mouseup"]) {
      rail.dispatchEvent(new MouseEvent(type, { bubbles: true, clientX, clientY: box.top + box.height / 2 }));
    }
  };

  // The page follows the slider, once it rests or is let go.
  const tell = (group) => {
    clearTimeout(resting);
    resting = null;
    const slider = sliderOf(group);
    const setting = settingOf(slider);
    if (!setting || inAddress(setting) === slider.steps[slider.active].value) return;
    const address = new URL(window.location);
    address.searchParams.set(setting, slider.steps[slider.active].value);
    window.history.replaceState({}, "", address);
    window.dispatchEvent(new PopStateEvent("popstate"));
  };
  const tellAtRest = (group) => {
    clearTimeout(resting);
    resting = setTimeout(tell, REST_MS, group);
  };
  const listen = (types, act) => {
    for (const type of types) document.addEventListener(type, (event) => event.isTrusted && act(event), true);
  };
  listen(["mousedown", "touchstart"], (event) => {
    held = event.target.closest?.(".slider-group");
    if (held) tellAtRest(held);
  });
  listen(["mousemove", "touchmove"], () => held && tellAtRest(held));
  listen(["mouseup", "touchend", "touchcancel"], () => {
    if (!held) return;
    // Plotly hears of no release outside its chart, and would go on dragging when the pointer came back.
    held.dispatchEvent(new MouseEvent("mouseup", { bubbles: true }));
    tell(held);
    held = null;
  });
  listen(["keydown"], (event) => {
    const group = event.target.closest?.(".slider-group");
    if (!group || !(event.key in KEYS)) return;
    event.preventDefault();
    const { steps, active } = sliderOf(group);
    move(group, Math.min(Math.max(active + KEYS[event.key], 0), steps.length - 1));
    tellAtRest(group);
  });

  // The slider follows the page, as after Reset or Back; but not a page that has yet to hear of its last move.
  const catchUp = (group) => {
    const slider = sliderOf(group);
    const setting = settingOf(slider);
    const page = document.querySelector(`[data-test-script-state="notRunning"] [data-slider="${setting}"]`)?.dataset;
    if (held || resting || page?.asked !== inAddress(setting) || !group.getBoundingClientRect().width) return;
    const step = slider.steps.findIndex(({ value }) => value === page.value);
    if (step >= 0 && step !== slider.active) move(group, step);
  };
  const describe = (group) => {
    const { steps, active } = sliderOf(group);
    const given = { tabindex: 0, role: "slider", "aria-valuenow": active, "aria-label": steps[active].label };
    for (const [name, value] of Object.entries(given)) group.setAttribute(name, value);
  };
  const review = () => {
    for (const group of [...document.querySelectorAll(".slider-group")].filter(sliderOf)) {
      catchUp(group);
      describe(group);
    }
  };
  setInterval(review, REST_MS);
}
"""


def follow(chart: str) -> None:
    """Starts the script, once in a tab, for a page whose `chart` has a slider."""
    display.run_script(_SCRIPT, f"sliders-{chart}")


def drawn_at(name: str, value: int, values: Iterable[int] = ()) -> int:
    """Where to draw the slider for the setting `name`, which the page has read from the address as `value`.

    Streamlit rebuilds a chart whose figure differs, which would end a drag and drop the keyboard's focus. So while
    only this setting changes, the figure stays as first drawn, and the browser keeps its slider at `value`.
    Give the slider's `values` if they can change without the address, as with an upload.
    """
    with st.container(key=f"script-slider-{name}"):
        st.html(f'<i data-slider="{name}" data-value="{value}" data-asked="{html.escape(address.text(name))}"></i>')
    key, circumstances = f"slider-{name}", (address.without(name), list(values))
    if key not in st.session_state or st.session_state[key][0] != circumstances:
        st.session_state[key] = circumstances, value
    return st.session_state[key][1]
