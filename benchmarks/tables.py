"""Seeded tables with real structure, and the files that hold them."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import xlsxwriter

from pca_core.places import gazetteer

COMPONENTS = 10


def measurements(rows: int, columns: int, seed: int = 0) -> pd.DataFrame:
    """Ten factors of falling strength under noise, in columns of differing means and units."""
    rng = np.random.default_rng(seed)
    loadings = rng.standard_normal((columns, COMPONENTS)) * np.geomspace(2, 0.6, COMPONENTS)
    values = loadings @ rng.standard_normal((COMPONENTS, rows))
    values += rng.standard_normal(values.shape)
    values *= rng.uniform(0.5, 5, (columns, 1))
    values += rng.uniform(0, 100, (columns, 1))
    return pd.DataFrame(values.T, columns=[f"m{at}" for at in range(columns)], copy=False)


def districts(rows: int) -> np.ndarray:
    return np.resize(list(gazetteer.names("district").values()), rows)


def households(rows: int, columns: int) -> pd.DataFrame:
    """A survey: a number, a district and a setting, then mostly yes-or-no assets, with some gaps."""
    rng = np.random.default_rng(0)
    table = measurements(rows, columns - 3).round(2)
    assets, amounts = table.columns[:-15], table.columns[-15:]
    table[assets] = (table[assets] > table[assets].quantile(0.6)).astype(np.int8)
    table[amounts] = table[amounts].mask(rng.random((rows, len(amounts))) < 0.02)
    table = table.rename(columns={name: f"Access to {name}" for name in assets[:40]})  # these get a direction
    table.insert(0, "Setting", rng.choice(["Rural", "Urban"], rows))
    table.insert(0, "District", districts(rows))
    table.insert(0, "Household ID", np.arange(1, rows + 1))
    return table


def write_csv(table: pd.DataFrame, path: Path) -> Path:
    pl.from_pandas(table).write_csv(path, float_precision=4)
    return path


def write_workbook(table: pd.DataFrame, path: Path) -> Path:
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([list(table.columns), *table.to_numpy().round(4).tolist()]):
            sheet.write_row(number, 0, row)
    return path
