"""What the file holds, and what is said when it is not as it was written."""

import hashlib
import io
import json
import zipfile

import numpy as np
import pytest
from scipy.sparse import csr_array, save_npz

from pca_core.analysis.project import migrations, schema
from pca_core.analysis.project.notices import SavedNotice
from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import save_project
from pca_core.base.i18n import ENGLISH, Translator, Verbatim, msg, plural
from pca_core.base.i18n.catalogues import NOTICE_WORDINGS
from pca_core.base.i18n.extraction import notice_wordings
from pca_core.base.notices import InputError, warning
from pca_core.sources import Source
from tests.core.analysis.project.cases import differing, districts, edited, reopened, with_sources
from tests.core.small_tables import PAIRS, pairs, texts
from tests.support import ROOT, codes

DAMAGED = "This project file is damaged and cannot be opened. Use another copy of it."
CSV = PAIRS.to_csv(index=False)
IN_ZIP = f"files/{hashlib.sha256(CSV.encode()).hexdigest()}"


def archive_of(analysis):
    return zipfile.ZipFile(io.BytesIO(save_project(analysis)))


def saved_in(version):
    return lambda document: document.update(version=version)


def refusal(content):
    with pytest.raises(InputError) as raised:
        open_project(content)
    return str(raised.value)


def test_the_zip_holds_the_choices_the_table_and_each_file_once_with_no_date():
    analysis = pairs(CSV)
    archive = archive_of(with_sources(analysis, later=Source("again.csv", CSV.encode())))
    assert [(each.filename, each.compress_type, each.date_time) for each in archive.infolist()] == [
        ("project.json", zipfile.ZIP_DEFLATED, (1980, 1, 1, 0, 0, 0)),
        ("table.parquet", zipfile.ZIP_STORED, (1980, 1, 1, 0, 0, 0)),
        (IN_ZIP, zipfile.ZIP_DEFLATED, (1980, 1, 1, 0, 0, 0)),
    ]
    assert archive.read(IN_ZIP).decode() == CSV


def test_a_projects_members_are_packed():
    packed = archive_of(districts()).getinfo("project.json")
    assert packed.compress_size < packed.file_size / 2


def test_the_figures_that_are_saved():
    document = json.loads(archive_of(pairs(CSV)).read("project.json"))
    assert (document["format"], document["version"]) == ("pca-atlas-project", schema.VERSION)
    scaling = document["prepared"]["fitted"]["recipe"]["scaling"]
    assert scaling["centre"] == [50] * 4
    assert scaling["scale"] == pytest.approx(np.sqrt([240, 240, 120, 120]))  # 24 × (9 + 1), 24 × (4 + 1)
    assert document["model"]["eigenvalues"] == pytest.approx([1.8, 1.6])
    np.testing.assert_allclose(
        np.sqrt(2) * np.array(document["model"]["axes"]).T, [[1, -1, 0, 0], [0, 0, 1, 1]], atol=1e-9
    )


def test_the_words_of_texts_are_saved_without_vectors():
    names = archive_of(texts()).namelist()
    assert (names[:3], len(names)) == (["project.json", "table.parquet", "words.npz"], 4)


def test_rows_keep_their_ids_under_a_title():
    opened = reopened(pairs(f"Our towns\n\n{CSV}", rows__left_out=(5,)))
    assert opened.prepared.labels[:3].to_dict() == {4: "Alta", 6: "Cove", 7: "Dale"}


def test_a_cap_that_caps_nothing_is_saved():
    analysis = pairs(PAIRS.assign(Port=[0.5] * 7 + [1]), prepare__outliers="cap")  # equal quartiles: no limit
    assert reopened(analysis).prepared.recipe.caps.high[-1] == np.inf


def test_a_credit_is_kept():
    analysis = with_sources(pairs(), table=Source("towns.csv", CSV.encode(), msg("The {year} census.", year="2022")))
    assert ENGLISH(reopened(analysis).sources.table.credit) == "The 2022 census."
    assert reopened(pairs()).sources.table.credit is None


def test_a_notice_comes_back_with_each_kind_of_part_as_it_was():
    inner = plural("{count} gap", "{count} gaps", np.int64(2))
    parts = {"whole": 10**18 + 1, "share": np.float64(0.1), "far": -np.inf, "own": Verbatim("Dhaka"), "name": "Dhaka"}
    notice = warning("odd", "{listed} {whole} {share} {far} {own} {name}", listed=(inner, ["a", 1.5]), **parts)
    back = SavedNotice.model_validate_json(SavedNotice.of(notice).model_dump_json()).notice()
    assert (back.code, back.level, back.message.text) == ("odd", "warning", notice.message.text)
    assert back.message.params == parts | {"listed": [inner, ["a", 1.5]]}
    assert [type(back.message.params[name]) for name in parts] == [int, float, float, Verbatim, str]


