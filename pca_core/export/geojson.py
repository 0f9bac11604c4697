"""Results with their boundaries, for QGIS."""

import pandas as pd
lazy import geopandas as gpd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.spatial.regions import Mapped
from pca_core.reading.headers import unique_names

_MOST_INDICATORS = 1000  # every feature repeats their names


def results_geojson(analysis: Analysis, mapped: Mapped, t: Translator) -> str:
    """A feature for each place, with its cluster, index, scores and indicators."""
    clusters = mapped.commonest(analysis.clusters.numbers)
    names = pd.Series(mapped.regions.names)
    fields = {"code": names.index.to_series(), "name": names.map(t.name), "cluster": clusters.astype("Int64")}
    fields["cluster_name"] = clusters.map(lambda number: analysis.clusters.name(number, t))
    if analysis.selection.year is not None:
        fields["year"] = analysis.selection.year
    if analysis.index is not None:
        fields["index"] = mapped.mean(analysis.index.scores)
        fields["tier"] = mapped.commonest(analysis.tiers.numbers).astype("Int64")
        if not mapped.is_averaged:
            intervals = analysis.rank_intervals
            ranks = {"rank": analysis.index.ranks, "rank_low": intervals.low, "rank_high": intervals.high}
            fields |= {name: mapped.mean(values).astype("Int64") for name, values in ranks.items()}
    scores, indicators = analysis.components.scores, analysis.prepared.original.iloc[:, :_MOST_INDICATORS]
    parts = [pd.DataFrame(fields), mapped.mean(scores), mapped.mean(indicators)]
    table = pd.concat(parts, axis="columns").reindex(names.index)
    table.columns = unique_names(["geometry", *table.columns])[0][1:]
    # The standard wants rings counter-clockwise, the opposite of what Plotly does.
    outlines = mapped.regions.geography.shapes.geometry.orient_polygons().rename("geometry")
    return str(gpd.GeoDataFrame(table, geometry=outlines).to_json(drop_id=True, ensure_ascii=False))
