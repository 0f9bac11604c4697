"""What the rows of a comparison are called."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.comparison import Comparison
from pca_core.base.i18n import Message, Translator, Verbatim, msg
from pca_core.base.i18n.catalogues import catalogue
from pca_core.codebook.selection import ALL_YEARS
from pca_core.views.data.findings import rows_noun
from pca_core.views.own_words import translator_for


def translator_for_both(comparison: Comparison, language: str) -> Translator:
    """As `translator_for`. A word that is the user's own in either table is left alone."""
    then, now = translator_for(comparison.before, language), translator_for(comparison.after, language)
    now = replace(now, indicators=tuple(dict.fromkeys([*now.indicators, *then.indicators])))
    if then.names is None or now.names is None:
        return now
    users = {name for name in catalogue(language).names if name not in then.names or name not in now.names}
    return replace(now, names={name: own for name, own in {**then.names, **now.names}.items() if name not in users})


def _own_noun(analysis: Analysis) -> Message:
    """A country in twelve years is twelve rows, and not twelve countries."""
    is_plain = analysis.selection.year == ALL_YEARS and analysis.prepared.wording.rows is None
    return msg("rows") if is_plain else rows_noun(analysis)


def noun(comparison: Comparison) -> Message:
    """What the rows are, if they are the same kind of thing in both."""
    then, now = _own_noun(comparison.before), _own_noun(comparison.after)
    return now if then == now else msg("rows")


def is_named(analysis: Analysis) -> bool:
    """Whether its rows have more than their numbers to go by."""
    return analysis.dataset.label_column is not None or analysis.dataset.texts is not None


def row_names(analysis: Analysis, ids: pd.Index, cut: Callable[[str], str] | None = None) -> list[object]:
    """For a sentence, or `cut` for a chart. A name that repeats gets its row's number: a household is no district."""
    labels = analysis.prepared.labels
    own = labels.loc[ids]
    uses = labels[labels.isin(own.unique())].value_counts()
    is_quoted = analysis.dataset.texts is not None  # a text or its title would run into the sentence
    found: list[object] = []
    for row, label in own.items():
        name = label if cut is None else Verbatim(cut(label))
        if not is_named(analysis) or label == str(row):
            found.append(msg("Row {number}", number=Verbatim(row)))
        elif uses[label] > 1:
            found.append(msg("{name}, row {number}", name=name, number=Verbatim(row)))
        else:
            found.append(Verbatim(f"“{name}”") if is_quoted else name)
    return found


def named_or_counted(analysis: Analysis, ids: pd.Index, most: int) -> list[object] | Message:
    """The names of up to `most` rows, or else their number, as in “12 districts”."""
    if len(ids) <= most:
        return row_names(analysis, ids)
    return msg("{count} {rows}", count=len(ids), rows=_own_noun(analysis))
