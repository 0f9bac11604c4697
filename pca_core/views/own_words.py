"""Tells the product's names, which are translated, from the user's own, which never are."""

import csv
from functools import cache

from pca_core.analysis import Analysis
from pca_core.analysis.samples import SAMPLES, sample_in_use
from pca_core.base.i18n import ENGLISH, Translator
from pca_core.base.i18n.catalogues import catalogue, place_names
from pca_core.base.resources import DATA
from pca_core.codebook.dataset import DIVISION, Dataset
from pca_core.codebook.reasons import Reason
from pca_core.codebook.selection import indicator_names


@cache
def _sample_files() -> list[bytes]:
    return [(DATA / "samples" / sample.file).read_bytes() for sample in SAMPLES.values()]


def _users_words(analysis: Analysis, known: list[str]) -> set[str]:
    """Those of `known` that the user wrote: their own column "Population" is not the sample's."""
    dataset, content = analysis.dataset, analysis.sources.table.content
    words = set(dataset.table.columns.intersection(known))
    if (sample := sample_in_use(analysis)) is not None:  # a shared snapshot of one is another file
        content = _sample_files()[list(SAMPLES).index(sample)]
    if isinstance(content, bytes) and content in _sample_files():
        return words - set(next(csv.reader(content.decode().splitlines()[:1])))
    years = dataset.roles.single("year")
    for cells in (dataset.labels, *(column for name, column in dataset.groups.items() if name != years)):
        words.update(cells[cells.isin(known)].unique())
    # This column is the product's, made from the matched places.
    return words - ({DIVISION} if dataset.placing and DIVISION in dataset.groups.columns else set())


def _place_spellings(dataset: Dataset, places: dict[str, str]) -> dict[str, str]:
    """A matched place takes its translation however the file spells it: Bogra is Bogura is বগুড়া."""
    if (placing := dataset.placing) is None or dataset.label_column != placing.column:
        return {}
    written = dataset.labels.drop_duplicates()
    # Two labels of one place, such as its town and its countryside, must stay apart.
    official = placing.names.reindex(written.index).drop_duplicates(keep=False).dropna()
    return {written[row]: places[name] for row, name in official.items() if name in places and written[row].isascii()}


def translator_for(analysis: Analysis, language: str) -> Translator:
    """A translator into `language` that knows this table's indicators and leaves its user's words alone."""
    # Not from the selection: where that is refused, a translator must still say why.
    roles, denominator = analysis.dataset.roles, analysis.dataset.denominator
    indicators = tuple(indicator_names(roles.having("indicator"), roles.because(Reason.AS_RATE), denominator))
    if language == ENGLISH.language:
        return Translator(indicators=indicators)
    known, places = catalogue(language).names, place_names(language)
    users = _users_words(analysis, list(known))
    names = {name: translated for name, translated in known.items() if name not in users}
    # In a table that is not about places, Bhola may be somebody's name.
    if analysis.dataset.placing is not None:
        names |= places | _place_spellings(analysis.dataset, places)
    return Translator(language, names=names, indicators=indicators)
