"""The numbers behind lesson 4's charts."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.solvers.computation import digits
from pca_core.lessons.solvers.findings import NAMES


def correct_digits(errors: pd.DataFrame, t: Translator) -> pd.DataFrame:
    """A row for each measurement, since errors this small are unreadable in a column with large ones."""
    measured = errors.stack().items()
    rows = [(10**power, t(NAMES[name]), t.number(error, ".1e"), digits(error)) for (power, name), error in measured]
    return pd.DataFrame(rows, columns=[t("Condition number"), t("Solver"), t("Relative error"), t("Correct digits")])


def milliseconds(timings: pd.DataFrame, t: Translator) -> pd.DataFrame:
    """A row for each shape of table, and a column for each solver."""
    named = timings.rename(columns=lambda name: t("{solver} (ms)", solver=NAMES[name]))
    return named.rename_axis([t("Rows"), t("Columns")]).reset_index()
