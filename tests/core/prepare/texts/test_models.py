import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from pca_core import analyze
from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import save_project
from pca_core.base.notices import InputError
from pca_core.base.progress import reporting_to
from pca_core.prepare.texts import models
from tests.support import ANSWERS, ROOT, analysis_of

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = pd.read_csv(ANSWERS)["Answer"]
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(" ".join(TEXTS).lower().split()))]
SIZES = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}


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


def tiny_model(folder, kind="BertModel", pad_token="[PAD]", dtype="float32"):
    """Saves an untrained model, and gives each text's vectors, token by token, computed alone."""
    import torch
    import transformers

    torch.manual_seed(0)
    words = transformers.BertTokenizer(vocab={token: at for at, token in enumerate(TOKENS)})
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=words.backend_tokenizer,
        pad_token=pad_token,
        eos_token="[SEP]",
        cls_token=None if kind.startswith("GPT2") else "[CLS]",
    )
    build = getattr(transformers, kind)
    model = build(build.config_class(vocab_size=len(TOKENS), **SIZES)).eval().to(getattr(torch, dtype))
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    body = model.base_model.float()
    return [body(torch.tensor([tokenizer(text)["input_ids"]])).last_hidden_state[0].detach().numpy() for text in TEXTS]


def vectors_by(folder):
    return analyze(ANSWERS, text="Answer", model=folder).analysis.prepared.values


def test_a_bare_encoder_in_a_folder_gives_first_token_vectors(extra, tmp_path):
    expected = [tokens[0] for tokens in tiny_model(tmp_path)]
    np.testing.assert_allclose(vectors_by(tmp_path), expected, atol=1e-5)


def test_a_sentence_model_keeps_its_own_pooling(extra, tmp_path):
    from sentence_transformers import SentenceTransformer

    expected = [tokens.mean(axis=0) for tokens in tiny_model(tmp_path / "bare")]
    SentenceTransformer(str(tmp_path / "bare"), local_files_only=True).save(
        str(tmp_path / "own"), create_model_card=False
    )
    np.testing.assert_allclose(vectors_by(tmp_path / "own"), expected, atol=1e-5)


def test_a_decoder_in_half_precision_gives_its_last_tokens_vector(extra, tmp_path):
    expected = [tokens[-1] for tokens in tiny_model(tmp_path, "LlamaForCausalLM", dtype="bfloat16")]
    found = vectors_by(tmp_path)
    np.testing.assert_allclose(found, expected, atol=1e-4)
    assert len(np.unique(found.round(4), axis=0)) == len(TEXTS)


def test_a_decoder_without_a_padding_token_gives_its_tokens_mean(extra, tmp_path):
    expected = [tokens.mean(axis=0) for tokens in tiny_model(tmp_path, "GPT2LMHeadModel", pad_token=None)]
    np.testing.assert_allclose(vectors_by(tmp_path), expected, atol=1e-5)


@pytest.mark.parametrize(("pattern", "left"), [("*.safetensors", b"cut"), ("tokenizer*", None), ("config.json", b"{")])
def test_a_model_with_a_part_missing_gets_a_sentence(extra, tmp_path, pattern, left):
    tiny_model(tmp_path)
    for path in tmp_path.glob(pattern):
        path.unlink() if left is None else path.write_bytes(left)
    with pytest.raises(InputError, match="could not be loaded"):
        vectors_by(tmp_path)


def test_a_model_that_cannot_read_the_texts_gets_a_sentence(extra, tmp_path):
    from transformers import BertConfig, BertModel

    tiny_model(tmp_path)
    BertModel(BertConfig(vocab_size=6, **SIZES)).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="could not turn these texts into numbers"):
        vectors_by(tmp_path)


def test_a_cached_model_needs_no_hub_and_waits_for_no_other_download(extra, tmp_path):
    """In a process of its own, since the hub's address is read on import."""
    for name in ("loaded", "cached"):
        cached = tmp_path / "hub" / f"models--own--{name}"
        tiny_model(cached / "snapshots" / ("a" * 40))
        (cached / "refs").mkdir()
        (cached / "refs" / "main").write_text("a" * 40)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    done = subprocess.run(
        [sys.executable, "-m", "tests.core.prepare.texts.visit_a_slow_hub"],
        cwd=ROOT,
        env=environment | {"HF_HOME": str(tmp_path), "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "requests for a cached model": [],
        "served during the download": ["own/loaded", "own/cached"],
        "asked about another model": [],
        "the download ended in": "model_not_found",
    }


@pytest.mark.parametrize("is_folder", [True, False])
def test_a_project_cannot_have_its_model_opened_or_fetched(tmp_path, monkeypatch, is_folder):
    name, loaded = str(tmp_path) if is_folder else "a/stranger", []
    monkeypatch.setattr(models, "is_installed", lambda: True)
    monkeypatch.setattr(models, "_load", loaded.append)
    vectors = dict(zip(TEXTS, np.random.default_rng(0).normal(size=(len(TEXTS), 4)), strict=True))
    made = analysis_of(ANSWERS, columns__roles={"Answer": "text"}, text_model=name)
    made.embedder.known.update(vectors)

    opened = open_project(save_project(made))
    np.testing.assert_array_equal(opened.prepared.values, list(vectors.values()))
    other_texts = opened.choosing("columns.roles", {"উত্তর": "text"})
    chosen_again = opened.choosing("text_model", None).choosing("text_model", name)
    np.testing.assert_array_equal(chosen_again.prepared.values, list(vectors.values()))
    with pytest.raises(InputError, match="not offered here"):
        other_texts.checked()
    assert loaded == [] and name not in models.offered()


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
