"""Sources that already have named columns: data frames, SPSS and Stata."""

import io
from typing import Any

import numpy as np
import pandas as pd
lazy import pyreadstat

from pca_core.base.limits import check_shape
from pca_core.base.notices import InputError
from pca_core.reading.cells import Cells, cell_text
from pca_core.reading.headers import unique_names
from pca_core.reading.number_text import Kind, read_text
from pca_core.reading.numbers import Readings, build_table
from pca_core.reading.table import Table


def table_from_frame(frame: pd.DataFrame, decimal: str | None = None) -> Table:
    """Rows get the ids 1, 2, ...; an index of names becomes the first column. Numbers are not copied."""
    check_shape(*frame.shape)
    if not pd.api.types.is_numeric_dtype(frame.index) or frame.index.name is not None:
        frame = frame.reset_index(names=[name or "Name" for name in frame.index.names], allow_duplicates=True)
    if isinstance(frame.columns, pd.MultiIndex):
        frame = frame.set_axis([" ".join(map(str, parts)) for parts in frame.columns], axis="columns")
    names, notices = unique_names(frame.columns.astype("str"))

    dtypes = frame.dtypes.to_numpy()
    is_number = np.isin(dtypes, np.array([dtype for dtype in set(dtypes) if dtype.kind in "fiub"], dtype=object))
    if is_number.all():
        numbers = frame.to_numpy(dtype=float)
    else:
        numbers = np.full(frame.shape, np.nan, order="F")
        numbers[:, is_number] = frame.loc[:, is_number].to_numpy(dtype=float, na_value=np.nan)
    texts = {}
    for at in np.flatnonzero(~is_number).tolist():
        column = frame.iloc[:, at]
        if column.dtype == object:
            stored = column.map(lambda cell: isinstance(cell, int | float))
            numbers[stored, at] = column[stored]
            column = column.mask(stored).map(cell_text, na_action="ignore")
        texts[at] = column
    cells = Cells.from_columns(numbers, texts)
    labelled = [names[at] for at in texts if isinstance(dtypes[at], pd.CategoricalDtype)]
    ids = pd.RangeIndex(1, len(frame) + 1)
    return build_table(cells, Readings.of(cells), names, ids, decimal, labelled=labelled).noting(*notices)


def damaged(kind: str) -> InputError:
    """The error for a file of this kind, such as "SPSS", that its library refuses."""
    return InputError("damaged_file", "This {kind} file is damaged and cannot be read.", kind=kind)


def read_statistics_file(content: bytes, kind: str) -> pd.DataFrame:
    """SPSS or Stata. A column is named `label [NAME]`, and labelled codes become their labels."""
    read: Any = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    try:
        _, meta = read(io.BytesIO(content), metadataonly=True)
        check_shape(meta.number_rows or 0, meta.number_columns)
        frame, meta = read(io.BytesIO(content))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        raise damaged(kind) from error
    for name, labels in meta.variable_value_labels.items():
        frame[name] = _labelled(frame[name], labels)
    labelled = {name: f"{label} [{name}]" for name, label in meta.column_names_to_labels.items() if label}
    return frame.rename(columns=labelled)


def _labelled(column: pd.Series, labels: dict[object, str]) -> pd.Series:
    """Labels for a category. A measurement with a label or two, as in 99 "don't know", stays a number."""
    no_answer = [code for code, label in labels.items() if read_text(label).kind == Kind.GAP and label != "None"]
    column = column.mask(column.isin(no_answer))
    values = column.dropna().unique()
    if column.dtype.kind in "fi" and sum(value in labels for value in values) <= len(values) / 2:
        return column
    return column.map({value: labels.get(value, cell_text(value)) for value in values}).astype("category")
