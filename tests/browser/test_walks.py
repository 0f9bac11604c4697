"""Three newcomers, each with only what is on screen. An upload counts as one click."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from pages.shared.lesson_menu import LESSONS
from pca_core.base.i18n import Translator
from tests.support import REAL_FILES, correlated, sample_table


def real_or(name, stand_in, folder):
    """Other people's files are not part of the project, so elsewhere a table of the same kind stands in."""
    if (REAL_FILES / name).exists():
        return REAL_FILES / name
    stand_in.to_csv(path := (folder / name).with_suffix(".csv"), index=False)
    return path


def take(tab, label):
    return tab.download(tab.page.get_by_role("button", name=label).filter(visible=True))


def opened_offline(tab, report, folder):
    (folder / "report.html").write_bytes(report)
    page, requests = tab.page.context.new_page(), []
    page.on("request", lambda request: request.url.startswith("http") and requests.append(request.url))
    page.goto((folder / "report.html").as_uri())
    page.wait_for_selector("body[data-drawn]")
    assert not requests and page.pdf().startswith(b"%PDF")
    return page


def test_an_analyst_tells_a_ministry_which_ten_districts_come_first(server, new_tab, tmp_path):
    table, poverty = sample_table(), "Poverty rate (%)"
    census = real_or("bd_census2022_district_445cols.csv", table.drop(columns=poverty), tmp_path)
    second = real_or("bd_poverty_map_2022_2010_district.csv", table[["District", poverty]], tmp_path)
    tab = new_tab(server).visit().upload(census).press("Add a second file").upload(second, 1)
    tab.shows("64 of 64 rows found a match").open("Ranking").press("Confirm these directions")
    tab.shows("Of the lowest 10").shows("Furthest behind on").shows("Madaripur is worst on")
    assert tab.page.locator("table.short tr").count() == 1 + 10
    tab.assert_map_is_districts()
    tab.open("Report").shows("The lowest 10 on the index")
    assert take(tab, "Map for print").startswith(b"\x89PNG")
    report = opened_offline(tab, take(tab, "Report"), tmp_path)
    assert report.locator(".choroplethlayer .trace").first.locator("path").count() == 64
    assert tab.clicks == 8


@pytest.mark.no_charts
def test_from_one_clean_file_a_report_takes_five_clicks_and_its_project_agrees(server, new_tab, tmp_path):
    sample_table().to_csv(path := tmp_path / "districts.csv", index=False)
    tab = new_tab(server).visit().upload(path).open("Ranking").press("Confirm these directions")
    tab.shows("Lowest on the index").open("Report")
    assert b"The lowest 10 on the index" in take(tab, "Report")
    assert tab.clicks == 5

    for label, name in (("Project", "saved.pcaatlas"), ("Workbook", "results.xlsx"), ("Python script", "again.py")):
        (tmp_path / name).write_bytes(take(tab, label))
    in_browser = pd.read_excel(tmp_path / "results.xlsx", "Scores", engine="openpyxl")[["PC1", "PC2"]]
    command = [Path(sys.executable).with_name("pca-atlas"), "analyze", tmp_path / "saved.pcaatlas", "--json"]
    np.testing.assert_allclose(json.loads(subprocess.check_output(command))["scores"], in_browser, atol=1e-10)
    (tmp_path / "again.csv").write_bytes(subprocess.check_output([sys.executable, tmp_path / "again.py"]))
    np.testing.assert_allclose(pd.read_csv(tmp_path / "again.csv")[["PC1", "PC2"]], in_browser, atol=1e-8)


def test_a_teacher_runs_the_plan_in_bangla_while_a_student_follows_on_a_phone(server, new_tab):
    t = Translator("bn")
    teacher, student = new_tab(server).visit().press("বাংলা").open(t("Learn")), new_tab(server, width=390, height=800)
    for at, (name, title) in enumerate(LESSONS.items()):
        if at:
            teacher.click(teacher.page.locator(".st-key-lesson-links").get_by_text(t(title)))
        teacher.page.wait_for_url(f"**/learn-{name}?lang=bn")
        expect(teacher.page.locator(".main-svg").first).to_be_visible()
        if name not in ("steps", "models"):
            teacher.click(teacher.page.get_by_role("button", name=t("Reveal")))
            expect(teacher.page.locator(".verdict")).to_be_visible()
        teacher.settle()
        expect(teacher.page.locator(".takeaway")).to_be_in_viewport(ratio=1)

        handed_on = teacher.page.url.removeprefix(f"{server}/")
        student.visit(handed_on)
        student.shows(teacher.page.inner_text(".takeaway"))
        main = student.page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), name
    teacher.open(t("Scree")).shows("কম্পোনেন্টে").open(t("Map")).shows("ঢাকা").assert_map_is_districts()
    assert teacher.clicks == 15


@pytest.mark.parametrize("kind", ["countries", "measurements"])
def test_nothing_speaks_of_districts_to_someone_without_any(server, new_tab, tmp_path, kind):
    if kind == "countries":
        table = correlated(60, 4).assign(Country=[f"Land {chr(65 + at // 26)}{chr(97 + at % 26)}" for at in range(60)])
        path = real_or("undp_hdr2122_hdi_table.xlsx", table, tmp_path)
    else:
        correlated(30, 600).to_csv(path := tmp_path / "spectra.csv", index=False)
    tab = new_tab(server).visit().upload(path).shows(f"In use: {path.name}")
    results = ("Scree", "Biplot", "Loadings", "Map", "Clusters", "Ranking", "Trends")
    for page in ("Preprocess", *results, "Versions", "Report"):
        expect(tab.page.get_by_test_id("stMain")).not_to_contain_text("district", ignore_case=True)
        tab.press(f"Next: {page}")
        tab.page.wait_for_url(f"**/{page.lower()}")
    assert "district" not in opened_offline(tab, take(tab, "Report"), tmp_path).inner_text("body").lower()
    assert tab.clicks == 12
