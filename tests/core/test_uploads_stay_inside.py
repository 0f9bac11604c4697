"""No upload makes a library open a path or an address. Whether it is then read or refused does not matter here."""

import hashlib
import io
import json
import pickle
import socket
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyproj
import pyreadstat
import pytest
from pandas.core.arrays.arrow.extension_types import ArrowIntervalType

from pca_core import InputError
from pca_core.analysis.project.saving import save_project
from pca_core.export.script import reproducing_script
from pca_core.lessons.pictures.files import read_photo, read_set
from pca_core.prepare.texts import models
from pca_core.sources import Source, Sources
from tests.core.reading.boundaries import boundary_files
from tests.core.reading.boundaries.boundary_files import BTM, NAMES, geojson, geopackage, only_layer, shapefile, zipped
from tests.outside import Outside, mock_server, openings_in
from tests.support import analysis_of, correlated, many_texts, read, source_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="openings are seen through inotify")

TMERC = pyproj.CRS("+proj=tmerc +datum=WGS84").to_wkt()


@pytest.fixture(scope="module")
def server():
    with mock_server() as running:
        yield running


@pytest.fixture
def outside(server, tmp_path, monkeypatch):
    address, calls = server
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (marker := tmp_path / "marker.csv").write_text('NAME,WKT\nALTA,"POLYGON((0 0,1 0,1 1,0 0))"\n')
    with openings_in(tmp_path) as openings:
        watched = Outside(marker, f"{address}/{tmp_path.name}", openings, calls)  # GDAL remembers an address's answer
        watched.reached()
        yield watched


def test_the_watch_sees_an_opening_and_a_call(outside):
    outside.marker.open().close()
    assert outside.reached() == ["marker"]
    with socket.create_connection(("127.0.0.1", urlsplit(outside.address).port)) as connection:
        connection.sendall(b"GET /")
        connection.recv(1)
    assert outside.reached() == ["server"]
    assert outside.reached() == []


def towns():
    return correlated(5, 3).assign(town=NAMES)


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def saved(table=towns):
    return save_project(analysis_of(table()))


def project(edit=lambda document: None, members=(), table=towns):
    """A saved project, with `edit` made to its project.json and with other members."""
    found = members_of(saved(table)) | dict(members)
    edit(document := json.loads(found["project.json"]))
    return zipped(found | {"project.json": json.dumps(document)})


def in_a_project(use, content):
    digest = hashlib.sha256(content).hexdigest()
    file = {"use": use, "name": "upload", "sha256": digest, "credit": None}
    return analysis_of(project(lambda document: document["files"].append(file), {f"files/{digest}": content}))


def directly(use, content):
    analysis = analysis_of(towns())
    return analysis.changed(sources=Sources(analysis.sources.table, **{use: source_of(content)}))


def vrt(source):
    layer = f"<SrcDataSource>{source}</SrcDataSource><GeometryType>wkbPolygon</GeometryType>"
    return f'<OGRVRTDataSource><OGRVRTLayer name="marker">{layer}</OGRVRTLayer></OGRVRTDataSource>'.encode()


def virtual_text(path, then):
    """A table over another file, entered by hand because only SpatiaLite could create it."""
    table = f"CREATE VIRTUAL TABLE other USING VirtualText(''{path}'', ''UTF-8'', 1, POINT, DOUBLEQUOTE, '','')"
    entry = f"INSERT INTO sqlite_master VALUES ('table', 'other', 'other', 0, '{table}')"
    return geopackage(f"{then}; PRAGMA writable_schema = ON; {entry}")


def with_grid(grid):
    """WKT 2, with a datum shift by the file `grid`."""
    return pyproj.CRS("+proj=longlat +ellps=bessel +nadgrids=GRID").to_wkt().replace("GRID", str(grid))


def with_method(method):
    return TMERC.replace('"Transverse Mercator",ID["EPSG",9807]', method)


