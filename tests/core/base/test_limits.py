"""Each limit refuses before the memory is taken, and names itself."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from pca_core.api import analyze
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError
from tests.support import ROOT, correlated, read

# In a process of its own, since Polars and calamine allocate out of Python's sight, and abort if they cannot.
_UNDER_A_CAP = """
import json, re, resource, sys
from pathlib import Path
from pca_core.api import analyze
from pca_core.base.notices import InputError

def size(field):
    return int(re.search(field + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024

idle = size("VmRSS")
resource.setrlimit(resource.RLIMIT_DATA, (size("VmData") + 2**30,) * 2)
try:
    analyze(sys.argv[1])
except InputError as error:
    print(json.dumps([str(error), size("VmHWM") - idle]))
"""


def workbook(values=(), formatted=()):
    """A small table at A1, and more cells at the given addresses."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["a", "b", "c"], *correlated(8, 3).to_numpy().tolist()]):
            sheet.write_row(number, 0, row)
        for address in values:
            sheet.write(address, 1)
        for address in formatted:
            sheet.write_blank(address, None, book.add_format({"bold": True}))
    return content.getvalue()


def zip_of_zeros(megabytes):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(megabytes * MEGABYTE))
    return content.getvalue()


def wide_line_over_short_ones(width, lines):
    return ",".join(f"c{at}" for at in range(width)).encode() + b"\n" + b"1,2\n" * lines


def wide_lines_over_short_ones(width, lines):
    return correlated(150, width).round(1).to_csv(index=False).encode() + b"1,2\n" * lines


def parquet_of_zeros(rows, columns):
    return pd.DataFrame(np.zeros((rows, columns), np.int8)).rename(columns=str).to_parquet()


SMALL_FILES = {
    "the last cell of a sheet": (lambda: workbook(["XFD1048576"]), Limit.CELLS),
    "a far cell within the limit on cells": (lambda: workbook(["CQ1048576"]), Limit.EMPTY_CELLS),
    "a wide line over short ones": (lambda: wide_line_over_short_ones(50_000, 100_000), Limit.CELLS),
    "the same, within the limit on cells": (lambda: wide_line_over_short_ones(9000, 10_000), Limit.EMPTY_CELLS),
    "short lines in a large file": (lambda: wide_lines_over_short_ones(500, 1_000_000), Limit.CELLS),
    "fewer of them": (lambda: wide_lines_over_short_ones(100, 900_000), Limit.EMPTY_CELLS),
    "too many columns": (lambda: (b"1," * 200_000 + b"1\n") * 3, Limit.COLUMNS),
    "a packed table": (lambda: parquet_of_zeros(1_010_000, 100), Limit.CELLS),
}


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
@pytest.mark.parametrize("case", SMALL_FILES)
def test_a_small_file_cannot_take_much_memory(case, tmp_path):
    make, limit = SMALL_FILES[case]
    (file := tmp_path / "table").write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", _UNDER_A_CAP, file],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout, done.stderr
    message, taken = json.loads(done.stdout)
    assert limit.variable in message
    assert taken < 200 * MEGABYTE


@pytest.mark.parametrize(
    ("limit", "most", "make"),
    [
        (Limit.UPLOAD_MB, 0.001, lambda: correlated(100, 5).to_csv(index=False)),
        (Limit.CELLS, 499, lambda: correlated(100, 5).to_csv(index=False)),
        (Limit.CELLS, 20, workbook),
        (Limit.COLUMNS, 4, lambda: correlated(100, 5).to_csv(index=False)),
        (Limit.COLUMNS, 4, lambda: correlated(100, 5).to_parquet()),
        (Limit.EMPTY_CELLS, 1000, lambda: workbook(["Z100"])),
        (Limit.UNPACKED_MB, 1, lambda: zip_of_zeros(2)),
    ],
)
def test_a_limit_is_set_by_its_variable_and_names_it(limit, most, make, monkeypatch):
    monkeypatch.setenv(limit.variable, str(most))
    with pytest.raises(InputError, match=limit.variable):
        read(make())


def test_a_table_exactly_at_the_limits_is_read(monkeypatch):
    monkeypatch.setenv(Limit.CELLS.variable, "200000")
    monkeypatch.setenv(Limit.COLUMNS.variable, "5")
    assert read(correlated(40_000, 5).to_csv(index=False)).numbers.shape == (40_000, 5)


def test_a_frame_is_held_to_the_limits(monkeypatch):
    monkeypatch.setenv(Limit.CELLS.variable, "499")
    with pytest.raises(InputError, match=Limit.CELLS.variable):
        analyze(correlated(100, 5))


def test_a_file_too_large_is_refused_unread(tmp_path, monkeypatch):
    with (file := tmp_path / "table.csv").open("wb") as stream:
        stream.truncate(int(Limit.UPLOAD_MB.most + 1) * MEGABYTE)
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("the file was read"))
    with pytest.raises(InputError, match=Limit.UPLOAD_MB.variable):
        analyze(file)


def test_a_far_cell_with_only_a_format_is_no_obstacle():
    assert read(workbook(formatted=["XFD1048576"])).numbers.shape == (8, 3)
