import os

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from pca_core import analyze
from pca_core.notices import InputError
from pca_core.progress import reporting_to
from pca_core.text import models
from tests.support import ANSWERS, analysis_of

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def extra():
    if not models.is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the text extra is not installed")


def test_a_real_model_separates_topics_and_its_project_opens_without_it(extra, tmp_path, monkeypatch):
    shares = []
    with reporting_to(shares.append):
        result = analyze(ANSWERS, text="Answer", model=SMALL_MODEL, components=2, clusters=3)
    assert shares and result.loadings.shape == (384, 2)
    assert adjusted_rand_score(pd.read_csv(ANSWERS)["Topic"], result.clusters) == 1
    assert {"water", "school"} <= set(result.analysis.quality.readable_loadings.abs().max(axis=1).nlargest(3).index)

    result.save(tmp_path)
    monkeypatch.setattr(models, "is_installed", lambda: False)
    reopened = analyze(tmp_path / "analysis.pcaatlas")
    pd.testing.assert_frame_equal(reopened.scores, result.scores)
    assert len(reopened.analysis.choosing("rows.left_out", (2, 3)).components.scores) == 22


def test_a_bare_encoder_in_a_folder_gives_first_token_vectors(extra, tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    texts = pd.read_csv(ANSWERS)["Answer"]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(" ".join(texts).lower().split()))]
    tokenizer = BertTokenizer(vocab={token: at for at, token in enumerate(tokens)})
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    encoder = BertModel(BertConfig(vocab_size=len(tokens), **sizes)).eval()
    tokenizer.save_pretrained(tmp_path)
    encoder.save_pretrained(tmp_path)
    expected = encoder(**tokenizer(list(texts), padding=True, return_tensors="pt")).last_hidden_state[:, 0].detach()
    found = analyze(ANSWERS, text="Answer", model=tmp_path).analysis.prepared.values
    np.testing.assert_allclose(found, expected.numpy(), atol=1e-5)


def test_only_the_deployers_models_are_loaded(monkeypatch):
    monkeypatch.setattr(models, "is_installed", lambda: True)
    monkeypatch.setenv(models.VARIABLE, "one/model, another/model")
    assert models.offered()[:2] == ["one/model", "another/model"]
    with pytest.raises(InputError, match="not offered here"):
        analysis_of(ANSWERS, text_model="a/stranger").checked()


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(models, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r'pip install "\.\[text\]"'):
        analyze(ANSWERS, model=models.DEFAULT_MODEL)


def test_too_many_texts_are_refused_before_a_model_is_loaded(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_MODEL_TEXTS", "10")
    with pytest.raises(InputError, match="PCA_ATLAS_MODEL_TEXTS"):
        analyze(ANSWERS, model=models.DEFAULT_MODEL)