SYSTEMS = {
    "init": lambda path: f"+init={path}:1",
    "init without a plus": lambda path: f"proj=longlat init={path}:1",
    "nadgrids": lambda path: f"+proj=longlat +ellps=bessel +nadgrids={path}",
    "geoidgrids": lambda path: f"+proj=longlat +datum=WGS84 +geoidgrids={path}",
    "pipeline": lambda path: f"+proj=pipeline +step +proj=tinshift +file={path}",
    "path": str,
    "PROJ4 extension": lambda path: f'{BTM[:-1]},EXTENSION["PROJ4","+proj=tmerc +ellps=bessel +nadgrids={path}"]]',
    "init in an extension": lambda path: f'{BTM[:-1]},EXTENSION["PROJ4","+init={path}:1"]]',
    "grids extension": lambda path: BTM.replace(
        "TOWGS84[283.729,735.942,261.143,0,0,0,0]", f'EXTENSION["PROJ4_GRIDS","{path}"]'
    ),
    "parameter file": with_grid,
    "typographic quotes": lambda path: with_grid(path).replace(f'"{path}"', f"“{path}”"),
    "PROJJSON": lambda path: pyproj.CRS(with_grid("FILE")).to_json().replace('"FILE"', f'"{path}"'),
    "PROJ-based method": lambda path: with_method(f'"PROJ-based operation method: +proj=hgridshift +grids={path}"'),
    "PROJ method": lambda path: with_method(f'"PROJ tmerc nadgrids={path}"'),
    "remark": lambda path: f'{TMERC[:-1]},REMARK["PROJ CRS string: +proj=tmerc +ellps=bessel +nadgrids={path}"]]',
}
CARRIERS = {
    "GeoJSON": geojson,
    "prj": lambda text: shapefile(prj=text),
    "GeoPackage": boundary_files.geopackage_defining,
}
BOUNDARIES = {
    "VRT as SQLite": lambda out: b"SQLite format 3" + vrt(out.marker),
    "VRT as SQLite, with an address": lambda out: b"SQLite format 3" + vrt(f"/vsicurl/{out.address}/marker.csv"),
    "view over VirtualText": lambda out: virtual_text(
        out.marker, f"CREATE VIEW seen AS SELECT fid, geom, other.NAME FROM shapes, other; {only_layer('seen')}"
    ),
    "VirtualText as the layer": lambda out: virtual_text(out.marker, only_layer("other")),
    "VirtualText behind the list of systems": lambda out: virtual_text(
        out.marker,
        "PRAGMA legacy_alter_table = ON; ALTER TABLE gpkg_spatial_ref_sys RENAME TO systems;"
        "CREATE VIEW gpkg_spatial_ref_sys AS SELECT systems.* FROM systems, other",
    ),
    "view with a function": lambda out: geopackage(
        f"CREATE VIEW seen AS SELECT fid, geom, load_extension('{out.marker}') FROM shapes; {only_layer('seen')}"
    ),
    "trigger and extension": lambda out: geopackage(
        f"INSERT INTO gpkg_extensions VALUES (NULL, NULL, '{out.marker}', '{out.address}', 'read-write');"
        f"CREATE TRIGGER fired AFTER UPDATE ON gpkg_contents BEGIN SELECT load_extension('{out.marker}'); END"
    ),
    "system by its address": lambda out: geojson(f"{out.address}/crs"),
    "linked system": lambda out: geojson("LINK").replace(
        b'"name", "properties": {"name": "LINK"', f'"link", "properties": {{"href": "{out.address}"'.encode()
    ),
    "GeoJSON that is a path": lambda out: json.dumps(str(out.marker)).encode(),
    "VRT as shp": lambda out: shapefile(shp=b"\0\0\x27\x0a" + vrt(out.marker)),
    "VRT as shx and dbf": lambda out: shapefile(shx=vrt(out.marker), dbf=vrt(out.marker)),
    "path as cpg": lambda out: shapefile(cpg=str(out.marker)),
    "paths as names in the zip": lambda out: shapefile(stem=f"../../..{out.marker}"),
} | {
    f"{system} in {carrier}": lambda out, write=write, carry=carry: carry(write(out.marker))
    for system, write in SYSTEMS.items()
    for carrier, carry in CARRIERS.items()
}


@pytest.mark.parametrize("give", [directly, in_a_project])
@pytest.mark.parametrize("kind", BOUNDARIES)
def test_boundaries(kind, give, outside):
    analysis = give("boundaries", BOUNDARIES[kind](outside))
    with outside.unreached(), suppress(InputError):
        analysis.checked()


@pytest.mark.parametrize("give", [directly, in_a_project])
def test_no_grid_is_fetched_where_proj_may_use_the_network(give, outside, monkeypatch):
    """The best shift for Britain's datum is a grid, which PROJ looks for at its endpoint."""
    monkeypatch.setenv("PROJ_NETWORK_ENDPOINT", outside.address)
    monkeypatch.setenv("PROJ_USER_WRITABLE_DIRECTORY", str(outside.marker.parent.with_name("proj")))
    content = json.loads(geojson("EPSG:4277"))
    for feature in content["features"]:
        feature["geometry"]["coordinates"] = [[[-1, 52], [0, 52], [0, 53], [-1, 52]]]
    analysis = give("boundaries", json.dumps(content).encode())

    def bounds():
        pyproj.network.set_network_enabled(True)
        try:
            return analysis.uploaded_shapes.total_bounds
        finally:
            pyproj.network.set_network_enabled(None)

    # Each thread has its own PROJ, which reads the endpoint when it starts.
    with outside.unreached(), ThreadPoolExecutor(1) as thread:
        assert thread.submit(bounds).result() == pytest.approx([-1, 52, 0, 53], abs=0.01)


