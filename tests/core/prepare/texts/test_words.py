import io
import runpy
import sys
import unicodedata

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from pca_core import analyze
from pca_core.base.i18n import ENGLISH
from pca_core.base.notices import InputError
from pca_core.prepare.texts.words import Words
from tests.support import ANSWERS, analysis_of, assert_same_up_to_sign, codes, correlated, many_texts, real_file


def words_of(*texts):
    return Words.of(pd.Series(texts), np.ones(len(texts), dtype=bool))


def test_weights_follow_the_formula():
    found = words_of("rice rice fish", "rice fish", "rice jute", "jute")
    assert list(found.names) == ["fish", "jute", "rice"]
    first = np.array([np.log(5 / 3) + 1, 0, (1 + np.log(2)) * (np.log(5 / 4) + 1)])
    np.testing.assert_allclose(found.weights.toarray()[0], first / np.linalg.norm(first))


def test_bangla_words_stay_whole_however_they_were_typed():
    typed = "বিদ্যালয়ে শিক্ষার্থী র\u200d্যাব বোর্ড। এবং ২০২২"
    found = words_of(typed, unicodedata.normalize("NFD", typed).replace("\u200d", ""))
    assert set(found.names) == {unicodedata.normalize("NFC", word) for word in ["বিদ্যালয়ে", "শিক্ষার্থী", "র্যাব", "বোর্ড"]}


@pytest.mark.parametrize("apostrophe", ["'", "’", "ʼ", "`"])
def test_words_with_an_apostrophe_stay_whole(apostrophe):
    text = "We don't know, they can't; we're at the village's 'school' by six o'clock"
    found = words_of(text, text.replace("'", apostrophe))
    assert list(found.names) == ["can't", "don't", "know", "o'clock", "school", "six", "village"]
    np.testing.assert_allclose(found.weights.toarray(), 1 / np.sqrt(7))


@pytest.mark.parametrize(
    ("said", "opposite"),
    [
        ("the water is good", "the water is not good"),
        ("the water is good", "the water isn’t good"),
        ("we can drink water", "we cant drink water"),
        ("clean water", "never clean water"),
        ("পানি ভালো", "পানি ভালো না"),
        ("পানি ভালো", "পানি ভালো নয়"),
        ("গ্রামে ডাক্তার আছে", "গ্রামে ডাক্তার নেই"),
        ("রাস্তার কাজ হয়েছে", "রাস্তার কাজ হয়নি"),
        ("রাস্তার কাজ করে", "রাস্তার কাজ করেনা"),
    ],
)
def test_a_text_differs_from_its_opposite_though_no_other_has_the_negation(said, opposite):
    weights = words_of(said, said, opposite).weights.toarray()
    # Two words in all three texts weigh 1 each, and the negation 1 + ln(4 / 2).
    assert weights[0] @ weights[2] == pytest.approx(np.sqrt(2 / (2 + (1 + np.log(2)) ** 2)))


def test_a_cluster_is_named_by_whole_words():
    endings = ["today", "now", "here", "yet", "sadly", "really"]
    answers = [f"{start} {end}" for start in ("I don't know", "We can’t pay", "Salty tap water") for end in endings]
    analysis = analyze(pd.DataFrame({"Answer": answers}), text="Answer", components=2, clusters=3).analysis
    names = [set(analysis.clusters.name(number, ENGLISH).split(" · ")) for number in (1, 2, 3)]
    assert any({"don't", "know"} <= name for name in names) and any({"can't", "pay"} <= name for name in names)
    assert "negations" in codes(analysis.notices)


def test_past_the_limit_the_commonest_words_and_the_negations_are_kept(monkeypatch):
    monkeypatch.setattr("pca_core.prepare.texts.words.MOST_WORDS", 3)
    assert list(words_of("rice fish jute", "rice fish jute", "no rice fish").names) == ["fish", "no", "rice"]


@pytest.mark.parametrize("column", ["Answer", "উত্তর"])
def test_topics_come_apart_in_either_language(column):
    result = analyze(ANSWERS, text=column, components=2, clusters=3)
    assert adjusted_rand_score(pd.read_csv(ANSWERS)["Topic"], result.clusters) > 0.8


