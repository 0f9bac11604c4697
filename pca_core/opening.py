"""Starts an analysis from what the user hands over: a table, or a saved project."""

from pca_core.analysis import Analysis
from pca_core.sources import Source, Sources


def is_project(source: Source) -> bool:
    """By its name, or by the first member of its zip, since people rename files."""
    content = source.content
    return isinstance(content, bytes) and (
        source.name.lower().endswith(".pcaatlas") or content[30:42] == b"project.json"
    )


def open_file(source: Source) -> Analysis:
    if not is_project(source):
        return Analysis(Sources(source))
    from pca_core.project.opening import open_project  # pydantic takes a tenth of a second to load

    return open_project(source.file_bytes)


def open_pasted(cells: str) -> Analysis:
    return open_file(Source("pasted.tsv", cells.encode()))
