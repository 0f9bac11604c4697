"""The catalogues are complete and sound, and a translator changes only what is the product's to change."""

import ast
import datetime
import io
import re
import unicodedata

import openpyxl
import pandas as pd
import pytest
from babel.messages.pofile import read_po

from pca_core import analyze
from pca_core.analysis.samples import SAMPLES, shared_sample
from pca_core.base.i18n import ENGLISH, Translator, Verbatim, catalogues, extraction, languages, msg, plural
from pca_core.base.i18n.catalogues import FOLDER, placeholders
from pca_core.base.notices import InputError
from pca_core.cli import main
from pca_core.export.workbook import workbook
from pca_core.views.own_words import translator_for
from tests.support import SAMPLE, correlated, sample_table

BANGLA = Translator("bn")
HEADER = 'msgid ""\nmsgstr "Language: {}\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def entries(catalogue):
    return {(entry.context, entry.id): entry for entry in catalogue if entry.id}


@pytest.fixture(scope="module")
def in_source():
    return extraction.template()


@pytest.fixture(scope="module", params=languages()[1:])
def catalogue(request):
    with (FOLDER / f"{request.param}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """In place of the real catalogues."""
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(extraction, "FOLDER", tmp_path)
    catalogues.languages.cache_clear()
    yield tmp_path
    catalogues.languages.cache_clear()
    catalogues.catalogue.cache_clear()


def test_no_translation_is_missing(catalogue, in_source):
    done = {key for key, entry in entries(catalogue).items() if all(forms(entry.string))}
    assert [key[1] for key in entries(in_source) if key not in done] == [], "run `make messages`, then translate"


def test_no_translation_is_fuzzy(catalogue):
    assert [entry.id for entry in entries(catalogue).values() if entry.fuzzy] == []


def test_no_translation_is_obsolete(catalogue, in_source):
    assert [*catalogue.obsolete, *(entries(catalogue).keys() - entries(in_source).keys())] == [], "run `make messages`"


def test_placeholders_match_in_name_and_format(catalogue):
    wrong = [
        entry.id
        for entry in entries(catalogue).values()
        for form in forms(entry.string)
        if form and placeholders(form) not in map(placeholders, forms(entry.id))
    ]
    assert wrong == []


def test_text_is_marked_where_extraction_can_read_it():
    """An f-string or a choice between two literals would be looked up under a text that no catalogue has."""
    hidden = [
        f"{path.name}:{argument.lineno}"
        for path in extraction.source_files()
        for _, arguments in extraction.marked_calls(path.read_text(encoding="utf-8"))
        for argument in arguments
        if isinstance(argument, ast.JoinedStr | ast.BinOp)
        or (isinstance(argument, ast.IfExp) and ast.Constant in (type(argument.body), type(argument.orelse)))
    ]
    assert hidden == []


def test_extraction_reads_inside_f_strings_and_after_computed_codes():
    source = """f"<b>{t('a')}</b>"; notice(f"x_{y}", "b"); plural("c", "d", 2); visit.t("e"); log.warning("%s", "f")"""
    found = [[each.value for each in arguments] for _, arguments in extraction.marked_calls(source)]
    assert found == [["a"], ["b"], ["c", "d"], ["e"]]


def test_sheet_names_fit_excel_and_cells_stay_numbers():
    analysis = shared_sample("bangladesh")
    english, bangla = (openpyxl.load_workbook(io.BytesIO(workbook(analysis, t))) for t in (ENGLISH, BANGLA))
    assert "স্কোর" in bangla.sheetnames
    for ours, theirs in zip(english, bangla, strict=True):
        numbers = [
            [cell for row in sheet.values for cell in row if isinstance(cell, int | float)] for sheet in (ours, theirs)
        ]
        assert numbers[0] == numbers[1]


@pytest.mark.parametrize(
    ("value", "style", "written"),
    [
        (165_158_616, "", "১৬,৫১,৫৮,৬১৬"),
        (-123_456.78, ",.1f", "−১,২৩,৪৫৬.৮"),
        (1000, "", "১,০০০"),
        (0.695, ".1%", "৬৯.৫%"),
        (12345, "d", "১২৩৪৫"),
        (-0.001, ".2f", "০.০০"),
    ],
)
def test_bangla_digits_and_lakhs(value, style, written):
    assert BANGLA.number(value, style) == written


@pytest.mark.parametrize(
    ("share", "written"),
    [(0, "0%"), (1e-12, "0%"), (0.003, "0.3%"), (0.006, "1%"), (0.994, "99%"), (0.996, "99.6%"), (1 - 1e-12, "100%")],
)
def test_a_share_close_to_none_or_all_gets_a_decimal(share, written):
    assert ENGLISH.number(share, ".0%") == written


def test_parameters_follow_the_language_unless_verbatim():
    parts = ["Dhaka", "2022", "2010-11", "Bogura 2011", datetime.date(2024, 3, 26), Verbatim("Dhaka 12"), "PC1"]
    assert BANGLA.listing(parts) == "ঢাকা, ২০২২, ২০১০-১১, বগুড়া ২০১১, ২০২৪-০৩-২৬, Dhaka 12 ও PC1"
    assert BANGLA.listing([Verbatim("Dhaka"), "Feni"]) == "Dhaka ও ফেনী"
    assert BANGLA("PC{number}, {number}", number=2) == "PC2, ২"


@pytest.mark.parametrize(
    "forms",
    [
        {"Income (%)": "Income", "Age (years)": "Age"},
        {"Income (%)": "Income (%)", "Income (per 1,000)": "Income (per 1,000)", "Age (years)": "Age"},
        {"roads_pct": "roads_pct", "roads": "roads"},
        {
            "Homes in the district with wells in the last census": "Homes in the… with wells…",
            "Homes in the district with taps in the last census": "Homes in the… with taps…",
        },
    ],
)
def test_no_two_indicators_get_the_same_short_name(forms):
    t = Translator(indicators=tuple(forms))
    assert {name: t.short(name, 26) for name in forms} == forms


@pytest.mark.parametrize("language", ["en", "bn"])
def test_a_table_with_no_indicators_left_still_gets_its_translator(language):
    analysis = shared_sample("bangladesh")
    ignored = analysis.choosing("columns.roles", dict.fromkeys(analysis.prepared.columns, "left_out"))
    with pytest.raises(InputError) as refused:
        ignored.selection  # noqa: B018
    assert translator_for(ignored, language)(refused.value.notice.message) == Translator(language)(
        refused.value.notice.message
    )


@pytest.mark.parametrize("width", range(12, 40))
def test_a_shortened_name_keeps_its_conjuncts_whole(width):
    head, tail = BANGLA.short("ব্রাহ্মণবাড়িয়ারস্বাস্থ্যকেন্দ্রেরলক্ষ্মীপুরেরশিক্ষার্থীসংখ্যারঊর্ধ্বসীমানির্ধারণ", width).split("… ")
    assert not head.endswith("্") and unicodedata.category(tail[0]) == "Lo"


@pytest.mark.parametrize("name", SAMPLES)
def test_every_samples_columns_are_translated(name):
    analysis = shared_sample(name)
    t = translator_for(analysis, "bn")
    assert [column for column in analysis.dataset.table.columns if t.name(column) == column] == []


def test_every_district_and_division_is_translated():
    t, table = translator_for(shared_sample("bangladesh"), "bn"), sample_table()
    assert not re.search("[A-Za-z]", "".join(map(t.name, [*table["District"], *table["Division"]])))


def test_the_users_own_words_are_kept_even_where_a_sample_has_them():
    table = correlated(12, 3).set_axis(["Alcohol", "2019", "Ash"], axis="columns")
    table.insert(0, "Product", ["Wine", "Bhola", *(f"Item {letter}" for letter in "abcdefghij")])
    t = translator_for(analyze(table).analysis, "bn")
    own = ["Alcohol", "2019", "Ash", "Wine", "Bhola"]
    assert [*map(t.name, own)] == [*map(t.briefly.name, own)] == own


def test_a_users_districts_are_translated_in_any_spelling():
    table = sample_table().drop(columns="P-code").replace({"District": {"Bogura": "Bogra", "Feni": "FENI"}})
    t = translator_for(analyze(table).analysis, "bn")
    assert [*map(t.name, ["Bogra", "FENI", "Sylhet", "Poverty rate (%)"])] == [
        "বগুড়া",
        "ফেনী",
        "সিলেট",
        "Poverty rate (%)",
    ]


def test_a_translators_slip_shows_english_and_not_an_error(folder):
    slips = {"a {x}": "{y}", "b {x}": "{x", "c {x:.1f}": "{x:short}", "d": ""}
    lines = [f'msgid "{english}"\nmsgstr "{slip}"\n' for english, slip in slips.items()]
    lines += ['#, fuzzy\nmsgid "e"\nmsgstr "guess"\n', 'msgid "f {x}"\nmsgstr "F {x}"\n']
    (folder / "de.po").write_text(HEADER.format("de") + "\n".join(lines))
    written = [Translator("de")(msg(text, x=1234.0)) for text in [*slips, "e", "f {x}"]]
    assert written == ["a 1.234", "b 1.234", "c 1234,0", "d", "e", "F 1.234"]


def test_a_language_is_added_by_adding_its_file(folder, in_source):
    assert len(extraction.update("ne", in_source)) == len(in_source)
    with (folder / "ne.po").open("a", encoding="utf-8") as file:
        file.write('msgid "{count} x"\nmsgid_plural "{count} xs"\nmsgstr[0] "{count} one"\nmsgstr[1] "{count} many"\n')
    assert languages() == ["en", "ne"]
    assert [Translator("ne")(plural("{count} x", "{count} xs", count)) for count in (1, 2)] == ["१ one", "२ many"]


def test_the_command_line_speaks_bangla(tmp_path, capsys):
    assert main(["analyze", str(SAMPLE), "--language", "bn", "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "৬৪টি জেলা" in printed.out and not re.search("[a-z]{3}", printed.out + printed.err)
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '<html lang="bn">' in report and "data:font/ttf;base64," in report
    assert analyze(tmp_path / "analysis.pcaatlas").scores.index.equals(pd.Index(sample_table()["District"]))
    assert main(["analyze", str(SAMPLE), "--language", "bn", "--column", "Ash"]) == 2
    assert "“Ash” নামে কোনো কলাম নেই" in capsys.readouterr().err


def test_a_cut_leaves_no_bracket_without_its_partner():
    assert (
        ENGLISH.short("Infant mortality (deaths per 1000 live births)", 44)
        == "Infant mortality (… per 1000 live births)"
    )
    assert ENGLISH.short("Population increase (% per year))") == "Population increase"
