"""Widgets that show the workspace's choice and write back only what the visitor has just changed."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from pages.shared import display, widget_keys
from pages.shared.visit import Visit
from pca_core.analysis import Analysis
from pca_core.analysis.edits import with_items
from pca_core.base.i18n import Message
from pca_core.base.limits import Limit
from pca_core.sources import Source

_UNSET = sentinel("_UNSET")


def bound[T](
    visit: Visit,
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: T,
    on_change: Callable[[Any], object],
    /,
    **settings: Any,
) -> T:
    """Draws `widget` showing `value`, which it returns. `on_change` gets a new one, at the top of the next run."""
    key = widget_keys.for_showing(visit, name, value)
    changed = visit.handler(key, lambda: on_change(st.session_state[key]))
    if st.session_state.get(key, _UNSET) != value:
        st.session_state[key] = value
    # Otherwise a new widget's value is sent only once, and is lost if a second click overtakes that answer.
    widget(label, key=key, on_change=changed, persist_state="page", **settings)
    display.replies(visit, visit.key(key))
    return value


def setting(
    visit: Visit, widget: Callable[..., Any], label: str, path: str, default: Any = None, **settings: Any
) -> Any:
    """A widget for the choice at `path`, which shows `default` until there is one."""
    value = visit.choice(path)
    shown = default if value is None else value
    return bound(visit, widget, label, path, shown, partial(visit.choose, path), **settings)


def percentage(visit: Visit, label: str, path: str, low: int, high: int, step: int = 1) -> None:
    """A slider in whole percents for the share at `path`."""
    shown, limits = round(100 * visit.choice(path)), {"min_value": low, "max_value": high, "step": step}
    bound(visit, st.slider, label, path, shown, lambda new: visit.choose(path, new / 100), **limits)


def named_options[T](visit: Visit, options: Mapping[T, str | Message]) -> dict[str, Any]:
    """Options with their names. A browser sends back the name, so two options must not share one."""
    names: dict[T, str] = {}
    taken: dict[str, int] = {}
    for option, name in options.items():
        written = visit.t(name) if isinstance(name, Message) else name
        taken[written] = taken.get(written, 0) + 1
        names[option] = written if taken[written] == 1 else f"{written} ({taken[written]})"
    return {"options": list(names), "format_func": names.get}


def select[T](
    visit: Visit,
    label: str,
    name: str,
    options: Mapping[T, str | Message],
    value: T | None,
    on_change: Callable[[Any], object],
    buttons: bool = False,
    **settings: Any,
) -> Any:
    """One of `options`, or none yet. Buttons render Markdown, so they are only for names that the product wrote."""
    widget: Any = st.segmented_control if buttons else st.selectbox
    empty = {"index": None, "placeholder": visit.t("Choose")} if value is None else {}
    settings = ({"required": True} if buttons else empty) | named_options(visit, options) | settings
    return bound(visit, widget, label, name, value, on_change, **settings)


def pick[T](
    visit: Visit,
    label: str,
    path: str,
    options: Mapping[T, str | Message],
    default: Any = _UNSET,
    automatic: T | None = None,
    **settings: Any,
) -> T:
    """`select` for the choice at `path`, showing `default` or else the first until there is one.

    The option `automatic` stands for None.
    """
    value = visit.choice(path)
    if value is None or value not in options:
        value = next(iter(options)) if default is _UNSET else default

    def choose(new: T) -> None:
        visit.choose(path, None if new == automatic else new)

    return select(visit, label, path, options, value, choose, **settings)


def pick_many[T](
    visit: Visit,
    label: str,
    path: str,
    options: Mapping[T, str],
    edit: Callable[..., Analysis] = with_items,
    **settings: Any,
) -> list[T]:
    """Any of `options`. `edit` gets only what was added and removed, so that choices made elsewhere are kept."""
    chosen = [option for option in visit.choice(path) if option in options]
    shown = list(chosen)

    def change(new: list[T]) -> None:
        added, removed = [each for each in new if each not in shown], [each for each in shown if each not in new]
        visit.change(edit, path, added, removed)
        shown[:] = new  # a second click may come before the page is drawn again

    return select_many(visit, label, path, options, chosen, change, **{"placeholder": visit.t("None")} | settings)


def select_many[T](
    visit: Visit,
    label: str,
    name: str,
    options: Mapping[T, str],
    chosen: list[T],
    on_change: Callable[[list[T]], object],
    **settings: Any,
) -> list[T]:
    """Any of `options`."""
    settings |= named_options(visit, options)
    return bound(visit, st.multiselect, label, name, chosen, on_change, select_all=False, **settings)


def button(visit: Visit, label: str, name: str, action: Callable[[], object], **settings: Any) -> None:
    """`action` is done at the top of the run that follows a click."""
    st.button(label, key=visit.key(name), on_click=visit.handler(name, action), **settings)
    display.replies(visit, visit.key(name))


def confirmed_button(
    visit: Visit, label: str, name: str, question: str, action: Callable[[], object], **settings: Any
) -> None:
    """A `button` for what cannot be undone: it opens on the `question`, with a second button that does it."""
    key = visit.key(f"confirm-{name}")

    def confirmed() -> None:
        st.session_state.pop(key, None)
        action()

    if (asking := st.popover(label, key=key, on_change="rerun", icon=":material/delete:", **settings)).open:
        with asking:
            display.sentence(question)
            button(visit, visit.t("Yes, delete"), name, confirmed, type="primary")


def fold(label: str, name: str, **settings: Any) -> DeltaGenerator | None:
    """A closed section; None until it is opened, so that its content costs nothing before then."""
    section = st.expander(label, key=f"fold-{name}", on_change="rerun", **settings)
    return section if section.open else None


def upload_key(visit: Visit, name: str) -> str:
    """A key that is new after each upload, so that the picker is empty again."""
    return visit.key(f"{name}-{st.session_state.get('uploads', 0)}")


def take_uploads(files: Iterable[object]) -> list[Source]:
    """Has Streamlit forget these files and empty its pickers, so that the workspace holds the only copy."""
    # A click made while a file is being read brings it here again, already forgotten.
    fresh = [file for file in files if isinstance(file, UploadedFile)]
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    # Streamlit has no public way to drop an upload before its tab closes.
    if (context := get_script_run_ctx()) is not None:
        for file in fresh:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return [Source(file.name, file.getvalue()) for file in fresh]


def file_picker(visit: Visit, label: str, name: str, take: Callable[[Source], object], **settings: Any) -> None:
    """`take` gets each file that is uploaded."""
    key = upload_key(visit, name)

    def taken() -> None:
        for source in take_uploads([st.session_state[key]]):
            take(source)

    most = max(int(Limit.UPLOAD_MB.most), 1)
    st.file_uploader(label, key=key, on_change=visit.handler(name, taken), max_upload_size=most, **settings)
    display.replies(visit, visit.key(name))
