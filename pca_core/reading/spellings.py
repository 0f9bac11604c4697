"""Several spellings of one value in a column, and the one that stands for them."""

from collections.abc import Callable, Iterable

import pandas as pd

from pca_core.i18n import Verbatim, msg
from pca_core.notices import Notice, notice
from pca_core.places.spelling import label_key


def usual_spellings(column: pd.Series, key: Callable[[str], str] = label_key) -> dict[str, str]:
    """For each value, the commonest with the same `key`: "dhaka" and "Dhaka." are "Dhaka".

    Short values, and those with digits, may differ by case or punctuation on purpose, and stay as they are.
    """
    usual: dict[str, str] = {}
    counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return {
        written: usual.setdefault(
            key(written) if len(written) > 3 and not any(map(str.isdigit, written)) else written, written
        )
        for written in counts.index
    }


def merge_notices(spellings: Iterable[dict[str, str]]) -> list[Notice]:
    """One notice for all that these results of `usual_spellings` change; none where they change nothing."""
    merged = [
        msg("{written} as {name}", written=Verbatim(written), name=name)
        for usual in spellings
        for written, name in usual.items()
        if written != name
    ]
    return [notice("groups_merged", "Spellings of one group were merged: {names}.", names=merged)] if merged else []
