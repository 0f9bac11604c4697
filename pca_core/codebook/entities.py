"""What a row is about, so that it can be found again in another year or file."""

import pandas as pd

from pca_core.codebook.dataset import Dataset

_MOSTLY_NEW = 0.9  # names for each row, past which the rows are new ones each year


def entities(dataset: Dataset, ids: pd.Index) -> pd.Series:
    """By row id, the same in every year: its official place name, its label, or both."""
    labels, placing = dataset.labels.loc[ids], dataset.placing
    if placing is None:
        return labels
    places = placing.names.loc[ids]
    return places.fillna(labels) if dataset.label_column == placing.column else labels + (", " + places).fillna("")


def followed(dataset: Dataset, ids: pd.Index) -> pd.Series:
    """By row id, what can be followed through the years: its entity or, in a survey of new households, its place."""
    names = entities(dataset, ids)
    if dataset.placing is not None and names.nunique() > _MOSTLY_NEW * len(names):
        return dataset.placing.names.loc[ids]
    return names
