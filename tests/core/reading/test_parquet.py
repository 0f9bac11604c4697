import pandas as pd
import pytest

from pca_core.reading.parquet import read_parquet

TABLE = pd.DataFrame(
    {
        "town": ["Alta", None, "Cove"],
        "kind": pd.Categorical(["b", "a", "b"]),
        "count": pd.array([1, None, 3], "Int64"),
        "year": pd.period_range("2020", periods=3, freq="Y"),
        "local": pd.date_range("2020-01-01", periods=3, tz="Asia/Dhaka"),
        "offset": pd.date_range("2020-01-01", periods=3, tz="+06:00"),
    }
)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.set_axis(pd.RangeIndex(2, 5)),
        TABLE.set_axis([7, 3, 9]),
        TABLE.set_index(["town", "local"]),
        TABLE.set_axis(pd.MultiIndex.from_product([["a", "b"], ["x", "y", "z"]]), axis="columns"),
    ],
)
def test_a_table_comes_back_with_its_index_names_and_types(table):
    pd.testing.assert_frame_equal(read_parquet(table.to_parquet()), table)
