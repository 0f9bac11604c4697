"""Parquet files. Pandas opens a time zone such as "dateutil//a/path" as a file, so it is only given known ones."""

import io
import json
import re
import zoneinfo
from collections.abc import Iterator
from functools import cache
from typing import Any

import pandas as pd
import pyarrow as pa
lazy import pyarrow.parquet as pq

from pca_core.base.limits import check_shape
from pca_core.reading.frames import damaged

_OFFSET = re.compile(r"[+-]\d\d:?\d\d")
_PLAIN_TYPE = re.compile(r"[\w\[\], -]+", re.ASCII)  # such as Int64 or period[Y-DEC]


@cache
def _known_zones() -> set[str]:
    return {name.lower() for name in zoneinfo.available_timezones()}


def _zones(kind: pa.DataType) -> Iterator[str]:
    """The time zones in a type, at any depth."""
    if isinstance(kind, pa.BaseExtensionType):
        yield from _zones(kind.storage_type)
    elif pa.types.is_dictionary(kind):
        yield from _zones(kind.value_type)
    elif pa.types.is_timestamp(kind) and kind.tz:
        yield kind.tz
    for at in range(kind.num_fields):
        yield from _zones(kind.field(at).type)


def _column_note(saved: dict[str, Any]) -> dict[str, Any]:
    kind = saved["numpy_type"] if _PLAIN_TYPE.fullmatch(saved["numpy_type"]) else "object"
    names = {key: name for key, name in saved.items() if key in ("name", "field_name")}
    return {**names, "pandas_type": "object", "numpy_type": kind}


def _rewritten_notes(saved: dict[str, Any]) -> dict[str, Any]:
    """Of the notes that pandas saves in a file: the index, the names and the plain types."""
    level = {"name": None, "pandas_type": "unicode", "numpy_type": "object"}
    return {
        "index_columns": saved["index_columns"],
        "columns": [_column_note(column) for column in saved["columns"]],
        "column_indexes": [level] * len(saved.get("column_indexes", [])),
    }


def read_parquet(content: bytes) -> pd.DataFrame:
    """The file's columns, under the index that pandas saved, if it did."""
    try:
        file = pq.ParquetFile(io.BytesIO(content))
        check_shape(file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
        zones = {zone for kind in table.schema.types for zone in _zones(kind)}
        if not all(_OFFSET.fullmatch(zone) or zone.lower() in _known_zones() for zone in zones):
            raise ValueError("an unknown time zone")
        if (notes := table.schema.pandas_metadata) is not None:
            table = table.replace_schema_metadata({"pandas": json.dumps(_rewritten_notes(notes))})
        return table.to_pandas()
    except (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError, SyntaxError) as error:
        raise damaged("Parquet") from error
