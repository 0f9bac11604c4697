"""A table in which all that must stay behind bears a marker, and a search for the markers in any file."""

import io
import json
import struct
import zipfile

import numpy as np
import pandas as pd

from pca_core.analysis import edits
from pca_core.sources import Source
from pca_core.spec import JoinSpec, RowFilter
from tests.support import analysis_of, correlated

WORD, NUMBER = "zebra", 987654.321
ROWS = 24
CARRIED = [f"Town {at}" for at in range(2, ROWS)]  # the first is left out, and the second filtered out


def marked_table():
    table = correlated(ROWS, 4).round(3).set_axis(["Income", "Literacy", "Poverty", "Roads"], axis="columns")
    table.insert(0, "Name", ["zebra left", "zebra filtered", *CARRIED])
    table.loc[:1, "Income"] = NUMBER
    return table.assign(
        zebra_debt=NUMBER + np.arange(ROWS) ** 2,
        zebra_beside=NUMBER - np.arange(ROWS) ** 3,
        zebra_kind=["zebra a", "zebra out", *["zebra a", "zebra b"] * 11],
    )


def _file(name, table):
    return Source(name, table.to_csv(index=False).encode())


def _squares(names):
    features = [
        {
            "type": "Feature",
            "id": f"zebra{at}",
            "properties": {"town": name, "zebra_owner": f"zebra {at}", "tax": NUMBER},
            "geometry": {"type": "Polygon", "coordinates": [[[at, 0], [at + 1, 0], [at + 1, 1], [at, 1], [at, 0]]]},
        }
        for at, name in enumerate(names)
    ]
    return Source("zebra.geojson", json.dumps({"type": "FeatureCollection", "features": features}).encode())


def marked_analysis():
    """With a marker in every choice and every file that can hold one."""
    table = marked_table()
    now = analysis_of(table.to_csv(index=False), components__count=2, clusters__count=2)
    now = edits.with_component(now, now, "PC2", "zebra pattern")
    now = edits.with_cluster_name(now, now, int(now.clusters.numbers.iloc[0]), "zebra cluster")
    joined = table[["Name"]].assign(zebra_joined=NUMBER * np.sqrt(np.arange(1, ROWS + 1)))
    now = edits.with_join(now, _file("zebra.csv", joined), JoinSpec())
    now = edits.with_later_file(now, _file("zebra later.csv", table))
    now = edits.with_boundaries(now, _squares([*table["Name"], "No data"]))
    roles = {"zebra_debt": "left_out", "zebra_beside": "supplementary", "zebra_joined": "left_out"}
    now = now.edited(
        {
            "columns.roles": roles,
            "columns.denominator": "zebra_debt",
            "columns.counts": "raw",
            "columns.matches": {"zebra left": ""},
            "rows.left_out": (2,),
            "rows.filters": (RowFilter("zebra_kind", ("zebra a", "zebra b")),),
            "directions": {"Income": "higher", "Literacy": "higher", "Poverty": "lower", "zebra_debt": "lower"},
            "prepare.logs": ("zebra_debt", "Roads"),
            "prepare.gap_group": "zebra_kind",
            "index.method": "equal",
            "index.themes": {"zebra_debt": "health"},
            "index.excluded": ("zebra_debt",),
            "index.included": ("zebra_joined",),
            "decision.tier_names": {"tiers-3": "First to help", "quintiles-1": "zebra tier"},
            "decision.budget": 1000,
            "report.colour": "indicator:zebra_debt",
            "later.renamed": {"Income": "zebra_debt"},
        }
    )
    now = edits.with_component(now, now, "PC1", "Wealth", flip=True)
    return edits.with_cluster_name(now, now, 1, "The first")


def unpacked(content):
    """The bytes, and all that is packed in them."""
    yield content
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        for name in archive.namelist():
            yield from unpacked(archive.read(name))
    elif content.startswith(b"PAR1"):
        frame = pd.read_parquet(io.BytesIO(content))
        categories = [list(column.cat.categories) for _, column in frame.select_dtypes("category").items()]
        yield f"{frame.to_csv()}{categories}".encode()


def is_marked(content):
    signs = (WORD.encode(), b"987654", b"987,654", struct.pack("<d", NUMBER))
    return any(sign in part or sign in part.lower() for part in unpacked(content) for sign in signs)
