"""The frame of a lesson: a question, controls kept in the address, a picture, a takeaway, and folds beneath.

Each part knows its place on the page, so a lesson only lists them:

lesson = Lesson.begin("solvers", msg("Which solver should you trust?"))
rows = lesson.slider(t("Rows"), "rows", 500, 100, 2000, 100)
revealed = lesson.guess(t("Which is first to fail?"), {"svd": msg("SVD"), ...}, answer="covariance")
lesson.chart("errors", figure, description, table=lambda: frame)
lesson.conclude(takeaway, (task, answer))
lesson.mathematics([formula], sentences, SNIPPET)
lesson.end()
"""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import address, chart_sliders, display, guess, results
from pages.shared.lesson_menu import lesson_links, link_to_next_lesson
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, fold, named_options
from pca_core.base.i18n import Message, Translator
from pca_core.lessons.shared.snippets import output_of
from pca_core.views.shared.theme import Figure

type Words = Message | Sequence[Message]
type Presets = Mapping[str, tuple[Message, Mapping[str, object]]]  # a title, and settings that differ from the defaults

PICTURE_HEIGHT = 470  # leaves room for the question and the takeaway on a screen 768 pixels high
_WHOLE_FROM = 10_000  # with decimals, three such numbers would not fit beside a chart
_STYLE = f"<style>{Path(__file__).with_name('lesson.css').read_text(encoding='utf-8')}</style>"


