"""A lesson's question to the class, and the verdict on its guess."""

import html
from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from pages.shared import address, display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, named_options
from pca_core.base.i18n import Message, Translator

_GUESS, _REVEALED, _ANSWER = "guess", "guess-revealed", "guess-answer"


def _answer_when_guessed[T](lesson: str, guessed: T | None, answer: T) -> T:
    """Kept in the session until the reveal, since the address would give it away."""
    key = f"{lesson}-{_ANSWER}"
    if guessed is None or key not in st.session_state or st.session_state[key][0] != guessed:
        st.session_state[key] = guessed, answer
    return st.session_state[key][1]


def _show_verdict[T](guessed: T | None, then: T, now: T, written: Callable[[T], str], t: Translator) -> None:
    answer = written(then)
    verdict = t("Right: {answer}.", answer=answer) if guessed == then else t("The answer: {answer}.", answer=answer)
    st.html(f'<p class="verdict" role="status">{html.escape(verdict)}</p>')
    if guessed is not None and guessed != then:
        display.aside(t("Your guess: {guess}.", guess=written(guessed)))
    if now != then:
        display.aside(t("That was when you guessed. For what is shown now: {answer}.", answer=written(now)))


def ask[T](visit: Visit, lesson: str, prompt: str, options: Mapping[T, str | Message], answer: T) -> bool:
    """Takes a guess among `options`, and says whether the answer has been revealed. A guess is not required.

    `answer` is right for the present settings. A guess is judged by the answer at the time when it was made.
    """
    guessed, choices = address.option(_GUESS, options, None), named_options(visit, options)
    remembered = _answer_when_guessed(lesson, guessed, answer)
    then = answer if guessed is None else address.option(_ANSWER, options, remembered)
    revealed = address.option(_REVEALED, (True,), False)

    def reveal() -> None:
        # A guess made just before the click has no answer here yet; the next run will remember one.
        has_answer = guessed is not None and guessed == address.option(_GUESS, options, None)
        address.add({_REVEALED: True, _ANSWER: then} if has_answer else {_REVEALED: True})

    with st.container(border=True, key="guess"):
        if revealed:
            display.sentence(prompt)
            _show_verdict(guessed, then, answer, choices["format_func"], visit.t)
        else:
            take = partial(address.write, _GUESS)
            bound(visit, st.radio, prompt, f"{lesson}-{_GUESS}", guessed, take, index=None, **choices)
            button(visit, visit.t("Reveal"), f"{lesson}-{_REVEALED}", reveal, type="primary")
    return revealed
