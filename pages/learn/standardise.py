from functools import partial

import streamlit as st

from pages.shared import address
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pca_core.base.i18n import msg
from pca_core.lessons.standardise import computation as standardise
from pca_core.lessons.standardise import figures, findings, tables

QUESTIONS = {
    "units": msg("Does the unit of measurement change what PCA finds?"),
    "noise": msg("What does a scree plot with nothing in it look like?"),
}
part = address.option("part", QUESTIONS, "units")
lesson = Lesson.begin("standardise", QUESTIONS[part])
t, height = lesson.t, PICTURE_HEIGHT + 20


def units() -> None:
    found = standardise.people(lesson.choice(t("Income is measured in"), "unit", findings.UNITS, widget=st.radio))
    revealed = lesson.guess(t("Unstandardised, what will PC1 follow?"), findings.LEADERS, findings.leader(found))
    table = partial(tables.incomes, found, t)
    if revealed:
        left, right = lesson.picture.columns(2)
        centred, standardised = (figures.people_to_scale(found, each, t, height) for each in (False, True))
        lesson.chart("centred", centred, t("Income and age, centred and drawn to one scale"), table, place=left)
        lesson.chart("standardised", standardised, t("Income and age, standardised"), None, place=right)
    else:
        lesson.chart("people", figures.people_as_usual(found, t, height), t("Age against income"), table)
    lesson.conclude(findings.units_takeaway(found, revealed), findings.units_exercise())


def noise() -> None:
    shapes = {name: msg("{rows} × {columns}", rows=n, columns=p) for name, (n, p) in standardise.SHAPES.items()}
    shape = lesson.choice(t("Rows × columns of noise"), "shape", shapes)
    drawn = standardise.noise(shape, lesson.slider(t("Random draw"), "draw", 1, 1, standardise.DRAWS[-1], 1))
    looks = {"level": msg("Level, all at 1"), "falling": msg("Falling, as if real")}
    revealed = lesson.guess(t("How will its bars look?"), looks, "falling")
    real = standardise.districts()
    panel = partial(figures.scree_panel, top=real.eigenvalues[0], limits=revealed, t=t, height=height)
    left, right = lesson.picture.columns(2)
    title = t("Real districts, {rows} × {columns}", rows=real.rows, columns=len(real.eigenvalues))
    lesson.chart("districts", panel(real, title, bars=True), title, partial(tables.screes, real, drawn, t), place=left)
    title = t("Pure noise, {rows} × {columns}", rows=drawn.rows, columns=len(drawn.eigenvalues))
    lesson.chart("noise", panel(drawn, title, bars=revealed), title, None, place=right)
    lesson.conclude(findings.noise_takeaway(real, drawn, revealed), findings.noise_exercise(shape))


lesson.presets({"units": (msg("Units"), {}), "noise": (msg("Pure noise"), {"part": "noise"})}, tabs=True)
(units if part == "units" else noise)()
lesson.mathematics(
    [r"z_{ij} = \frac{x_{ij} - \bar{x}_j}{s_j}, \qquad \operatorname{Var}(c\,x) = c^2 \operatorname{Var}(x)"],
    msg(
        "A unit a thousand times smaller makes a variance a million times larger. Standardised, every column has "
        "variance 1. Unrelated columns would then give eigenvalues of exactly 1, but a sample has chance "
        "correlations, and PCA puts the luckiest direction first."
    ),
    standardise.SNIPPET,
)
lesson.end()
