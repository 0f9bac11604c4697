"""What a user reads of a lesson's sentences, tables and figures."""

import re

import pytest

from pca_core.base.i18n import ENGLISH, Message


def said(messages):
    return ENGLISH(messages) if isinstance(messages, Message) else " ".join(map(ENGLISH, messages))


def assert_columns(table, expected):
    assert list(table.columns) == list(expected)
    for name, values in expected.items():
        assert table[name].tolist() == pytest.approx(values, abs=1e-9), name


def captions(figure):
    return [
        re.sub("</?b>", "", each["text"]).replace("<br>", " | ") for each in figure.to_dict()["layout"]["annotations"]
    ]


def slider_labels(figure):
    return {int(step["value"]): step["label"] for step in figure.to_dict()["layout"]["sliders"][0]["steps"]}
