"""Results with their boundaries, for QGIS."""

import pandas as pd
lazy import geopandas as gpd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.spatial.regions import Mapped
from pca_core.reading.headers import unique_names


def results_geojson(analysis: Analysis, mapped: Mapped, t: Translator) -> str:
    clusters = mapped.commonest(analysis.clusters.numbers)
    names = pd.Series(mapped.regions.names)
    fields = {"code": names.index.to_series(), "name": names.map(t.name), "cluster": clusters.astype("Int64")}
    fields["cluster_name"] = clusters.map(lambda number: analysis.clusters.name(number, t))
    if analysis.selection.year is not None:
        fields["year"] = analysis.selection.year
    if analysis.index is not None:
        fields |= {
            "index": mapped.mean(analysis.index.scores),
            "tier": mapped.commonest(analysis.tiers.numbers).astype("Int64"),
        }
        if not mapped.is_averaged:
            ranks = {
                "rank": analysis.index.ranks,
                "rank_low": analysis.rank_intervals.low,
                "rank_high": analysis.rank_intervals.high,
            }
            fields |= {name: mapped.mean(values).astype("Int64") for name, values in ranks.items()}
    parts = [
        pd.DataFrame(fields),
        mapped.mean(analysis.components.scores),
        mapped.mean(analysis.prepared.original.iloc[:, :1000]),
    ]
    table = pd.concat(parts, axis="columns").reindex(names.index)
    table.columns = unique_names(["geometry", *table.columns])[0][1:]
    # The standard wants rings counter-clockwise, the opposite of what Plotly does.
    outlines = mapped.regions.shapes.geometry.orient_polygons().rename("geometry")
    return str(gpd.GeoDataFrame(table, geometry=outlines).to_json(drop_id=True, ensure_ascii=False))
