"""The frame of a lesson: a question, controls kept in the address, a picture, a takeaway, and folds beneath.

lesson = Lesson.begin("solvers", msg("Which solver should you trust?"))
with lesson.controls:
    rows = lesson.slider(t("Rows"), "rows", 500, 100, 2000, 100)
    revealed = lesson.guess(t("Which is first to fail?"), {"svd": msg("SVD"), ...}, answer="covariance")
with lesson.picture:
    lesson.chart("errors", figure, description, table=lambda: frame)
lesson.takeaway(sentence)
lesson.exercise(task, answer)
lesson.mathematics([formula], [sentence], SNIPPET)
lesson.end()
"""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import address, display, guess, results
from pages.shared.lesson_menu import lesson_links, link_to_next_lesson
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, fold, named_options
from pca_core.base.i18n import Message, Translator
from pca_core.lessons.shared.snippets import output_of
from pca_core.views.shared.theme import Figure

PICTURE_HEIGHT = 470  # leaves room for the question and the takeaway on a screen 768 pixels high
_WHOLE_FROM = 10_000  # with decimals, three such numbers would not fit beside a chart
_STYLE = f"<style>{Path(__file__).with_name('lesson.css').read_text(encoding='utf-8')}</style>"


@dataclass(frozen=True)
class Lesson:
    visit: Visit
    name: str
    controls: DeltaGenerator
    picture: DeltaGenerator
    _conclusion: DeltaGenerator
    _tables: DeltaGenerator

    @classmethod
    def begin(cls, name: str, question: Message) -> Lesson:
        visit = Visit.current()
        st.html(_STYLE)
        lesson_links(name, visit.t)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.finding(visit.t(question))
            button(
                visit,
                visit.t("Reset"),
                f"{name}-reset",
                lambda: address.replace({}),
                icon=":material/restart_alt:",
                type="tertiary",
                help=visit.t("The address of this page holds its settings: copy it to hand them on."),
            )
        controls, picture = st.container(key="lesson").columns([1, 3.2], gap="medium")
        return cls(visit, name, controls, picture, st.container(), st.container())

    @property
    def t(self) -> Translator:
        return self.visit.t

    def _control[T](
        self, widget: Callable[..., Any], label: str, name: str, value: T, default: T, **settings: Any
    ) -> T:
        def change(new: T) -> None:
            address.write(name, new, default)

        return bound(self.visit, widget, label, f"{self.name}-{name}", value, change, **settings)

    def slider[Number: (int, float)](
        self, label: str, name: str, default: Number, low: Number, high: Number, step: Number, **settings: Any
    ) -> Number:
        value = address.number(name, default, low, high, step)
        return self._control(
            st.slider, label, name, value, default, min_value=low, max_value=high, step=step, **settings
        )

    def choice[T](
        self,
        label: str,
        name: str,
        options: Mapping[T, str | Message],
        default: T | None = None,
        widget: Callable[..., Any] = st.selectbox,
        **settings: Any,
    ) -> T:
        """One of `options`, by default the first. Only a select box is safe for users' own words."""
        first = next(iter(options)) if default is None else default
        value = address.option(name, options, first)
        if widget in (st.segmented_control, st.pills):
            settings["required"] = True
        return self._control(widget, label, name, value, first, **named_options(self.visit, options), **settings)

    def toggle(self, label: str, name: str, default: bool = False, **settings: Any) -> bool:
        return self._control(st.toggle, label, name, address.option(name, (False, True), default), default, **settings)

    def presets(
        self, presets: Mapping[str, tuple[Message, Mapping[str, object]]], keep: Sequence[str] = (), tabs: bool = False
    ) -> None:
        """Each preset is a name and the settings that differ from the defaults. Other settings go, except `keep`.

        With `tabs` they are all in view, for the two or three parts of a lesson.
        """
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
        bound(self.visit, widget, self.t("Preset"), f"{self.name}-preset", in_use, apply, **settings)

    def guess[T](self, prompt: str, options: Mapping[T, str | Message], answer: T) -> bool:
        """Takes the class's guess, and says whether the answer has been revealed."""
        return guess.ask(self.visit, self.name, prompt, options, answer)

    def chart(
        self,
        name: str,
        figure: Figure,
        description: str,
        table: Callable[[], pd.DataFrame] | None,
        narrow: Figure | None = None,
    ) -> None:
        """Draws the chart here. Its table is folded away under the takeaway; None if it shares another chart's.

        `narrow` is the same chart laid out for a phone. Only the browser knows the width, so lesson.css shows one.
        """
        if narrow is None:
            results.chart(self.visit, name, figure, description)
        else:
            with st.container(key=f"layout-broad-{name}"):
                results.chart(self.visit, name, figure, description)
            with st.container(key=f"layout-narrow-{name}"):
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

    def takeaway(self, *sentences: str) -> None:
        self._conclusion.html(f'<p class="takeaway" role="status">{html.escape(" ".join(sentences))}</p>')

    def exercise(self, task: str, answer: str) -> None:
        display.heading(self.t("Exercise"))
        display.sentence(task)
        with st.expander(self.t("Show the answer"), type="compact"):
            display.sentence(answer)

    def mathematics(self, formulas: Sequence[str], sentences: Sequence[str], snippet: str) -> None:
        if section := fold(self.t("The mathematics, and the same in NumPy"), f"{self.name}-mathematics"):
            with section:
                for formula in formulas:
                    st.latex(formula)
                display.sentence(*sentences)
                st.code(snippet.strip(), language="python")
                display.aside(self.t("Run on this server, it prints:"))
                st.code(output_of(snippet), language=None)

    def end(self) -> None:
        link_to_next_lesson(self.name, self.t)