def parquet(table):
    pq.write_table(table, content := io.BytesIO())
    return content.getvalue()


def with_times(kind, value=0):
    return parquet(pa.table(towns()).append_column("when", pa.array([value] * 5, kind)))


def zone(out):
    return f"dateutil/{out.marker}"


def with_pandas_metadata(part, **entry):
    table = pa.table(towns().assign(when=pd.Timestamp(0, tz="UTC")))
    metadata = table.schema.pandas_metadata
    metadata[part][-1] |= entry
    return parquet(table.replace_schema_metadata({"pandas": json.dumps(metadata)}))


def with_columns_elsewhere(path):
    metadata = pq.read_metadata(io.BytesIO(towns().to_parquet()))
    metadata.set_file_path(str(path))
    metadata.write_metadata_file(content := io.BytesIO())
    return content.getvalue()


class Opener:
    """Opens the path when it is unpickled."""

    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return open, (self.path,)


def with_pickled_type(path):
    metadata = {
        "ARROW:extension:name": "arrow.py_extension_type",
        "ARROW:extension:metadata": pickle.dumps(Opener(path)),
    }
    return parquet(pa.table(towns()).append_column(pa.field("more", pa.int64(), metadata=metadata), [range(5)]))


def with_intervals(kind):
    ends = pa.array([{"left": 0, "right": 1}] * 5, pa.struct({"left": kind, "right": kind}))
    intervals = pa.ExtensionArray.from_storage(ArrowIntervalType(kind, "left"), ends)
    return parquet(pa.table(towns()).append_column("when", intervals))


PARQUET = {
    "time zone of intervals": lambda out: with_intervals(pa.timestamp("ms", zone(out))),
    "time zone": lambda out: with_times(pa.timestamp("ms", zone(out))),
    "time zone as a bare path": lambda out: with_times(pa.timestamp("ms", f"../../../..{out.marker}")),
    "time zone in a record": lambda out: with_times(pa.struct({"at": pa.timestamp("ms", zone(out))}), {"at": 0}),
    "pandas' time zone": lambda out: with_pandas_metadata("columns", metadata={"timezone": zone(out)}),
    "pandas' type": lambda out: with_pandas_metadata("columns", numpy_type=f"datetime64[ns, {zone(out)}]"),
    "pandas' type of names": lambda out: with_pandas_metadata(
        "column_indexes", numpy_type=f"datetime64[ns, {zone(out)}]"
    ),
    "columns in another file": lambda out: with_columns_elsewhere(out.marker),
    "pickled type": lambda out: with_pickled_type(out.marker),
}


def entities(out, root):
    return (
        f'<!DOCTYPE {root} SYSTEM "{out.address}/dtd" '
        f'[<!ENTITY file SYSTEM "{out.marker.as_uri()}"><!ENTITY page SYSTEM "{out.address}/page">]>'
    )


def workbook(engine, edit):
    towns().to_excel(content := io.BytesIO(), engine=engine)
    members = {name: part.decode() for name, part in members_of(content.getvalue()).items()}
    return zipped({name: edit(part) for name, part in members.items()})


def with_entities(out, engine):
    def edit(xml):
        return xml.replace("?>", f"?>{entities(out, 'root')}", 1).replace("ALTA", "&file;&page;")

    return workbook(engine, edit)


def with_sheet_at(target):
    return workbook(
        "xlsxwriter", lambda xml: xml.replace('"worksheets/sheet1.xml"', f'"{target}" TargetMode="External"')
    )


def with_links(out):
    links = [f"='{out.marker.parent}/[{out.marker.name}]Sheet1'!A1", f'=WEBSERVICE("{out.address}")', out.address]
    towns().assign(link=[*links, "a", "b"]).to_excel(content := io.BytesIO(), engine="xlsxwriter")
    return content.getvalue()


def statistics_file(out, write):
    write(towns(), path := out.marker.with_name("made"), file_label=out.address, note=str(out.marker))
    return path.read_bytes()