@pytest.mark.parametrize("weight", [None, "Weight"])
def test_the_sparse_fit_equals_a_dense_svd(weight):
    table = many_texts().assign(Weight=np.arange(300) % 3 + 1.0)
    result = analyze(table, weight=weight)
    prepared = result.analysis.prepared
    assert sparse.issparse(prepared.values) and result.analysis.fit.solver == "arpack" and result.components == 10
    shares = np.ones(300) if weight is None else table["Weight"].to_numpy() / 2
    centred = prepared.values.toarray() - np.average(prepared.values.toarray(), axis=0, weights=shares)
    _, singular, axes = np.linalg.svd(centred * np.sqrt(shares)[:, None], full_matrices=False)
    np.testing.assert_allclose(result.eigenvalues, singular[:30] ** 2 / 299, atol=1e-12)
    np.testing.assert_allclose(result.explained, singular[:30] ** 2 / (singular**2).sum(), atol=1e-12)
    assert_same_up_to_sign(result.scores, centred @ axes[:10].T)


@pytest.mark.parametrize("rotate", [None, "promax"])
def test_the_words_that_describe_a_component_are_its_loadings(rotate):
    result = analyze(many_texts(), rotate=rotate, components=3)
    np.testing.assert_allclose(result.analysis.quality.readable_loadings, result.loadings, atol=1e-10)


def test_the_order_of_the_texts_changes_nothing():
    forwards, backwards = analyze(many_texts()), analyze(many_texts().iloc[::-1])
    np.testing.assert_allclose(forwards.scores.to_numpy(), backwards.scores.to_numpy()[::-1], atol=1e-8)
    assert forwards.clusters.tolist() == backwards.clusters.tolist()[::-1]


def test_sentences_are_analysed_unasked_only_where_there_are_no_indicators():
    table = pd.concat([pd.read_csv(ANSWERS)[["Answer"]], correlated(24, 3)], axis="columns")
    numbers = analyze(table)
    assert list(numbers.indicators) == ["v0", "v1", "v2"] and "has_sentences" in codes(numbers.analysis.notices)
    assert list(analyze(table, text="Answer").analysis.quality.supplementary_loadings.index) == ["v0", "v1", "v2"]
    assert analyze(table[["Answer", "v0"]]).analysis.prepared.kind == "texts"


@pytest.mark.parametrize("column", ["Answer", "উত্তর"])
def test_a_single_column_of_answers_with_blanks(column):
    answers = pd.read_csv(ANSWERS)[[column]]
    answers.iloc[3, 0] += ", sadly"
    assert len(analysis_of(answers.to_csv(index=False)).prepared.ids) == 24
    answers = answers.assign(Id=range(1, 25))
    answers.iloc[5, 0] = None
    analysis = analysis_of(answers.to_csv(index=False))
    assert len(analysis.prepared.ids) == 23 and "empty_rows" in codes(analysis.notices)


@pytest.mark.parametrize(
    ("texts", "words"),
    [([f"word{at} other{at}" for at in range(12)], "too few words"), (["rice and fish"] * 12, "the same words")],
)
def test_texts_that_cannot_be_compared_get_a_sentence(texts, words):
    with pytest.raises(InputError, match=words):
        analyze(pd.DataFrame({"Answer": texts, "Id": range(12)}), text="Answer")


def test_every_export_of_texts(tmp_path, capsysbinary, monkeypatch):
    many_texts().assign(District=["Dhaka", "Khulna", "Sylhet"] * 100).to_csv(path := tmp_path / "t.csv", index=False)
    result = analyze(path)
    result.save(tmp_path / "out", str(path))
    pd.testing.assert_frame_equal(analyze(tmp_path / "out" / "analysis.pcaatlas").scores, result.scores)
    monkeypatch.setattr(sys, "argv", ["reproduce.py"])
    runpy.run_path(str(tmp_path / "out" / "reproduce.py"))
    again = pd.read_csv(io.BytesIO(capsysbinary.readouterr().out))
    np.testing.assert_allclose(again.iloc[:, 1:], result.scores, atol=1e-8)


def test_the_news_file_needs_no_options():
    analysis = analyze(real_file("ag_news_1000.csv")).analysis
    assert list(analysis.dataset.roles.having("text")) == ["description"]
    assert list(analysis.dataset.groups) == ["label"] and analysis.components.scores.shape == (1000, 10)


def test_sentences_typed_one_to_a_line():
    lines = [f"{text}, sadly" if at % 3 else text for at, text in enumerate(pd.read_csv(ANSWERS)["Answer"])]
    assert analysis_of("\n".join(["What is wrong here?", *lines])).selection.texts.tolist() == lines


def test_a_skipped_answer_is_not_filled_from_the_one_above():
    table = pd.read_csv(ANSWERS)[["Answer", "Topic"]]
    table.loc[1::2, "Answer"] = None
    assert len(analysis_of(table.to_csv(index=False)).prepared.ids) == 12