def test_a_notice_is_found_by_its_code_however_it_was_worded_when_saved():
    def restored(code, text, **parts):
        return SavedNotice.of(warning(code, text, **parts)).notice().message

    message = restored("weighted", "Weights came from {column}.", column="w")
    assert ENGLISH(message) == "Rows are weighted by “w”."
    assert "Rows" not in Translator("bn")(message)
    assert ENGLISH(restored("weighted", "Weights came from {name}.", name="w")) == "Weights came from w."
    assert ENGLISH(restored("retired", "All was well.")) == "All was well."


def test_the_wordings_by_code_are_up_to_date():
    assert NOTICE_WORDINGS.read_text(encoding="utf-8") == notice_wordings(), "run make messages"


def test_an_older_format_goes_through_each_migration_in_turn(monkeypatch):
    content = save_project(pairs())

    def titling(letter):
        def migration(document):
            document["spec"]["decision"]["title"] += letter
            return document

        return migration

    monkeypatch.setattr(schema, "VERSION", 3)
    monkeypatch.setattr(migrations, "MIGRATIONS", {1: titling("a"), 2: titling("b")})
    opened = [open_project(edited(content, saved_in(version))) for version in (1, 2, 3)]
    assert [each.spec.decision.title for each in opened] == ["ab", "b", ""]


@pytest.mark.parametrize("version", range(1, schema.VERSION))
def test_each_migration_gives_the_next_format(version):
    example = zipfile.ZipFile(ROOT / "tests" / "projects" / f"version-{version}.pcaatlas")
    assert migrations.MIGRATIONS[version](json.loads(example.read("project.json")))["version"] == version + 1


@pytest.mark.parametrize(
    ("version", "method", "is_warned"),
    [(1, "handbook", True), (1, "equal", False), (1, "component", False), (2, "handbook", False)],
)
def test_only_an_early_project_with_the_handbooks_weights_is_told_that_they_may_move(version, method, is_warned):
    example = (ROOT / "tests" / "projects" / f"version-{version}.pcaatlas").read_bytes()
    opened = open_project(edited(example, lambda document: document["spec"]["index"].update(method=method)))
    assert ("handbook_corrected" in codes(opened.notices)) is is_warned


@pytest.mark.parametrize("name", ["old/towns.csv", "C:\\old\\towns.csv"])
def test_a_files_name_comes_back_without_its_folder(name):
    assert reopened(with_sources(pairs(), table=Source(name, CSV.encode()))).sources.table.name == "towns.csv"


def test_the_next_format_is_refused_as_newer():
    assert refusal(edited(save_project(pairs()), saved_in(schema.VERSION + 1))) == (
        f"This project was saved by a newer PCA Atlas (format {schema.VERSION + 1}; this one reads up to "
        f"{schema.VERSION}). Upgrade to open it."
    )


EDITS = {
    "another program's format": lambda document: document.update(format="other", version=99),
    "yet another's": lambda document: document.update(format="the-other", version=99),
    "a format before the first": saved_in(0),
    "a version that is no number": saved_in(None),
    "an unknown field": lambda document: document["model"].update(extra=1),
    "no table": lambda document: document.update(files=[]),
    "a join without its file": lambda document: document["spec"].update(joins=[{}]),
    "a file without its join": lambda document: document["files"].append(document["files"][0] | {"use": "joined"}),
    "scores that are not numbers": lambda document: document["prepared"]["fitted"]["recipe"]["scaling"].update(
        centre=["NaN"] * 4
    ),
    "too few clusters": lambda document: document["model"].update(clusters=[1, 2]),
    "a note that lacks a part": lambda document: document["selection"]["notices"].append(
        {"code": "x", "level": "info", "message": {"text": "{rows}", "params": {}, "plural_text": None}}
    ),
    "a note on clusters that lacks a part": lambda document: document["model"]["cluster_notices"].append(
        {"code": "x", "level": "info", "message": {"text": "{rows}", "params": {}, "plural_text": None}}
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_parts_that_do_not_fit_together_are_refused_at_once(edit):
    assert refusal(edited(save_project(pairs()), EDITS[edit])) == DAMAGED


@pytest.mark.parametrize("town", ["Alto", "Alba", "Alma", "Elta"])
def test_an_altered_file_is_refused(town):
    assert refusal(edited(save_project(pairs(CSV)), **{IN_ZIP: CSV.replace("Alta", town)})) == DAMAGED


def test_words_that_point_outside_their_table_are_refused():
    weights = csr_array(texts().prepared.words.weights)
    weights.indices = weights.indices + 1
    save_npz(packed := io.BytesIO(), weights)
    assert refusal(edited(save_project(texts()), **{"words.npz": packed.getvalue()})) == DAMAGED


@pytest.mark.parametrize("at", [42, 43, 60, 200, -22, -30])
def test_a_flipped_byte_is_refused(at):
    content = bytearray(save_project(pairs(CSV)))
    content[at] ^= 0xFF
    assert refusal(bytes(content)) == DAMAGED


def test_saving_what_was_opened_changes_no_result():
    analysis = districts(prepare__outliers="cap", components__rotation="varimax")
    assert differing(reopened(reopened(analysis)), analysis) == []