@dataclass(frozen=True)
class Lesson:
    """One run of a lesson's page. `controls` is its narrow column, and `picture` its wide one."""

    visit: Visit
    name: str
    controls: DeltaGenerator
    picture: DeltaGenerator
    _conclusion: DeltaGenerator
    _tables: DeltaGenerator

    @classmethod
    def begin(cls, name: str, question: Message) -> Lesson:
        """Lays the page out under its `question`. `name` is the lesson's key in `lesson_menu.LESSONS`."""
        visit = Visit.current()
        st.html(_STYLE)
        lesson_links(name, visit.t)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.finding(visit.t(question))
            hint = visit.t("The address of this page holds its settings: copy it to hand them on.")
            looks = {"icon": ":material/restart_alt:", "type": "tertiary", "help": hint}
            button(visit, visit.t("Reset"), f"{name}-reset", lambda: address.replace({}), **looks)
        controls, picture = st.container(key="lesson").columns([1, 3.2], gap="medium")
        return cls(visit, name, controls, picture, st.container(), st.container())

    @property
    def t(self) -> Translator:
        """The translator for this visitor's language."""
        return self.visit.t

    def _written(self, words: Words) -> str:
        return self.t(words) if isinstance(words, Message) else " ".join(map(self.t, words))

    def _control[T](self, widget: Callable[..., Any], label: str, name: str, value: T, default: T, **more: Any) -> T:
        change = partial(address.write, name, default=default)
        with more.pop("place", self.controls):
            return bound(self.visit, widget, label, f"{self.name}-{name}", value, change, **more)

    def slider[N: (int, float)](self, label: str, name: str, default: N, low: N, high: N, step: N) -> N:
        """The number that the address has under `name`, brought onto the slider's steps."""
        value = address.number(name, default, low, high, step)
        return self._control(st.slider, label, name, value, default, min_value=low, max_value=high, step=step)

    def choice[T](
        self,
        label: str,
        name: str,
        options: Mapping[T, str | Message],
        default: T | None = None,
        widget: Callable[..., Any] = st.selectbox,
        **settings: Any,
    ) -> T:
        """One of `options`, by default the first. Only a select box is safe for users' own words.

        `settings` are the widget's, and a `place` for it if that is not among the controls.
        """
        first = next(iter(options)) if default is None else default
        settings |= named_options(self.visit, options) | ({"required": True} if widget == st.segmented_control else {})
        return self._control(widget, label, name, address.option(name, options, first), first, **settings)

    def toggle(self, label: str, name: str) -> bool:
        """Whether the address has `name` switched on."""
        return self._control(st.toggle, label, name, address.option(name, (True,), False), False)

    def presets(self, presets: Presets, keep: Sequence[str] = (), tabs: bool = False) -> None:
        """A choice that replaces all settings except `keep`. With `tabs` all are in view, for a lesson's few parts."""
        names = {name for _, settings in presets.values() for name in settings}
        in_use = next((key for key, (_, settings) in presets.items() if address.holds(settings, names)), None)

        def apply(key: str | None) -> None:
            if key is not None:
                address.replace({name: address.text(name) for name in keep if address.text(name)} | {**presets[key][1]})

        settings = named_options(self.visit, {key: title for key, (title, _) in presets.items()})
        widget: Any = st.segmented_control if tabs else st.selectbox
        if tabs:
            in_use = in_use or next(iter(presets))
            settings |= {"required": True, "label_visibility": "collapsed", "width": "stretch"}
        else:
            # With no index the box gains a button to clear it, which only settings of one's own need.
            settings |= {"index": None if in_use is None else 0, "placeholder": self.t("Your own settings")}
        with self.controls:
            bound(self.visit, widget, self.t("Preset"), f"{self.name}-preset", in_use, apply, **settings)

    def guess[T](self, prompt: str, options: Mapping[T, str | Message], answer: T) -> bool:
        """Takes the class's guess, and says whether the answer has been revealed."""
        with self.controls:
            return guess.ask(self.visit, self.name, prompt, options, answer)

    def note(self, *sentences: str) -> None:
        """Small print under the controls so far."""
        with self.controls:
            display.aside(*sentences)

    def drawn_at(self, name: str, value: int, values: Iterable[int] = ()) -> int:
        """Where the next chart's own slider is to be drawn: see `chart_sliders.drawn_at`."""
        with self.picture:
            return chart_sliders.drawn_at(name, value, values)

    def chart(
        self,
        name: str,
        figure: Figure,
        description: str,
        table: Callable[[], pd.DataFrame] | None,
        narrow: Figure | None = None,
        place: DeltaGenerator | None = None,
    ) -> None:
        """Draws in the picture, or a `place` in it. The table is folded under the takeaway; None if it is another's.

        `narrow` is the same chart laid out for a phone. Only the browser knows the width, so lesson.css shows one.
        """
        place = place or self.picture
        with place if narrow is None else place.container(key=f"layout-broad-{name}"):
            results.chart(self.visit, name, figure, description)
        if narrow is not None:
            with place.container(key=f"layout-narrow-{name}"):
                results.chart(self.visit, f"{name}-narrow", narrow, description)
        if table is not None:
            with self._tables:
                results.table_fold(self.visit, name, lambda *_: table())

    def numbers(self, title: str, table: pd.DataFrame) -> None:
        """A few numbers, large enough for a projector. The index names the rows."""

        def cell(value: float) -> str:
            return f"<td>{self.t.number(value, ',.3f' if abs(value) < _WHOLE_FROM else ',.0f')}</td>"

        head = "".join(f"<th>{html.escape(name)}</th>" for name in table.columns)
        rows = "".join(
            f"<tr><th>{html.escape(name)}</th>{''.join(map(cell, row))}</tr>" for name, row in table.iterrows()
        )
        st.html(f'<table class="numbers"><caption>{html.escape(title)}</caption><tr><td></td>{head}</tr>{rows}</table>')

    def conclude(self, takeaway: Words, exercise: tuple[Message, Message]) -> None:
        """The takeaway under the picture, then the exercise's task, with its answer folded away."""
        self._conclusion.html(f'<p class="takeaway" role="status">{html.escape(self._written(takeaway))}</p>')
        task, answer = map(self.t, exercise)
        display.heading(self.t("Exercise"))
        display.sentence(task)
        with st.expander(self.t("Show the answer"), type="compact"):
            display.sentence(answer)

    def mathematics(self, formulas: Sequence[str], method: Words, snippet: str) -> None:
        """A fold with LaTeX `formulas`, the `method` in words, and a NumPy `snippet` above what it prints."""
        if section := fold(self.t("The mathematics, and the same in NumPy"), f"{self.name}-mathematics"):
            with section:
                for formula in formulas:
                    st.latex(formula)
                display.sentence(self._written(method))
                st.code(snippet.strip(), language="python")
                display.aside(self.t("Run on this server, it prints:"))
                st.code(output_of(snippet), language=None)

    def end(self) -> None:
        """Closes the page with a link to the next lesson."""
        link_to_next_lesson(self.name, self.t)
