"""A table as understood: named columns of numbers or text, and rows with stable ids."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import pandas as pd

from pca_core.base.notices import InputError, Notice
from pca_core.places.spelling import label_key


@dataclass(frozen=True)
class Table:
    """`numbers` and `texts` share one index of row ids; for a sheet these are its row numbers."""

    numbers: pd.DataFrame
    texts: pd.DataFrame
    columns: pd.Index  # all names, in the file's order
    notices: tuple[Notice, ...] = ()

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, notices: Iterable[Notice] = ()) -> Table:
        """A frame's number columns as floats and all others as text, with no guessing."""
        numbers = frame.select_dtypes("number")
        floats = pd.DataFrame(numbers.to_numpy(dtype=float), numbers.index, numbers.columns)
        return cls(floats, frame.drop(columns=numbers.columns).astype("str"), frame.columns, tuple(notices))

    @property
    def ids(self) -> pd.Index:
        """The row ids, which stay the same when other rows are left out."""
        return self.numbers.index

    def __getitem__(self, name: Hashable) -> pd.Series:
        return self.texts[name] if name in self.texts.columns else self.numbers[name]

    def frame(self) -> pd.DataFrame:
        """All columns in one frame, in the file's order."""
        return pd.concat([self.texts, self.numbers], axis="columns")[self.columns]

    def rows(self, which: object) -> Table:
        """Only these rows, given as ids or as flags."""
        return replace(self, numbers=self.numbers.loc[which], texts=self.texts.loc[which])

    def noting(self, *notices: Notice) -> Table:
        """The same table with further notices."""
        return replace(self, notices=self.notices + notices)

    def as_text(self, name: str) -> pd.Series:
        """A column as labels, with whole numbers written without a decimal point."""
        column = self[name]
        if name in self.texts.columns:
            return column
        return column.map({value: f"{value:.15g}" for value in column.dropna().unique()}).astype("str")

    def find(self, wanted: str) -> str:
        """The column that a user means, forgiving case and spacing, or giving half of `label [NAME]`."""
        if wanted in self.columns:
            return wanted
        key = label_key(wanted)
        for parts_of in (lambda name: [name], lambda name: name.rsplit(" [", 1)):
            close = [name for name in self.columns if key in map(label_key, parts_of(name))]
            if len(close) == 1:
                return close[0]
        raise InputError(
            "unknown_column",
            "There is no column named “{column}”. The columns are {columns}.",
            column=wanted,
            columns=list(self.columns),
        )
