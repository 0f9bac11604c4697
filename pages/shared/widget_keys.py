"""Keys for bound widgets, which change so that an old value is never taken for a new choice.

Every click sends the values of all widgets. One made before the last answer has arrived sends their old values.
"""

from dataclasses import dataclass

import streamlit as st

from pages.shared.visit import Visit

_STATE = "drawn-widgets"


@dataclass
class _Drawn:
    name: str
    replaced: int = 0
    digest: int | None = None  # of the value that it was last given

    @property
    def key(self) -> str:
        return f"{self.name}-{self.replaced}"


def _drawn(visit: Visit, name: str) -> _Drawn:
    generation, widgets = st.session_state.get(_STATE, (None, {}))
    if generation != visit.workspace.generation:
        # Streamlit would keep what was typed about the earlier data until the page is left.
        for key in st.session_state.to_dict():
            if str(key).rpartition("-")[0] in widgets:
                del st.session_state[key]
        widgets = {}
        st.session_state[_STATE] = visit.workspace.generation, widgets
    return widgets.setdefault(visit.key(name), _Drawn(visit.key(name)))


def current(visit: Visit, name: str) -> str:
    """The key under which the widget of this name was last drawn."""
    return _drawn(visit, name).key


def for_showing(visit: Visit, name: str, value: object) -> str:
    """The key under which to draw it with `value`: a new one if that has changed without the widget's being used."""
    drawn, digest = _drawn(visit, name), hash(repr(value))
    is_unused = drawn.key in st.session_state and hash(repr(st.session_state[drawn.key])) == drawn.digest
    if is_unused and digest != drawn.digest:
        drawn.replaced += 1
    drawn.digest = digest
    return drawn.key
