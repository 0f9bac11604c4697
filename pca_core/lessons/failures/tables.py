"""The numbers behind the lesson on where PCA fails."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.failures.computation import Classes, Pull
from pca_core.lessons.failures.embeddings import METHOD_NAMES, View


def splits(classes: Classes, t: Translator) -> pd.DataFrame:
    """A row for each way to split the classes."""
    columns = {
        t("Method"): [t("PC1 alone"), t(METHOD_NAMES["lda"]), t(METHOD_NAMES["pca_lda"])],
        t("Accuracy (%)"): [100 * split.accuracy for split in (classes.by_pca, classes.by_lda, classes.by_both)],
    }
    return pd.DataFrame(columns)


def scores(views: list[View], t: Translator) -> pd.DataFrame:
    """A row for each method; accuracy only where there are classes."""
    columns = {
        t("Method"): [t(METHOD_NAMES[view.method]) for view in views],
        t("Accuracy (%)"): [100 * view.accuracy for view in views],
        t("Neighbours kept (%)"): [100 * view.kept for view in views],
        t("Time to fit (ms)"): [1000 * view.seconds for view in views],
    }
    return pd.DataFrame(columns).dropna(axis="columns", how="all")


def turns(pulls: list[Pull], t: Translator) -> pd.DataFrame:
    """A row for each distance of the outliers."""
    columns = {
        t("Distance"): [pull.distance for pull in pulls],
        t("Turn of PC1 (degrees)"): [pull.plain_turn for pull in pulls],
        t("Turn of robust PC1 (degrees)"): [pull.robust_turn for pull in pulls],
        t("Rows that the robust fit sets aside"): [(~pull.kept).sum() for pull in pulls],
    }
    return pd.DataFrame(columns)
