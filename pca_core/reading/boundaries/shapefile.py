"""A zipped shapefile's areas, read by GDAL from a zip that is made afresh.

GDAL chooses a file's driver by its content, and some drivers open other files. Among several files it goes by their
names, which here are ours. It never gets the .prj part, which it would hand to PROJ as it stands.
"""

import io
import re
import zipfile

lazy import geopandas as gpd

from pca_core.base.limits import open_zip

_NEEDED_PARTS = (".shp", ".shx", ".dbf")
_ENCODING_NAME = re.compile(rb"[\w -]{1,30}")


def read_shapefile(content: bytes, most: int) -> tuple[gpd.GeoDataFrame, str]:
    """Up to `most` features of the first shapefile in a zip, and the definition of its coordinate system."""
    archive = open_zip(content)
    names = {name.lower(): name for name in archive.namelist() if "__macosx" not in name.lower()}
    stem = min(name.removesuffix(".shp") for name in names if name.endswith(".shp"))
    encoding, definition = (
        archive.read(names[stem + suffix]).strip() if stem + suffix in names else b"" for suffix in (".cpg", ".prj")
    )
    with zipfile.ZipFile(repacked := io.BytesIO(), "w") as parts:
        for suffix in _NEEDED_PARTS:
            parts.writestr(f"shapes{suffix}", archive.read(names[stem + suffix]))
        if _ENCODING_NAME.fullmatch(encoding):
            parts.writestr("shapes.cpg", encoding)
    repacked.seek(0)
    return gpd.read_file(repacked, engine="pyogrio", rows=most), definition.decode("utf-8-sig", errors="replace")
