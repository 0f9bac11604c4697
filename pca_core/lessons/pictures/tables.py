"""The numbers behind the lesson on pictures."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.pictures.computation import Compression, EigenImages


def compression(steps: list[Compression], with_jpeg: bool, t: Translator) -> pd.DataFrame:
    """A row for each count of components: bytes and error, by PCA and perhaps by JPEG."""
    columns = {
        t("Components"): [step.count for step in steps],
        t("Variance kept (%)"): [100 * step.explained for step in steps],
        t("PCA, bytes"): [step.pca.size for step in steps],
        t("PCA, error"): [step.pca.error for step in steps],
    }
    if with_jpeg:
        columns[t("JPEG, bytes")] = [step.jpeg.size for step in steps]
        columns[t("JPEG, error")] = [step.jpeg.error for step in steps]
    return pd.DataFrame(columns)


def rebuilding(found: EigenImages, t: Translator) -> pd.DataFrame:
    """A row for each count of components, over all pictures of the set."""
    columns = {
        t("Components"): found.counts,
        t("Variance kept (%)"): 100 * found.shares,
        t("Error against the originals"): found.errors,
    }
    return pd.DataFrame(columns)
