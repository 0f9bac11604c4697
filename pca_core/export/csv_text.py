"""CSV that a spreadsheet opens without running anything in it."""

import pandas as pd

_FORMULA = r"^(?=[=+\-@\t\r])"


def to_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe. Numbers stay numbers."""
    safe = table.set_axis(range(table.shape[1]), axis="columns")
    for position in safe.select_dtypes(exclude=["number", "bool"]):
        safe[position] = safe[position].astype("str").str.replace(_FORMULA, "'", regex=True)
    header = table.columns.astype("str").str.replace(_FORMULA, "'", regex=True)
    return safe.to_csv(index=False, header=list(header), float_format="%.15g", lineterminator="\n")
