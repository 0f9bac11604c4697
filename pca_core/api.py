"""`analyze`, and its result as pandas objects labelled like the user's own table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.edits import with_columns, with_entries, with_suggested_directions
from pca_core.analysis.validation import not_one_of
from pca_core.base.i18n import ENGLISH, languages
from pca_core.base.notices import InputError, Notice
from pca_core.methods.pca.adequacy import Bartlett
from pca_core.opening import open_file
from pca_core.prepare.texts.models import offer
from pca_core.sources import Source
from pca_core.spec import Direction, Rotation
from pca_core.views.own_words import translator_for
lazy from pca_core.export.files import exports


@dataclass(frozen=True)
class Result:
    """Each attribute is computed on first use. `analysis` has everything else that the dashboard shows.

    `eigenvalues` and `explained` (as fractions) cover all components, unrotated. `loadings` and `axes` (indicators x
    kept) and `scores` (rows x kept) are rotated if that was asked. `districts` (P-codes) and `clusters` (from 1) are by
    row. `districts`, `kmo` and `bartlett` are None where the table has none.
    """

    analysis: Analysis
    outdated: tuple[Notice, ...] = ()  # a project's choices that the options did not allow

    @cached_property
    def rows(self) -> pd.Index:
        """The rows' names; for a frame with no column of names, its own index."""
        prepared, content = self.analysis.prepared, self.analysis.sources.table.content
        if isinstance(content, pd.DataFrame) and prepared.selection.dataset.label_column is None:
            return content.index if len(content) == len(prepared.ids) else content.index[prepared.ids - 1]
        return pd.Index(prepared.labels, name=prepared.selection.dataset.label_column)

    @property
    def indicators(self) -> pd.Index:
        return self.analysis.prepared.indicators

    @cached_property
    def eigenvalues(self) -> pd.Series:
        values = self.analysis.fit.eigenvalues
        return pd.Series(values, [f"PC{number + 1}" for number in range(len(values))], name="eigenvalue")

    @property
    def explained(self) -> pd.Series:
        return (self.eigenvalues / self.analysis.fit.total_variance).rename("explained")

    @property
    def components(self) -> int:
        return self.analysis.count

    @property
    def loadings(self) -> pd.DataFrame:
        return self.analysis.components.loadings

    @property
    def axes(self) -> pd.DataFrame:
        return self.analysis.components.axes

    @property
    def scores(self) -> pd.DataFrame:
        return self.analysis.components.scores.set_axis(self.rows)

    @property
    def districts(self) -> pd.Series | None:
        placing = self.analysis.dataset.placing
        if placing is None or placing.level != "district":
            return None
        return placing.codes.loc[self.analysis.prepared.ids].set_axis(self.rows)

    @property
    def clusters(self) -> pd.Series:
        return self.analysis.clusters.numbers.set_axis(self.rows)

    @property
    def kmo(self) -> float | None:
        return self.analysis.adequacy.kmo

    @property
    def bartlett(self) -> Bartlett | None:
        return self.analysis.adequacy.bartlett

    @property
    def index(self) -> pd.DataFrame | None:
        """Score, rank and the rank's interval; None unless at least two indicators have a direction."""
        if (index := self.analysis.index) is None:
            return None
        intervals = self.analysis.rank_intervals
        table = {"score": index.scores, "rank": index.ranks, "rank_low": intervals.low, "rank_high": intervals.high}
        return pd.DataFrame(table).set_axis(self.rows)

    @property
    def index_weights(self) -> pd.Series:
        """For every indicator, 0 where it is not in the index. Each applies to the indicator turned so that higher
        is better.
        """
        return self.analysis.ranked.weights.reindex(self.indicators, fill_value=0.0)

    def save(self, folder: str | os.PathLike[str], original: str | None = None, language: str = "en") -> None:
        """Writes the report, workbook, project, script and maps. The script will look for the file at `original`."""
        _one_of("language", language, languages())
        t = translator_for(self.analysis, language)
        contents = {name: make() for name, make in exports(self.analysis, t, original).items()}
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
            for name, content in contents.items():
                (Path(folder) / name).write_bytes(content)
        except OSError as error:
            raise InputError(
                "cannot_write", "{folder} cannot be written to: {reason}.", folder=str(folder), reason=error.strerror
            ) from error

    @property
    def notices(self) -> list[dict[str, str]]:
        return [
            {"code": each.code, "message": ENGLISH.in_full(each.message)}
            for each in (*self.outdated, *self.analysis.notices)
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `pca-atlas analyze --json` prints."""
        districts, bartlett, index = self.districts, self.bartlett, self.index
        return {
            "rows": self.rows.astype("str").tolist(),
            "indicators": self.indicators.tolist(),
            "eigenvalues": self.eigenvalues.tolist(),
            "explained": self.explained.tolist(),
            "components": self.components,
            "loadings": self.loadings.to_numpy().tolist(),
            "scores": self.scores.to_numpy().tolist(),
            "districts": None if districts is None else [code or None for code in districts.fillna("")],
            "clusters": self.clusters.tolist(),
            "kmo": self.kmo,
            "bartlett": None if bartlett is None else vars(bartlett),
            "index": None if index is None else {"weights": self.index_weights.tolist(), **index.to_dict("list")},
            "notices": self.notices,
        }


def _one_of(option: str, value: object, allowed: Iterable[object]) -> None:
    if value is not None and value not in (allowed := list(allowed)):
        raise not_one_of(option, allowed, value)


def _directions(analysis: Analysis, named: Mapping[Direction, Iterable[str]]) -> dict[str, Direction]:
    found: dict[str, Direction] = {}
    for direction, names in named.items():
        for name in (analysis.dataset.table.find(name) for name in names):
            if found.setdefault(name, direction) != direction:
                raise InputError("two_directions", "“{column}” cannot be both higher and lower is better.", column=name)
    return found


def analyze(
    source: str | os.PathLike[str] | pd.DataFrame,
    *,
    components: int | None = None,
    clusters: int | None = None,
    columns: Iterable[str] = (),
    standardize: bool | None = None,
    rotate: Literal["varimax", "promax"] | None = None,
    weight: str | None = None,
    sheet: str | None = None,
    decimal: Literal[",", "."] | None = None,
    year: str | int | None = None,
    index: Literal["pc1", "handbook", "equal"] | None = None,
    higher_is_better: Iterable[str] = (),
    lower_is_better: Iterable[str] = (),
    text: str | Iterable[str] = (),
    model: str | os.PathLike[str] | None = None,
) -> Result:
    """PCA of a file or a frame, with the dashboard's defaults for whatever is not given.

    Parameters
    ----------
    source : a table or a saved project, by its path, or a DataFrame
    components, clusters : how many to keep, and to form (2 to 10)
    columns : exactly these indicators, in the file's own units; otherwise roles are inferred
    standardize : False to centre only
    rotate : how to rotate the kept components
    weight : the column of row weights
    sheet, decimal : the sheet to read, and the decimal mark where numbers can be read two ways
    year : the year to analyse, or "all"; otherwise the latest well-filled one
    index : build a ranking with these weights, taking the suggested direction wherever none is given
    higher_is_better, lower_is_better : indicators' directions, for the index and for the components' signs
    text, model : columns of text to analyse, and a Hugging Face model's name or folder; otherwise TF-IDF

    Returns a `Result`. Raises `InputError`, with a sentence that names the cause, where the input cannot be used.
    """
    _one_of("rotate", rotate, get_args(Rotation))
    _one_of("index", index, ["pc1", "handbook", "equal"])
    _one_of("decimal", decimal, ",.")
    # A shallow copy is free, and pandas then keeps the caller's later edits out of results not yet computed.
    table = (
        Source("table", source.copy(deep=False)) if isinstance(source, pd.DataFrame) else Source.from_path(Path(source))
    )
    analysis = open_file(table)
    chosen = {
        "reading.sheet": sheet,
        "reading.decimal": decimal,
        "columns.only": tuple(map(str, columns)) or None,
        "columns.weight": weight,
        "text_model": None if model is None else str(model),
        "rows.year": None if year is None else str(year),
        "prepare.standardize": standardize,
        "components.count": components,
        "components.rotation": rotate,
        "index.method": "component" if index == "pc1" else index,
        "index.component": 1 if index == "pc1" else None,
    }
    if model is not None:
        offer(str(model))
    outdated: list[Notice] = []

    def edit(edited: Analysis) -> Analysis:
        outdated.extend(edited.outdated)
        return edited

    analysis = edit(analysis.edited({path: value for path, value in chosen.items() if value is not None}))
    if texts := [text] if isinstance(text, str) else list(text):
        analysis = edit(with_columns(analysis, dict.fromkeys(map(analysis.dataset.table.find, texts), "text")))
    if model is not None and not len(analysis.dataset.roles.having("text")):
        raise InputError("model_without_text", "A language model needs a column of text. Name it with --text.")
    if directions := _directions(analysis, {"higher": higher_is_better, "lower": lower_is_better}):
        analysis = edit(with_entries(analysis, "directions", directions))
    if index is not None:
        analysis = edit(with_suggested_directions(analysis, "higher" if analysis.spec.columns.only else None))
        analysis.ranked  # noqa: B018
    if clusters is not None:  # last, since it is checked against the rows
        analysis = edit(analysis.choosing("clusters.count", clusters))
    analysis.prepared  # noqa: B018 - bad input should fail here, and not at some later attribute
    return Result(analysis, tuple(outdated))
