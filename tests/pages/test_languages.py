"""The pages in Bangla, and the switch."""

import json
import re

import pandas as pd
import pytest

from pca_core.analysis.project.saving import save_project
from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n.catalogues import catalogue
from pca_core.prepare.texts.models import DEFAULT_MODEL
from pca_core.storage.work import Work
from tests.pages.visitor import Visitor
from tests.support import ANSWERS, ROOT, SAMPLE, correlated

SCRIPTS = sorted(
    path.relative_to(ROOT / "pages").with_suffix("").as_posix()
    for pattern in ("[!_]*.py", "learn/[!_]*.py")
    for path in (ROOT / "pages").glob(pattern)
)
_MARKUP = re.compile(r"<[^>]+>|%\{[^}]*\}|:material/\w+:|&\w+;|\S+\.csv|^address:\w+|\w+(?=, Flickr)")
_WORD = re.compile(r"[A-Za-z]{3,}")
# Names such as Excel and KMO, which the translations keep, and the formats and encodings on offer.
KEPT = set(_WORD.findall(re.sub(r"\{[^}]*\}", "", str([*catalogue("bn").sentences.values()])))) | {
    "PNG",
    "SVG",
    "English",
}


def switch(visitor, language):
    next(each for each in visitor.app.sidebar.get("button_group") if "English" in each.options).set_value(language)
    return visitor.run()


def chart_texts(part, is_shown=False):
    if isinstance(part, dict):
        for key, value in part.items():
            if key not in ("template", "geojson"):
                yield from chart_texts(
                    value, key in ("text", "name", "ticktext", "hovertext", "hovertemplate", "label")
                )
    elif isinstance(part, list):
        for value in part:
            yield from chart_texts(value, is_shown)
    elif is_shown and isinstance(part, str):
        yield part


def texts(visitor):
    for element in visitor.app:
        proto = getattr(element, "proto", None)
        if element.type == "html":
            yield "" if proto.body.startswith(("<style", "<script")) else proto.body
        elif element.type == "plotly_chart":
            yield from chart_texts(json.loads(proto.spec))
        elif element.type == "dataframe" and not proto.editing_mode:
            yield from map(
                str, [*element.value.columns, *element.value.select_dtypes(exclude=["number", "bool"]).stack()]
            )
        elif element.type in ("markdown", "caption"):
            yield element.value
        elif not str(getattr(element, "key", "")).count("encoding"):
            yield from (str(getattr(proto, field, "")) for field in ("label", "help", "placeholder", "alt"))
            yield from map(str, getattr(element, "options", []))


def english_left(visitor, own_words=()):
    return {
        word: text[:80]
        for text in texts(visitor)
        for word in _WORD.findall(_MARKUP.sub(" ", text))
        if word not in KEPT and word not in own_words
    }


@pytest.mark.parametrize("page", SCRIPTS)
def test_no_english_is_left_on_a_page(page):
    visitor = switch(Visitor(), "bn").open(page)
    assert re.search("[ক-হ]", visitor.text)
    assert english_left(visitor) == {}
    # The Upload page's folds quote the file as it is written.
    quoted = set(_WORD.findall(SAMPLE.read_text(encoding="utf-8"))) if page == "upload" else set()
    assert english_left(visitor.unfold(), quoted) == {}


@pytest.mark.parametrize("page", [script for script in SCRIPTS if script.startswith("learn/")])
def test_no_english_is_left_in_a_lessons_presets_and_answers(page):
    visitor, left = switch(Visitor(), "bn").open(page), {}

    def presets():
        return [each for each in visitor.app.main if "-preset-" in str(getattr(each, "key", ""))][:1]

    # AppTest lists only the options' names; the options themselves are the keys of the dict that names them.
    for preset in [preset for each in presets() for preset in each.format_func.__self__]:
        presets()[0].set_value(preset)
        if any(button.label == "মিলিয়ে দেখুন" for button in visitor.run().app.button):
            visitor.click("মিলিয়ে দেখুন")
        left |= english_left(visitor)
    assert left == {}


def test_no_english_is_left_on_the_trends_of_a_table_with_years():
    visitor, gapminder = switch(Visitor(), "bn"), shared_sample("gapminder")
    visitor.workspace.desk.start(Work.of(gapminder))
    countries = set(_WORD.findall(" ".join(gapminder.dataset.labels)))
    assert english_left(visitor.open("trends").unfold(), countries) == {}


def test_switching_keeps_the_data_and_every_choice():
    visitor = Visitor().upload(correlated(40, 5))
    visitor.open("scree").set("number_input", "Components to keep", 3)
    visitor.open("loadings").set("text_input", "Name for PC1", "Size 2")
    analysis = visitor.workspace.analysis
    spec, saved = analysis.spec, save_project(analysis)
    for language in ("bn", "en"):
        switch(visitor.open("loadings"), language)
        assert visitor.app.text_input[0].value == "Size 2" and "PC1: Size 2" in visitor.text
        for page in ("preprocess", "scree", "biplot", "clusters"):
            visitor.open(page)
        assert visitor.workspace.analysis.spec == spec
        assert save_project(visitor.workspace.analysis) == saved


def test_a_choice_made_in_bangla_is_kept_under_its_english_name():
    visitor = switch(Visitor(), "bn").open("map")
    colour = visitor.widget("selectbox", "রঙের ভিত্তি")
    assert "দারিদ্র্যের হার (%)" in colour.options
    colour.set_value("indicator:Poverty rate (%)")
    assert "দারিদ্র্যের হার" in visitor.run().text
    assert "Poverty rate (%) is highest in" in switch(visitor, "en").text


def test_two_visitors_read_different_languages():
    first, second = Visitor(), Visitor()
    switch(first, "bn")
    assert "64 districts" in second.run().text and "৬৪টি জেলা" in first.run().text


@pytest.mark.parametrize(("asked", "language"), [("bn", "bn"), ("BN", "bn"), ("xx", "en"), ("", "en")])
def test_an_address_sets_the_language_until_the_switch_is_used(asked, language):
    visitor = Visitor()
    del visitor.app.session_state["tab"]  # as on arrival
    visitor.app.query_params["lang"] = asked
    assert visitor.run().workspace.language == language
    assert switch(switch(visitor, "bn"), "en").run().workspace.language == "en"


@pytest.mark.parametrize("page", [page for page in SCRIPTS if "/" not in page])
def test_texts_in_bangla_get_bangla_pages(page):
    answers = pd.read_csv(ANSWERS)[["উত্তর"]]
    visitor = switch(Visitor().upload(answers), "bn").open(page).unfold()
    assert english_left(visitor, ["table", *_WORD.findall(DEFAULT_MODEL)]) == {}  # the file's own name
