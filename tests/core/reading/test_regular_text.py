"""A large file reads the same wherever it is cut into pieces."""

import numpy as np
import pandas as pd
import pytest

from pca_core.reading import delimited, regular_text
from tests.support import correlated, read


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("piece_bytes", [3000, 3011, 10_007, 2**24])
def test_pieces_give_what_the_plain_reader_gives(piece_bytes, ending, monkeypatch):
    table = correlated(1500, 4).round(3).astype(object)
    table.insert(0, "Name", [f'row {at}\nthe "{at}th", really' if at % 3 else f"row {at}" for at in range(len(table))])
    table.loc[[700, 1400], "v1"] = ["n/a", "unknown word"]
    table.loc[900, "v3"] = np.nan
    lines = [
        table.iloc[at : at + 5].to_csv(index=False, header=not at, lineterminator=ending) for at in range(0, 1500, 5)
    ]
    content = ending.join(lines) + "Source: a survey"
    expected = read(content)

    monkeypatch.setattr(delimited, "_LARGE_BYTES", 20_000)
    monkeypatch.setattr(delimited, "_rows", lambda *_: pytest.fail("the plain reader was used"))
    monkeypatch.setattr(regular_text, "_PIECE_BYTES", piece_bytes)
    found = read(content)
    pd.testing.assert_frame_equal(found.frame(), expected.frame())
    assert found.notices == expected.notices
