"""Widgets that show the workspace's choice and write back only what the visitor has just changed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.shared import widget_keys
from pages.shared.visit import Visit
from pca_core.base.i18n import Message
from pca_core.base.limits import Limit
from pca_core.sources import Source

T = TypeVar("T")
_UNSET = object()


def bound(
    visit: Visit,
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: T,
    on_change: Callable[[Any], object],
    /,
    **settings: Any,
) -> T:
    key = widget_keys.for_showing(visit, name, value)
    if st.session_state.get(key, _UNSET) != value:
        st.session_state[key] = value
    changed = visit.handler(key, lambda: on_change(st.session_state[key]))
    # Otherwise a new widget's value is sent only once, and is lost if a second click overtakes that answer.
    widget(label, key=key, on_change=changed, persist_state="page", **settings)
    return value


def setting(
    visit: Visit, widget: Callable[..., Any], label: str, path: str, default: Any = None, **settings: Any
) -> Any:
    """A widget for the choice at `path` in the spec."""
    value = visit.analysis.spec.get(path)
    return bound(
        visit, widget, label, path, default if value is None else value, lambda new: visit.choose(path, new), **settings
    )


def named_options(visit: Visit, options: Mapping[T, str | Message]) -> dict[str, Any]:
    """Options with their names. A browser sends back the name, so two options must not share one."""
    names: dict[T, str] = {}
    taken: dict[str, int] = {}
    for option, name in options.items():
        written = visit.t(name) if isinstance(name, Message) else name
        taken[written] = taken.get(written, 0) + 1
        names[option] = written if taken[written] == 1 else f"{written} ({taken[written]})"
    return {"options": list(names), "format_func": names.get}


def pick(
    visit: Visit,
    label: str,
    path: str,
    options: Mapping[T, str | Message],
    default: Any = _UNSET,
    on_change: Callable[[T], object] | None = None,
    buttons: bool = False,
    **settings: Any,
) -> T:
    """One of `options`. Buttons render Markdown, so they are only for names that the product wrote itself."""
    value = visit.analysis.spec.get(path)
    if value is None or value not in options:
        value = next(iter(options)) if default is _UNSET else default
    widget: Any = st.segmented_control if buttons else st.selectbox
    settings |= {"required": True} if buttons else {"index": None} if value is None and None not in options else {}
    change = on_change or (lambda new: visit.choose(path, new))
    return bound(visit, widget, label, path, value, change, **named_options(visit, options), **settings)


def pick_many(visit: Visit, label: str, path: str, options: Mapping[T, str], **settings: Any) -> list[T]:
    """Any of `options`. Earlier choices that are not on offer now are kept."""
    chosen = [option for option in visit.analysis.spec.get(path) if option in options]

    def change(new: list[T]) -> None:
        visit.choose(path, (*(option for option in visit.analysis.spec.get(path) if option not in options), *new))

    return bound(
        visit,
        st.multiselect,
        label,
        path,
        chosen,
        change,
        placeholder=visit.t("None"),
        select_all=False,
        **named_options(visit, options),
        **settings,
    )


def button(visit: Visit, label: str, name: str, action: Callable[[], object], **settings: Any) -> None:
    st.button(label, key=visit.key(name), on_click=visit.handler(name, action), **settings)


def fold(label: str, name: str, **settings: Any) -> DeltaGenerator | None:
    """A closed section; None until it is opened, so that its content costs nothing before then."""
    section = st.expander(label, key=f"fold-{name}", on_change="rerun", **settings)
    return section if section.open else None


def upload_key(visit: Visit, name: str) -> str:
    return visit.key(f"{name}-{st.session_state.get('uploads', 0)}")


def take_uploads(files: Iterable[object]) -> list[Source]:
    """Has Streamlit forget these files and empty its pickers, so that the workspace holds the only copy."""
    # A click made while a file is being read brings it here again, already forgotten.
    fresh = [file for file in files if isinstance(file, UploadedFile)]
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    if (context := get_script_run_ctx()) is not None:
        for file in fresh:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return [Source(file.name, file.getvalue()) for file in fresh]


def file_picker(visit: Visit, label: str, name: str, take: Callable[[Source], object], **settings: Any) -> None:
    key = upload_key(visit, name)

    def taken() -> None:
        for source in take_uploads([st.session_state[key]]):
            take(source)

    most = max(int(Limit.UPLOAD_MB.most), 1)
    st.file_uploader(label, key=key, on_change=visit.handler(name, taken), max_upload_size=most, **settings)
