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
from typing import Any, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import address, display, results
from pages.shared.address import Number
from pages.shared.lesson_menu import lesson_links, link_to_next_lesson
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, fold, named_options
from pca_core.figures.theme import Figure
from pca_core.i18n import Message, Translator
from pca_core.lessons.snippets import output_of

T = TypeVar("T")

PICTURE_HEIGHT = 470  # leaves room for the question and the takeaway on a screen 768 pixels high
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
    def begin(cls, name: str, question: Message) -> "Lesson":
        visit = Visit.current()
        st.html(_STYLE)
        lesson_links(name, visit.t)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.finding(visit.t(question))
            button(
                visit,
                visit.t("Reset"),
                f"{name}-reset",
                st.query_params.clear,
                icon=":material/restart_alt:",
                type="tertiary",
                help=visit.t("The address of this page holds its settings: copy it to hand them on."),
            )
        controls, picture = st.container(key="lesson").columns([1, 3.2], gap="medium")
        return cls(visit, name, controls, picture, st.container(), st.container())

    @property
    def t(self) -> Translator:
        return self.visit.t

    def _control(self, widget: Callable[..., Any], label: str, name: str, value: T, default: T, **settings: Any) -> T:
        def change(new: T) -> None:
            address.write(name, new, default)

        return bound(self.visit, widget, label, f"{self.name}-{name}", value, change, **settings)

    def slider(
        self, label: str, name: str, default: Number, low: Number, high: Number, step: Number, **settings: Any
    ) -> Number:
        value = address.number(name, default, low, high, step)
        return self._control(
            st.slider, label, name, value, default, min_value=low, max_value=high, step=step, **settings
        )

    def choice(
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

    def presets(self, presets: Mapping[str, tuple[Message, Mapping[str, object]]], keep: Sequence[str] = ()) -> None:
        """Each preset is a name and the settings that differ from the defaults. Other settings go, except `keep`."""
        names = {name for _, settings in presets.values() for name in settings}
        in_use = next((key for key, (_, settings) in presets.items() if address.holds(settings, names)), None)

        def apply(key: str | None) -> None:
            if key is not None:
                address.replace({name: address.text(name) for name in keep if address.text(name)} | {**presets[key][1]})

        titles = named_options(self.visit, {key: title for key, (title, _) in presets.items()})
        label, own = self.t("Preset"), self.t("Your own settings")
        bound(
            self.visit, st.selectbox, label, f"{self.name}-preset", in_use, apply, index=None, placeholder=own, **titles
        )

    def guess(self, prompt: str, options: Mapping[T, str | Message], answer: T, name: str = "guess") -> bool:
        """Takes the class's guess, and says whether the answer has been revealed. A guess is not required."""
        shown = f"{name}-revealed"
        revealed, guessed = address.option(shown, (True,), False), address.option(name, options, None)
        with st.container(border=True, key=f"guess-{name}"):
            choices = named_options(self.visit, options)
            self._control(st.radio, prompt, name, guessed, None, index=None, disabled=revealed, **choices)
            if not revealed:
                reveal = self.t("Reveal")
                button(self.visit, reveal, f"{self.name}-{shown}", lambda: address.write(shown, True), type="primary")
            else:
                written = choices["format_func"](answer)
                verdict = (
                    self.t("Right: {answer}.", answer=written)
                    if guessed == answer
                    else self.t("The answer: {answer}.", answer=written)
                )
                st.html(f'<p class="verdict" role="status">{html.escape(verdict)}</p>')
        return revealed

    def chart(
        self, name: str, figure: Figure, description: str, table: Callable[[], pd.DataFrame], wide: bool = False
    ) -> None:
        """Draws the chart here. Its table is folded away under the takeaway, and made only when opened."""
        results.chart(self.visit, name, figure, description, wide=wide)
        with self._tables:
            results.table_fold(self.visit, name, lambda *_: table())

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
