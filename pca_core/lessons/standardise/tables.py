"""The numbers behind lesson 3's charts."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.standardise.computation import People, Scree


def incomes(found: People, t: Translator) -> pd.DataFrame:
    """A row for each person, with their score on both PC1s."""
    table = pd.DataFrame(found.centred.values, columns=[t("Income"), t("Age")])
    table[t("PC1, centred only")] = found.centred.scores[:, 0]
    table[t("PC1, standardised")] = found.standardised.scores[:, 0]
    return table


def screes(real: Scree, noise: Scree, t: Translator) -> pd.DataFrame:
    """A row for each component of the districts, then of the noise."""
    rows = [
        (name, f"PC{number}", eigenvalue, limit)
        for name, scree in ((t("Districts"), real), (t("Noise"), noise))
        for number, (eigenvalue, limit) in enumerate(zip(scree.eigenvalues, scree.limits, strict=True), 1)
    ]
    return pd.DataFrame(rows, columns=[t("Table"), t("Component"), t("Eigenvalue"), t("What noise reaches")])
