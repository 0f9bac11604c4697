"""Several spellings of one value in a column, and the one that stands for them."""

from collections.abc import Callable, Iterable

import pandas as pd

from pca_core.base.i18n import Verbatim, msg
from pca_core.base.notices import Notice, notice
from pca_core.places.spelling import label_key


def _group_key(name: str) -> str:
    """Short names, and those with digits, may differ by case or punctuation on purpose."""
    return label_key(name) if len(name) > 3 and not any(map(str.isdigit, name)) else name


def usual_spellings(column: pd.Series, key: Callable[[str], str] = _group_key) -> dict[str, str]:
    """For each value, the commonest with the same `key`: "dhaka" and "Dhaka." are "Dhaka"."""
    usual: dict[str, str] = {}
    counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return {written: usual.setdefault(key(written), written) for written in counts.index}


def merge_notices(spellings: Iterable[dict[str, str]]) -> list[Notice]:
    """One notice for all that these results of `usual_spellings` change; none where they change nothing."""
    merged = [
        msg("{written} as {name}", written=Verbatim(written), name=name)
        for usual in spellings
        for written, name in usual.items()
        if written != name
    ]
    return [notice("groups_merged", "Spellings of one group were merged: {names}.", names=merged)] if merged else []