TABLES = PARQUET | {
    "entities in xlsx": lambda out: with_entities(out, "xlsxwriter"),
    "entities in ods": lambda out: with_entities(out, "odf"),
    "sheet in another file": lambda out: with_sheet_at(out.marker),
    "sheet at an address": lambda out: with_sheet_at(out.address),
    "links in cells": with_links,
    "XML as xls": lambda out: f'<?xml version="1.0"?>{entities(out, "Workbook")}<Workbook>&file;</Workbook>'.encode(),
    "HTML as xls": lambda out: f'<html><img src="{out.address}"><table><tr><td>1</td></tr></table></html>'.encode(),
    "path as text": lambda out: str(out.marker).encode(),
    "pattern as text": lambda out: f"{out.marker.parent}/*".encode(),
    "address as text": lambda out: out.address.encode(),
    "paths in a large text": lambda out: f"{out.marker},{out.address},1.{'0' * 2000}\n".encode() * 1100,
    "path as declared encoding": lambda out: f'<?xml encoding="{out.marker}"?>\n'.encode() + b"\xff,1\n",
    "SPSS": lambda out: statistics_file(out, pyreadstat.write_sav),
    "Stata": lambda out: statistics_file(out, lambda *args, note, **label: pyreadstat.write_dta(*args, **label)),
}


@pytest.mark.parametrize("kind", TABLES)
def test_tables(kind, outside):
    content = TABLES[kind](outside)
    outside.reached()  # making it may have used the folder
    with outside.unreached(), suppress(InputError):
        read(content)
    with outside.unreached(), suppress(InputError):
        in_a_project("later", content).checked()


@pytest.mark.parametrize("kind", PARQUET)
def test_a_projects_own_table(kind, outside):
    with outside.unreached(), suppress(InputError):
        analysis_of(project(members={"table.parquet": PARQUET[kind](outside)}))


def test_an_encoding_is_only_a_name(outside):
    assert read(towns().to_csv(index=False), encoding=str(outside.marker))["town"].tolist() == NAMES
    assert outside.reached() == []


def with_model(name):
    return lambda document: document["spec"].update(text_model=str(name))


def array_file(array):
    np.save(content := io.BytesIO(), array)
    return content.getvalue()


@pytest.mark.parametrize("member", ["words.npz", "vectors.npy"])
def test_a_projects_arrays_are_never_unpickled(member, outside):
    pickled = array_file(np.array([Opener(outside.marker)]))
    content = zipped({"format.npy": pickled}) if member == "words.npz" else pickled
    with pytest.raises(InputError, match="damaged"):
        analysis_of(project(with_model("any"), {member: content}, many_texts))
    assert outside.reached() == []


def test_a_project_cannot_choose_a_model(outside, monkeypatch):
    monkeypatch.setattr(models, "is_installed", lambda: True)
    monkeypatch.setattr(models, "_load", lambda name: outside.marker.read_bytes())
    vectors = array_file(correlated(300, 240).to_numpy())
    analysis = analysis_of(project(with_model(outside.marker.parent), {"vectors.npy": vectors}, many_texts))
    with outside.unreached(), pytest.raises(InputError, match="not offered"):
        analysis.embedder.vectors(pd.Series(["a text with no saved vector"]))


def test_a_saved_sentence_cannot_reach_into_its_parameters():
    def edit(document):
        message = {"text": "{file.__class__}", "params": {"file": {"verbatim": "a"}}, "plural_text": None}
        document["dataset"]["notices"] = [{"code": "any", "level": "info", "message": message}]

    with pytest.raises(InputError, match="damaged"):
        analysis_of(project(edit))


@pytest.mark.parametrize("name", ["/somewhere/else/towns.csv", "../else/towns.csv", r"\\else\share\towns.csv"])
def test_a_projects_file_names_lose_their_folders(name):
    """The script that reproduces an analysis opens its files by these names."""
    analysis = analysis_of(project(lambda document: document["files"][0].update(name=name)))
    assert analysis.sources.table.name == "towns.csv"
    assert "else/" not in reproducing_script(analysis)


PICTURES = {
    "PostScript": lambda out: b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\nshowpage\n",
    "SVG": lambda out: f'<svg><image href="{out.address}"/><image href="{out.marker}"/></svg>'.encode(),
    "path": lambda out: str(out.marker).encode(),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_pictures(kind, outside, monkeypatch):
    # Pillow would hand PostScript to a program called gs. Starting this one counts as an opening.
    (program := outside.marker.with_name("gs")).write_text("#!/bin/sh\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    outside.reached()
    content = PICTURES[kind](outside)
    with pytest.raises(InputError, match="not a JPEG"):
        read_photo(Source(str(outside.marker), content))
    with pytest.raises(InputError, match="could be read is 0"):
        read_set([source_of(zipped({str(outside.marker): content, f"../..{outside.marker}": content}))])
    assert outside.reached() == []
