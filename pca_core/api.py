"""`analyze` and `compare`, and their results as pandas objects labelled like the user's own table."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.comparison import Comparison
from pca_core.analysis.edits import with_columns, with_entries, with_suggested_directions
from pca_core.analysis.validation import not_one_of
from pca_core.base.i18n import ENGLISH, languages, msg
from pca_core.base.notices import InputError, Notice
from pca_core.methods.pca.adequacy import Bartlett
from pca_core.opening import open_file
from pca_core.prepare.texts.models import offer
from pca_core.sources import Source
from pca_core.spec import Direction, Rotation
from pca_core.views.own_words import translator_for
from pca_core.views.versions import findings, tables
from pca_core.views.versions.names import translator_for_both
lazy from pca_core.export.comparison import comparison_files
lazy from pca_core.export.files import exports


def _write(folder: str | os.PathLike[str], makers: Mapping[str, Callable[[], bytes]]) -> None:
    contents = {name: make() for name, make in makers.items()}
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            (Path(folder) / name).write_bytes(content)
    except OSError as error:
        raise InputError(
            "cannot_write", "{folder} cannot be written to: {reason}.", folder=str(folder), reason=error.strerror
        ) from error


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
        _write(folder, exports(self.analysis, translator_for(self.analysis, language), original))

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


@dataclass(frozen=True)
class Changes:
    """What differs from `before` to `after`. Each attribute is computed on first use."""

    before: Result
    after: Result
    names: tuple[str, str]  # of the two, in what is saved

    @cached_property
    def comparison(self) -> Comparison:
        """The dashboard's own object, which may change between releases."""
        return Comparison(self.before.analysis, self.after.analysis)

    @property
    def identical(self) -> bool:
        """Whether data, choices and results are all the same."""
        return self.comparison.is_identical

    @property
    def finding(self) -> str:
        """The main difference, in one sentence."""
        return ENGLISH(findings.headline(self.comparison))

    @property
    def choices(self) -> list[str]:
        """The files and choices that differ, in words."""
        return list(map(ENGLISH.in_full, self.comparison.choices))

    @property
    def components(self) -> pd.DataFrame | None:
        """Each pair's `before`, `after`, `angle`, `is_reversed` and `correlation`; None with nothing in common."""
        return None if self.comparison.turns is None else self.comparison.turns.pairs.copy()

    @cached_property
    def rows(self) -> pd.DataFrame | None:
        """Ranks and clusters before and after, for every row of either; None with under three rows in common."""
        if not self.comparison.has_rows:
            return None
        table = tables.by_id(self.comparison)
        ids = table.pop("id_before"), table.pop("id_after")
        then, now = (
            pd.Series(side.rows.to_flat_index(), side.analysis.prepared.ids) for side in (self.before, self.after)
        )
        # The rows that only `before` has come last.
        names = pd.concat([now.loc[ids[1].dropna()], then.loc[ids[0][ids[1].isna()]]])
        return table.set_axis(pd.Index(names, name=self.after.rows.name))

    def _labels(self, side: Result, ids: pd.Index) -> list[Any]:
        return side.rows[side.analysis.prepared.ids.get_indexer(ids)].tolist()

    @property
    def only_before(self) -> list[Any]:
        """The rows that `after` does not analyse."""
        return self._labels(self.before, self.comparison.pairing.before.alone)

    @property
    def only_after(self) -> list[Any]:
        """The rows that `before` does not analyse."""
        return self._labels(self.after, self.comparison.pairing.after.alone)

    @property
    def changed_cluster(self) -> list[Any] | None:
        """The rows that did; None with under three rows in common."""
        return self._labels(self.after, self.comparison.changed_cluster) if self.comparison.has_rows else None

    @property
    def entered(self) -> list[Any] | None:
        """The rows that entered the priority list; None unless both have an index."""
        return None if (change := self.comparison.priority) is None else self._labels(self.after, change.entered)

    @property
    def left(self) -> list[Any] | None:
        """The rows that left the priority list; None unless both have an index."""
        return None if (change := self.comparison.priority) is None else self._labels(self.before, change.left)

    def summary(self, language: str = "en") -> str:
        """What `pca-atlas compare` prints."""
        _one_of("language", language, languages())
        return findings.summary(self.comparison, translator_for_both(self.comparison, language))

    def save(self, folder: str | os.PathLike[str], language: str = "en") -> None:
        """Writes the comparison as one HTML file, and its tables as CSV."""
        _one_of("language", language, languages())
        _write(folder, comparison_files(self.comparison, self.names, translator_for_both(self.comparison, language)))

    def to_dict(self) -> dict[str, Any]:
        """What `pca-atlas compare --json` prints."""
        comparison, turns, rows = self.comparison, self.comparison.turns, self.rows
        pairing = comparison.pairing
        lists = {
            name: getattr(self, name) for name in ("only_before", "only_after", "changed_cluster", "entered", "left")
        }
        return {
            "identical": self.identical,
            "finding": self.finding,
            "choices": self.choices,
            "matched_by": list(pairing.by),
            "unmatched": {"before": len(pairing.before.unsure), "after": len(pairing.after.unsure)},
            "angles_between": turns and turns.by,
            "components": turns and _records(turns.pairs),
            "ranked_on": None if rows is None else "index" if comparison.has_index else "component",
            "rows": None
            if rows is None
            else _records(rows.set_axis(rows.index.astype("str")).reset_index(names="row")),
            **{name: found and list(map(str, found)) for name, found in lists.items()},
        }


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """With None for whatever is missing."""
    return json.loads(table.to_json(orient="records", double_precision=15))


def compare(
    before: str | os.PathLike[str] | pd.DataFrame | Result, after: str | os.PathLike[str] | pd.DataFrame | Result
) -> Changes:
    """What differs between two analyses: choices, components, ranks, clusters and the priority list.

    Each is a `Result`, or whatever `analyze` takes: a saved project, which brings its choices, or a table or frame,
    which gets the defaults. Raises `InputError`, naming the one at fault, where either cannot be used.
    """
    results, names = [], []
    for side, given in enumerate((before, after)):
        is_path = not isinstance(given, Result | pd.DataFrame)
        try:
            results.append(given if isinstance(given, Result) else analyze(given))
        except InputError as error:
            which = msg("The second cannot be used.") if side else msg("The first cannot be used.")
            raise InputError(error.notice.code, "{which} {reason}", which=which, reason=error.notice.message) from error
        names.append(Path(str(given)).name if is_path else results[-1].analysis.sources.table.name)
    return Changes(results[0], results[1], (names[0], names[1]))
